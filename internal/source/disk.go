package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ownlint/ownlint/internal/limits"
)

// Open returns the work tree of the mounts.
func Open(mounts []Mount) (*Tree, error) { return openMounts(mounts, false) }

// OpenIndexed also lets git's index speak for the files that have not changed, so that [Tree.Version] and a revision
// need not read them.
func OpenIndexed(mounts []Mount) (*Tree, error) { return openMounts(mounts, true) }

func openMounts(mounts []Mount, indexed bool) (*Tree, error) {
	all := make([]mounted, len(mounts))
	for i, mount := range mounts {
		disk := newDiskStore(mount.Dir)
		if indexed {
			disk.useIndex()
		}
		disk.gitErr = disk.learnIgnored(".")
		if disk.gitErr != nil {
			disk.handedDown.Store(".", IgnoreRules{})
		}
		if errors.Is(disk.gitErr, errRefused) && !mount.Library {
			return nil, disk.gitErr
		}
		all[i] = mounted{Mount: mount, store: disk}
	}
	return newTree(all), nil
}

type diskStore struct {
	dir string
	// index is empty until useIndex is called.
	index func() *gitIndex
	// stale is set once a file has been read that changed after the index was taken to speak for it.
	stale atomic.Bool
	// gitErr says why git cannot speak for the folder.
	gitErr              error
	folders             sync.Map // path → func() []Entry
	ignored, unreadable sync.Map // path → true
	// handedDown holds, for each folder that git cannot speak for, the rules of the folders above it.
	handedDown sync.Map // path → IgnoreRules
}

func newDiskStore(dir string) *diskStore {
	none := &gitIndex{}
	return &diskStore{dir: dir, index: func() *gitIndex { return none }}
}

func (d *diskStore) useIndex() {
	d.index = sync.OnceValue(func() *gitIndex { return readIndex(d.dir) })
	go d.index()
}

func (d *diskStore) onDisk(name string) string {
	return d.dir + string(filepath.Separator) + filepath.FromSlash(name)
}

// learnIgnored asks git what it ignores below dir.
func (d *diskStore) learnIgnored(dir string) error {
	listing, err := Git(d.onDisk(dir), "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for name := range bytes.SplitSeq(listing, []byte{0}) {
		if len(name) > 0 {
			d.ignored.Store(path.Join(dir, string(name)), true)
		}
	}
	return err
}

func (d *diskStore) entries(dir string) []Entry {
	list, ok := d.folders.Load(dir)
	if !ok {
		list, _ = d.folders.LoadOrStore(dir, sync.OnceValue(func() []Entry { return d.readDir(dir) }))
	}
	return list.(func() []Entry)()
}

func (d *diskStore) readDir(dir string) []Entry {
	found, err := os.ReadDir(d.onDisk(dir))
	if errors.Is(err, fs.ErrPermission) {
		d.unreadable.Store(dir, true)
	}
	foreign := false
	if dir != "." && slices.ContainsFunc(found, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		if d.learnIgnored(dir) == nil {
			d.handedDown.Delete(dir)
		}
		foreign = d.isLinkedWorkTree(dir)
	}
	entries := make([]Entry, 0, len(found))
	for _, item := range found {
		link := item.Type()&fs.ModeSymlink != 0
		if item.Name() == ".git" || !link && !item.IsDir() && !item.Type().IsRegular() {
			continue // reading a pipe or a device could block forever
		}
		_, ignored := d.ignored.Load(join(dir, item.Name()))
		entries = append(entries, Entry{Name: item.Name(), Dir: item.IsDir(), Link: link, Ignored: ignored || foreign})
	}
	if above, held := d.handedDown.Load(dir); held {
		d.applyIgnoreFiles(dir, entries, above.(IgnoreRules))
	}
	return entries
}

// applyIgnoreFiles marks what git would ignore, if the folder were in a repository.
func (d *diskStore) applyIgnoreFiles(dir string, entries []Entry, rules IgnoreRules) {
	if file, found := findEntry(entries, ".gitignore"); found && !file.Link {
		text, _ := d.read(path.Join(dir, file.Name), -1) // like git, go on without it
		rules = rules.With(dir, string(Decode(text)))
	}
	for i, entry := range entries {
		if rules.ignore(dir, entry) {
			entries[i].Ignored = true
		} else if entry.Dir {
			d.handedDown.Store(path.Join(dir, entry.Name), rules)
		}
	}
}

// isLinkedWorkTree tells a second checkout, which would double every owner, from a submodule.
func (d *diskStore) isLinkedWorkTree(dir string) bool {
	pointer, _ := d.read(path.Join(dir, ".git"), 4096)
	return path.Base(path.Dir(filepath.ToSlash(strings.TrimSpace(string(pointer))))) == "worktrees"
}

func (d *diskStore) read(name string, limit int) ([]byte, error) {
	data, err := ReadDiskFile(d.onDisk(name), limit)
	if file := d.unchanged(name); file != nil &&
		(stampOf(d.onDisk(name)) != file.stamp || errors.Is(err, fs.ErrPermission)) {
		d.stale.Store(true)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the path on disk differs between machines
	}
	return data, err
}

func (d *diskStore) version(name string) string {
	if file := d.unchanged(name); file != nil {
		return file.version
	}
	return ""
}

func (d *diskStore) differs(string) bool { return true }

// holds reports whether a file has the bytes of a blob. known is false when only git can tell.
func (d *diskStore) holds(name string, object *blob) (same, known bool) {
	if file := d.unchanged(name); file != nil {
		return file.id == object.id, true
	}
	if d.index().files[name] == nil || object.link {
		return false, false
	}
	if info, err := os.Lstat(d.onDisk(name)); err != nil || !info.Mode().IsRegular() {
		return false, true
	}
	data, err := d.read(name, -1)
	return err == nil && blobID(data, len(object.id)) == object.id, true
}

// ReadDiskFile reads a file's first bytes, or all of it within the size limit when limit is negative.
func ReadDiskFile(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return ReadAll(file)
	case limit < 0 && info.Size() > limits.FileBytes:
		return nil, ErrTooLarge
	case limit < 0 || int64(limit) > info.Size():
		limit = int(info.Size())
	}
	data := make([]byte, limit)
	count, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = nil // the file shrank
	}
	return data[:count], err
}

// ReadAll reads a stream to its end, within the size limit.
func ReadAll(stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, limits.FileBytes+1))
	if len(data) > limits.FileBytes {
		return nil, ErrTooLarge
	}
	return data, err
}

func (d *diskStore) readLink(name string) (string, error) {
	target, err := os.Readlink(d.onDisk(name))
	if err != nil {
		return "", fs.ErrNotExist
	}
	if filepath.IsAbs(target) {
		if target, err = filepath.Rel(filepath.Dir(d.onDisk(name)), target); err != nil {
			return "", ErrOutside
		}
	}
	return filepath.ToSlash(target), nil
}
