#!/usr/bin/env python3
"""Plays whole games on the clock between an engine and Stockfish: under python-chess, then through polyglot.

It exits with 1 if the engine plays an illegal move, loses on time, or draws a complaint from python-chess.
"""

import argparse
import collections
import logging
import os
import shutil
import sys
import time

import chess
import chess.engine
import chess.pgn


class Fault(Exception):
    """Something that a tournament would forfeit or warn the engine for."""


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.messages = []

    def emit(self, record):
        if "Rejecting feature" not in record.getMessage():  # polyglot's own handshake, whatever the engine
            self.messages.append(record.getMessage())


def find(program):
    path = shutil.which(program, path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    if path is None:
        sys.exit(f"cannot find {program}: scripts/test.sh installs Stockfish and polyglot")
    return os.path.abspath(path)


def play_game(engine, stockfish, colour, args, move_times):
    """Plays to the end by the rules. Stockfish has a fixed depth, and the engine alone can lose on time."""
    board, game = chess.Board(), object()
    clocks = {chess.WHITE: args.clock, chess.BLACK: args.clock}
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        ours = board.turn == colour
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK], white_inc=args.increment, black_inc=args.increment
        )
        began = time.perf_counter()
        if ours:
            move = engine.play(board, limit, game=game).move
            move_times.append(time.perf_counter() - began)
            clocks[colour] -= move_times[-1]
            if clocks[colour] < 0:
                raise Fault(f"lost on time in {board.fen()}")
            clocks[colour] += args.increment
        else:
            move = stockfish.play(board, chess.engine.Limit(depth=args.skill + 1), game=game).move
        if move not in board.legal_moves:
            raise Fault(f"{'the engine' if ours else 'Stockfish'} played {move} in {board.fen()}")
        board.push(move)
    return board


def play_match(label, engine, stockfish, games, args, pgn):
    results, move_times = collections.Counter(), []
    for number in range(games):
        colour = chess.WHITE if number % 2 == 0 else chess.BLACK
        board = play_game(engine, stockfish, colour, args, move_times)
        outcome = board.outcome(claim_draw=True)
        results[{colour: "won", None: "drawn"}.get(outcome.winner, "lost")] += 1
        print(f"{label} game {number + 1}: {outcome.result()}, {outcome.termination.name.lower()}, {board.ply()} plies", file=sys.stderr)
        record = chess.pgn.Game.from_board(board)
        names = [player.id["name"] for player in (engine, stockfish)]
        record.headers.update(Event=label, Round=str(number + 1), White=names[not colour], Black=names[colour], Result=outcome.result())
        print(record, end="\n\n", file=pgn, flush=True)
    print(
        f"{label}: {games} games of {engine.id['name']} against {stockfish.id['name']} at skill {args.skill}: "
        f"{results['won']} won, {results['drawn']} drawn, {results['lost']} lost; "
        f"{len(move_times)} moves, all legal and in time, the slowest in {max(move_times) * 1000:.0f} ms"
    )


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("engine", help="the engine's program")
    parser.add_argument("--games", type=int, default=100, help="games under python-chess")
    parser.add_argument("--polyglot-games", type=int, default=1, help="games through polyglot")
    parser.add_argument("--clock", type=int, default=10, help="seconds for a game")
    parser.add_argument("--increment", type=int, default=0, help="seconds added for each move")
    parser.add_argument("--skill", type=int, default=3, choices=range(21), metavar="N", help="Stockfish's Skill Level, at depth N+1")
    parser.add_argument("--stockfish", default=os.environ.get("SWARMCHESS_STOCKFISH") or "stockfish", help="Stockfish's program")
    parser.add_argument("--pgn", default=os.devnull, help="a file to add the games to")
    return parser.parse_args()


def main():
    args, complaints = parse_arguments(), Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    program, start = find(args.engine), chess.engine.SimpleEngine
    with open(args.pgn, "a", encoding="utf-8") as pgn, start.popen_uci(find(args.stockfish), timeout=120) as stockfish:
        stockfish.configure({"Skill Level": args.skill})
        if args.games > 0:
            with start.popen_uci(program, timeout=120) as engine:
                play_match("python-chess", engine, stockfish, args.games, args, pgn)
                engine.quit()
        if args.polyglot_games > 0:
            with start.popen_xboard([find("polyglot"), "-noini", "-ec", program], timeout=120) as engine:
                play_match("polyglot", engine, stockfish, args.polyglot_games, args, pgn)
                engine.quit()
    if complaints.messages:
        raise Fault("python-chess complained:\n" + "\n".join(complaints.messages))


if __name__ == "__main__":
    try:
        main()
    except (Fault, chess.engine.EngineError) as fault:
        sys.exit(f"FAULT: {fault}")
