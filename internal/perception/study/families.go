package study

import (
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/likeness"
	"github.com/swarmchess/swarmchess/internal/report"
)

// mostInFamilies bounds the work, since every two positions are compared with every seed.
const mostInFamilies = 1000

func familyOf(record *epd.Record) string { return record.Text("c0") }

// CheckFamilies refuses positions unless each names its family in the EPD operation c0, and has a relative.
func CheckFamilies(records []epd.Record) error {
	if len(records) > mostInFamilies {
		return fmt.Errorf("%d positions are more than the limit of %d", len(records), mostInFamilies)
	}
	sizes := map[string]int{}
	for i := range records {
		sizes[familyOf(&records[i])]++
	}
	for _, record := range records {
		switch family := familyOf(&record); {
		case family == "":
			return fmt.Errorf(`%.80q has no family: name it as in c0 "fork";`, record.ID())
		case sizes[family] == 1:
			return fmt.Errorf("%.80q is alone in the family %.80q", record.ID(), family)
		}
	}
	return nil
}

// nearestOf returns, for each of some things, the other that is most like it.
func nearestOf(count int, alike func(i, j int) float64) []int {
	nearest := make([]int, count)
	for i := range nearest {
		best := -1.0
		for j := range count {
			if value := alike(i, j); j != i && value > best {
				nearest[i], best = j, value
			}
		}
	}
	return nearest
}

func nearestByRoles(records []epd.Record, seed uint64) []int {
	portraits := make([]*likeness.Portrait, len(records))
	for i := range records {
		portraits[i] = likeness.Portray(&records[i].Position, seed)
	}
	return nearestOf(len(records), func(i, j int) float64 { return likeness.Between(portraits[i], portraits[j]) })
}

// countRight counts the positions whose nearest neighbour is a relative: those of one family, or of all if it is "".
func countRight(records []epd.Record, nearest []int, family string) (right float64) {
	for i, j := range nearest {
		if own := familyOf(&records[i]); own == familyOf(&records[j]) && (family == "" || family == own) {
			right++
		}
	}
	return right
}

func (s *study) families(pairings []pairing, records []epd.Record) {
	right := func(family string) []float64 {
		return collect(pairings, func(p *pairing) (float64, bool) { return countRight(records, p.nearest, family), true })
	}
	bySurface := nearestOf(len(records), func(i, j int) float64 { return likeness.Surface(&records[i].Position, &records[j].Position) })
	table := report.Table{Header: []string{"family", "positions", "right by roles", "right by squares and material"}}
	names := make([]string, len(records))
	for i := range records {
		names[i] = familyOf(&records[i])
	}
	slices.Sort(names)
	for len(names) > 0 {
		family, size := names[0], 1
		for size < len(names) && names[size] == family {
			size++
		}
		table.Rows = append(table.Rows, []string{
			family, fmt.Sprint(size), fmt.Sprintf("%.1f", spreadOf(right(family)).Mean), fmt.Sprint(countRight(records, bySurface, family)),
		})
		names = names[size:]
	}
	surface := s.measure("right_family_by_surface", []float64{countRight(records, bySurface, "")})
	s.page.Add("Families of positions", report.Comparisons{
		{What: fmt.Sprintf("Nearest neighbours of the right family, of %d", len(records)), Ours: s.measure("right_family", right("")).meanText()},
		{What: "By squares and material alone", Ours: fmt.Sprint(surface.Mean)},
	}, table)
}
