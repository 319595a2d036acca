package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/explain"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

func init() { commands = append(commands, newExplainCommand) }

type explainOptions struct {
	fen, file, moves, side, genome string
	game, move                     int
	detail                         explain.Detail
	chess960, all                  bool
	seed                           uint64
}

func newExplainCommand(a *app) *cobra.Command {
	var o explainOptions
	command := &cobra.Command{
		Use:   "explain [FEN | FILE]",
		Short: "Show what each piece sees, signals and bids in a position or a game",
		Long: "Explain one turn: the board, the swarm's move, and each piece's bids with their reasons.\n" +
			"A game with no --move is explained whole, a line a turn; with --json each line is a turn's trace.",
		Example: `  swarmlab explain "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
  swarmlab explain --moves "e4 e5 Nf3" --genome paper-threat
  swarmlab explain games.pgn --game 2 --move 14 --side black
  swarmlab explain games.pgn --json > traces.jsonl`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := o.settle(args, c.Flags().Changed("game")); err != nil {
				return err
			}
			return a.runExplain(c.Context(), o)
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.fen, "fen", "", "the position, as a `FEN` (default: the usual start)")
	flags.StringVar(&o.moves, "moves", "", "`MOVES` played from that position, in SAN or UCI notation")
	flags.BoolVar(&o.chess960, "chess960", false, "the position is of Chess960")
	flags.StringVar(&o.file, "pgn", "", "a `FILE` of games or of EPD positions; - is standard input")
	addCountFlag(command, &o.game, "game", 1, 1, 1<<30, "which game or position of the file")
	addCountFlag(command, &o.move, "move", 0, 1, 1<<30, "explain the turn with this move number")
	flags.StringVar(&o.side, "side", "", "explain only the turns of this `SIDE`: white or black")
	flags.BoolVar(&o.all, "all", false, "explain every turn of the game, as is the default for a file")
	flags.StringVar(&o.genome, "genome", "", "a shipped `NAME` or a genome file (default: the genome setting)")
	addCountFlag(command, &o.detail.Top, "top", 1, 1, board.MaxMoves, "how many of each piece's moves come with their reasons")
	flags.BoolVar(&o.detail.Full, "full", false, "show every move, with every reason and vote")
	addSeedFlag(command, &o.seed)
	return command
}

// settle takes the arguments as a FEN, quoted or not, or as a file, and refuses flags that disagree.
func (o *explainOptions) settle(args []string, gameGiven bool) error {
	subject := strings.Join(args, " ")
	_, statErr := os.Stat(subject)
	switch {
	case subject == "":
	case o.fen != "" || o.file != "":
		return cli.Usagef("%.80q is one subject too many: give one FEN, in quotes, or one file", subject)
	case statErr != nil && looksLikeFEN(subject):
		o.fen = subject
	case statErr != nil && len(args) > 1:
		return cli.Usagef("%.80q is neither a FEN nor a file", subject)
	default:
		o.file = subject
	}
	switch {
	case o.file != "" && (o.fen != "" || o.moves != "" || o.chess960):
		return cli.Usagef("a file names its own position: leave out --fen, --moves and --chess960")
	case o.file == "" && gameGiven:
		return cli.Usagef("--game needs a file")
	case o.all && o.move > 0:
		return cli.Usagef("give --move or --all, not both")
	}
	return nil
}

// looksLikeFEN tells a FEN, even a bad one, from the path of a missing file.
func looksLikeFEN(text string) bool {
	ranks, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	slashes := strings.Count(ranks, "/")
	return !strings.Contains(ranks, ".") && (slashes > 3 || slashes > 0 && len(strings.Fields(rest)) >= 3)
}

func (o *explainOptions) sides() ([]board.Color, error) {
	switch strings.ToLower(o.side) {
	case "":
		return nil, nil
	case "white", "w":
		return []board.Color{board.White}, nil
	case "black", "b":
		return []board.Color{board.Black}, nil
	default:
		return nil, cli.Usagef("--side is %.20q, want white or black", o.side)
	}
}

func (o *explainOptions) readGame(stdin io.Reader) (*pgn.Game, error) {
	if o.file == "" {
		game, err := explain.FromFEN(cmp.Or(o.fen, board.StartFEN), o.moves, o.chess960)
		if err != nil {
			return nil, cli.Usagef("%w", err)
		}
		return game, nil
	}
	name := "standard input"
	if o.file != "-" {
		file, err := os.Open(o.file)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		name, stdin = o.file, file
	}
	game, err := explain.FromFile(stdin, o.game)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return game, nil
}

func (a *app) runExplain(ctx context.Context, o explainOptions) error {
	sides, err := o.sides()
	if err != nil {
		return err
	}
	game, err := o.readGame(a.stdin)
	if err != nil {
		return err
	}
	settings, err := a.settings()
	if err != nil {
		return err
	}
	genome, err := genomes.Load(cmp.Or(o.genome, settings.Genome))
	if err != nil {
		return err
	}
	explainer, err := explain.New(genome, o.seed, game)
	if err != nil {
		return err
	}
	if o.move == 0 && len(game.Moves) > 0 && (o.all || o.file != "") {
		heading := fmt.Sprintf("%s with seed %d\n%-14s %-8s why\n", genome.Name, o.seed, "game", "swarm")
		return a.explainEveryTurn(ctx, explainer, game, sides, heading)
	}
	ply, end := len(game.Moves), game.End()
	if o.move > 0 || len(sides) > 0 {
		if ply, err = explainer.PlyOf(cmp.Or(o.move, end.MoveNumber()), sides...); err != nil {
			return err
		}
	}
	turn, err := explainer.Turn(ply)
	if err != nil {
		return err
	}
	if a.json { // on one line, so that a game with no moves is JSON lines too
		return json.NewEncoder(a.stdout).Encode(turn)
	}
	_, err = io.WriteString(a.stdout, turn.Text(o.detail))
	return err
}

func (a *app) explainEveryTurn(ctx context.Context, explainer *explain.Explainer, game *pgn.Game, sides []board.Color, heading string) error {
	turns, agreed := 0, 0
	for ply, p := range game.Positions() {
		if ply == len(game.Moves) || len(sides) > 0 && !slices.Contains(sides, p.Turn()) {
			continue
		}
		turn, err := explainer.Turn(ply)
		if err != nil {
			return err
		}
		if turns++; turn.Move == turn.Played {
			agreed++
		}
		if a.json {
			err = json.NewEncoder(a.stdout).Encode(turn)
		} else {
			_, err = io.WriteString(a.stdout, heading+turn.Line())
			heading = ""
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	if a.json {
		return nil
	}
	_, err := fmt.Fprintf(a.stdout, "The swarm plays the game's move in %d of %d turns.\n", agreed, turns)
	return err
}
