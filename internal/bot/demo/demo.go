// Package demo has the real bot play a few visitors on a stand-in for Lichess, on loopback.
package demo

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/bot"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/standin"
)

const (
	// think is the visitors' pause, which leaves the chat time to be seen before a game is over.
	think = 10 * time.Millisecond
	// curiousAt is the ply at which a visitor starts asking questions.
	curiousAt = 8
)

// A visitor is an invented player with a shipped genome for a brain. Its rating is made up.
type visitor struct {
	terms            standin.Terms
	genome, question string
}

var visitors = []visitor{
	{standin.Terms{Opponent: standin.Player{Name: "Visitor", Rating: 1200}, Limit: 300, Increment: 3, Rated: true}, "paper-base", "!why"},
	{standin.Terms{Opponent: standin.Player{Name: "ShuffleBot", Title: "BOT", Rating: 1400}, Limit: 180, Increment: 2, Variant: "chess960", Black: true}, "paper-threat", "!genome"},
	{standin.Terms{
		Opponent: standin.Player{Name: "Student", Rating: 900}, Limit: 600,
		Variant: "fromPosition", FEN: "r3k2r/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R3K2R b KQkq - 0 12",
	}, "random", "!help"},
}

// Options say what to play.
type Options struct {
	Genome string
	Games  int
	// Dir is where the games are saved.
	Dir string
	Log zerolog.Logger
}

// Run plays the games and returns an account of them. It takes nothing but the
// genome from the user's settings, so it can reach no account and no other host.
func Run(ctx context.Context, o Options) (story string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	settings := config.Default()
	settings.Genome = o.Genome
	l := &settings.Lichess
	l.URL, l.Token, l.PGNDirectory, l.MovesPerMinute = "http://"+listener.Addr().String(), rand.Text(), o.Dir, 0
	site := standin.New(standin.Options{Token: l.Token, Unlimited: true, FreshIDs: true})
	defer site.Close()
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends when closed
	defer func() { _ = server.Close() }()

	finished := make(chan *archive.Record, o.Games)
	b, err := bot.New(settings, bot.Options{Log: o.Log, Finished: func(r *archive.Record) { finished <- r }})
	if err != nil {
		return "", err
	}
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()

	var text strings.Builder
	atomic := site.Challenge(standin.Terms{Opponent: standin.Player{Name: "Bomber", Rating: 1700}, Variant: "atomic", Limit: 300})
	for i := range o.Games {
		v := visitors[i%len(visitors)]
		if err := v.challenge(site); err != nil {
			return "", err
		}
		select {
		case record := <-finished:
			tell(&text, record, site.Game(record.ID))
		case err := <-done:
			return text.String(), cmp.Or(err, ctx.Err())
		}
	}
	b.Finish()
	fmt.Fprintf(&text, "Bomber's challenge to atomic chess: %s.\n\n", strings.Replace(site.Answer(atomic), " ", ", with the reason ", 1))
	return text.String(), <-done
}

func (v visitor) challenge(site *standin.Site) error {
	genome, err := genomes.Shipped(v.genome)
	if err != nil {
		return err
	}
	brain, err := standin.Collective(genome, 1)
	if err != nil {
		return err
	}
	v.terms.Opponent.Style = standin.Style{Brain: brain, Think: think, Says: map[int]string{curiousAt: v.question, curiousAt + 1: v.question}}
	site.Challenge(v.terms)
	return nil
}

func tell(text *strings.Builder, r *archive.Record, game standin.Game) {
	fmt.Fprintf(text, "%s - %s (%s, %s): %s (%s) after %d moves\n", archive.Name(r.Full.White), archive.Name(r.Full.Black),
		r.Full.Variant.Name(), r.Full.Speed, r.Result(), r.Status, (len(game.Moves)+1)/2)
	for _, line := range game.Transcript {
		fmt.Fprintf(text, "  %s\n", line)
	}
	text.WriteByte('\n')
}
