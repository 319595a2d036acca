// Package swarm plays chess as sixteen agents, one a piece, with no search and
// no brain in the middle. One turn goes:
//
//	look -> signal -> bid -> arbitrate
//
// Its types hold every [Mind] to the five rules of the swarm:
//
//  1. Local sight. A mind gets a [View], never the position.
//  2. Own moves. It fills in one [Bid] for each move of its own piece.
//  3. No search. It may picture one move of its side, and a picture offers no moves.
//  4. No brain in the middle. The arbiter is handed numbers, never the board.
//  5. Repeatable. Bids are integers, and lots come from the seed and the history.
//
// To play with a genome, use package engine. This package is for writing a mind of your own.
package swarm
