package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
)

func (p Process) baselineCommand() *cobra.Command {
	// A run from a subfolder must not drop the entries of the others.
	f := requestFlags{Request: lint.Request{WholeRoot: true, Recording: true}}
	command := &cobra.Command{
		Use:   "baseline [PATH...]",
		Short: "Record today's findings, so that check reports only new ones",
		RunE:  func(_ *cobra.Command, paths []string) error { return p.writeBaseline(&f, paths) },
	}
	registerRules(command, &f)
	command.Flags().StringVarP(&f.Baseline, "output", "o", "", "write to `FILE`, not to the root's "+lint.BaselineName)
	command.Flags().StringVar(&f.Baseline, "baseline", "", "the same as --output")
	return command
}

func (p Process) writeBaseline(f *requestFlags, paths []string) error {
	result, err := p.lint(f, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	recording, name := result.Record(), cmp.Or(f.Baseline, f.Shown(result.BaselineFile()))
	file := cmp.Or(f.Baseline, result.BaselineFile())
	if err := p.deliver(result, file,
		func(w io.Writer) error { return report.WriteJSON(w, recording.Baseline) }); err != nil || file == "-" {
		return err
	}
	message := fmt.Sprintf("Recorded %s in %s.", prose.Count(len(recording.Findings)-recording.Kept, "finding"), name)
	if recording.Kept > 0 {
		message += fmt.Sprintf(" Kept %s of units that were not read", prose.Count(recording.Kept, "earlier finding"))
		if gap := recording.Unread; !gap.At.IsZero() {
			message += fmt.Sprintf(" (%s: %s)", gap.At, gap.Reason())
		}
		message += "."
	}
	_, err = fmt.Fprintln(p.Stdout, report.Printable(message))
	return err
}
