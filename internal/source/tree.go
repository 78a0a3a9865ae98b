// Package source gives one read-only view of files: the work tree or a git revision, of one root
// or several. Paths are relative to the root, with forward slashes, and "." is the top. With several
// roots, each is a folder of the top.
//
// No path, and no symbolic link, leads out of the mounted folders.
package source

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parallel"
)

// The ways in which reading fails, besides fs.ErrNotExist.
var (
	ErrOutside   = errors.New("it lies outside the repository")
	ErrTooLarge  = fmt.Errorf("it is larger than the limit of %d MiB", limits.FileBytes>>20)
	ErrEncrypted = errors.New("it is encrypted")
	errLinkLoop  = errors.New("its symbolic links form a loop")
	errFolder    = errors.New("it is a folder")
)

// An Entry is one name in a folder. Dir describes the target when Link is true.
type Entry struct {
	Name    string
	Dir     bool
	Link    bool
	Ignored bool
}

// A store holds the files of one mount. Its paths pass through no symbolic link.
type store interface {
	// entries returns a folder's entries, sorted by name, with links not yet followed.
	entries(dir string) []Entry
	// read returns a file's first bytes, or all of them when limit is negative.
	read(name string, limit int) ([]byte, error)
	readLink(name string) (string, error)
	// version returns a file's [Tree.Version] if that is known without reading it, and else "".
	version(name string) string
	// differs is false for a file that the store takes from the one that it rests on.
	differs(name string) bool
}

// A Mount is a folder on disk and the path under which the tree shows it.
type Mount struct {
	Path string
	Dir  string
	// Library mounts are read when something points into them, but are not searched for units.
	Library bool
}

type mounted struct {
	Mount
	store store
	// plain holds the entries of the folders that have been reached through no link.
	plain *sync.Map // path → []Entry
}

// A Tree is safe for concurrent use once its files are attached.
type Tree struct {
	mounts   []mounted
	attached map[string][]byte
	texts    sync.Map // path → *text
	// work is the tree that a revision or an overlay rests on.
	work   *Tree
	shared sync.Map // folder → bool
	files  func() []string
	remote *remoteMounts
}

func newTree(mounts []mounted) *Tree {
	slices.SortStableFunc(mounts, func(a, b mounted) int { return cmp.Compare(len(b.Path), len(a.Path)) })
	for i := range mounts {
		mounts[i].plain = &sync.Map{}
	}
	tree := &Tree{mounts: mounts, attached: map[string][]byte{}, remote: &remoteMounts{}}
	tree.files = sync.OnceValue(tree.walk)
	return tree
}

// derive returns a tree whose stores rest on those of t.
func (t *Tree) derive(mounts []mounted) *Tree {
	tree := newTree(mounts)
	tree.work, tree.remote = t, t.remote
	return tree
}

// Attach adds a file that lies in no mount, such as standard input. It is not among Files.
func (t *Tree) Attach(name string, data []byte) { t.attached[name] = data }

