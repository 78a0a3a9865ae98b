package load

import (
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/rules"
)

// A loadKey is all that a load is given, as opposed to what it reads.
type loadKey struct {
	Settings, ID, Job string
	Head              UnitInfo
	Parent            Parent
}

// cacheInputs is what a cached result depends on.
type cacheInputs struct {
	Observations []observation
	Outcome      string
	Lookups      []lookup
}

// A stored is an entry of the cache. Its inputs come first, so that an outdated result is never decoded. All
// sessions share it, so nothing that it gives may be modified.
type stored[R any] struct {
	cacheInputs
	// result returns nil when the entry is damaged.
	result func() *R
	// rest holds the edges of a unit. spare holds them decoded, for another graph.
	rest  []byte
	mutex sync.Mutex
	spare []*graph.Edge
}

// find returns the entry under a key whose inputs are unchanged, or nil. Work that looks nothing up needs no registry.
func find[R any](s *Session, key string, registry *Registry) (found *stored[R]) {
	s.Store.Find(key, func(entry *cache.Entry) bool {
		held := entry.Decoded(decodeStored[R]).(*stored[R])
		if held != nil && !registry.outdates(held.Lookups) && s.outcome(held.Observations) == held.Outcome &&
			held.result() != nil {
			found = held
		}
		return found != nil
	})
	return found
}

func decodeStored[R any](data []byte) any {
	held := &stored[R]{}
	body, err := cache.Decode(data, &held.cacheInputs)
	if err != nil {
		return (*stored[R])(nil)
	}
	held.result = sync.OnceValue(func() *R {
		result := new(R)
		if held.rest, err = cache.Decode(body, result); err != nil {
			return nil
		}
		return result
	})
	return held
}

// keep adds an entry, unless the run was cancelled: a render that is cut short leaves a gap.
func (s *Session) keep(key string, observations []observation, lookups []lookup, body []byte) {
	inputs := cacheInputs{observations, s.outcome(observations), lookups}
	if s.Tree.IsStale() {
		s.Store.Discard() // what was read is not of the version that the entry would name
	} else if s.ctx.Err() == nil {
		s.Store.Add(key, append(cache.Encode(nil, inputs), body...))
	}
}

// A cachedResult holds typed facts only. The jobs of children and the bodies of published objects may hold secrets,
// so only their digests are kept; when one is needed after all, the unit is loaded again for it. The edges follow it
// in the entry.
type cachedResult struct {
	Unit         *graph.Unit
	Gaps         []graph.Gap
	Placement    rules.Placement
	Entry        bool
	Uses         []Source
	SameClusters [][2]graph.Term
	Heads        []UnitInfo
	JobDigests   []string
	// Published pairs each object's topic with its digest.
	Published [][2]string
	// Digest sums up all of this, the edges, and the names of the files that were read.
	Digest string
}

// A cachedJob stands for the job of a child whose parent came from the store.
type cachedJob struct {
	digest string
	job    func() Job
}

// Load implements Job.
func (j cachedJob) Load(c *Context) { j.job().Load(c) }

// JobDigest is equal for specs with equal jobs.
func (s Spec) JobDigest() string {
	if kept, ok := s.Job.(cachedJob); ok {
		return kept.digest
	}
	return Digest(s.Job)
}

// Load returns the result of one unit, from the store when all that it read is as it was. Call [Result.Complete]
// before you use its edges.
func (s *Session) Load(id string, spec Spec, parent Parent, registry *Registry) *Result {
	evaluate := func() *Result { return s.evaluate(id, spec, parent, registry) }
	if s.Store == nil {
		return evaluate()
	}
	key := cache.Key(loadKey{s.settingsDigest(), id, spec.JobDigest(), spec.UnitInfo, parent})
	if found := find[cachedResult](s, key, registry); found != nil {
		return s.restore(found, sync.OnceValue(evaluate))
	}
	result := evaluate()
	if !result.transient {
		s.keep(key, result.observations, result.lookups, result.encode())
	} else if s.ctx.Err() == nil {
		s.Store.Discard() // it, and all that depends on it, holds a gap that another run may not have
	}
	return result
}

func (r *Result) encode() []byte {
	kept := cachedResult{
		Unit: r.Unit, Gaps: r.Gaps, Placement: r.Placement, Entry: r.Entry, Uses: r.Uses, SameClusters: r.SameClusters,
	}
	for _, child := range r.Children {
		kept.Heads, kept.JobDigests = append(kept.Heads, child.UnitInfo), append(kept.JobDigests, child.JobDigest())
	}
	for _, found := range r.published {
		kept.Published = append(kept.Published, [2]string{found.Topic, found.digest})
	}
	edges := cache.Encode(nil, r.Edges)
	sum := sha256.Sum256(edges)
	r.digest = cache.Key(append(r.Files(), cache.Key(kept), string(sum[:])))
	kept.Digest, r.ownGaps = r.digest, len(r.Gaps)
	return append(cache.Encode(nil, kept), edges...)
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
		result.Children[i] = Spec{head, cachedJob{kept.JobDigests[i], func() Job { return again().Children[i].Job }}}
	}
	result.published = make([]Published, len(kept.Published))
	for i, found := range kept.Published {
		result.published[i] = Published{
			Topic: found[0], digest: found[1], whole: func() Published { return again().published[i] },
		}
	}
	result.edges = func() []*graph.Edge {
		if edges, err := s.edgesOf(found); err == nil {
			return edges
		}
		return again().Edges
	}
	return result
}

// edgesOf decodes once for both sides of a change, and for all runs of a process. Joining a graph sets the fields
// of an edge, and modifies nothing that they point to.
func (s *Session) edgesOf(found *stored[cachedResult]) (edges []*graph.Edge, err error) {
	found.mutex.Lock()
	defer found.mutex.Unlock()
	edges, wanted := found.spare, s.Lasting
	if edges == nil {
		if _, err = cache.Decode(found.rest, &edges); err != nil {
			return nil, err
		}
		wanted = wanted || s.Comparing
	}
	if !wanted {
		found.spare = nil
		return edges, nil
	}
	found.spare = edges
	copies, pointers := make([]graph.Edge, len(edges)), make([]*graph.Edge, len(edges))
	for i, edge := range edges {
		copies[i], pointers[i] = *edge, &copies[i]
	}
	return pointers, nil
}

// Complete decodes the edges of a result from the store. That waits, as discovery replaces many results.
func (r *Result) Complete() {
	if r.edges != nil {
		r.Edges, r.edges = r.edges(), nil
	}
}

// DigestOf is equal for what discovery gives when that makes the same graph. It is "" when a result is not in
// the store.
func DigestOf(results []*Result, gaps []graph.Gap) string {
	// Discovery adds gaps to a result, and takes edges away.
	type part struct {
		Digest string
		Edges  int
		Gaps   []graph.Gap
	}
	parts := append(make([]part, 0, len(results)+1), part{Gaps: gaps})
	for _, result := range results {
		if result.digest == "" {
			return ""
		}
		parts = append(parts, part{result.digest, len(result.Edges), result.Gaps[result.ownGaps:]})
	}
	return cache.Key(parts)
}
