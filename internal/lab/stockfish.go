package lab

import "github.com/swarmchess/swarmchess/internal/uciclient"

// stockfish returns the path of Stockfish, or an error that says how to install it.
func (a *app) stockfish() (string, error) { return uciclient.FindStockfish(a.stockfishPath) }
