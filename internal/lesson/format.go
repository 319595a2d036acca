package lesson

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
)

// Version is the format that Encode writes. docs/teaching.md describes it.
const Version = 1

const magic = "swarmchess lessons\n"

var order = binary.LittleEndian

// MaxPlies is the longest game that the format holds.
const MaxPlies = 1<<16 - 1

// Encode returns games in the stored format.
func Encode(games []Game) []byte {
	data := []byte(magic)
	put := func(values ...int) {
		for _, value := range values {
			data = order.AppendUint16(data, uint16(value))
		}
	}
	put(Version)
	for _, game := range games {
		put(len(game.FEN), len(game.Moves), len(game.Lessons))
		data = append(data, game.FEN...)
		for _, m := range game.Moves {
			put(int(m))
		}
		for _, l := range game.Lessons {
			put(l.Ply, int(l.Source), len(l.Labels))
			for _, label := range l.Labels {
				put(int(label.Move), int(label.Quick), int(label.Deep))
			}
		}
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Decode reads what Encode wrote, and checks that every move in it is legal.
func Decode(data []byte) ([]Game, error) {
	if !bytes.HasPrefix(data, []byte(magic)) || len(data) < len(magic)+6 {
		return nil, errors.New("not a file of Swarmchess lessons")
	}
	body, sum := data[:len(data)-4], order.Uint32(data[len(data)-4:])
	r := reader{rest: body[len(magic):]}
	if version := r.number(); version != Version {
		return nil, fmt.Errorf("the lessons have format version %d, and this Swarmchess reads up to %d: use a newer one", version, Version)
	}
	if crc32.ChecksumIEEE(body) != sum {
		return nil, errors.New("the lessons are damaged: their checksum is wrong")
	}
	var games []Game
	for len(r.rest) > 0 {
		game := r.game()
		if r.short {
			return nil, fmt.Errorf("game %d of the lessons is cut short", len(games)+1)
		}
		if err := game.check(); err != nil {
			return nil, fmt.Errorf("game %d of the lessons: %w", len(games)+1, err)
		}
		games = append(games, game)
	}
	return games, nil
}

type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) number() int {
	if pair := r.take(2); pair != nil {
		return int(order.Uint16(pair))
	}
	return 0
}

func (r *reader) game() Game {
	fenLength, plies, lessons := r.number(), r.number(), r.number()
	game := Game{FEN: string(r.take(fenLength))}
	for pair := range slices.Chunk(r.take(2*plies), 2) {
		game.Moves = append(game.Moves, board.Move(order.Uint16(pair)))
	}
	for ; lessons > 0 && !r.short; lessons-- {
		l := Lesson{Ply: r.number(), Source: Source(r.number())}
		raw := r.take(6 * r.number())
		l.Labels = make([]Label, 0, len(raw)/6)
		for b := range slices.Chunk(raw, 6) {
			l.Labels = append(l.Labels, Label{board.Move(order.Uint16(b)), Score(order.Uint16(b[2:])), Score(order.Uint16(b[4:]))})
		}
		game.Lessons = append(game.Lessons, l)
	}
	return game
}

func (g *Game) check() error {
	position, err := board.ParseFEN(g.FEN)
	if err != nil {
		return err
	}
	var buffer [board.MaxMoves]board.Move
	lessons := g.Lessons
	for ply := 0; ply <= len(g.Moves); ply++ {
		legal := position.AppendMoves(buffer[:0])
		if len(lessons) > 0 && lessons[0].Ply == ply {
			if err := lessons[0].check(legal); err != nil {
				return fmt.Errorf("the lesson at ply %d %w", ply, err)
			}
			lessons = lessons[1:]
		}
		if ply < len(g.Moves) {
			if !slices.Contains(legal, g.Moves[ply]) {
				return fmt.Errorf("%v at ply %d is illegal", g.Moves[ply], ply)
			}
			position.Play(g.Moves[ply])
		}
	}
	if len(lessons) > 0 {
		return fmt.Errorf("the lesson at ply %d is out of order", lessons[0].Ply)
	}
	return nil
}

func (l *Lesson) check(legal []board.Move) error {
	if l.Source > Example || len(l.Labels) == 0 || len(l.Labels) > len(legal) {
		return errors.New("has an unknown source or the wrong number of labels")
	}
	for _, label := range l.Labels {
		if !slices.Contains(legal, label.Move) {
			return fmt.Errorf("labels the illegal move %v", label.Move)
		}
	}
	return nil
}
