package paper

import (
	"fmt"
	"math"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/report"
	"github.com/swarmchess/swarmchess/swarm"
)

// A Career is what one piece did in all the games of an experiment. A promoted pawn is still that pawn.
type Career struct {
	Piece    string `json:"piece"`
	Moves    int    `json:"moves"`
	Captures int    `json:"captures"`
	Deaths   int    `json:"deaths"`
	// Mates counts its moves that gave checkmate.
	Mates int `json:"mates"`
}

func newCareers() []Career {
	careers := make([]Career, swarm.TeamSize)
	for id := range careers {
		careers[id].Piece = swarm.Identity(id).String()
	}
	return careers
}

// follow adds a game from the usual start to the careers of one side's pieces.
func follow(careers []Career, record arena.Record, side board.Color) error {
	game, err := swarm.NewGame("", false)
	if err != nil {
		return err
	}
	for ply, text := range record.Moves {
		m, err := game.ParseMove(text)
		if err != nil {
			return err
		}
		mover, _ := game.IdentityOn(m.From())
		victim, captures := game.IdentityOn(board.CaptureSquare(m))
		captures = captures && !m.IsCastling()
		if board.Color(ply%2) == side {
			careers[mover].Moves++
			if captures {
				careers[mover].Captures++
			}
			if ply == len(record.Moves)-1 && record.Ending == arena.Checkmate {
				careers[mover].Mates++
			}
		} else if captures {
			careers[victim].Deaths++
		}
		if err := game.Play(m); err != nil {
			return err
		}
	}
	return nil
}

func (r Results) byPiece() []report.Block {
	heatMap := func(title, format string, count func(Career) int, scale float64) report.Block {
		m := chart.HeatMap{Title: title, Columns: []string{random, base, threat, evolved, drives}, Format: format}
		for id := range swarm.Identity(swarm.TeamSize) {
			var row []float64
			for _, name := range m.Columns {
				e := r.experiment(name)
				row = append(row, scale*float64(count(e.Pieces[id]))/float64(e.Games))
			}
			m.Rows, m.Values = append(m.Rows, id.String()), append(m.Values, row)
		}
		return report.Figure{Chart: m, Caption: fmt.Sprintf(
			"%s games for each hand-made genome, and %s for each evolved one.", report.Count(r.Size.Games), report.Count(r.Size.schemeGames()))}
	}
	return []report.Block{
		report.Prose("The paper leaves the roles of single pieces to future work (4.4). A promoted pawn counts as that pawn."),
		heatMap("Moves a game", "%.1f", func(c Career) int { return c.Moves }, 1),
		heatMap("Captures a game", "%.2f", func(c Career) int { return c.Captures }, 1),
		heatMap("Captured, in 100 games", "%.0f", func(c Career) int { return c.Deaths }, 100),
		heatMap("Gives mate, in 100 games", "%.1f", func(c Career) int { return c.Mates }, 100),
		genesByKind(r.experiment(evolved).genome), genesByKind(r.experiment(drives).genome),
	}
}

func genesByKind(g *genomes.Genome) report.Table {
	table := report.Table{Caption: "What evolved, by kind of piece: the genes of `" + g.Name + "`", Header: []string{"gene"}}
	genes, _ := genomes.GenesOfMind(g.Mind) // the genome has been validated
	for _, gene := range genes {
		table.Rows = append(table.Rows, []string{gene.Name})
	}
	for id := range swarm.Identity(swarm.TeamSize) {
		if id > 0 && id.Kind() == (id-1).Kind() {
			continue
		}
		table.Header = append(table.Header, id.Kind().String())
		values := g.GenesOf(id, id.Kind())
		for i, gene := range genes {
			table.Rows[i] = append(table.Rows[i], geneValue(gene, values[gene.Name]))
		}
	}
	return table
}

// geneValue keeps the digits that matter on the gene's range.
func geneValue(gene genomes.Gene, value float64) string {
	if len(gene.Choices) > 0 {
		return gene.Choices[int(value)]
	}
	if gene.Whole || gene.Max-gene.Min > 10 {
		return fmt.Sprint(int(math.Round(value)))
	}
	return fmt.Sprintf("%.1f", value)
}
