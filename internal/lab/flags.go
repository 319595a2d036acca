package lab

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
)

const maxWorkers = 1024

// addSeedFlag adds --seed. Left out, it is a new seed, which the command should report.
func addSeedFlag(command *cobra.Command, seed *uint64) {
	command.Flags().Uint64Var(seed, "seed", 0, "seed of every lot (default: a new one)")
	*seed = 1 + rand.Uint64N(1<<31-1)
}

// addWorkersFlag adds --workers, one a core by default.
func addWorkersFlag(command *cobra.Command, workers *int) {
	addCountFlag(command, workers, "workers", runtime.GOMAXPROCS(0), 1, maxWorkers, "how many jobs run at once")
}

// addCountFlag adds a whole-number flag that refuses values out of its range.
func addCountFlag(command *cobra.Command, target *int, name string, standard, low, high int, usage string) {
	*target = standard
	command.Flags().Var(countValue{target, low, high}, name, usage)
}

type countValue struct {
	target    *int
	low, high int
}

func (c countValue) String() string { return strconv.Itoa(*c.target) }

func (c countValue) Type() string { return "int" }

func (c countValue) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < c.low || n > c.high {
		return fmt.Errorf("want a whole number from %d to %d", c.low, c.high)
	}
	*c.target = n
	return nil
}

// addForceFlag adds --force, for refuseOverwrite.
func addForceFlag(command *cobra.Command, force *bool) {
	command.Flags().BoolVar(force, "force", false, "overwrite output files that exist")
}

// refuseOverwrite fails, before any work is done, if an output would replace a file with something in it.
func refuseOverwrite(force bool, paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !force && info.Size() > 0 {
			return cli.Usagef("%s exists: choose another name, or add --force to overwrite it", path)
		}
	}
	return nil
}
