package botcli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/bot"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

func (a *app) upgradeCommand() *cobra.Command {
	var yes bool
	command := &cobra.Command{
		Use:   "upgrade",
		Short: "Turn the token's account into a BOT account, for good",
		Long:  "Turn the token's account into a BOT account. It must never have played a game.\nThis cannot be undone, so it asks first.",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			ctx, cancel := a.interruptible(c.Context())
			defer cancel()
			err := a.upgrade(ctx, yes)
			if lichess.Denied(err) {
				return bot.Denial(err)
			}
			return err
		},
	}
	command.Flags().BoolVar(&yes, "yes", false, "do not ask")
	return command
}

func (a *app) upgrade(ctx context.Context, yes bool) error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	client, err := bot.Connect(&settings.Lichess, a.Dial)
	if err != nil {
		return err
	}
	defer client.Close()
	me, err := client.Account(ctx)
	switch {
	case err != nil:
		return err
	case me.IsBot():
		return a.print(false, nil, me.Username+" is a BOT account already.\n")
	case me.Count.All > 0:
		return fmt.Errorf("%s has played games, so Lichess will not upgrade it: register a new account for the bot", me.Username)
	case !yes && !a.confirm(ctx, me.Username):
		return errors.New("not confirmed, so nothing was changed (--yes upgrades without asking)")
	}
	if err := client.Upgrade(ctx); err != nil {
		return err
	}
	return a.print(false, nil, me.Username+" is now a BOT account. Run lichessbot to play.\n")
}

func (a *app) confirm(ctx context.Context, name string) bool {
	_, _ = fmt.Fprintf(a.Stderr, "This makes %s a BOT account. It is irreversible: no person can ever play with it again.\nType yes to upgrade: ", name)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.Stdin).ReadString('\n') // with no input the answer is no
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		return word == "yes" || word == "y"
	case <-ctx.Done():
		return false
	}
}
