package lint

import (
	"slices"
	"sync"
	"time"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/workspace"
)

// This file keeps what the rules say of a graph by itself, so that --new-only judges no graph twice.

// A Side is the base or the work tree, loaded.
type Side struct {
	workspace.Loaded
	tree *source.Tree
	// commented returns the files that may hold an exception.
	commented func() []string
}

func (r *Result) sideOf(loaded workspace.Loaded, tree *source.Tree) Side {
	reader := r.Workspace.Reader(tree)
	side := Side{loaded, tree, sync.OnceValue(func() []string { return commentedAmong(loaded.Places(), reader) })}
	if r.request.NewOnly && loaded.Graph != nil {
		side.commented() // the key of its verdict needs them, and the other side may still be loading
	}
	return side
}

// A verdict is the faults of a graph without a change, split by the exceptions.
type verdict struct {
	standing []analyzers.Fault
	accepted []analyzers.Accepted
}

// verdictKey covers all that a verdict depends on, besides the configuration. It is "" where the graph has no digest.
func (r *Result) verdictKey(s Side) string {
	if s.Digest == "" {
		return ""
	}
	return cache.Key([][]string{
		{s.Digest, time.Now().Format(time.DateOnly)}, s.commented(), lists.Map(s.commented(), s.tree.Digest),
		lists.Map(r.Analyzers, func(a *analyzers.Analyzer) string { return a.Name }),
	})
}

// An earlierFault is what --new-only needs to know of a fault at the base.
type earlierFault struct {
	Rule, Item string
	Place      place
	Severity   analyzers.Severity
	// Planned is set for a fault that a plan or a preview shows. It holds the places of the first party.
	Planned []graph.Location
}

func earlierFaultOf(fault analyzers.Fault) earlierFault {
	known := earlierFault{Rule: fault.Rule, Item: itemOf(fault), Place: placeOf(fault), Severity: fault.Severity}
	if fault.AboutChange() {
		known.Planned = fault.Parties[0].Chain
	}
	return known
}

// A tally is what the report counts of a graph in which nothing is new.
type tally struct{ Resources, Preexisting, Accepted int }

// A record gives the parts of a side's verdict. It calls the rules only for one that the cache lacks.
type record struct {
	faults func() []earlierFault
	tally  func() tally
}

func (r *Result) recordOf(s Side, judge func() verdict) record {
	judge = sync.OnceValue(judge)
	faults := remembered(r, s, "faults", nil, func() []earlierFault {
		return lists.Map(judge().standing, earlierFaultOf)
	})
	return record{faults, remembered(r, s, "tally", r.focus(), func() tally {
		faults() // which a later edit will need
		v := r.inFocus(judge())
		return tally{len(s.Resources()), countFindings(v.standing), len(mergeAccepted(v.accepted))}
	})}
}

func remembered[R any](r *Result, s Side, name string, focus []string, work func() R) func() R {
	return sync.OnceValue(func() R {
		key := r.verdictKey(s)
		if key == "" {
			return work()
		}
		return load.Remember(r.Workspace.Reader(s.tree), name, append([]string{key}, focus...),
			func(*load.Reader, []string) R { return work() })
	})
}

func (r *Result) recordOfBase() record {
	return r.recordOf(r.base, func() verdict {
		return r.except(r.base, analyzers.Run(r.Analyzers, r.base.Graph, nil, r.Workspace.Config))
	})
}

// recordHead keeps the verdict of the work tree, which is the base of the next commit.
func (r *Result) recordHead(found []analyzers.Fault) {
	if !r.request.NewOnly || r.Head.Digest == "" || r.Head.Planned {
		return
	}
	r.recordOf(r.Head, func() verdict {
		return r.except(r.Head, slices.DeleteFunc(slices.Clone(found), analyzers.Fault.AboutChange))
	}).tally()
}

// reportUnaltered answers for a change that leaves the graph and its exceptions as they were, and so brings no new
// fault. It returns false for any other, and for one that the rules about a change have to word.
func (r *Result) reportUnaltered() bool {
	if !r.request.NewOnly || r.Head.Planned || r.Head.Digest == "" || r.Head.Digest != r.base.Digest ||
		r.verdictKey(r.Head) != r.verdictKey(r.base) {
		return false
	}
	unaltered := change.Unaltered(r.Head.Graph, r.edits())
	if len(unaltered.Unchecked) > 0 {
		return false
	}
	counts := r.earlier.tally()
	if counts.Accepted > 0 && !r.request.CountAccepted {
		return false
	}
	r.Change, r.Summary.Resources = unaltered, counts.Resources
	r.Summary.Preexisting, r.Summary.Accepted = counts.Preexisting, counts.Accepted
	return true
}
