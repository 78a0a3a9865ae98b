package load

import (
	"crypto/sha256"

	"github.com/ownlint/ownlint/internal/cache"
)

// Remember returns what work gave for a key in an earlier run, if all that it read is as it was. It
// spares finders the parsing of files that no unit has to load. Each kind of work needs a name of its
// own. Key and result must be fit for cache.Encode, and the result must hold no secret.
func Remember[K, R any](r *Reader, name string, key K, work func(*Reader, K) R) R {
	s := r.session
	if s.Store == nil {
		return work(r, key)
	}
	sum := sha256.Sum256(cache.Encode([]byte(name+" "+s.settingsDigest()), key))
	var (
		rests cacheInputs
		kept  struct{ Result R }
		found bool
	)
	s.Store.Find(string(sum[:]), func(entry []byte) bool {
		rests, found = s.unpack(entry, nil, &kept)
		return found
	})
	if !found {
		inner := &Reader{session: s, asking: r.asking}
		kept.Result = work(inner, key)
		r.asking = inner.asking
		rests = s.cacheInputsOf(s.observations(inner.accesses), nil)
		s.Store.Add(string(sum[:]), cache.Encode(cache.Encode(nil, rests), kept))
	}
	for _, o := range rests.Observations {
		r.record(o.Op, o.Path)
	}
	return kept.Result
}

// Remembered wraps work for [Map], so that each item's result is remembered.
func Remembered[K, R any](name string, work func(*Reader, K) R) func(*Reader, K) R {
	return func(r *Reader, key K) R { return Remember(r, name, key, work) }
}
