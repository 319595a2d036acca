package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/player"
)

func init() { jobKinds = append(jobKinds, arena.GameKind) }

const maxGames = 10_000_000

// gameFlags are the flags that match, tournament and rate share.
type gameFlags struct {
	match        arena.Match
	openings     string
	openingPlies int
	inOrder      bool
	colour       string
	timeControl  string
	timeMargin   time.Duration
	pgnPath      string
	force        bool
	work         *workFlags
}

func (a *app) addGameFlags(command *cobra.Command, games int, gamesUsage string) *gameFlags {
	f := &gameFlags{colour: "both", work: a.addWorkFlags(command)}
	flags := command.Flags()
	addCountFlag(command, &f.match.Games, "games", games, 1, maxGames, gamesUsage)
	addSeedFlag(command, &f.match.Seed)
	flags.StringVar(&f.openings, "openings", "builtin", "builtin, startpos, or an EPD or PGN `FILE`")
	addCountFlag(command, &f.openingPlies, "opening-plies", 0, 0, 1000, "cut each opening to this many plies; 0 keeps it whole")
	flags.BoolVar(&f.inOrder, "in-order", false, "play the openings in their own order, not shuffled")
	flags.DurationVar(&f.match.Rules.MoveTimeout, "move-timeout", arena.DefaultMoveTimeout, "without clocks, how long an engine may take before it counts as hung")
	flags.StringVar(&f.pgnPath, "pgn", "", "write the games to this `FILE` as they finish")
	addForceFlag(command, &f.force)
	return f
}

// addRuleFlags adds the flags that would spoil a rating on the ladder.
func (f *gameFlags) addRuleFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.colour, "colour", f.colour, "the first player's `SIDE`: white, black, or both on each opening")
	flags.StringVar(&f.timeControl, "tc", "", "play with clocks: `[MOVES/]SECONDS[+INCREMENT]`, such as 10+0.1")
	flags.DurationVar(&f.timeMargin, "time-margin", 50*time.Millisecond, "how far a player may overstep its clock")
	flags.BoolVar(&f.match.Rules.PlayOn, "play-on", false, "ignore repetition and the fifty-move rule, as Kofman et al. do")
	addCountFlag(command, &f.match.Rules.MaxPlies, "max-plies", 0, 0, 20000,
		fmt.Sprintf("call a game this long a draw; 0 is no cap, or %d with --play-on", arena.DefaultPlayOnPlies))
}

// read returns the match that the flags describe, but for its players.
func (f *gameFlags) read() (m arena.Match, err error) {
	m = f.match
	colours, known := map[string]arena.Colours{"both": arena.Swapped, "white": arena.AlwaysWhite, "black": arena.AlwaysBlack}[strings.ToLower(f.colour)]
	if m.Colours = colours; !known {
		return m, cli.Usagef("--colour is %.20q, want white, black or both", f.colour)
	}
	if m.Rules.MoveTimeout <= 0 || f.timeMargin < 0 {
		return m, cli.Usagef("--move-timeout must be above 0, and --time-margin not below it")
	}
	if f.timeControl != "" {
		if m.Rules.Clock, err = arena.ParseTimeControl(f.timeControl); err != nil {
			return m, cli.Usagef("--tc: %w", err)
		}
		m.Rules.Clock.Margin = f.timeMargin
	}
	if err := refuseOverwrite(f.force, f.pgnPath); err != nil {
		return m, err
	}
	if m.Openings, err = arena.LoadOpenings(f.openings, f.openingPlies); err == nil && !f.inOrder {
		m.Openings = arena.Shuffled(m.Openings, m.Seed)
	}
	return m, err
}

// parsePlayers reads players as users name them, and checks that this machine has their engines.
func (a *app) parsePlayers(texts ...string) ([]player.Spec, error) {
	var players []player.Spec
	for _, text := range texts {
		p, err := player.Parse(text)
		if _, misspelt := errors.AsType[*player.SyntaxError](err); misspelt {
			return nil, cli.Usagef("%w", err)
		}
		if err == nil && p.Engine != nil && p.Engine.Path == "" {
			_, err = a.stockfish()
		} else if err == nil && p.Engine != nil {
			if _, err = exec.LookPath(p.Engine.Path); err != nil {
				err = fmt.Errorf("player %s: %w", p.Name, err)
			}
		}
		if err != nil {
			return nil, err
		}
		players = append(players, p)
	}
	return arena.DistinctNames(players), nil
}

// A scribe follows games as they finish: it shows progress, reports forfeits and writes the PGN.
type scribe struct {
	*progress
	command string
	file    *os.File
	games   int
	earlier int  // the games before the stage that the progress shows
	results bool // something has finished, and is worth printing
}

func (a *app) newScribe(command, pgnPath string, games int) (s *scribe, err error) {
	s = &scribe{progress: a.newProgress(command, games), command: command}
	if pgnPath != "" {
		// An old file is emptied only once there is a game to put in its place.
		if s.file, err = os.OpenFile(pgnPath, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
			return nil, fmt.Errorf("--pgn: %w", err)
		}
	}
	return s, nil
}

// stage starts the progress afresh, for another part of the work.
func (s *scribe) stage(label string, total int) {
	s.clear()
	s.progress, s.earlier = s.app.newProgress(label, total), s.games
}

func (s *scribe) note(p arena.Played, status string) error {
	if p.Record.Fault != "" {
		s.clear()
		remedy := "; it is restarted"
		if p.Record.Ending == arena.OutOfTime {
			remedy = ""
		}
		s.app.logf("game %d: %s%s", s.games+1, p.Record.Fault, remedy)
	}
	s.games, s.results = s.games+1, true
	s.set(s.games-s.earlier, status)
	if s.file == nil {
		return nil
	}
	if s.games == 1 {
		_ = s.file.Truncate(0) // a pipe cannot be, and need not
	}
	p.Number = s.games
	game, err := p.PGN("swarmlab "+s.command, time.Now())
	if err != nil {
		return err
	}
	return pgn.Write(s.file, game)
}

// finish prints the result of the games that finished, whatever ended them, and returns what did.
func (s *scribe) finish(result fmt.Stringer, cause error) error {
	s.clear()
	if errors.Is(cause, context.Canceled) {
		cause = fmt.Errorf("interrupted after %d games", s.games)
	}
	if s.file != nil {
		cause = errors.Join(cause, s.file.Close())
	}
	if !s.results && cause != nil {
		return cause
	}
	return errors.Join(cause, s.app.print(result, result.String))
}
