package uciclient

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

var usualStockfishPaths = []string{
	"stockfish",
	"/usr/games/stockfish",
	"/usr/local/bin/stockfish",
	"/usr/local/games/stockfish",
	"/opt/homebrew/bin/stockfish",
	"/snap/bin/stockfish",
	`C:\Program Files\Stockfish\stockfish.exe`,
}

// FindStockfish returns the path of Stockfish: the setting if there is one, or
// else SWARMCHESS_STOCKFISH, the PATH and the usual places.
func FindStockfish(setting string) (string, error) {
	if setting == "" {
		setting = os.Getenv("SWARMCHESS_STOCKFISH")
	}
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fmt.Errorf("the stockfish setting names no program: %w; %s", err, installAdvice)
		}
		return path, nil
	}
	for _, candidate := range usualStockfishPaths {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("cannot find Stockfish: " + installAdvice)
}

const installAdvice = "install it (`apt install stockfish`, `brew install stockfish`, or from stockfishchess.org) " +
	"and put it on the PATH, or name it with --stockfish or SWARMCHESS_STOCKFISH"
