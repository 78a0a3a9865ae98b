// Package cache keeps the results of units between runs, in two files for each set of roots: a main one, and a small
// one with what has been added since that was written.
//
// The cache can only cost time. A file appears in one step, so concurrent and killed runs leave a
// whole one. A file that fails its checksum, or that another build wrote, counts as empty. A file that
// cannot be written is not.
package cache

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
)

const (
	// maxVersions bounds the entries under one key: a unit's states during discovery, on a few branches.
	maxVersions = 12
	// recentShare says when the main file is written again: once the recent one would pass this part of it.
	recentShare = 8
	minBudget   = 1 << 20
)

// A Cache is safe for concurrent use.
type Cache struct {
	// main and recent are "" for a cache that lives in memory only.
	main, recent string
	build        []byte
	ready        chan struct{} // closed once the files are read

	mutex   sync.Mutex
	entries map[string][]*Entry
	// run counts the runs of this process, and read the entries of its files.
	run, read        int
	added, discarded bool
}

// An Entry is one version of what lies under a key. Its body is read from disk only when some body is asked for.
type Entry struct {
	key  string
	head []byte
	// bodies returns those of the entry's file.
	bodies           func() []byte
	offset, bodySize int
	// used is the last run that used the entry. Below zero, it is the entry's rank in the files.
	used   int
	inMain bool

	mutex   sync.Mutex
	decoded any
}

// Decoded calls decode once, so that both sides of a change and later runs of the process share what it returns.
// The head never changes.
func (e *Entry) Decoded(decode func(head []byte) any) any {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.decoded == nil {
		e.decoded = decode(e.head)
	}
	return e.decoded
}

// Body reports false when the body is lost to damage, or to a run that has replaced its file.
func (e *Entry) Body() ([]byte, bool) {
	if e.bodySize == 0 {
		return nil, true
	}
	bodies, end := e.bodies(), e.offset+e.bodySize
	if end > len(bodies) {
		return nil, false
	}
	return bodies[e.offset:end], true
}

// Open starts to read the cache of some roots from a folder. With no folder, or when the running binary cannot be
// told from another, the cache lives in memory only.
func Open(dir string, roots []string) *Cache {
	c := &Cache{ready: make(chan struct{}), entries: map[string][]*Entry{}}
	if build, err := buildStamp(); err == nil && dir != "" {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q", roots))
		name := filepath.Join(dir, fmt.Sprintf("%x", sum[:12]))
		c.build, c.main, c.recent = build, name+".units", name+".recent.units"
	}
	go func() {
		defer close(c.ready)
		for _, file := range []string{c.recent, c.main} {
			for _, entry := range readFile(file, c.build) {
				c.read++
				entry.used, entry.inMain = -c.read, file == c.main
				c.entries[entry.key] = append(c.entries[entry.key], entry)
			}
		}
	}()
	return c
}

func (c *Cache) lock() {
	<-c.ready
	c.mutex.Lock()
}

// Find offers the entries under a key, the latest first, until one is accepted.
func (c *Cache) Find(key string, accept func(*Entry) bool) {
	c.lock()
	versions := c.entries[key]
	c.mutex.Unlock()
	if i := slices.IndexFunc(versions, accept); i >= 0 {
		c.lock()
		defer c.mutex.Unlock()
		versions[i].used = c.run
	}
}

// Add keeps an entry. Nobody may modify its head or body afterwards.
func (c *Cache) Add(key string, head, body []byte) {
	c.lock()
	defer c.mutex.Unlock()
	added := &Entry{key: key, head: head, bodies: func() []byte { return body }, bodySize: len(body), used: c.run}
	versions := append([]*Entry{added}, c.entries[key]...)
	slices.SortStableFunc(versions, latestFirst)
	c.entries[key], c.added = slices.Delete(versions, min(len(versions), maxVersions), len(versions)), true
}

func latestFirst(a, b *Entry) int { return cmp.Compare(b.used, a.used) }

// Discard makes sure that nothing more is saved.
func (c *Cache) Discard() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.discarded = true
}

// IsDiscarded reports whether the cache may hold entries that no later run must use.
func (c *Cache) IsDiscarded() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.discarded
}

// worthKeeping returns what the last run used, and as much again of what earlier runs did, the latest first.
func (c *Cache) worthKeeping() (kept, dropped []*Entry) {
	var all []*Entry
	last := 0
	for _, versions := range c.entries {
		for _, version := range versions {
			all, last = append(all, version), max(last, version.used)
		}
	}
	slices.SortStableFunc(all, latestFirst)
	used := sizeOf(lists.Filter(all, func(entry *Entry) bool { return entry.used == last }))
	budget := min(max(2*used, minBudget), limits.CacheFileBytes)
	for i, entry := range all {
		if budget -= entry.size(); budget < 0 {
			return all[:i], all[i:]
		}
	}
	return all, nil
}

// EndRun keeps a process that runs many checks from growing. Call it after each whole one.
func (c *Cache) EndRun() {
	c.lock()
	defer c.mutex.Unlock()
	kept, dropped := c.worthKeeping()
	for _, entry := range kept {
		if entry.used >= 0 && entry.used < c.run {
			entry.mutex.Lock()
			entry.decoded = nil
			entry.mutex.Unlock()
		}
	}
	for _, entry := range dropped {
		c.entries[entry.key] = lists.Filter(c.entries[entry.key], func(other *Entry) bool { return other != entry })
		if len(c.entries[entry.key]) == 0 {
			delete(c.entries, entry.key)
		}
	}
	c.run++
}

// Save writes what is worth keeping. It also trims the folder.
func (c *Cache) Save() {
	c.lock()
	defer c.mutex.Unlock()
	if c.main == "" {
		return
	}
	for _, file := range []string{c.main, c.recent} {
		_ = os.Chtimes(file, time.Now(), time.Now()) // only puts off its eviction
	}
	if !c.added || c.discarded {
		return
	}
	c.added = false
	kept, _ := c.worthKeeping()
	recent := lists.Filter(kept, func(entry *Entry) bool { return !entry.inMain })
	if sizeOf(recent) <= sizeOf(kept)/recentShare {
		_ = replace(c.recent, format(recent, c.build))
	} else if replace(c.main, format(kept, c.build)) == nil {
		_ = os.Remove(c.recent)
		for _, entry := range kept {
			entry.inMain = true
		}
	}
	trim(filepath.Dir(c.main))
}