// Within reports whether name is dir or lies below it.
func Within(dir, name string) bool {
	if dir == "." {
		return name != ".." && !strings.HasPrefix(name, "../") && !path.IsAbs(name)
	}
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// FilesWithin returns the part of some sorted files that is name or lies below it.
func FilesWithin(name string, sorted []string) []string {
	if name == "." {
		return sorted
	}
	if i, isFile := slices.BinarySearch(sorted, name); isFile {
		return sorted[i : i+1]
	}
	first, _ := slices.BinarySearch(sorted, name+"/")
	end, _ := slices.BinarySearch(sorted, name+string('/'+1))
	return sorted[first:end]
}

// Relative returns name without the leading dir. name must be within dir.
func Relative(dir, name string) string {
	switch dir {
	case name:
		return "."
	case ".":
		return name
	}
	return name[len(dir)+1:]
}

// Dir is path.Dir for a clean path within the tree, and much quicker.
func Dir(name string) string {
	if slash := strings.LastIndexByte(name, '/'); slash > 0 {
		return name[:slash]
	}
	return "."
}

// join is path.Join for a folder and a name below it, which are both clean.
func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// RootOf returns the path of the mount that holds name, or "." when none does.
func (t *Tree) RootOf(name string) string {
	if mount := t.mountOf(path.Clean(name)); mount != nil {
		return mount.Path
	}
	return "."
}

func (t *Tree) mountOf(name string) *mounted {
	if graph.IsFetched(name) {
		return t.remote.mountOf(name)
	}
	for i := range t.mounts {
		if Within(t.mounts[i].Path, name) {
			return &t.mounts[i]
		}
	}
	return nil
}

// A place is a file or folder once all links are followed.
type place struct {
	mount *mounted
	name  string
	dir   bool
}

func (t *Tree) resolve(name string) (place, error) {
	if mayBeUnclean(name) {
		name = path.Clean(name)
	}
	for range limits.SymlinkHops {
		mount := t.mountOf(name)
		if mount == nil {
			return place{}, ErrOutside
		}
		found, next, err := mount.descend(Relative(mount.Path, name))
		if err != nil || next == "" {
			return found, err
		}
		if graph.IsFetched(mount.Path) && !Within(mount.Path, next) {
			return place{}, ErrOutside
		}
		name = next
	}
	return place{}, errLinkLoop
}

// mayBeUnclean is several times quicker than path.Clean.
func mayBeUnclean(name string) bool {
	return name == "" || name[0] == '.' || name[len(name)-1] == '/' ||
		strings.Contains(name, "/.") || strings.Contains(name, "//")
}

// descend walks to name. When it meets a link, it returns the path to go on with instead.
func (m *mounted) descend(name string) (found place, next string, err error) {
	if name == "." {
		return place{mount: m, name: ".", dir: true}, "", nil
	}
	dir := Dir(name)
	entries, next, err := m.enter(dir)
	if err != nil || next != "" {
		return place{}, path.Join(next, Relative(dir, name)), err
	}
	entry, ok := findEntry(entries, Relative(dir, name))
	switch {
	case !ok:
		return place{}, "", fs.ErrNotExist
	case entry.Link:
		target, err := m.store.readLink(name)
		return place{}, path.Join(m.Path, dir, target), err
	}
	return place{mount: m, name: name, dir: entry.Dir}, "", nil
}

// enter is descend for a folder, and returns its entries.
func (m *mounted) enter(dir string) (entries []Entry, next string, err error) {
	if known, ok := m.plain.Load(dir); ok {
		return known.([]Entry), "", nil
	}
	found, next, err := m.descend(dir)
	switch {
	case err != nil || next != "":
		return nil, next, err
	case !found.dir:
		return nil, "", fs.ErrNotExist
	}
	entries = m.store.entries(dir)
	m.plain.Store(dir, entries)
	return entries, "", nil
}

func compareEntry(e Entry, name string) int { return cmp.Compare(e.Name, name) }

func findEntry(entries []Entry, name string) (Entry, bool) {
	i, ok := slices.BinarySearchFunc(entries, name, compareEntry)
	if !ok {
		return Entry{}, false
	}
	return entries[i], true
}

// Real returns a path with its links followed, or the path itself when that fails.
func (t *Tree) Real(name string) string {
	if found, err := t.resolve(name); err == nil {
		return path.Join(found.mount.Path, found.name)
	}
	return name
}

// OnDisk returns where a file lies or would lie, with its links followed. A git revision's lies nowhere.
func (t *Tree) OnDisk(name string) (string, bool) {
	_, attached := t.attached[name]
	name = t.Real(name)
	mount := t.mountOf(name)
	if attached || mount == nil || mount.Dir == "" {
		return "", false
	}
	return filepath.Join(mount.Dir, filepath.FromSlash(Relative(mount.Path, name))), true
}

// IsFile reports whether name is a file, ignored by git or not.
func (t *Tree) IsFile(name string) bool {
	if _, ok := t.attached[name]; ok {
		return true
	}
	found, err := t.resolve(name)
	return err == nil && !found.dir
}

// IsDir reports whether name is a folder, ignored by git or not.
func (t *Tree) IsDir(name string) bool {
	found, err := t.resolve(name)
	return err == nil && found.dir
}

// IsIgnored reports whether git ignores a file by its own name, rather than with its folder.
func (t *Tree) IsIgnored(name string) bool {
	entry, _ := findEntry(t.List(path.Dir(name)), path.Base(name))
	return entry.Ignored
}

// List returns a folder's entries sorted by name, with those that git ignores marked. In a folder
// that is itself ignored, none is marked.
func (t *Tree) List(dir string) []Entry {
	found, err := t.resolve(dir)
	if err != nil || !found.dir {
		return nil
	}
	entries := found.mount.store.entries(found.name)
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Link }) {
		return entries
	}
	entries = slices.Clone(entries)
	for i, entry := range entries {
		entries[i].Dir = entry.Dir || entry.Link && t.IsDir(path.Join(dir, entry.Name))
	}
	return entries
}

