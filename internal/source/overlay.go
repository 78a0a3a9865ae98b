package source

import (
	"path"
	"path/filepath"
	"slices"
)

// WithOverlay returns the tree with some text in place of files, by absolute path. nil takes a file away. The new
// tree shares all that this one has read.
func (t *Tree) WithOverlay(overlay map[string][]byte) *Tree {
	if len(overlay) == 0 {
		return t
	}
	mounts, relists := slices.Clone(t.mounts), false
	for i, mount := range mounts {
		over := &overlayStore{store: mount.store, files: map[string][]byte{}, folders: map[string][]Entry{}}
		for file, text := range overlay {
			if name, err := filepath.Rel(mount.Dir, file); err == nil && filepath.IsLocal(name) {
				over.add(filepath.ToSlash(name), text)
			}
		}
		mounts[i].store, relists = over, relists || len(over.folders) > 0
	}
	tree := t.derive(mounts)
	tree.attached = t.attached
	if !relists {
		tree.files = t.files
	}
	return tree
}

type overlayStore struct {
	store
	files map[string][]byte
	// folders holds the entries of those that gain or lose one.
	folders map[string][]Entry
}

func (o *overlayStore) add(name string, text []byte) {
	if text == nil {
		o.folders[Dir(name)] = slices.DeleteFunc(slices.Clone(o.entries(Dir(name))), func(entry Entry) bool {
			return entry.Name == path.Base(name)
		})
		return
	}
	o.files[name] = text
	for isDir := false; name != "."; name, isDir = Dir(name), true {
		entries := o.entries(Dir(name))
		i, listed := slices.BinarySearchFunc(entries, path.Base(name), compareEntry)
		if listed {
			return
		}
		o.folders[Dir(name)] = slices.Insert(slices.Clone(entries), i, Entry{Name: path.Base(name), Dir: isDir})
	}
}

func (o *overlayStore) entries(dir string) []Entry {
	if entries, gains := o.folders[dir]; gains {
		return entries
	}
	return o.store.entries(dir)
}

func (o *overlayStore) differs(name string) bool {
	_, overlaid := o.files[name]
	return overlaid
}

func (o *overlayStore) read(name string, limit int) ([]byte, error) {
	text, overlaid := o.files[name]
	if !overlaid {
		return o.store.read(name, limit)
	}
	if limit >= 0 {
		text = text[:min(limit, len(text))]
	}
	return text, nil
}

func (o *overlayStore) version(name string) string {
	if o.differs(name) {
		return ""
	}
	return o.store.version(name)
}
