package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/atomicfile"
)

// A Store is the folder of fetched sources. It is safe for concurrent use, also by several processes:
//
//	trees/HASH/files   one version of one source, which appears in one step and never changes
//	trees/HASH/size    its size; the file's time is that of its last use
//	pins/HASH          what an address was resolved to, or why it was not
//	tmp/               downloads under way, and what killed runs left
//
// A nil store is empty.
type Store struct {
	dir string
	// Update hides each range and branch until it has been resolved anew. Set it before the first lookup.
	Update bool

	pins     sync.Map // key → Pin
	renewed  sync.Map // key → true
	refusals sync.Map // graph.Ref → string
	used     sync.Map // hash of a name → true
}

// A Pin is the outcome of fetching an address.
type Pin struct {
	// Name is that of the tree, from [Address.Named]. Subdir is the source's top within it.
	Name   string `json:"name,omitempty"`
	Subdir string `json:"subdir,omitempty"`
	// Floats is true for a range or a branch.
	Floats bool `json:"floats,omitempty"`
	// Failure says why there is no tree.
	Failure string `json:"failure,omitempty"`
}

// OpenStore returns the store in a folder, which need not exist, or nil for "".
func OpenStore(dir string) *Store {
	if dir == "" {
		return nil
	}
	return &Store{dir: dir}
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func (s *Store) treeDir(name string) string { return filepath.Join(s.dir, "trees", hashOf(name)) }
func (s *Store) pinFile(key string) string  { return filepath.Join(s.dir, "pins", hashOf(key)) }

// Locate returns the path, among a run's files, of what an address names.
func (s *Store) Locate(address Address) (string, bool) {
	pin, found := s.Lookup(address)
	if !found {
		return "", false
	}
	top := path.Join(graph.FetchedDir, pin.Name, pin.Subdir)
	if address.Subdir == "*" { // Terraform's spelling for the one folder of an archive
		return path.Join(top, s.OnlyFolder(pin)), true
	}
	return path.Join(top, address.Subdir), true
}

// OnlyFolder returns the name of the one entry at a source's top, or "*" when there are several.
func (s *Store) OnlyFolder(pin Pin) string {
	entries, _ := os.ReadDir(filepath.Join(s.treeDir(pin.Name), "files", filepath.FromSlash(pin.Subdir)))
	if len(entries) != 1 {
		return "*"
	}
	return entries[0].Name()
}

// Lookup returns the pin of an address. found is false when its tree is not there.
func (s *Store) Lookup(address Address) (pin Pin, found bool) {
	if s == nil {
		return Pin{}, false
	}
	key := address.Key()
	pin = s.pin(key)
	if _, renewed := s.renewed.Load(key); s.Update && pin.Floats && !renewed {
		return Pin{}, false
	}
	return pin, pin.Name != ""
}

// Failure says why the last attempt to fetch a source failed, or is "".
func (s *Store) Failure(ref graph.Ref) string {
	address, err := Parse(ref)
	switch {
	case errors.Is(err, ErrUnknown), s == nil:
		return ""
	case err != nil:
		refusal, _ := s.refusals.Load(ref)
		text, _ := refusal.(string)
		return text
	default:
		return s.pin(address.Key()).Failure
	}
}

// Refuse notes for this run why a source has no address to ask.
func (s *Store) Refuse(ref graph.Ref, why string) { s.refusals.Store(ref, why) }

func (s *Store) pin(key string) Pin {
	if pin, known := s.pins.Load(key); known {
		return pin.(Pin)
	}
	var pin Pin
	text, err := os.ReadFile(s.pinFile(key))
	if err != nil || json.Unmarshal(text, &pin) != nil || pin.Name != "" && !s.Has(pin.Name) {
		pin = Pin{}
	}
	kept, _ := s.pins.LoadOrStore(key, pin)
	return kept.(Pin)
}

// Record keeps the outcome of fetching an address. A failure leaves an earlier success in place.
func (s *Store) Record(address Address, pin Pin) error {
	key := address.Key()
	s.renewed.Store(key, true)
	if pin.Name == "" && s.pin(key).Name != "" {
		return nil
	}
	s.pins.Store(key, pin)
	text, err := json.Marshal(pin)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(s.pinFile(key)), 0o700)
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(s.pinFile(key), text)
}

