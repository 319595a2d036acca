package evolve

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/atomicfile"
)

// The files of a run.
const (
	checkpointFile = "checkpoint.json"
	ledgerFile     = "games.jsonl"
	bestFile       = "best.yaml"
	curveFile      = "curve.csv"
	genesFile      = "genes.csv"
	reportFile     = "report.html"
	fitnessPlot    = "fitness.svg"
	genePlotPrefix = "gene-"
)

// Files returns the paths that a run in dir may write.
func Files(dir string) (paths []string) {
	names := []string{checkpointFile, ledgerFile, bestFile, curveFile, genesFile, reportFile, fitnessPlot}
	for _, mind := range genomes.Minds() {
		genes, _ := genomes.GenesOfMind(mind) // a mind that is listed has genes
		for _, gene := range genes {
			names = append(names, genePlotPrefix+gene.Name+".svg")
		}
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// removeFiles clears away the run that a new one replaces.
func removeFiles(dir string) error {
	for _, path := range Files(dir) {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// spares refuses a run that would overwrite a genome which it needs again to be resumed.
func (s Settings) spares(dir string) error {
	best, err := os.Stat(filepath.Join(dir, bestFile))
	if err != nil {
		return nil
	}
	read := []string{s.From, s.Opponent}
	for _, warmup := range s.Warmups {
		_, opponent, _ := strings.Cut(warmup, ":")
		read = append(read, opponent)
	}
	for _, path := range read {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, best) {
			return fmt.Errorf("the run would overwrite %s, which it reads: choose another --out", path)
		}
	}
	return nil
}

func (r *Run) saveCurves() error {
	c := r.plan.chromosome
	share := func(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }
	curve := [][]string{{"generation", "score", "win_rate", "luckiest", "diversity"}}
	genes := [][]string{append([]string{"generation", "games"}, c.columns()...)}
	games := 0
	for i, g := range r.state.History {
		games += g.Games
		curve = append(curve, []string{strconv.Itoa(i + 1), share(g.Score), share(g.WinRate), share(g.Luckiest), share(g.Diversity)})
		row := []string{strconv.Itoa(i + 1), strconv.Itoa(games)}
		for owner := range c.Owners {
			for gene := range c.Genes {
				row = append(row, strconv.FormatFloat(c.Value(g.Favourite, owner, gene), 'f', -1, 64))
			}
		}
		genes = append(genes, row)
	}
	return errors.Join(r.saveCSV(curveFile, curve), r.saveCSV(genesFile, genes))
}

func (r *Run) saveCSV(name string, rows [][]string) error {
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(r.dir, name), text.Bytes())
}

// saveFavourite keeps best.yaml usable while the run goes on.
func (r *Run) saveFavourite() error {
	done := len(r.state.History)
	return r.saveGenome(r.plan.chromosome.genome(r.state.History[done-1].Favourite),
		fmt.Sprintf("The favourite after %d of %d generations, not yet confirmed on fresh games.", done, r.plan.Generations))
}

func (r *Run) saveGenome(g *genomes.Genome, description string) error {
	g = g.Clone()
	g.Description, g.Origin = description, genomes.Origin{Command: r.plan.Command(), Seed: r.plan.Seed}
	if parent := r.plan.parent; parent != nil {
		g.Origin.Parents = []string{parent.Name}
	}
	text, err := g.Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(r.dir, bestFile), text)
}
