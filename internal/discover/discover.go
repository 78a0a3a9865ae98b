// Package discover finds units and follows what they deploy, to a fixed point.
//
// It goes in rounds. Each admits the candidates that no loaded unit uses, and then loads in waves: a
// wave is all units whose parents are loaded, in parallel, against one frozen registry of published
// objects. Once nothing is left to load, units whose lookups are outdated load again, and candidates
// that another unit turned out to use are dropped. No decision depends on the order of arrival.
package discover

import (
	"cmp"
	"context"
	"slices"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parallel"
)

// Run returns the results of all units, parents before their children. progress, when not nil, is
// called from any goroutine after each load. The only error is that of ctx.
func Run(ctx context.Context, session *load.Session, progress func()) ([]*load.Result, error) {
	d := &discovery{ctx: ctx, session: session, progress: progress, registry: load.NewRegistry(nil)}
	waiting := findCandidates(session)
	for round := load.Roots; round <= load.Leftovers; round++ {
		waiting = d.admit(waiting, round)
		if round == load.Manifests {
			d.lateAllowed = true
			if slices.ContainsFunc(d.live, (*node).isDue) {
				d.settle()
			}
		}
	}
	// A dropped candidate may have been the only user of another.
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = d.admit(waiting, load.Leftovers)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d.results(), nil
}

func findCandidates(session *load.Session) []load.Candidate {
	candidates := slices.Concat(parallel.Map(session.Engines, func(engine load.Engine) []load.Candidate {
		if engine.Find == nil {
			return nil
		}
		return engine.Find(session.NewReader())
	})...)
	slices.SortStableFunc(candidates, func(a, b load.Candidate) int { return cmp.Compare(a.ID(), b.ID()) })
	return candidates
}

type discovery struct {
	ctx         context.Context
	session     *load.Session
	progress    func()
	roots       []*node
	live        []*node // as of the last walk
	registry    *load.Registry
	lateAllowed bool
}

// admit loads the candidates whose round has come and whose source nothing uses, with all that they
// deploy. It returns the others.
func (d *discovery) admit(candidates []load.Candidate, round load.Round) (waiting []load.Candidate) {
	users := d.users()
	for _, candidate := range candidates {
		if candidate.Round > round || len(users[candidate.Source]) > 0 {
			waiting = append(waiting, candidate)
			continue
		}
		root := &node{spec: candidate.Spec, source: candidate.Source}
		root.root = root
		d.roots = append(d.roots, root)
	}
	if len(waiting) < len(candidates) {
		d.settle()
	}
	return waiting
}

func (d *discovery) settle() {
	for d.ctx.Err() == nil {
		d.live = walk(d.roots, len(d.live))
		var loaded []*load.Result
		var due []*node
		for _, n := range d.live {
			if n.result != nil {
				loaded = append(loaded, n.result)
			}
			if n.isDue() && (d.lateAllowed || !n.spec.Late) {
				due = append(due, n)
			}
		}
		d.registry = d.registry.With(loaded)
		if len(due) == 0 {
			due = d.outdated(d.registry)
		}
		if len(due) == 0 && !d.dropUsedRoots() {
			return
		}
		parallel.Each(len(due), func(i int) {
			if d.ctx.Err() != nil {
				return
			}
			due[i].load(d.session, d.registry)
			if d.progress != nil {
				d.progress()
			}
		})
	}
}

// outdated leaves out the units below an outdated one, which may well be replaced.
func (d *discovery) outdated(registry *load.Registry) []*node {
	var due []*node
	covered := map[*node]bool{}
	for _, n := range d.live {
		switch {
		case covered[n.parent]:
			covered[n] = true
		case n.result != nil && n.loads < limits.Reloads && registry.Outdates(n.result):
			covered[n] = true
			due = append(due, n)
		}
	}
	return due
}
