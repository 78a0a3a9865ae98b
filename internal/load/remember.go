package load

import (
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/lists"
)

// Remember returns what work gave for a key in an earlier run, if all that it read is as it was. It
// spares finders the parsing of files that no unit has to load. Each kind of work needs a name of its
// own. Key and result must be fit for cache.Encode. The result must hold no secret, and must not be modified.
func Remember[K, R any](r *Reader, name string, key K, work func(*Reader, K) R) R {
	s := r.session
	if s.Store == nil {
		return work(r, key)
	}
	type boxed struct{ Result R }
	sum := cache.Key(struct {
		Name, Settings string
		Key            K
	}{name, s.settingsDigest(), key})
	if found := find[boxed](s, sum, nil); found != nil {
		r.accesses = append(r.accesses, Access{remembered: &found.Observations})
		return found.result().Result
	}
	inner := &Reader{session: s, asking: r.asking}
	result := work(inner, key)
	r.asking = inner.asking
	observations := s.observations(inner.accesses)
	r.accesses = append(r.accesses, Access{remembered: &observations})
	s.keep(sum, observations, nil, cache.Encode(nil, boxed{result}), nil)
	return result
}

// Remembered wraps work for [Map], so that each item's result is remembered.
func Remembered[K, R any](name string, work func(*Reader, K) R) func(*Reader, K) R {
	return func(r *Reader, key K) R { return Remember(r, name, key, work) }
}

// meanBatch is how many paths share an entry of [Scan], on average.
const meanBatch = 16

// Scan is [Map] with [Remember], for quick work on many files or folders. With it, a finder reads none that is as
// it was. A batch ends at a path with a certain hash, so a new path outdates only its own.
func Scan[R any](r *Reader, name string, paths []string, work func(*Reader, string) R) []R {
	if r.session.Store == nil {
		return Map(r, paths, work)
	}
	var batches [][]string
	var last []byte
	for start, end := 0, 1; end <= len(paths); end++ {
		last = append(last[:0], paths[end-1]...)
		if end == len(paths) || crc32.ChecksumIEEE(last)%meanBatch == 0 {
			batches, start = append(batches, paths[start:end]), end
		}
	}
	return slices.Concat(Map(r, batches, Remembered(name, func(r *Reader, batch []string) []R {
		return lists.Map(batch, func(path string) R { return work(r, path) })
	}))...)
}

// Sift is [Scan] for a test, and returns the paths that pass it.
func Sift(r *Reader, name string, paths []string, test func(*Reader, string) bool) (passed []string) {
	for i, passes := range Scan(r, name, paths, test) {
		if passes {
			passed = append(passed, paths[i])
		}
	}
	return passed
}

type parsed struct {
	text   []byte
	syntax any
}

// Parse returns what parse made of the same text of a file in an earlier run of this process. It stays in memory, and
// so may hold secrets. Each file has one parser, whose result must not be modified.
func Parse[S any](r *Reader, name string, text []byte, parse func() S) S {
	kept := r.session.Parsed
	if kept == nil {
		return parse()
	}
	if last, ok := kept.Load(name); ok && bytes.Equal(last.(parsed).text, text) {
		return last.(parsed).syntax.(S)
	}
	syntax := parse()
	kept.Store(name, parsed{text, syntax})
	return syntax
}
