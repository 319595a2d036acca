package uci

import (
	"fmt"
	"strings"

	"github.com/swarmchess/swarmchess/swarm"
)

const leastBidsExplained = 3

// explain tells why the move won, and what stood behind the best bids.
func (s *server) explain(trace *swarm.Trace) {
	s.tell("%s", trace.Why())
	for _, bid := range trace.Bids[:min(len(trace.Bids), max(s.options.multiPV, leastBidsExplained))] {
		var parts []string
		for _, reason := range bid.Reasons {
			parts = append(parts, fmt.Sprintf("it %s (%+d)", reason.Text, reason.Value))
		}
		for _, vote := range bid.Votes {
			text := fmt.Sprintf("the %s on %s votes %+d", vote.Piece, vote.Square, vote.Value)
			if vote.Why != "" {
				text += " (" + vote.Why + ")"
			}
			parts = append(parts, text)
		}
		s.tell("%s", strings.TrimSuffix(fmt.Sprintf("the %s bids %d for %s: %s", bid.Piece, bid.Bid, bid.Move, strings.Join(parts, ", ")), ": "))
	}
}
