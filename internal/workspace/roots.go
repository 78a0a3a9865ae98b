package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// absolute resolves a path that the user gave, links included.
func absolute(dir, name string) (string, error) {
	full := name
	if !filepath.IsAbs(name) {
		full = filepath.Join(dir, name)
	}
	resolved, err := filepath.EvalSymlinks(full)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist", name)
	}
	return resolved, err
}

// RootOf returns the nearest folder at or above a path that holds a configuration or a repository,
// or else the path's own folder, which is not marked.
func RootOf(name string) (root string, marked bool) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		name = filepath.Dir(name)
	}
	for dir := name; ; dir = filepath.Dir(dir) {
		for _, marker := range []string{rules.ConfigName, ".git"} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir, true
			}
		}
		if dir == filepath.Dir(dir) {
			return name, false
		}
	}
}

func contains(dir, name string) bool {
	return source.Within(filepath.ToSlash(dir), filepath.ToSlash(name)) || dir == filepath.Dir(dir)
}

// mountRoots gives a single root the path ".", and each of several the name of its folder. A root
// inside another is part of that one.
func mountRoots(paths []string) []source.Mount {
	var dirs []string
	for _, name := range paths {
		root, _ := RootOf(name)
		dirs = append(dirs, root)
	}
	slices.Sort(dirs)
	var mounts []source.Mount
	taken := map[string]int{}
	for _, dir := range dirs {
		if slices.ContainsFunc(mounts, func(m source.Mount) bool { return contains(m.Dir, dir) }) {
			continue
		}
		name := filepath.Base(dir)
		taken[name]++
		if taken[name] > 1 {
			name += "-" + strconv.Itoa(taken[name])
		}
		mounts = append(mounts, source.Mount{Path: name, Dir: dir})
	}
	if len(mounts) == 1 {
		mounts[0].Path = "."
	}
	return mounts
}

// inTree returns the tree's path for an absolute one.
func (w *Workspace) inTree(name string) (string, bool) {
	for _, mount := range w.Mounts {
		if relative, err := filepath.Rel(mount.Dir, name); err == nil && contains(mount.Dir, name) {
			return path.Join(mount.Path, filepath.ToSlash(relative)), true
		}
	}
	return "", false
}

// diskPath returns the absolute path of a file of the tree.
func (w *Workspace) diskPath(name string) (string, bool) {
	for _, mount := range slices.Backward(w.Mounts) {
		if source.Within(mount.Path, name) {
			return filepath.Join(mount.Dir, filepath.FromSlash(source.Relative(mount.Path, name))), true
		}
	}
	return "", false
}
