package arena

import (
	"context"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

// Colours says which side the first player of a match takes.
type Colours int

// The choices of colours. Swapped plays each opening twice, first with A as White.
const (
	Swapped Colours = iota
	AlwaysWhite
	AlwaysBlack
)

// maxGameSeed keeps a game's seed within the engine's Seed option, so that a GUI can play it again.
const maxGameSeed = 1<<31 - 1

// A Match is games between A and B. Matches of one seed have the same openings and lots, whoever plays.
type Match struct {
	A, B  player.Spec
	Games int
	Seed  uint64
	// Openings are played in order, over and over: see Shuffled. None means the usual start.
	Openings []Opening
	Colours  Colours
	Rules    Rules
	// SPRT, if there is one, ends the match at its verdict.
	SPRT *rating.SPRT
}

// SideOfA returns the side that A takes in game i, from 0.
func (m Match) SideOfA(i int) board.Color {
	if m.Colours == AlwaysBlack || m.Colours == Swapped && i%2 == 1 {
		return board.Black
	}
	return board.White
}

// Game returns game i, from 0.
func (m Match) Game(i int) Game {
	g := Game{White: m.A, Black: m.B, Rules: m.Rules, Seed: 1 + lot.Mix(m.Seed, uint64(i))%maxGameSeed}
	if m.SideOfA(i) == board.Black {
		g.White, g.Black = m.B, m.A
	}
	if m.Colours == Swapped {
		i /= 2
	}
	if len(m.Openings) > 0 {
		g.Opening = m.Openings[i%len(m.Openings)]
	}
	return g
}

// A Played game is one that has been counted.
type Played struct {
	// Number counts the games of a match or a tournament from 1.
	Number int
	Game   Game
	Record Record
	// Tally is that of the game's match so far, if it is of a match.
	Tally *Tally
}

// A Watcher is told of each game, in order. Its error ends the games. It may be nil.
type Watcher func(Played) error

// Play plays the match. After an error or an interrupt, the summary holds the games that had finished.
func (m Match) Play(ctx context.Context, runner job.Runner, watch Watcher) (Summary, error) {
	tally := NewTally(m)
	err := PlayInOrder(ctx, runner, m.Games, m.Game, func(i int, r Record) error {
		tally.Add(i, r)
		if watch != nil {
			if err := watch(Played{i + 1, m.Game(i), r, tally}); err != nil {
				return err
			}
		}
		if test := tally.test(); test != nil && test.Verdict != rating.Undecided {
			return job.ErrStop
		}
		return nil
	})
	return tally.Summary(), err
}
