package cli

import (
	"embed"
	"fmt"
	"io"
	"strings"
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

//go:embed terms/*.md
var terms embed.FS

func (p Process) explainCommand() *cobra.Command {
	var names []string
	pages := map[string]string{}
	for _, analyzer := range analyzers.All() {
		names, pages[analyzer.Name] = append(names, analyzer.Name), analyzer.Page()
	}
	files, _ := terms.ReadDir("terms") // it is embedded
	for _, file := range files {
		page, _ := terms.ReadFile("terms/" + file.Name())
		term := strings.TrimSuffix(file.Name(), ".md")
		names, pages[term] = append(names, term), string(page)
	}
	return &cobra.Command{
		Use:       "explain RULE|TERM",
		Short:     "Show a rule's page, or say what a unit, gap, layer or guard is",
		Args:      cobra.ExactArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkChoice("rule or term", args[0], names...); err != nil {
				return err
			}
			_, err := io.WriteString(p.Stdout, pages[args[0]])
			return err
		},
	}
}
