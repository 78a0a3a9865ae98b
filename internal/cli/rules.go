package cli

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/analyzers"
)

func (p Process) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			table := tabwriter.NewWriter(p.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "RULE\tGROUP\tDEFAULT\tREPORTS")
			for _, analyzer := range analyzers.All() {
				state := "on"
				if analyzer.OffByDefault {
					state = "off"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", analyzer.Name, analyzer.Group, state, analyzer.Summary())
			}
			return table.Flush()
		},
	}
}

func (p Process) explainCommand() *cobra.Command {
	var names []string
	pages := map[string]string{}
	for _, analyzer := range analyzers.All() {
		names, pages[analyzer.Name] = append(names, analyzer.Name), analyzer.Page()
	}
	return &cobra.Command{
		Use:       "explain RULE",
		Short:     "Show a rule's page: the reason, examples and the fix",
		Args:      cobra.ExactArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkChoice("rule", args[0], names...); err != nil {
				return err
			}
			_, err := io.WriteString(p.Stdout, pages[args[0]])
			return err
		},
	}
}
