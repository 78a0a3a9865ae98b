package workspace

import (
	"bytes"
	"maps"
	"path/filepath"
	"sync"

	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/rules"
)

// A Session serves runs whose options differ only in their overlay. They share the results of units, the base, and
// all that has been read from disk or asked of git. The zero value is ready, and it is safe for concurrent use.
type Session struct {
	mutex  sync.Mutex
	cache  *cache.Cache
	parsed sync.Map
	// disk has no overlay, but for configs: the overlay's text of the files that it took its configuration from.
	disk    *Workspace
	configs map[string][]byte
}

// Refresh makes the next run look at the disk and at git again.
func (s *Session) Refresh() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.disk = nil
}

// Save keeps the results of units for later processes.
func (s *Session) Save() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cache != nil {
		s.cache.Save()
	}
}

func (s *Session) open(options Options) (*Workspace, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cache != nil && s.cache.IsDiscarded() {
		s.cache, s.disk = nil, nil
	}
	configs := maps.Clone(options.Overlay)
	maps.DeleteFunc(configs, func(file string, _ []byte) bool {
		return filepath.Base(file) != rules.ConfigName && filepath.Base(file) != filepath.Base(options.Config)
	})
	if s.disk == nil || !maps.EqualFunc(configs, s.configs, bytes.Equal) {
		disk, err := openDisk(options, s.cache)
		if err != nil {
			return nil, err
		}
		disk.bases, disk.inputs.Parsed = &sync.Map{}, &s.parsed
		s.disk, s.configs, s.cache = disk, configs, disk.inputs.Store
	}
	return s.disk.withOverlay(options.Overlay), nil
}
