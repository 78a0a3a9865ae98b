package source

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/parallel"
)

// AtRevision returns the tree as it was at a commit of each mount, read straight from git's objects.
// The commits are keyed by the mounts' paths. An empty commit stands for a repository before its
// first, and a mount with no entry stays as it is. What git does not hold, such as installed modules,
// comes from the work tree. Close the tree after use.
func (t *Tree) AtRevision(commits map[string]string) (*Tree, error) {
	mounts := slices.Clone(t.mounts)
	for i, mount := range mounts {
		commit, wanted := commits[mount.Path]
		if !wanted {
			continue
		}
		revision := &revisionStore{work: mount.store, folders: map[string][]Entry{".": nil}, objects: map[string]blob{}}
		if err := revision.index(mount.Dir, ".", commit); err != nil {
			return nil, err
		}
		mounts[i].store = revision
	}
	tree := newTree(mounts)
	tree.work, tree.remote = t, t.remote
	return tree, nil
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
	// objects holds the blobs of the files that differ from the work tree's.
	objects map[string]blob
	merged  sync.Map // path → []Entry
	// readers has one for the repository, and one for each submodule.
	readers []*blobReader
	// lostSubmodules lists those whose commit this clone lacks. They are read as they are in the work tree.
	lostSubmodules []string
}

type blob struct {
	reader *blobReader
	id     string
}

// index lists a commit of the repository in dir, whose files lie under prefix.
func (r *revisionStore) index(dir, prefix, commit string) error {
	if commit == "" {
		return nil
	}
	var outputs [2][]byte
	var errs [2]error
	commands := [2][]string{
		{"ls-tree", "-r", "-t", "-z", commit},
		{"diff-index", "--name-only", "--no-renames", "--relative", "--ignore-submodules", "-z", commit, "--"},
	}
	parallel.Each(len(commands), func(i int) { outputs[i], errs[i] = Git(dir, commands[i]...) })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return err
	}
	reader, changed := &blobReader{dir: dir}, map[string]bool{}
	r.readers = append(r.readers, reader)
	for name := range bytes.SplitSeq(outputs[1], []byte{0}) {
		changed[string(name)] = true
	}
	for record := range bytes.SplitSeq(outputs[0], []byte{0}) {
		head, name, ok := strings.Cut(string(record), "\t")
		fields, name := strings.Fields(head), path.Clean(name)
		if !ok || len(fields) != 3 || name == "." || !Within(".", name) {
			continue
		}
		mode, kind, object, full := fields[0], fields[1], fields[2], join(prefix, name)
		parent := path.Dir(full)
		r.folders[parent] = append(r.folders[parent], Entry{
			Name: path.Base(name), Dir: kind != "blob", Link: mode == "120000",
		})
		if kind == "commit" {
			r.indexSubmodule(filepath.Join(dir, filepath.FromSlash(name)), full, object)
		} else if kind == "blob" && (changed[name] || r.isOverlaid(full) || r.work == noFiles{}) {
			r.objects[full] = blob{reader, object}
		}
	}
	return nil
}

func (r *revisionStore) isOverlaid(name string) bool {
	disk, ok := r.work.(*diskStore)
	return ok && len(disk.overlay) > 0 && disk.overlay[disk.onDisk(name)] != nil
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

func (r *revisionStore) differs(name string) bool { return r.objects[name].id != "" }

func (r *revisionStore) read(name string, limit int) ([]byte, error) {
	object, held := r.objects[name]
	if !held {
		return r.work.read(name, limit)
	}
	return object.reader.read(object.id, limit)
}

func (r *revisionStore) readLink(name string) (string, error) {
	if _, held := r.objects[name]; !held {
		return r.work.readLink(name)
	}
	target, err := r.read(name, -1)
	if path.IsAbs(string(target)) {
		return "", ErrOutside
	}
	return string(target), err
}
