package lint

import (
	"time"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
)

// An earlierFault is what --new-only needs to know of a fault at the base.
type earlierFault struct {
	Rule, Item string
	Place      place
	Severity   analyzers.Severity
	// Planned is set for a fault that a plan or a preview shows. It holds the places of the first party.
	Planned []graph.Location
}

// A verdictKey is all that the faults of a graph depend on, besides the configuration and the comments in its files.
type verdictKey struct {
	Graph, Today string
	Rules        []string
}

// judgeBase returns the faults of the base, from the cache when an earlier run has judged the same graph.
func (r *Result) judgeBase() []earlierFault {
	reader := r.Workspace.Reader(r.Base.Tree)
	judge := func(reader *load.Reader, _ verdictKey) []earlierFault {
		faults, _ := r.judge(r.BaseGraph, nil, commentsIn(r.BaseGraph, reader))
		return lists.Map(faults, func(fault analyzers.Fault) earlierFault {
			known := earlierFault{
				Rule: fault.Rule, Item: itemOf(fault), Place: placeOf(fault), Severity: fault.Severity,
			}
			if fault.AboutChange() {
				known.Planned = fault.Parties[0].Chain
			}
			return known
		})
	}
	if r.baseDigest == "" {
		return judge(reader, verdictKey{})
	}
	return load.Remember(reader, "verdict", verdictKey{
		Graph: r.baseDigest, Today: time.Now().Format(time.DateOnly),
		Rules: lists.Map(r.Analyzers, func(a *analyzers.Analyzer) string { return a.Name }),
	}, judge)
}
