"""Drives the engine named on the command line through python-chess, which must log no complaint."""

import logging
import sys
import unittest

import chess
import chess.engine

ENGINE = sys.argv.pop(1)
LIMIT = chess.engine.Limit(time=10)


class PythonChess(unittest.TestCase):
    def setUp(self):
        self.complaints = []
        handler = logging.Handler(logging.WARNING)
        handler.emit = self.complaints.append
        logging.getLogger("chess.engine").handlers = [handler]
        self.engine = chess.engine.SimpleEngine.popen_uci(ENGINE, timeout=120)
        self.addCleanup(self.engine.close)

    def tearDown(self):
        self.engine.quit()
        self.assertEqual(self.engine.returncode.result(), 0)
        self.assertEqual([record.getMessage() for record in self.complaints], [])

    def test_the_options_that_lichess_bot_sets(self):
        self.engine.configure({"Move Overhead": 250, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True})
        result = self.engine.play(chess.Board(), LIMIT, ponder=True, info=chess.engine.INFO_ALL)
        self.assertEqual(result.info["pv"], [result.move])
        self.assertNotIn("string", result.info)

    def test_every_genome_and_both_ends_of_the_levels(self):
        elo = self.engine.options["UCI_Elo"]
        choices = [{"Genome": name, "Explain": True} for name in self.engine.options["Genome"].var]
        for options in choices + [{"UCI_LimitStrength": True, "UCI_Elo": end} for end in (elo.min, elo.max)]:
            self.assertIn(self.engine.play(chess.Board(), LIMIT, options=options).move, chess.Board().legal_moves)

    def test_analysis(self):
        lines = self.engine.analyse(chess.Board(), LIMIT, multipv=30)
        self.assertCountEqual([line["pv"][0] for line in lines], chess.Board().legal_moves)
        with self.engine.analysis(chess.Board()) as endless:
            first = endless.get()["pv"][0]
        self.assertEqual(endless.wait().move, first)

    def test_root_moves(self):
        only = chess.Move.from_uci("h2h3")
        self.assertEqual(self.engine.play(chess.Board(), chess.engine.Limit(), root_moves=[only]).move, only)
        self.assertIsNone(self.engine.play(chess.Board(), LIMIT, root_moves=[]).move)

    def test_no_move_when_mated(self):
        result = self.engine.play(chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), LIMIT, info=chess.engine.INFO_ALL)
        self.assertIsNone(result.move)
        self.assertEqual(result.info["score"].relative, chess.engine.Mate(0))

    def test_chess960_games_offer_exactly_the_legal_moves(self):
        self.engine.configure({"Genome": "random", "Seed": 1})
        castled = 0
        for number in (0, 314, 518, 959):
            board = chess.Board.from_chess960_pos(number)
            while board.ply() < 40 and not board.is_game_over():
                moves = [line["pv"][0] for line in self.engine.analyse(board, LIMIT, multipv=256)]
                self.assertCountEqual(moves, board.legal_moves)
                castling = list(board.generate_castling_moves())
                keeping = [move for move in moves if not chess.BB_SQUARES[move.from_square] & (board.kings | board.rooks)]
                castled += bool(castling)
                board.push((castling or keeping or moves)[0])
        self.assertGreater(castled, 0)


unittest.main()
