package botcli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/bot/checkup"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "check",
		Short: "Check the settings, token, scopes and account",
		Long:  "Check the settings, token, scopes and account, and give the remedy for each failure.\nIt is safe beside a running bot. Exit code: 1 if a check fails.",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			ctx, cancel := a.interruptible(c.Context())
			defer cancel()
			var findings []checkup.Finding
			if settings, err := a.settings(); err != nil {
				findings = []checkup.Finding{{Subject: "settings", Verdict: checkup.Failed, Detail: err.Error(), Remedy: "mend that setting; docs/lichess.md lists them all"}}
			} else {
				findings = checkup.Run(ctx, settings, a.Dial)
			}
			ready := !slices.ContainsFunc(findings, func(f checkup.Finding) bool { return f.Verdict == checkup.Failed })
			if err := a.print(asJSON, map[string]any{"version": 1, "ready": ready, "checks": findings}, findingsText(findings, ready)); err != nil || ready {
				return err
			}
			return errors.New("not ready to play")
		},
	}
	addJSONFlag(command, &asJSON)
	return command
}

func addJSONFlag(command *cobra.Command, asJSON *bool) {
	command.Flags().BoolVar(asJSON, "json", false, "print the result alone, as JSON")
}

func findingsText(findings []checkup.Finding, ready bool) string {
	const margin = "\n                     "
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%-8s %-11s %s", f.Verdict, f.Subject, strings.ReplaceAll(f.Detail, "\n", margin))
		if f.Remedy != "" {
			text.WriteString(margin + "Remedy: " + f.Remedy)
		}
		text.WriteByte('\n')
	}
	if ready {
		text.WriteString("Ready to play: run lichessbot.\n")
	}
	return text.String()
}
