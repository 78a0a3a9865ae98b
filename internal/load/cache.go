package load

import (
	"crypto/sha256"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/rules"
)

// A Store keeps entries between runs, several under one key. It must be safe for concurrent use.
type Store interface {
	// Find offers the entries under a key until one is accepted.
	Find(key string, accept func(entry []byte) bool)
	Add(key string, entry []byte)
	// Discard makes sure that nothing from this run is kept.
	Discard()
}

// A loadKey is all that a load is given, as opposed to what it reads.
type loadKey struct {
	Settings, ID, Job string
	Head              UnitInfo
	Parent            Parent
}

// cacheInputs is what a cached result depends on. It comes first in an entry, so that an outdated result
// is never decoded.
type cacheInputs struct {
	Observations []observation
	Outcome      [sha256.Size]byte
	Lookups      map[string][sha256.Size]byte
}

func (s *Session) cacheInputsOf(observations []observation, lookups map[string][sha256.Size]byte) cacheInputs {
	return cacheInputs{observations, s.outcome(observations), lookups}
}

// unpack decodes an entry's result if its inputs are unchanged. Work that looks nothing up needs no registry.
func (s *Session) unpack(entry []byte, registry *Registry, result any) (rests cacheInputs, holds bool) {
	body, err := cache.Decode(entry, &rests)
	if err != nil || registry != nil && registry.Outdates(&Result{lookups: rests.Lookups}) ||
		s.outcome(rests.Observations) != rests.Outcome {
		return rests, false
	}
	_, err = cache.Decode(body, result)
	return rests, err == nil
}

// A cachedResult holds typed facts only. The jobs of children and the bodies of published objects may hold secrets,
// so only their digests are kept; when one is needed after all, the unit is loaded again for it.
type cachedResult struct {
	Unit         *graph.Unit
	Edges        []*graph.Edge
	Gaps         []graph.Gap
	Placement    rules.Placement
	Entry        bool
	Uses         []Source
	SameClusters [][2]graph.Term
	Heads        []UnitInfo
	JobDigests   []string
	// Published pairs each object's topic with its digest.
	Published [][2]string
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

// Load returns the result of one unit, from the store when all that it read is as it was.
func (s *Session) Load(id string, spec Spec, parent Parent, registry *Registry) *Result {
	evaluate := func() *Result { return s.evaluate(id, spec, parent, registry) }
	if s.Store == nil {
		return evaluate()
	}
	sum := sha256.Sum256(cache.Encode(nil, loadKey{s.settingsDigest(), id, spec.JobDigest(), spec.UnitInfo, parent}))
	key := string(sum[:])
	var result *Result
	s.Store.Find(key, func(entry []byte) bool {
		result = s.restore(entry, registry, sync.OnceValue(evaluate))
		return result != nil
	})
	if result != nil {
		return result
	}
	result = evaluate()
	if result.transient {
		s.Store.Discard() // it, and all that depends on it, holds a gap that another run may not have
	} else {
		s.Store.Add(key, s.encode(result))
	}
	return result
}

func (s *Session) encode(result *Result) []byte {
	kept := cachedResult{
		Unit: result.Unit, Edges: result.Edges, Gaps: result.Gaps, Placement: result.Placement, Entry: result.Entry,
		Uses: result.Uses, SameClusters: result.SameClusters,
	}
	for _, child := range result.Children {
		kept.Heads, kept.JobDigests = append(kept.Heads, child.UnitInfo), append(kept.JobDigests, child.JobDigest())
	}
	for _, found := range result.published {
		kept.Published = append(kept.Published, [2]string{found.Topic, found.digest})
	}
	return cache.Encode(cache.Encode(nil, s.cacheInputsOf(result.observations, result.lookups)), kept)
}

// restore returns nil when the entry's inputs have changed. again loads the unit for real.
func (s *Session) restore(entry []byte, registry *Registry, again func() *Result) *Result {
	var kept cachedResult
	rests, holds := s.unpack(entry, registry, &kept)
	if !holds {
		return nil
	}
	result := &Result{observations: rests.Observations, lookups: rests.Lookups}
	result.Unit, result.Edges, result.Gaps, result.Placement = kept.Unit, kept.Edges, kept.Gaps, kept.Placement
	result.Entry, result.Uses, result.SameClusters = kept.Entry, kept.Uses, kept.SameClusters
	for i, head := range kept.Heads {
		result.Children = append(result.Children, Spec{head, cachedJob{kept.JobDigests[i], func() Job {
			return again().Children[i].Job
		}}})
	}
	for i, found := range kept.Published {
		result.published = append(result.published, Published{
			Topic: found[0], digest: found[1], whole: func() Published { return again().published[i] },
		})
	}
	return result
}
