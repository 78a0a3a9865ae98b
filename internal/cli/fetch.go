package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/fetch"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
)

func (p Process) fetchCommand() *cobra.Command {
	var f requestFlags
	command := &cobra.Command{
		Use:   "fetch [PATH...]",
		Short: "Download the remote modules, charts and bases that the repository names",
		Long: "Downloads what the root around each path names, at the versions named, into a store in the user's " +
			"cache folder.\nEvery later run reads that store. Exits with 1 when a source could not be fetched.",
		Example: "  ownlint fetch\n  ownlint fetch --base origin/main\n  ownlint fetch --update",
		RunE:    func(_ *cobra.Command, paths []string) error { return p.fetch(&f, paths) },
	}
	registerLoad(command, &f)
	flags := command.Flags()
	flags.StringVar(&f.Base, "base", "", "also fetch what was named at the merge base with `REV`")
	flags.BoolVar(&f.Update, "update", false, "resolve ranges and branches anew")
	_ = flags.MarkHidden("fetch") // it has just been registered
	return command
}

func (p Process) fetch(f *requestFlags, paths []string) error {
	f.fetch, f.GraphOnly = true, true
	result, err := p.lint(f, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	failed := lists.Filter(result.Fetched, func(o fetch.Outcome) bool { return o.Failure != "" })
	for _, outcome := range result.Fetched {
		switch {
		case outcome.Failure != "":
		case outcome.Version != "":
			fmt.Fprintln(p.Stdout, "fetched", report.Printable(outcome.Source), "as", outcome.Version)
		default:
			fmt.Fprintln(p.Stdout, "fetched", report.Printable(outcome.Source))
		}
	}
	places := result.PlacesOfSources()
	for _, outcome := range failed {
		line := outcome.Source + ": " + outcome.Failure
		if at, known := places[outcome.Refs[0]]; known {
			line += " (" + at.String() + ")"
		}
		fmt.Fprintln(p.Stdout, "failed ", report.Printable(line))
	}
	fetched := prose.Count(len(result.Fetched)-len(failed), "source")
	switch {
	case len(failed) > 0:
		fmt.Fprintf(p.Stdout, "Fetched %s; %s failed.\n", fetched, prose.Number(len(failed)))
		return errFindings
	case len(result.Fetched) > 0:
		fmt.Fprintf(p.Stdout, "Fetched %s.\n", fetched)
	default:
		fmt.Fprintln(p.Stdout, "Nothing to fetch.")
	}
	return nil
}
