package uciclient

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const maxLines = 512

// A Search is a position, which the caller has checked, and the limits of one `go`.
type Search struct {
	FEN   string // empty for the usual start
	Moves []string

	Depth, Nodes int
	MoveTime     time.Duration
	Clock        *Clock
	Only         []string // searchmoves
}

// A Clock is the time left and the increments, White's first.
type Clock struct {
	Left, Increment [2]time.Duration
	MovesToGo       int
}

// A Line is the engine's opinion of one move, for the side to move.
type Line struct {
	Move       string
	Depth      int
	Centipawns int
	Mate       int // moves to mate, negative when being mated; 0 when Centipawns holds
}

// A Result is the engine's answer. BestMove is empty when it had no move.
type Result struct {
	BestMove string
	Lines    []Line // the last finished line of each MultiPV index, in order
}

// Go runs one search to its end.
func (e *Engine) Go(ctx context.Context, search Search) (Result, error) {
	var result Result
	err := e.ask(ctx, search.commands(), func(text string) bool {
		word, rest := cutWord(text)
		if word == "info" {
			if index, line, ok := parseInfo(rest); ok && index < len(result.Lines) {
				result.Lines[index] = line
			} else if ok && index == len(result.Lines) {
				result.Lines = append(result.Lines, line)
			}
		}
		if move, _ := cutWord(rest); word == "bestmove" && move != "(none)" && move != "0000" {
			result.BestMove = move
		}
		return word == "bestmove"
	})
	return result, err
}

// Perft has the engine count move sequences, as Stockfish's `go perft` does.
func (e *Engine) Perft(ctx context.Context, fen string, depth int) (nodes uint64, err error) {
	err = e.ask(ctx, fmt.Sprintf("position fen %s\ngo perft %d", fen, depth), func(line string) bool {
		count, found := strings.CutPrefix(line, "Nodes searched:")
		if found {
			nodes, _ = strconv.ParseUint(strings.TrimSpace(count), 10, 64)
		}
		return found
	})
	return nodes, err
}

func (s Search) commands() string {
	var text strings.Builder
	list := func(keyword string, words []string) {
		if len(words) > 0 {
			text.WriteString(" " + keyword + " " + strings.Join(words, " "))
		}
	}
	limit := func(keyword string, value int64) {
		if value > 0 {
			fmt.Fprintf(&text, " %s %d", keyword, value)
		}
	}
	if s.FEN == "" {
		text.WriteString("position startpos")
	} else {
		text.WriteString("position fen " + s.FEN)
	}
	list("moves", s.Moves)
	text.WriteString("\ngo")
	if c := s.Clock; c != nil {
		limit("wtime", max(c.Left[0].Milliseconds(), 1))
		limit("btime", max(c.Left[1].Milliseconds(), 1))
		limit("winc", c.Increment[0].Milliseconds())
		limit("binc", c.Increment[1].Milliseconds())
		limit("movestogo", int64(c.MovesToGo))
	}
	limit("depth", int64(s.Depth))
	limit("nodes", int64(s.Nodes))
	limit("movetime", (s.MoveTime + time.Millisecond - 1).Milliseconds()) // rounded down to none, it would search for ever
	list("searchmoves", s.Only)
	return text.String()
}

// parseInfo reads what follows the word "info". It is ok only for a finished
// line with a score and a move; index counts MultiPV lines from 0.
func parseInfo(text string) (index int, line Line, ok bool) {
	number := func() int {
		var word string
		word, text = cutWord(text)
		n, _ := strconv.Atoi(word)
		return n
	}
	scored := false
	for {
		var word string
		switch word, text = cutWord(text); word {
		case "", "string":
			return index, line, scored && line.Move != "" && index >= 0 && index < maxLines
		case "lowerbound", "upperbound":
			return 0, Line{}, false
		case "depth":
			line.Depth = number()
		case "multipv":
			index = number() - 1
		case "cp":
			line.Centipawns, scored = number(), true
		case "mate":
			line.Mate, scored = number(), true
		case "pv":
			if line.Move, text = cutWord(text); scored {
				text = ""
			}
		}
	}
}
