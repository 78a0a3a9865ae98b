// Package lint runs one check, from a request to its result. Every command that loads a graph calls [Run].
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/fetch"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/policy"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/workspace"
	"github.com/ownlint/ownlint/rules"
)

// A Request says what to check, and how.
type Request struct {
	workspace.Options
	// Enable and Disable name rules or groups.
	Enable, Disable []string
	// NewOnly leaves out what the base had too, and needs one.
	NewOnly bool
	// UseBaseline leaves out what the root's baseline records, or else the file Baseline.
	UseBaseline bool
	Baseline    string
	// Recording is true when the run is to write the baseline, which is otherwise an input.
	Recording bool
	// WholeRoot reports on all of the roots, whichever paths were given.
	WholeRoot bool
	// GraphOnly runs no rule, and FindingsOnly does not say what else the change does.
	GraphOnly, FindingsOnly bool
	// CountAccepted is true when the summary's count of accepted findings will do. The report may then lack those that
	// are not about a change.
	CountAccepted bool
	// Fetch, when not nil, downloads the remote sources first. Update then resolves ranges and branches anew.
	Fetch  *fetch.Options
	Update bool
}

// A Result is the outcome of a check, with what it was made from. Close it after use.
type Result struct {
	report.Report
	// Faults are those that stand, from which the report's findings are merged.
	Faults    []analyzers.Fault
	Analyzers []*analyzers.Analyzer
	Workspace *workspace.Workspace
	Head      Side
	// Base is nil when nothing was compared.
	Base *workspace.Base
	// Fetched says what became of each source that this run asked for.
	Fetched []fetch.Outcome
	// Change is what the difference from the base does, and what the plans do.
	Change *change.Change

	request Request
	base    Side
	edits   func() []change.FileEdit
	// compared works Change out once, so that the rules which do not need it can run meanwhile.
	compared func() *change.Change
	// unfiltered holds the faults that no exception accepts, whatever the request leaves out.
	unfiltered []analyzers.Fault
	// earlier is the verdict of the base.
	earlier  record
	accepted []analyzers.Accepted
	// baseline, when set, takes the place of the file.
	baseline *Baseline
}

// Run loads the graph, and the base if there is one, and applies the rules. Once ctx is done, it stops between
// two units and returns that error.
func Run(ctx context.Context, request Request) (*Result, error) {
	w, err := workspace.Open(request.Options)
	if err != nil {
		return nil, err
	}
	r := &Result{Workspace: w, request: request}
	if err := r.check(ctx); err != nil {
		r.Close()
		return nil, err
	}
	w.EndRun()
	return r, nil
}

// Close keeps what was loaded for later runs, and ends the processes that read the base.
func (r *Result) Close() {
	parallel.All(r.Workspace.SaveCache, func() {
		r.Workspace.Tree.Close()
		if r.Base != nil {
			r.Base.Close()
		}
	})
}

// Read returns the text of a file that a finding points at, or nothing.
func (r *Result) Read(name string, atBase bool) []byte {
	tree := r.Workspace.Tree
	if atBase {
		tree = r.Base.Tree
	}
	text, _ := tree.Read(name)
	return text
}

func (r *Result) check(ctx context.Context) (err error) {
	w, request := r.Workspace, r.request
	if !request.GraphOnly {
		if r.Analyzers, err = selectAnalyzers(w.Config, request); err != nil {
			return err
		}
	}
	if request.Base != "" {
		if r.Base, err = w.OpenBase(request.Base); err != nil {
			return err
		}
	}
	if err := r.loadAndFetch(ctx); err != nil {
		return err
	}
	if request.GraphOnly {
		r.Change = r.compared()
		return nil
	}
	r.Summary = report.Summary{Files: r.Head.Files, Units: len(r.Head.Units()), SkippedFolders: len(r.Head.Skipped)}
	if !r.reportUnaltered() {
		found := r.runRules()
		parallel.All(func() { r.keepAsked(found) }, func() { r.recordHead(found) })
	}
	if err := r.applyBaseline(); err != nil {
		return err
	}
	if err := r.checkSettings(ctx); err != nil {
		return err
	}
	r.Findings, r.Accepted = analyzers.Merge(r.Faults), mergeAccepted(r.accepted)
	r.Summary.Accepted += len(r.Accepted)
	if !request.FindingsOnly {
		r.describeChange()
	}
	return nil
}

