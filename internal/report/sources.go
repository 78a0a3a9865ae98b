package report

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/prose"
)

// fetchHint counts the remote sources that were not read, or returns "".
func (r *Report) fetchHint() string {
	unread, fetchable := map[graph.Ref]bool{}, false
	for _, gap := range r.Gaps {
		if gap.Code == graph.Remote && gap.Ref.Address() != "" {
			unread[gap.Ref], fetchable = true, fetchable || gap.Fetchable
		}
	}
	switch count := prose.Count(len(unread), "remote source") + " not read"; {
	case len(unread) == 0:
		return ""
	case fetchable:
		return count + "; run `ownlint fetch`, or pass --fetch."
	default:
		return count + ", which `ownlint fetch` cannot get; --gaps says why."
	}
}

func (r *Report) hasFetchable() bool {
	return slices.ContainsFunc(r.Gaps, func(gap graph.Gap) bool { return gap.Code == graph.Remote && gap.Fetchable })
}
