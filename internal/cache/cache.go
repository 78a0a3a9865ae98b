// Package cache keeps the results of units between runs, in one file for each set of roots.
//
// The cache can only cost time. A file is replaced in one step, so concurrent and killed runs leave a
// whole one. A file that fails its checksum, or that another build wrote, counts as empty. A file that
// cannot be written is not.
package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/ownlint/ownlint/internal/limits"
)

// maxVersions bounds the entries under one key: a unit's states during discovery, on a few branches.
const maxVersions = 12

// A Cache is safe for concurrent use.
type Cache struct {
	file  string
	build []byte
	ready chan struct{} // closed once the file is read

	mutex            sync.Mutex
	entries          map[string][]*entry
	count            int
	added, discarded bool
}

type entry struct {
	key  string
	data []byte
	// age orders entries by their last use. It is 0 for those of this run.
	age int
}

// Open starts to read the cache of some roots from a folder. It returns nil when the running binary
// cannot be told from another.
func Open(dir string, roots []string) *Cache {
	build, err := buildStamp()
	if err != nil {
		return nil
	}
	name := sha256.Sum256(fmt.Appendf(nil, "%q", roots))
	c := &Cache{
		file: filepath.Join(dir, fmt.Sprintf("%x.units", name[:12])), build: build, ready: make(chan struct{}),
		entries: map[string][]*entry{},
	}
	go func() {
		defer close(c.ready)
		if info, err := os.Stat(c.file); err == nil && info.Size() <= 2*limits.CacheFileBytes {
			data, _ := os.ReadFile(c.file) // what could not be read fails the checksum
			c.parse(data)
		}
	}()
	return c
}

func buildStamp() ([]byte, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	build, _ := debug.ReadBuildInfo() // in an image, every release may have the same time
	stamp := sha256.Sum256(fmt.Append(nil, build, name, info.Size(), info.ModTime().UnixNano()))
	return stamp[:], nil
}

// parse reads the build's stamp, then keys and entries that each follow their length, then a checksum.
func (c *Cache) parse(data []byte) {
	end := len(data) - crc32.Size
	if end < len(c.build) || !bytes.HasPrefix(data, c.build) ||
		binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return
	}
	data = data[len(c.build):end]
	next := func() []byte {
		size, used := binary.Uvarint(data)
		if used <= 0 || size > uint64(len(data)-used) {
			data = nil
			return nil
		}
		field := data[used : used+int(size)]
		data = data[used+int(size):]
		return field
	}
	for len(data) > 0 {
		c.count++
		read := &entry{key: string(next()), data: next(), age: c.count}
		c.entries[read.key] = append(c.entries[read.key], read)
	}
}

// Find offers the entries under a key, the latest first, until one is accepted.
func (c *Cache) Find(key string, accept func([]byte) bool) {
	<-c.ready
	c.mutex.Lock()
	versions := c.entries[key]
	c.mutex.Unlock()
	for _, version := range versions {
		if accept(version.data) {
			c.mutex.Lock()
			version.age = 0
			c.mutex.Unlock()
			return
		}
	}
}

// Add keeps an entry.
func (c *Cache) Add(key string, data []byte) {
	<-c.ready
	c.mutex.Lock()
	defer c.mutex.Unlock()
	versions := append([]*entry{{key: key, data: data}}, c.entries[key]...)
	slices.SortStableFunc(versions, byAge)
	c.entries[key], c.added = versions[:min(len(versions), maxVersions)], true
}

func byAge(a, b *entry) int { return cmp.Compare(a.age, b.age) }

// Discard makes sure that nothing from this run is saved.
func (c *Cache) Discard() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.discarded = true
}

// Save writes what this run used, and as much again of what earlier runs did. It also trims the folder.
func (c *Cache) Save() {
	<-c.ready
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.added || c.discarded {
		now := time.Now()
		_ = os.Chtimes(c.file, now, now) // only puts off its eviction
		return
	}
	c.added = false
	if replace(c.file, c.format()) == nil {
		trim(filepath.Dir(c.file))
	}
}

func (c *Cache) format() []byte {
	var all []*entry
	used := 0
	for _, versions := range c.entries {
		for _, version := range versions {
			all = append(all, version)
			if version.age == 0 {
				used += len(version.data)
			}
		}
	}
	slices.SortStableFunc(all, byAge)
	const minBudget = 1 << 20
	budget := min(max(2*used, minBudget), limits.CacheFileBytes)
	data := append(make([]byte, 0, used+used/8), c.build...)
	for _, each := range all {
		if len(data)+len(each.data) > budget {
			break
		}
		data = append(binary.AppendUvarint(data, uint64(len(each.key))), each.key...)
		data = append(binary.AppendUvarint(data, uint64(len(each.data))), each.data...)
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}
