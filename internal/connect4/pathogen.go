package connect4

const (
	pathogen = First
	immune   = Second
)

// dropInHost lands a checker in the pathogen game. Every such game ends: a kill
// turns an immune checker into a pathogen, and each collapse of a column leaves
// more immune checkers in it than the one before.
func (g *teamGame) dropInHost(col int) {
	b := &g.board
	onImmune, beneath := b.tops[col] == immune, b.at(col, b.heights[col]-2)
	var drop Drop
	if g.mover == pathogen && onImmune && (beneath != immune || g.rules.Kill == KillAny) {
		b.pop(col)
		drop.Kills = 1
	}
	drop.Cell = b.push(col, g.mover)
	if g.mover == immune && onImmune && beneath == pathogen {
		drop.Kills = collapse(b, col)
		drop.Row -= drop.Kills
	}
	g.drops = append(g.drops, drop)
	switch {
	case g.mover == pathogen && g.makesLine(drop.Cell):
		g.end(pathogen)
	case b.full(), drop.Kills > 0 && b.counts[pathogen] == 0:
		g.end(immune)
	}
}

// collapse removes the pathogens of a column, lets the rest fall, and returns how many it removed.
func collapse(b *cylinder, col int) (removed int) {
	height := b.heights[col]
	for range height {
		if b.tops[col] == pathogen {
			removed++
		}
		b.pop(col)
	}
	for range height - removed {
		b.push(col, immune)
	}
	return removed
}
