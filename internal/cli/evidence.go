package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/evidence"
	"github.com/ownlint/ownlint/internal/report"
)

type evidenceFlags struct {
	checkFlags
	given          evidence.Given
	result, output string
}

func (p Process) evidenceCommand() *cobra.Command {
	var f evidenceFlags
	command := &cobra.Command{
		Use:   "evidence [PATH...]",
		Short: "Write one JSON record of a change, for audit",
		Long: "Runs the rules as check does, and records the outcome with the commit, the people, the changes and " +
			"the plans.\nThe exit status is 0 whenever a record is written.",
		RunE: func(_ *cobra.Command, paths []string) error { return p.evidence(&f, paths) },
	}
	registerChange(command, &f.requestFlags)
	flags := command.Flags()
	flags.StringVar(&f.failOn, "fail-on", "error", "record a failure at this severity: error, warning or never")
	flags.BoolVar(&f.strict, "strict", false, "record a failure when there is a gap")
	flags.StringVar(&f.given.Actor, "actor", "", "record `NAME` as the one who made the change")
	flags.StringArrayVar(&f.given.Approvers, "approver", nil, "record `NAME` as an approver; repeatable")
	flags.StringArrayVar(&f.given.Logs, "log", nil, "record a link to a log at `URL`; repeatable")
	flags.StringVar(&f.result, "runtime-result", "", "record `TEXT` as the outcome of applying the change")
	flags.StringVarP(&f.output, "output", "o", "", "write to `FILE`, not to standard output")
	return command
}

func (p Process) evidence(f *evidenceFlags, paths []string) error {
	if err := checkChoice("--fail-on", f.failOn, "error", "warning", "never"); err != nil {
		return err
	}
	if f.Base == "" && len(paths) == 0 {
		f.Base = evidence.Environment(p.Getenv).Base(p.Dir)
	}
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	w := result.Workspace
	inputs := evidence.Inputs{
		Tool: "ownlint " + currentVersion(), Provenance: evidence.Gather(w.Mounts[0].Dir, p.Getenv, f.given),
		Report: &result.Report, Analyzers: result.Analyzers, FailOn: f.failOn, Failed: f.fails(&result.Report),
		Head: result.Head.Graph, Change: result.Change, PlanFiles: w.PlanFiles(), Read: w.Tree.ReadRaw,
		RuntimeResult: f.result,
		Within:        func(path string) bool { return w.InFocus(path) && !w.IsJoined(path) },
	}
	if result.Base != nil {
		inputs.BaseCommit = result.Base.Commit
	}
	record, err := evidence.New(inputs)
	if err != nil {
		return err
	}
	return p.deliver(result, f.output, func(out io.Writer) error { return report.WriteJSON(out, record) })
}
