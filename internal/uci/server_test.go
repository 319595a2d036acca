package uci

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/fingerprint"
)

func TestTheHandshakeFollowsAnUnknownWord(t *testing.T) {
	got := talk(t, "xboard", "uci", "debug on", "register later", "isready")
	if !strings.Contains(got[0], `info string unknown command "xboard"`) || len(got.after("info")) != 1 ||
		len(got.after("id name Swarmchess ")) != 1 || len(got.after("id author ")) != 1 {
		t.Errorf("got %q", got)
	}
	wantLines(t, got[len(got)-2:], "uciok", "readyok")
}

func TestLinesAreReadHoweverTheyAreSpaced(t *testing.T) {
	want := talk(t, "position startpos moves e2e4", "d")
	wantLines(t, talk(t, "\ufeff\r", "", " \t", "  Position \t startpos  MOVES\tE2E4 \r", "d\r\n"), want...)
	wantLines(t, talk(t, "joho position startpos moves e2e4", "d")[1:], want...)
}

func TestAnIncompleteCommandIsNamed(t *testing.T) {
	for _, line := range []string{"setoption", "setoption name", "setoption value 3", "position", "position fen", "debug", "go perft", "go perft -1"} {
		if got := talk(t, line, "isready"); len(got) != 2 || got.told() == "" {
			t.Errorf("%q gives %q", line, got)
		}
	}
}

func TestALineIsReadUpToTheLimit(t *testing.T) {
	padded := func(size int) string {
		const head, tail = "position startpos moves", "e2e4"
		return head + strings.Repeat(" ", size-len(head)-len(tail)) + tail + "\r"
	}
	wantLines(t, talk(t, padded(maxLineBytes), "go searchmoves e7e5").moves(), "e7e5")
	for _, size := range []int{maxLineBytes + 1, 2 * maxLineBytes} {
		got := talk(t, padded(size), "go", "position startpos", "go searchmoves a2a3")
		if wantLines(t, got.moves(), noMove, "a2a3"); !strings.Contains(got.told(), "too long") {
			t.Errorf("%d bytes give %q", size, got)
		}
	}
}

func TestQuitAndTheEndOfInputAnswerWhatCameFirst(t *testing.T) {
	for _, script := range []string{"go", "go\n", "go infinite", "go ponder", "go infinite\nquit\ngo", "setoption name Pace value 60000\ngo", "go\nstop\nquit"} {
		if got := talk(t, script); len(got.moves()) != 1 {
			t.Errorf("%q gives %q", script, got)
		}
	}
}

func TestBrokenStreamsEndTheEngine(t *testing.T) {
	broken := errors.New("broken")
	if err := Serve(cheapSettings(), iotest.ErrReader(broken), io.Discard); !errors.Is(err, broken) {
		t.Errorf("a broken input gives %v", err)
	}
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	if err := Serve(cheapSettings(), strings.NewReader("uci\nuci"), writer); !errors.Is(err, broken) {
		t.Errorf("a broken output gives %v", err)
	}
}

func TestPerft(t *testing.T) {
	got := talk(t, "go perft 0", "go perft 3", "position fen "+castlingOK, "go perft 1", "stop")
	wantLines(t, got.after("Nodes searched: "), "1", "8902", "26")
	wantLines(t, got.after("e1g1: "), "1")
	wantLines(t, got.moves())
	wantLines(t, talk(t, "position fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", "go perft 6", "quit").after("Nodes searched: "), "11030083")
	if got := talk(t, "go perft 12"); !strings.Contains(got.told(), "the limit is") {
		t.Errorf("a count of years gives %q", got)
	}
	wantLines(t, talk(t, "go perft 7", "stop", "isready"), "info string perft was stopped", "readyok")
}

func TestBenchPrintsTheFingerprint(t *testing.T) {
	genome, err := genomes.Shipped("paper-threat")
	if err != nil {
		t.Fatal(err)
	}
	want, err := fingerprint.Of(genome)
	if err != nil {
		t.Fatal(err)
	}
	wantLines(t, talk(t, "position startpos moves e2e4", "bench").after("Fingerprint: "), want.String())
}

var protocolLine = regexp.MustCompile(`^(id (name|author) .+|option name .+ type .+|uciok|readyok|info string [^\x00-\x1f]+|` +
	`info depth 0 score (mate|cp) 0|info depth 1 multipv \d+ score (cp -?\d+|mate 1) nodes \d+ time \d+ pv \w{4,5}|bestmove (\w{4,5}|\(none\)))$`)

// checkProtocol holds for any input without the extra commands: only protocol comes out, and a move is the one announced.
func checkProtocol(t rapid.TB, got transcript) {
	announced := noMove
	for _, line := range got {
		if !protocolLine.MatchString(line) {
			t.Fatalf("%q is not protocol", line)
		}
		if strings.HasPrefix(line, "info depth 1 multipv 1 ") {
			_, announced, _ = strings.Cut(line, " pv ")
		}
		if move, ok := strings.CutPrefix(line, "bestmove "); ok {
			if move != announced {
				t.Fatalf("%q follows the pv %s", line, announced)
			}
			announced = noMove
		}
	}
}

var sampleLines = []string{
	"uci", "isready", "ucinewgame", "stop", "ponderhit", "debug on", "xboard\x00\x1b", "go", "go infinite", "go ponder wtime 1",
	"go searchmoves e2e4 0000 depth x", "position startpos moves e2e4", "position startpos moves e2e5", "position fen " + mateInOne + " moves a1a8",
	"position fen " + castlingOK, "position fen 8/8 w", "setoption name MultiPV value 9", "setoption name Explain value true",
	"setoption name Pace value 9000", "setoption name UCI_Chess960 value true", "setoption name Genome value random",
}

func TestEveryGoGetsOneMove(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		script := rapid.SliceOfN(rapid.SampledFrom(sampleLines), 0, 20).Draw(r, "script")
		got := talk(t, script...)
		checkProtocol(r, got)
		if asked := len(transcript(script).after("go")); len(got.moves()) != asked {
			r.Fatalf("%d moves for %d go", len(got.moves()), asked)
		}
	})
}

func FuzzServe(f *testing.F) {
	for _, line := range sampleLines {
		f.Add(line + "\ngo")
	}
	f.Fuzz(func(t *testing.T, script string) {
		// The extra commands print free text, and GenomeFile would open whatever path the fuzzer made up.
		plain := strings.ToLower(strings.NewReplacer("\r", "", "\x00", "", "\xff\xfe", "", "\xfe\xff", "", "\ufeff", "").Replace(script))
		if slices.ContainsFunc(strings.Fields(plain), func(word string) bool { return word == "d" }) ||
			strings.Contains(plain, "perft") || strings.Contains(plain, "bench") || strings.Contains(plain, "genomefile") {
			t.Skip()
		}
		checkProtocol(t, talk(t, script))
	})
}
