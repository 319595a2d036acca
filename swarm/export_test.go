package swarm

// Wrap lets a test listen in on the minds of a swarm that a genome made.
func (s *Swarm) Wrap(wrap func(Mind) Mind) {
	for id := range s.minds {
		for k := Pawn; k <= King; k++ {
			s.minds[id][k] = wrap(s.minds[id][k])
		}
	}
}

// Arbiter returns the swarm's arbiter.
func (s *Swarm) Arbiter() Arbiter { return s.team.Arbiter }
