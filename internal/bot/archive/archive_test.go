package archive

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/version"
)

const frozenGames = "testdata/games-v1.pgn"

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		t.Fatalf("cannot write %s", path)
	}
}

// foolsMate is the first of the frozen games.
func foolsMate(id, opponent string) *Record {
	game := board.NewGame(board.Start())
	for _, text := range strings.Fields("f2f3 e7e5 g2g4 d8h4") {
		m, _ := game.Position().ParseMove(text)
		game.Play(m)
	}
	return &Record{
		Site: "https://lichess.invalid", ID: id, Side: board.Black, Status: "mate", Winner: "black", Genome: "champion", Seed: 7,
		Game: pgn.Game{Start: board.Start(), Moves: game.Moves()},
		Full: lichess.GameFull{
			Speed: "blitz", Rated: true, CreatedAt: 1767323045000, Clock: &struct{ Initial, Increment int64 }{180000, 2000},
			White: lichess.Player{Name: opponent, Rating: 1600}, Black: lichess.Player{Name: "SwarmBot", Title: "BOT", Rating: 1500},
		},
	}
}

// saveAll saves games as a run of the bot does, and returns its log.
func saveAll(dir, grouping string, records ...*Record) string {
	var log strings.Builder
	a := New(dir, zerolog.New(&log))
	for _, r := range records {
		a.Save(r, grouping)
	}
	ended, end := context.WithCancel(context.Background())
	end()
	a.Run(ended)
	return log.String()
}

func TestAGameIsWrittenAsTheFrozenOne(t *testing.T) {
	got := strings.Replace(foolsMate("Game0001", "Ann").text(), `"`+version.String()+`"`, `"dev"`, 1)
	if !strings.HasPrefix(read(t, frozenGames), got) {
		t.Errorf("got\n%s", got)
	}
}

func TestEachGroupingSavesAGameOnce(t *testing.T) {
	for grouping, want := range map[string]string{
		"game":     "Ann vs SwarmBot - a.pgn:1 Ann vs SwarmBot - b.pgn:1 Bob vs SwarmBot - c.pgn:1 ",
		"opponent": "SwarmBot games vs. Ann.pgn:2 SwarmBot games vs. Bob.pgn:1 ",
		"all":      "SwarmBot games.pgn:3 ",
	} {
		dir := t.TempDir()
		saveAll(dir, grouping, foolsMate("a", "Ann"), foolsMate("b", "Ann"))
		saveAll(dir, grouping, foolsMate("a", "Ann"), foolsMate("c", "Bob"))
		files, _ := os.ReadDir(dir)
		got := ""
		for _, file := range files {
			got += fmt.Sprintf("%s:%d ", file.Name(), strings.Count(read(t, filepath.Join(dir, file.Name())), "Qh4#"))
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", grouping, got, want)
		}
	}
}

func TestAGameThatCannotBeSavedGoesToTheLog(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	dir := t.TempDir()
	if err := os.Symlink("/dev/full", filepath.Join(dir, "SwarmBot games.pgn")); err != nil {
		t.Fatal(err)
	}
	if log := saveAll(dir, "all", foolsMate("a", "Ann")); !strings.Contains(log, "Qh4#") || !strings.Contains(log, "no space left") {
		t.Errorf("the log lacks the game or the cause: %s", log)
	}
}

func TestTheFrozenNoteReadsAndANewerOneIsRefused(t *testing.T) {
	var log strings.Builder
	a := New(t.TempDir(), zerolog.New(&log))
	write(t, a.notePath("old"), read(t, "testdata/note-v1.json"))
	write(t, a.notePath("new"), `{"version":2,"genome":"random"}`)
	if got, want := fmt.Sprint(a.Notes()), "map[new:{0   0} old:{1 SwarmBot paper-base 2}]"; got != want || !strings.Contains(log.String(), "newer") {
		t.Errorf("got %s, want %s; the log is %s", got, want, &log)
	}
}

func FuzzAnOpponentsNameStaysText(f *testing.F) {
	for _, name := range []string{"../../x", "a\"]\n[Result \"1-0\"]", `C:\`, strings.Repeat("é", 300), ""} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		r := foolsMate("a", name)
		if file := r.fileName("game"); strings.ContainsAny(file, `/\:`) || file[0] == '.' || len(file) > 200 {
			t.Errorf("the file is %q", file)
		}
		games := 0
		for game, err := range pgn.Read(strings.NewReader(r.text())) {
			if games++; err != nil || game.Result != pgn.BlackWins || len(game.Moves) != 4 || game.Tag("Genome") != "champion" {
				t.Errorf("read back %+v with the error %v", game, err)
			}
		}
		if games != 1 {
			t.Errorf("read back %d games", games)
		}
	})
}
