package lab

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheStockfishFlagOutranksTheSetting(t *testing.T) {
	t.Setenv("SWARMCHESS_STOCKFISH", "")
	a := &app{configPath: filepath.Join(t.TempDir(), "lab.yaml")}
	if err := os.WriteFile(a.configPath, []byte("stockfish: bin/of-the-file"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := a.stockfish(); err == nil || !strings.Contains(err.Error(), "of-the-file") {
		t.Errorf("the setting gives %v", err)
	}
	a.stockfishPath = "of-the-flag"
	if _, err := a.stockfish(); err == nil || !strings.Contains(err.Error(), "of-the-flag") {
		t.Errorf("the flag gives %v", err)
	}
}

func TestABadConfigStopsACommandThatNeedsNoSetting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.yaml")
	if err := os.WriteFile(path, []byte("stokfish: x"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, stderr, code := runLab(t, "match", "random", "random", "--games", "2", "--config", path); code == 0 || !strings.Contains(stderr, `"stockfish"`) {
		t.Errorf("exit %d with %q, want a failure that names the nearest key", code, stderr)
	}
}
