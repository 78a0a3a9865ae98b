package lint

import (
	"context"
	"errors"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/fetch"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/workspace"
)

// loadAndFetch loads both sides and, when asked to, fetches what they lack and loads again, until nothing is new.
func (r *Result) loadAndFetch(ctx context.Context) error {
	if r.request.Fetch == nil {
		return r.loadBothSides(ctx)
	}
	store := r.Workspace.Sources()
	if store == nil {
		return errors.New("there is no cache folder to fetch into; set XDG_CACHE_HOME or HOME")
	}
	store.Update = r.request.Update
	fetcher := fetch.New(store, *r.request.Fetch)
	defer func() { r.Fetched = fetcher.Close() }()
	for round, failed := 0, 0; ; round++ {
		if err := r.loadBothSides(ctx); err != nil || round == limits.FetchRounds {
			return err
		}
		gained, err := fetcher.Fetch(ctx, slices.Concat(workspace.Wanted(r.Head.Graph), workspace.Wanted(r.base.Graph)))
		// After a failure too, the next load has something to say: its cause.
		if err != nil || !gained && fetcher.Failures() == failed {
			return err
		}
		failed = fetcher.Failures()
		r.Head, r.base = Side{}, Side{}
	}
}

// PlacesOfSources returns the first place that names each source which was not read.
func (r *Result) PlacesOfSources() map[graph.Ref]graph.Location {
	places := map[graph.Ref]graph.Location{}
	for _, g := range []*graph.Graph{r.Head.Graph, r.base.Graph} {
		if g == nil {
			continue
		}
		for _, gap := range g.Gaps() {
			if _, known := places[gap.Ref]; !known && gap.Code == graph.Remote {
				places[gap.Ref] = gap.At
			}
		}
	}
	return places
}
