package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/report"
)

func (f *checkFlags) checkFixFlags(paths []string) error {
	switch {
	case f.dryRun && !f.fix:
		return errors.New("--dry-run goes with --fix")
	case f.fix && slices.Contains(paths, "-"):
		return errors.New("--fix edits files, and cannot edit standard input")
	default:
		return nil
	}
}

// leastListed is the lowest severity that the report lists, and so that gets a fix.
func (f *checkFlags) leastListed() analyzers.Severity {
	if f.notes {
		return analyzers.Note
	}
	return analyzers.Warning
}

func showsEdits(out output) bool { return out.ShowsEdits }

// withFixes calls deliver with the result to report: that of the files as they are once --fix has done its work. In a
// dry run, the diff takes the place of the text report.
func (p Process) withFixes(
	f *checkFlags, result *lint.Result, outputs []output, deliver func(*lint.Result) error,
) error {
	ctx := context.Background()
	isText := func(out output) bool { return out.Name == report.Formats()[0].Name }
	if !f.fix || f.dryRun && !slices.ContainsFunc(outputs, isText) {
		if slices.ContainsFunc(outputs, showsEdits) {
			result.Report.Fixes = result.Fixes(ctx, result.AtLeast(f.leastListed()))
		}
		return deliver(result)
	}
	repaired, err := result.Repair(ctx, f.leastListed())
	if err != nil {
		return err
	}
	defer repaired.Close()
	if !f.dryRun {
		if err := repaired.Write(); err != nil {
			return err
		}
		return deliver(repaired.Result)
	}
	if slices.ContainsFunc(outputs, showsEdits) {
		result.Report.Fixes = repaired.Proposed
	}
	for i, out := range outputs {
		if isText(out) {
			outputs[i].Write = func(w io.Writer, _ *report.Report, options report.Options) error {
				_, err := fmt.Fprint(w, repaired.Diff())
				options.Color = p.wantsColor(p.Stderr)
				return errors.Join(err, report.WriteDryRun(p.Stderr, &repaired.Report, options))
			}
		}
	}
	return deliver(result)
}
