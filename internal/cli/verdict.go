package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/baseline"
	"github.com/ownlint/ownlint/internal/inline"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/policy"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/workspace"
	"github.com/ownlint/ownlint/rules"
)

// judgeFlags are the flags of every command that runs the rules.
type judgeFlags struct {
	loadFlags
	enable, disable []string
	base            string
	newOnly         bool
	// wholeRoot reports on all of the roots, whichever paths were given.
	wholeRoot bool
}

// registerRules adds the flags that do not concern a change.
func (f *judgeFlags) registerRules(command *cobra.Command) {
	f.loadFlags.register(command)
	flags := command.Flags()
	flags.StringSliceVar(&f.enable, "enable", nil, "run these `RULES` or groups too")
	flags.StringSliceVar(&f.disable, "disable", nil, "do not run these `RULES` or groups")
	var names []string
	for _, analyzer := range analyzers.All() {
		names = append(names, analyzer.Name, analyzer.Group)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	completeFlag(command, "enable", names)
	completeFlag(command, "disable", names)
}

func (f *judgeFlags) register(command *cobra.Command) {
	f.registerRules(command)
	flags := command.Flags()
	flags.StringVar(&f.base, "base", "", "say what the change since the merge base with `REV` destroys")
	flags.BoolVar(&f.newOnly, "new-only", false, "report only what the change introduces; the base defaults to HEAD")
}

// A verdict is the outcome of running the rules, with what it was made from. Close it after use.
type verdict struct {
	*report.Report
	workspace *workspace.Workspace
	head      workspace.Loaded
	// base is nil when nothing was compared.
	base      *workspace.Base
	baseGraph *graph.Graph
	// earlier holds the findings of the base, when only new ones are wanted.
	earlier   []analyzers.Finding
	analyzers []*analyzers.Analyzer
}

func (v *verdict) close() {
	v.workspace.SaveCache()
	if v.base != nil {
		v.base.Tree.Close()
	}
}

// read returns the text of a file that a finding points at, or nothing.
func (v *verdict) read(name string, atBase bool) []byte {
	tree := v.workspace.Tree
	if atBase {
		tree = v.base.Tree
	}
	text, _ := tree.Read(name)
	return text
}

// judge loads the graph, and the base if there is one, and runs the rules.
func (p Process) judge(f *judgeFlags, paths []string) (*verdict, error) {
	w, err := p.open(&f.loadFlags, paths)
	if err != nil {
		return nil, err
	}
	v := &verdict{workspace: w}
	if v.analyzers, err = selectAnalyzers(w.Config, f.enable, f.disable); err != nil {
		return nil, err
	}
	if revision := p.baseRevision(f); revision != "" {
		if v.base, err = w.OpenBase(revision); err != nil {
			return nil, err
		}
	}
	defer p.progress.show()()
	if err := p.loadBothSides(f, v); err != nil {
		v.close()
		return nil, err
	}
	findings, accepted := judgeGraph(v.analyzers, w, v.head.Graph, v.baseGraph, w.Tree.Read)
	v.Report = &report.Report{
		Findings: findings, Accepted: accepted, Gaps: v.head.Gaps(),
		Summary: report.Summary{Files: v.head.Files, Units: len(v.head.Units()), Resources: len(v.head.Resources())},
	}
	if v.baseGraph != nil {
		v.Gaps = slices.Concat(v.Gaps, workspace.BaseGaps(v.baseGraph, v.head.Graph))
	}
	if !f.wholeRoot {
		v.narrow()
	}
	if f.newOnly {
		v.keepNew()
	}
	return v, nil
}

func selectAnalyzers(config *rules.Config, enable, disable []string) ([]*analyzers.Analyzer, error) {
	policies, err := policy.Compile(config.Policies, analyzers.All())
	if err != nil {
		return nil, err
	}
	return analyzers.Select(append(analyzers.All(), policies...), config, enable, disable)
}

// baseRevision lets the hook compare with HEAD on commit, and with the start of the range on push.
func (p Process) baseRevision(f *judgeFlags) string {
	if f.base != "" || !f.newOnly {
		return f.base
	}
	from := p.Getenv("PRE_COMMIT_FROM_REF")
	if strings.Trim(from, "0") == "" {
		from = ""
	}
	return cmp.Or(from, "HEAD")
}

func (p Process) loadBothSides(f *judgeFlags, v *verdict) (err error) {
	parallel.Each(2, func(side int) {
		if side == 0 {
			v.head, err = p.load(&f.loadFlags, v.workspace)
		} else if v.base != nil {
			if v.baseGraph = v.workspace.LoadTree(v.base.Tree).Graph; f.newOnly {
				v.earlier, _ = judgeGraph(v.analyzers, v.workspace, v.baseGraph, nil, v.base.Tree.Read)
			}
		}
	})
	// A change that deletes the last of the code is one to check.
	if v.head.Graph != nil && len(v.head.Units()) == 0 && v.baseGraph != nil && len(v.baseGraph.Units()) > 0 {
		return nil
	}
	return err
}

// judgeGraph runs the analyzers and applies the exceptions. base may be nil.
func judgeGraph(selected []*analyzers.Analyzer, w *workspace.Workspace, g, base *graph.Graph, read func(string) ([]byte, error)) ([]analyzers.Finding, []analyzers.Accepted) {
	config, exceptions := w.Config, w.JoinedExceptions()
	for _, exception := range config.Exceptions {
		exceptions = append(exceptions, analyzers.Exception{Exception: exception})
	}
	exceptions = append(exceptions, inline.Exceptions(g, read)...)
	return analyzers.Except(selected, analyzers.Run(selected, g, base, config), exceptions, config, time.Now())
}

// narrow keeps what concerns the paths that were asked for.
func (v *verdict) narrow() {
	inFocus := func(at graph.Location) bool { return v.workspace.InFocus(at.Path) }
	elsewhere := func(finding analyzers.Finding) bool {
		return !slices.ContainsFunc(finding.Concerned(), func(party analyzers.Party) bool {
			return slices.ContainsFunc(party.Chain, inFocus) || party.Unit != nil && v.workspace.InFocus(party.Unit.Path)
		})
	}
	v.Findings = slices.DeleteFunc(v.Findings, elsewhere)
	v.Accepted = slices.DeleteFunc(v.Accepted, func(a analyzers.Accepted) bool { return elsewhere(a.Finding) })
	v.Gaps = report.DistinctGaps(slices.DeleteFunc(slices.Clone(v.Gaps), func(gap graph.Gap) bool {
		unit := v.head.Unit(gap.Unit)
		return !inFocus(gap.At) && (unit == nil || !v.workspace.InFocus(unit.Path))
	}))
}

// keepNew drops the findings and gaps that the base had too, and counts the findings.
func (v *verdict) keepNew() {
	// Both sides see a plan that git ignores, but what it will destroy is no old news.
	earlier := slices.DeleteFunc(v.earlier, func(finding analyzers.Finding) bool {
		return slices.ContainsFunc(v.analyzers, func(a *analyzers.Analyzer) bool { return a.Name == finding.Rule && a.AboutChange }) &&
			slices.ContainsFunc(finding.Parties[0].Chain, func(at graph.Location) bool { return v.workspace.Tree.IsIgnored(at.Path) })
	})
	v.Findings, v.Summary.Preexisting = baseline.Of(earlier).Subtract(v.Findings, v.head.Graph)
	knownGaps := map[[3]string]bool{}
	for _, gap := range v.baseGraph.Gaps() {
		knownGaps[[3]string{gap.At.Path, gap.Cause, gap.Source}] = true
	}
	v.Gaps = slices.DeleteFunc(v.Gaps, func(gap graph.Gap) bool { return knownGaps[[3]string{gap.At.Path, gap.Cause, gap.Source}] })
}
