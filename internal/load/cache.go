package load

import (
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

// cacheInputs is what a cached result depends on.
type cacheInputs struct {
	Observations []observation
	Outcome      outcome
	Lookups      []lookup
}

// A stored is an entry of the cache. Its inputs come first, so that an outdated result is never decoded. All
// sessions share it, so nothing that it gives may be modified.
type stored[R any] struct {
	cacheInputs
	onDisk diskCheck
	// result returns nil when the entry is damaged.
	result func() *R
	// edges are the body of the entry of a unit.
	edges storedEdges
}

// find returns the entry under a key whose inputs are unchanged, or nil. Work that looks nothing up needs no registry.
func find[R any](s *Session, key string, registry *Registry) (found *stored[R]) {
	s.Store.Find(key, func(entry *cache.Entry) bool {
		held := entry.Decoded(func(head []byte) any { return decodeStored[R](entry, head) }).(*stored[R])
		if held != nil && !registry.outdates(held.Lookups) && s.holds(&held.cacheInputs, &held.onDisk) &&
			held.result() != nil {
			found = held
		}
		return found != nil
	})
	return found
}

func decodeStored[R any](entry *cache.Entry, head []byte) *stored[R] {
	held := &stored[R]{edges: storedEdges{entry: entry}}
	rest, err := cache.Decode(head, &held.cacheInputs)
	if err != nil {
		return nil
	}
	held.result = sync.OnceValue(func() *R {
		result := new(R)
		if _, err := cache.Decode(rest, result); err != nil {
			return nil
		}
		return result
	})
	return held
}

// keep adds an entry, unless the run was cancelled: a render that is cut short leaves a gap.
func (s *Session) keep(key string, observations []observation, lookups []lookup, result, edges []byte) {
	inputs := cacheInputs{observations, s.outcome(observations), lookups}
	if s.Tree.IsStale() {
		s.Store.Discard() // what was read is not of the version that the entry would name
	} else if s.ctx.Err() == nil {
		s.Store.Add(key, append(cache.Encode(nil, inputs), result...), edges)
	}
}

// A cachedResult holds typed facts only. The jobs of children and the bodies of published objects may hold secrets,
// so only their digests are kept; when one is needed after all, the unit is loaded again for it.
type cachedResult struct {
	Unit         *graph.Unit
	Gaps         []graph.Gap
	Traits       Traits
	Placement    rules.Placement
	Entry        bool
	Uses         []Source
	SameClusters [][2]graph.Term
	Heads        []UnitInfo
	Digests      []specDigests
	Offers       []offer
	// Digest sums up all of this, the edges, and the names of the files that were read.
	Digest string
}

type specDigests struct{ Job, Whole string }

// A cachedJob stands for the job of a child whose parent came from the store.
type cachedJob struct {
	specDigests
	parent *Result
	index  int
}

func (j *cachedJob) job() Job { return j.parent.again().Children[j.index].Job }

// Load implements Job.
func (j *cachedJob) Load(c *Context) { j.job().Load(c) }

// JobDigest is equal for specs with equal jobs.
func (s Spec) JobDigest() string {
	if kept, ok := s.Job.(*cachedJob); ok {
		return kept.Job
	}
	return Digest(s.Job)
}

// Digest is equal for equal specs.
func (s Spec) Digest() string { return s.digests().Whole }

func (s Spec) digests() specDigests {
	if kept, ok := s.Job.(*cachedJob); ok {
		return kept.specDigests
	}
	job := s.JobDigest()
	return specDigests{job, job + cache.Key(&s.UnitInfo)}
}

// Load returns the result of one unit, from the store when all that it read is as it was. Its edges are
// there after [Result.Finish], as discovery replaces many results, and a run may need none.
func (s *Session) Load(id string, spec *Spec, parent *Parent, registry *Registry) *Result {
	evaluate := func() *Result { return s.evaluate(id, *spec, *parent, registry) }
	if s.Store == nil {
		return evaluate()
	}
	key := cache.Key([...]string{s.settingsDigest(), id, spec.Digest(), parent.digest})
	if found := find[cachedResult](s, key, registry); found != nil {
		return s.restore(found, sync.OnceValue(evaluate))
	}
	result := evaluate()
	if !result.transient {
		head, edges := result.encode()
		s.keep(key, result.observations, result.lookups, head, edges)
	} else if s.ctx.Err() == nil {
		s.Store.Discard() // it, and all that depends on it, holds a gap that another run may not have
	}
	return result
}

func (r *Result) encode() (head, edges []byte) {
	kept := cachedResult{
		Unit: r.Unit, Gaps: r.Gaps, Traits: r.Traits, Placement: r.Placement, Entry: r.Entry, Uses: r.Uses,
		SameClusters: r.SameClusters, Offers: r.offers,
	}
	for _, child := range r.Children {
		kept.Heads, kept.Digests = append(kept.Heads, child.UnitInfo), append(kept.Digests, child.digests())
	}
	edges = cache.Encode(nil, r.Edges)
	sum := sha256.Sum256(edges)
	r.digest = cache.Key(append(r.Files(), cache.Key(kept), string(sum[:])))
	kept.Digest, r.ownGaps = r.digest, len(r.Gaps)
	return cache.Encode(nil, kept), edges
}

// restore copies what joining a graph modifies. again loads the unit for real.
func (s *Session) restore(found *stored[cachedResult], again func() *Result) *Result {
	kept := found.result()
	result := &Result{observations: found.Observations, lookups: found.Lookups, digest: kept.Digest}
	result.Unit, result.Gaps, result.Placement = new(*kept.Unit), slices.Clip(kept.Gaps), kept.Placement
	result.Entry, result.Uses, result.SameClusters = kept.Entry, kept.Uses, kept.SameClusters
	result.ownGaps = len(kept.Gaps)
	result.Children = make([]Spec, len(kept.Heads))
	for i, head := range kept.Heads {
		result.Children[i] = Spec{head, &cachedJob{kept.Digests[i], result, i}}
	}
	result.Traits, result.offers, result.stored, result.again = kept.Traits, kept.Offers, &found.edges, again
	return result
}

// DigestOf is equal for what discovery gives when that makes the same graph. It is "" when a result is not in
// the store.
func DigestOf(results []*Result, gaps []graph.Gap) string {
	// Discovery adds gaps to a result, and says to whom it yields.
	type part struct {
		Digest   string
		YieldsTo []string
		Gaps     []graph.Gap
	}
	parts := append(make([]part, 0, len(results)+1), part{Gaps: gaps})
	for _, result := range results {
		if result.digest == "" {
			return ""
		}
		yieldsTo := lists.Map(result.YieldsTo, func(other *Result) string { return other.digest })
		parts = append(parts, part{result.digest, yieldsTo, result.Gaps[result.ownGaps:]})
	}
	return cache.Key(parts)
}
