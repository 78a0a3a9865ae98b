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
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/worker"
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

// A candidate is a root that has yet to be admitted.
type candidate struct {
	*node
	round load.Round
}

func findCandidates(session *load.Session) []candidate {
	candidates := slices.Concat(parallel.Map(session.Engines, func(engine load.Engine) []candidate {
		if engine.Find == nil {
			return nil
		}
		return lists.Map(engine.Find(session.NewReader()), func(found load.Candidate) candidate {
			root := &node{spec: found.Spec, source: found.Source, inherited: &load.Parent{}}
			root.root = root
			return candidate{root, found.Round}
		})
	})...)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.plainID(), b.plainID()) })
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
	// used is what users returns for the live nodes, or nil.
	used map[load.Source][]*node
}

// admit loads the candidates whose round has come and whose source nothing uses, with all that they
// deploy. It returns the others.
func (d *discovery) admit(candidates []candidate, round load.Round) (waiting []candidate) {
	for _, each := range candidates {
		if each.round > round || len(d.users()[each.source]) > 0 {
			waiting = append(waiting, each)
		} else {
			d.roots = append(d.roots, each.node)
		}
	}
	if len(waiting) < len(candidates) {
		d.settle()
	}
	return waiting
}

func (d *discovery) settle() {
	for d.ctx.Err() == nil {
		d.live, d.used = walk(d.roots, len(d.live)), nil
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
		// The copies of a unit on many clusters share most of their work, which one core should do once.
		slices.SortStableFunc(due, func(a, b *node) int { return cmp.Compare(a.spec.Name, b.spec.Name) })
		parallel.PerCore(unitsPerCore(), len(due), func(i int) {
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

// unitsPerCore is more than one where units wait for workers, so that a worker's next call is ready when it is.
func unitsPerCore() int {
	if worker.InUse() {
		return 3
	}
	return 1
}

// outdated leaves out the units below an outdated one, which may well be replaced.
func (d *discovery) outdated(registry *load.Registry) []*node {
	var due []*node
	covered := map[*node]bool{}
	for _, n := range d.live {
		switch {
		case covered[n.parent]:
			covered[n] = true
		case n.result == nil || n.loads >= limits.Reloads || n.current == registry:
		case registry.Outdates(n.result):
			covered[n] = true
			due = append(due, n)
		default:
			n.current = registry
		}
	}
	return due
}
