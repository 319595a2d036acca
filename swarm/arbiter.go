package swarm

// An Arbiter picks the winning bid. The zero value takes the highest.
type Arbiter struct {
	// Spread, if positive, has it draw in proportion to activity, as in Team
	// Connect Four. The highest bid's activity is Spread, and a bid's activity
	// falls by one for each point that it is lower, down to none.
	Spread int32
}

// choose returns the index of the winner among one bid or more. It sees numbers
// alone, and the lot settles every draw and tie.
func (a Arbiter) choose(bids []int32, lot uint64) int {
	highest := bids[0]
	for _, bid := range bids {
		highest = max(highest, bid)
	}
	floor := int64(highest) - int64(max(a.Spread, 1))
	var total int64
	for _, bid := range bids {
		total += max(int64(bid)-floor, 0)
	}
	ticket, winner := int64(lot%uint64(total)), -1
	for ticket >= 0 {
		winner++
		ticket -= max(int64(bids[winner])-floor, 0)
	}
	return winner
}