// inUseFor is how long after its last use a tree may still be open in another run.
const inUseFor = time.Hour

// Has reports whether a tree is there, and marks it as used.
func (s *Store) Has(name string) bool {
	stamp := filepath.Join(s.treeDir(name), "size")
	info, err := os.Stat(stamp)
	if err != nil {
		return false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > inUseFor/2 {
		_ = os.Chtimes(stamp, now, now) // a store that is read-only is never trimmed
	}
	s.used.Store(hashOf(name), true)
	return true
}

// Dir returns the folder on disk that holds a tree.
func (s *Store) Dir(name string) (string, bool) {
	if s == nil || !s.Has(name) {
		return "", false
	}
	return filepath.Join(s.treeDir(name), "files"), true
}

// TempDir makes a private folder on the store's file system. The caller removes it.
func (s *Store) TempDir() (string, error) {
	parent := filepath.Join(s.dir, "tmp")
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "")
}

// Add keeps the tree that fill writes into a folder, under the name that it returns. It returns the tree's size.
func (s *Store) Add(fill func(dir string) (name string, err error)) (string, int64, error) {
	staged, err := s.TempDir()
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = os.RemoveAll(staged) }() // Trim removes what stays
	files := filepath.Join(staged, "files")
	if err := os.Mkdir(files, 0o700); err != nil {
		return "", 0, err
	}
	name, err := fill(files)
	if err != nil {
		return "", 0, err
	}
	size := SizeOf(files)
	if err := os.WriteFile(filepath.Join(staged, "size"), strconv.AppendInt(nil, size, 10), 0o600); err != nil {
		return "", 0, err
	}
	if err := os.MkdirAll(filepath.Dir(s.treeDir(name)), 0o700); err != nil {
		return "", 0, err
	}
	err = os.Rename(staged, s.treeDir(name))
	if err != nil && !s.Has(name) { // what is in the way has lost its stamp, as in a cache that was half restored
		s.remove(s.treeDir(name))
		err = os.Rename(staged, s.treeDir(name))
	}
	if s.Has(name) { // another run may have been quicker
		return name, size, nil
	}
	return "", 0, err
}

// SizeOf returns the bytes of the files below a folder.
func SizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // files come and go during a download
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}

// remove takes a tree away in one step, so that no run sees half of it.
func (s *Store) remove(dir string) {
	if bin, err := s.TempDir(); err == nil {
		_ = os.Rename(dir, filepath.Join(bin, "old")) // another run may have been quicker
		_ = os.RemoveAll(bin)
	}
}

// Trim removes what killed runs left, and then the trees used longest ago until the store is within a size.
// Those that a run may be reading stay.
func (s *Store) Trim(maxBytes int64) {
	left, _ := os.ReadDir(filepath.Join(s.dir, "tmp"))
	for _, entry := range left {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > inUseFor {
			_ = os.RemoveAll(filepath.Join(s.dir, "tmp", entry.Name()))
		}
	}
	type tree struct {
		dir  string
		size int64
		used time.Time
	}
	var idle []tree
	var total int64
	entries, _ := os.ReadDir(filepath.Join(s.dir, "trees"))
	for _, entry := range entries {
		dir := filepath.Join(s.dir, "trees", entry.Name())
		text, _ := os.ReadFile(filepath.Join(dir, "size"))
		size, _ := strconv.ParseInt(string(text), 10, 64)
		total += size
		_, used := s.used.Load(entry.Name())
		if info, err := os.Stat(filepath.Join(dir, "size")); err == nil && !used &&
			time.Since(info.ModTime()) > inUseFor {
			idle = append(idle, tree{dir, size, info.ModTime()})
		}
	}
	slices.SortFunc(idle, func(a, b tree) int { return a.used.Compare(b.used) })
	for _, old := range idle {
		if total > maxBytes {
			s.remove(old.dir)
			total -= old.size
		}
	}
}