// runRules judges the graphs that are loaded. Meanwhile it works out what else the report needs of them.
func (r *Result) runRules() (found []analyzers.Fault) {
	parallel.All(
		func() { r.Change, r.Gaps = r.compared(), r.gaps() },
		func() { found = analyzers.Run(r.Analyzers, r.Head.Graph, r.compared, r.Workspace.Config) },
		func() { r.Summary.Resources = len(r.Head.Resources()) },
		func() { r.Head.commented() },
		func() {
			if r.request.NewOnly {
				r.earlier.faults()
			}
		},
	)
	return found
}

// keepAsked leaves out the faults that exceptions accept, and those that the paths and --new-only do not ask for.
func (r *Result) keepAsked(found []analyzers.Fault) {
	whole := r.except(r.Head, found)
	asked := r.inFocus(whole)
	r.unfiltered, r.Faults, r.accepted = whole.standing, asked.standing, asked.accepted
	if r.request.NewOnly {
		r.keepNew()
	}
}

func selectAnalyzers(config *rules.Config, request Request) ([]*analyzers.Analyzer, error) {
	policies, err := policy.Compile(config.Policies, analyzers.All())
	if err != nil {
		return nil, err
	}
	return analyzers.Select(append(analyzers.All(), policies...), config, request.Enable, request.Disable)
}

// ErrNoCode is for roots in which there is nothing to check.
var ErrNoCode = errors.New("no infrastructure code found")

func (r *Result) loadBothSides(ctx context.Context) error {
	var errs [2]error
	w, base := r.Workspace, r.Base
	parallel.All(func() {
		var loaded workspace.Loaded
		loaded, errs[0] = w.Load(ctx)
		r.Head = r.sideOf(loaded, w.Tree)
	}, func() {
		if base == nil {
			return
		}
		var loaded workspace.Loaded
		loaded, errs[1] = w.LoadBase(ctx, base)
		r.base = r.sideOf(loaded, base.Tree)
		r.earlier = r.recordOfBase()
	})
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return err
	}
	before, after := r.base.Graph, r.Head.Graph
	r.edits = sync.OnceValue(func() []change.FileEdit { return w.Edits(base, before, after) })
	r.compared = sync.OnceValue(func() *change.Change {
		if before == nil {
			return change.Compare(nil, after, nil)
		}
		return change.Compare(before, after, r.edits())
	})
	switch {
	// A change that deletes the last of the code is one to check.
	case len(r.Head.Units()) > 0, r.base.Graph != nil && len(r.base.Units()) > 0:
		return checkStream(r.Head.Gaps())
	case len(r.Head.Skipped) > 0:
		return fmt.Errorf("%w. %s", ErrNoCode, report.SkippedHint(r.Head.Skipped))
	case len(r.Head.Gaps()) > 0:
		return fmt.Errorf("%w; %s: %s", ErrNoCode, r.Head.Gaps()[0].At.Path, r.Head.Gaps()[0].Reason())
	default:
		return ErrNoCode
	}
}

// except applies the exceptions to the faults that the rules have found on one side.
func (r *Result) except(s Side, found []analyzers.Fault) (v verdict) {
	w := r.Workspace
	exceptions := analyzers.Exceptions{
		List: slices.Concat(w.JoinedExceptions(), w.Config.Exceptions, s.comments()),
		Ran:  r.Analyzers, Config: w.Config, Today: time.Now(),
	}
	v.standing, v.accepted = exceptions.Apply(s.Graph, found)
	return v
}

// mergeAccepted gives each exception the findings that it accepts, so that each approval shows its own reason.
func mergeAccepted(accepted []analyzers.Accepted) []report.Accepted {
	var merged []report.Accepted
	for _, byOne := range lists.Group(accepted, func(a analyzers.Accepted) *rules.Exception { return a.Exception }) {
		for _, finding := range analyzers.Merge(lists.Map(byOne, func(a analyzers.Accepted) analyzers.Fault {
			return a.Fault
		})) {
			merged = append(merged, report.Accepted{Finding: finding, Exception: *byOne[0].Exception})
		}
	}
	return merged
}

// checkStream keeps a renderer that failed, and printed nothing of use, from passing the check.
func checkStream(gaps []graph.Gap) error {
	empty := slices.IndexFunc(gaps, func(gap graph.Gap) bool { return gap.Code == graph.EmptyStream })
	if empty < 0 {
		return nil
	}
	for _, gap := range gaps {
		if gap.At.Path == gaps[empty].At.Path && gap.Code != graph.EmptyStream {
			return fmt.Errorf("%s: %s", gap.At, gap.Reason())
		}
	}
	return errors.New(gaps[empty].Cause + "; did the command before the pipe fail?")
}