// A text is a decoded file. Its digest and version are worked out when they are first asked for.
type text struct {
	read, hash, identify sync.Once
	// raw is the same slice as data, unless decoding changed it.
	raw, data       []byte
	err             error
	digest, version string
}

func (t *Tree) text(name string) *text {
	held, ok := t.texts.Load(name)
	if !ok && graph.IsFetched(name) && t.mountOf(name) == nil {
		held = &text{} // the source may yet be fetched
	} else if !ok {
		held, _ = t.texts.LoadOrStore(name, t.newText(name))
	}
	file := held.(*text)
	file.read.Do(func() {
		data, err := t.read(name, -1)
		if err == nil {
			file.raw = data
		}
		if err == nil && isEncrypted(data) {
			data, err = nil, ErrEncrypted
		}
		file.data, file.err = Decode(data), err
	})
	return file
}

// newText shares the work tree's text of a file that a revision or an overlay has unchanged.
func (t *Tree) newText(name string) *text {
	if t.work != nil && graph.IsFetched(name) {
		return t.work.text(name)
	}
	if t.work != nil {
		if found, err := t.resolve(name); err == nil && !found.dir {
			if found.mount.store == t.work.mountOf(found.mount.Path).store || !found.mount.store.differs(found.name) {
				return t.work.text(join(found.mount.Path, found.name))
			}
		}
	}
	return &text{}
}

// Read returns a file as UTF-8 text with Unix line ends. Callers must not modify it.
func (t *Tree) Read(name string) ([]byte, error) {
	file := t.text(name)
	return file.data, file.err
}

// Digest is equal for files for which Read gives the same.
func (t *Tree) Digest(name string) string {
	file := t.text(name)
	file.hash.Do(func() {
		sum := sha256.Sum256(file.data)
		file.digest = string(sum[:])
		if file.err != nil {
			file.digest = file.err.Error()
		}
	})
	return file.digest
}

// ReadRaw returns a file's bytes as they are.
func (t *Tree) ReadRaw(name string) ([]byte, error) { return t.read(name, -1) }

// Head returns the text of a file's first bytes, or nothing when the file cannot be read.
func (t *Tree) Head(name string, size int) []byte {
	data, _ := t.read(name, size)
	return Decode(data)
}

func (t *Tree) read(name string, limit int) ([]byte, error) {
	if data, ok := t.attached[name]; ok {
		return data, nil
	}
	found, err := t.resolve(name)
	switch {
	case err != nil:
		return nil, err
	case found.dir:
		return nil, errFolder
	}
	return found.mount.store.read(found.name, limit)
}

// Files returns every file that git does not ignore, sorted. It does not enter linked folders.
func (t *Tree) Files() []string { return t.files() }

func (t *Tree) walk() []string {
	var dirs []string
	for _, mount := range t.mounts {
		if !mount.Library {
			dirs = append(dirs, mount.Path)
		}
	}
	return t.walkFrom(dirs)
}

// FilesUnder is like Files for one file or folder, which git may ignore.
func (t *Tree) FilesUnder(name string) []string {
	if t.IsFile(name) {
		return []string{name}
	}
	return t.walkFrom([]string{name})
}

func (t *Tree) walkFrom(dirs []string) []string {
	var files []string
	for len(dirs) > 0 {
		var below []string
		for i, entries := range parallel.Map(dirs, t.List) {
			for _, entry := range entries {
				switch name := join(dirs[i], entry.Name); {
				case entry.Ignored || entry.Dir && entry.Link:
				case entry.Dir:
					below = append(below, name)
				default:
					files = append(files, name)
				}
			}
		}
		dirs = below
	}
	slices.Sort(files)
	return files
}
