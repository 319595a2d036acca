package lab

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// settings returns the settings of the file and the environment, with the root's flags laid on top.
func (a *app) settings() (*config.Settings, error) {
	settings, err := config.Load(a.configPath)
	if err != nil {
		return nil, err
	}
	settings.Stockfish = cmp.Or(a.stockfishPath, settings.Stockfish)
	return settings, nil
}

// checkSettings runs before every command, so that a bad file is refused even by one that needs nothing of it.
func (a *app) checkSettings(command *cobra.Command, _ []string) error {
	if command.Name() == "help" {
		return nil
	}
	_, err := a.settings()
	return err
}

// stockfish returns the path of Stockfish, or an error that says how to install it.
func (a *app) stockfish() (string, error) {
	settings, err := a.settings()
	if err != nil {
		return "", err
	}
	return uciclient.FindStockfish(settings.Stockfish)
}
