package load

import (
	"slices"
	"sync"

	"github.com/ownlint/ownlint/internal/limits"
)

// A Query is a question whose answer depends only on the query's fields and on what it reads: a parsed
// file, an index of state addresses, another unit's outputs. It must be comparable. Its answer is
// shared among goroutines, and must not be modified.
type Query[A any] interface {
	Answer(*Reader) A
}

// Ask answers a query once per session, and records it like a file read. ok is false when the query
// is among those that led to this call, or they nest too deeply; the caller then goes on with an
// unknown. Answers that met such a cycle are not kept, so no answer depends on who asked first.
func Ask[A any](r *Reader, query Query[A]) (answer A, ok bool) {
	r.accesses = append(r.accesses, Access{Op: "Ask", Query: query})
	chain := r.asking.chain
	if slices.Contains(chain, any(query)) || len(chain) >= limits.QueryDepth {
		r.asking.metCycle = true
		return answer, false
	}
	task := r.asking.task
	if kept, met := task.cyclic[query]; met {
		r.asking.metCycle = true
		return kept.(A), true
	}
	entry, mine := r.session.memo.claim(query, task)
	// A kept answer must not reach deeper than asking afresh could.
	if entry != nil && !mine && len(chain)+entry.height < limits.QueryDepth {
		r.asking.height = max(r.asking.height, entry.height+1)
		return entry.answer.(A), true
	}
	if mine {
		defer r.session.memo.release(query, entry)
	}
	inner := &Reader{session: r.session, asking: asking{task: task, chain: append(slices.Clip(chain), query)}}
	answer = query.Answer(inner)
	r.asking.height = max(r.asking.height, inner.asking.height+1)
	switch {
	case inner.asking.metCycle:
		r.asking.metCycle = true
		r.accesses = append(r.accesses, inner.accesses...)
		task.remember(query, answer, len(chain) == 0)
	case mine:
		entry.answer, entry.accesses, entry.height, entry.kept = answer, inner.accesses, inner.asking.height, true
	default:
		r.accesses = append(r.accesses, inner.accesses...)
	}
	return answer, true
}

// Get is Ask for a query that cannot be in a cycle, as one that only reads files.
func Get[A any](r *Reader, query Query[A]) A {
	if answer, ok := Ask(r, query); ok {
		return answer
	}
	return query.Answer(r) // asked from deep within other queries
}

type asking struct {
	task     *task
	chain    []any
	metCycle bool
	// height is how deeply the queries asked so far nest.
	height int
}

// A task is one goroutine's stack of queries.
type task struct {
	waitingFor *memoEntry
	// cyclic keeps the answers that met a cycle until the outermost query ends. Without it, units that
	// all read each other would be evaluated once for every path between them.
	cyclic map[any]any
}

func (t *task) remember(query, answer any, outermost bool) {
	switch {
	case outermost:
		t.cyclic = nil
	case t.cyclic == nil:
		t.cyclic = map[any]any{query: answer}
	default:
		t.cyclic[query] = answer
	}
}

type memoEntry struct {
	owner    *task // nil once released
	done     chan struct{}
	kept     bool
	height   int
	answer   any
	accesses []Access
}

type memo struct {
	mutex   sync.Mutex
	entries map[any]*memoEntry
}

// claim returns a kept entry, or a new one that the caller must release. It returns neither when
// waiting for another task's answer would deadlock.
func (m *memo) claim(query any, asker *task) (entry *memoEntry, mine bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for {
		entry = m.entries[query]
		switch {
		case entry == nil:
			entry = &memoEntry{owner: asker, done: make(chan struct{})}
			if m.entries == nil {
				m.entries = map[any]*memoEntry{}
			}
			m.entries[query] = entry
			return entry, true
		case entry.owner == nil:
			return entry, false
		case waitsFor(entry, asker):
			return nil, false
		}
		asker.waitingFor = entry
		m.mutex.Unlock()
		<-entry.done
		m.mutex.Lock()
		asker.waitingFor = nil
	}
}

func waitsFor(entry *memoEntry, asker *task) bool {
	for ; entry != nil && entry.owner != nil; entry = entry.owner.waitingFor {
		if entry.owner == asker {
			return true
		}
	}
	return false
}

func (m *memo) release(query any, entry *memoEntry) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	entry.owner = nil
	if !entry.kept {
		delete(m.entries, query)
	}
	close(entry.done)
}

// accessesOf returns what a query read. An answer that was not kept passed its record to its asker.
func (m *memo) accessesOf(query any) []Access {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if entry := m.entries[query]; entry != nil && entry.owner == nil {
		return entry.accesses
	}
	return nil
}
