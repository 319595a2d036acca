package lab

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/paper"
)

func TestTheChessStudyStatesItsCostAndResumesWithItsOwnSettings(t *testing.T) {
	dir := t.TempDir()
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, step := range []struct {
		flags, want string
		code        int
	}{
		{"--full --seed 4 --games 30", "core-hours, at --workers 1; seed 4", 1},
		{"", "holds a study", 2},
		{"--resume --seed 5", "--seed=4", 2},
		{"--resume --generations 7", "can only grow", 2},
		{"--resume --games 60", "add --resume", 1},
	} {
		var log bytes.Buffer
		args := append([]string{"reproduce", "chess", "--out", dir, "--workers", "1"}, strings.Fields(step.flags)...)
		if code := Main(interrupted, args, nil, &log, &log); code != step.code || !strings.Contains(log.String(), step.want) {
			t.Errorf("%q: exit %d with %q, want %d and %q", step.flags, code, log.String(), step.code, step.want)
		}
	}
	want := paper.Plan{Seed: 4, Size: paper.Full}
	want.Size.Games = 60
	if got, err := paper.Saved(filepath.Join(dir, "chess-report-games")); err != nil || got != want {
		t.Errorf("the plan is %+v (%v), want %+v", got, err, want)
	}
}

func TestAReportNamesNoSecretOfTheFarm(t *testing.T) {
	command := newReproduceChessCommand(&app{})
	if err := command.ParseFlags(strings.Fields("--quick --token secret --nats nats://me:secret@127.0.0.1:4222")); err != nil {
		t.Fatal(err)
	}
	if got, want := repeatingCommand(command, 3), "chess --seed=3 --quick"; got != want {
		t.Errorf("the command is %q, want %q", got, want)
	}
}
