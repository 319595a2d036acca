// Command uci is the Swarmchess engine for chess GUIs and match runners.
package main

import (
	"os"

	"github.com/swarmchess/swarmchess/internal/uci"
)

func main() { os.Exit(uci.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
