package source

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/lists"
)

// AtRevision returns the tree as it was at a commit of each mount, read straight from git's objects.
// The commits are keyed by the mounts' paths. An empty commit stands for a repository before its
// first, and a mount with no entry stays as it is. What git does not hold, such as installed modules,
// comes from the work tree, without its overlay. Close the tree after use.
func (t *Tree) AtRevision(commits map[string]string) (*Tree, error) {
	t = t.Disk()
	mounts := slices.Clone(t.mounts)
	for i, mount := range mounts {
		commit, wanted := commits[mount.Path]
		if !wanted {
			continue
		}
		revision := newRevisionStore(mount.store)
		if err := revision.index(mount.Dir, ".", commit); err != nil {
			return nil, err
		}
		mounts[i].store = revision
	}
	return t.derive(mounts), nil
}

// Close ends the git processes that a tree reads revisions from.
func (t *Tree) Close() {
	mounts := slices.Clone(t.mounts)
	for _, mount := range t.remote.mounts.Range {
		mounts = append(mounts, *mount.(*mounted))
	}
	for _, mount := range mounts {
		if revision, ok := mount.store.(*revisionStore); ok {
			for _, reader := range revision.readers {
				reader.close()
			}
		}
	}
}

type revisionStore struct {
	work    store
	folders map[string][]Entry
	objects map[string]*blob
	merged  sync.Map // path → []Entry
	// readers has one for the repository, and one for each submodule.
	readers []*blobReader
	// lostSubmodules lists those whose commit this clone lacks. They are read as they are in the work tree.
	lostSubmodules []string
}

func newRevisionStore(work store) *revisionStore {
	return &revisionStore{work: work, folders: map[string][]Entry{".": nil}, objects: map[string]*blob{}}
}

type blob struct {
	commit *commit
	id     string
	link   bool

	compare sync.Once
	differs bool
}

// A commit is that of the repository, or of a submodule.
type commit struct {
	reader *blobReader
	// changed holds the files that git finds different in the work tree. It is nil when git fails.
	changed func() map[string]bool
}

// index lists a commit of the repository in dir, whose files lie under prefix.
func (r *revisionStore) index(dir, prefix, id string) error {
	if id == "" {
		return nil
	}
	list := func(id string) ([]listed, error) { return listCommit(dir, id) }
	if disk, onDisk := r.work.(*diskStore); onDisk && prefix == "." {
		list = disk.listCommit
	}
	files, err := list(id)
	if err != nil {
		return err
	}
	c := &commit{&blobReader{dir: dir}, sync.OnceValue(func() map[string]bool { return changedFiles(dir, prefix, id) })}
	r.readers = append(r.readers, c.reader)
	if len(r.objects) == 0 {
		r.objects = make(map[string]*blob, len(files))
	}
	for _, file := range files {
		name := join(prefix, file.name)
		r.enter(name, Entry{Dir: file.mode == submoduleMode, Link: file.mode == linkMode}, prefix)
		if file.mode == submoduleMode {
			r.indexSubmodule(filepath.Join(dir, filepath.FromSlash(file.name)), name, file.id)
		} else {
			r.objects[name] = &blob{commit: c, id: file.id, link: file.mode == linkMode}
		}
	}
	return nil
}

// enter adds an entry to its folder, and each new folder below top to the one above.
func (r *revisionStore) enter(name string, entry Entry, top string) {
	dir := Dir(name)
	siblings, known := r.folders[dir]
	entry.Name = Relative(dir, name)
	r.folders[dir] = append(siblings, entry)
	if !known && dir != top {
		r.enter(dir, Entry{Dir: true}, top)
	}
}

func changedFiles(dir, prefix, commit string) map[string]bool {
	listing, err := Git(dir, "diff-index", "--name-only", "--no-renames", "--relative", "--ignore-submodules", "-z",
		commit, "--")
	if err != nil {
		return nil
	}
	changed := map[string]bool{}
	for name := range strings.SplitSeq(string(listing), "\x00") {
		changed[join(prefix, name)] = true
	}
	return changed
}

// indexSubmodule leaves one that is not checked out alone. It is empty on both sides, which is a gap.
func (r *revisionStore) indexSubmodule(dir, prefix, commit string) {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil && r.index(dir, prefix, commit) != nil {
		r.lostSubmodules = append(r.lostSubmodules, prefix)
	}
}

func (r *revisionStore) entries(dir string) []Entry {
	committed, held := r.folders[dir]
	if !held {
		return r.work.entries(dir)
	}
	if entries, ok := r.merged.Load(dir); ok {
		return entries.([]Entry)
	}
	present := r.work.entries(dir)
	if len(present) == len(committed) && lists.All(committed, func(entry Entry) bool {
		there, _ := findEntry(present, entry.Name)
		return there == entry
	}) {
		return present
	}
	// A file that is missing and yet unchanged lies outside a sparse checkout. It is not deleted.
	entries := slices.DeleteFunc(slices.Clone(committed), func(entry Entry) bool {
		_, there := findEntry(present, entry.Name)
		return !there && !entry.Dir && !r.differs(path.Join(dir, entry.Name))
	})
	for _, entry := range present {
		if entry.Ignored && !slices.ContainsFunc(committed, func(e Entry) bool { return e.Name == entry.Name }) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	r.merged.Store(dir, entries)
	return entries
}

func (r *revisionStore) differs(name string) bool {
	object := r.objects[name]
	if object == nil {
		return false
	}
	object.compare.Do(func() {
		disk, onDisk := r.work.(*diskStore)
		if !onDisk {
			object.differs = true
		} else if same, known := disk.holds(name, object); known {
			object.differs = !same
		} else {
			changed := object.commit.changed()
			object.differs = changed == nil || changed[name]
		}
	})
	return object.differs
}

func (r *revisionStore) version(name string) string {
	if r.differs(name) {
		return ""
	}
	return r.work.version(name)
}

func (r *revisionStore) read(name string, limit int) ([]byte, error) {
	if !r.differs(name) {
		return r.work.read(name, limit)
	}
	object := r.objects[name]
	return object.commit.reader.read(object.id, limit)
}

func (r *revisionStore) readLink(name string) (string, error) {
	if !r.differs(name) {
		return r.work.readLink(name)
	}
	target, err := r.read(name, -1)
	if path.IsAbs(string(target)) {
		return "", ErrOutside
	}
	return string(target), err
}
