package source

import (
	"os"
	"path"
	"regexp"

	"github.com/ownlint/ownlint/graph"
)

// Gaps returns what the tree as a whole lacks: folders that could not be listed so far, submodules that are not
// there, and all that only git could tell.
func (t *Tree) Gaps() []graph.Gap {
	var gaps []graph.Gap
	for _, mount := range t.mounts {
		add := func(name, cause, fix string) {
			gaps = append(gaps, graph.Gap{At: graph.File(path.Join(mount.Path, name)), Cause: cause, Fix: fix})
		}
		if over, ok := mount.store.(*overlayStore); ok {
			mount.store = over.store
		}
		switch store := mount.store.(type) {
		case *diskStore:
			for dir := range store.unreadable.Range {
				add(dir.(string), "folder was not read, as permission is denied", "")
			}
			if _, err := os.Lstat(store.onDisk(".git")); err == nil && store.gitErr != nil && !mount.Library {
				add(".git", "git could not read the repository, so its remotes are not known",
					"install git, or see why `git status` fails")
			}
		case *revisionStore:
			for _, dir := range store.lostSubmodules {
				add(dir, "this clone lacks the commit of a submodule", "")
				last := &gaps[len(gaps)-1]
				last.Code, last.Covers = graph.Submodule, last.At.Path
			}
		}
		if !mount.Library {
			gaps = append(gaps, t.emptySubmodules(mount.Path)...)
		}
	}
	return gaps
}

var submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?([^"\n]*[^"\s])`)

func (t *Tree) emptySubmodules(root string) []graph.Gap {
	list, _ := t.Read(path.Join(root, ".gitmodules")) // most repositories have none
	var gaps []graph.Gap
	for _, match := range submodulePath.FindAllSubmatch(list, -1) {
		if dir := path.Join(root, string(match[1])); len(t.List(dir)) == 0 {
			gaps = append(gaps, graph.Gap{
				At: graph.File(dir), Code: graph.Submodule, Covers: dir, Cause: "submodule is empty",
				Fix: "run `git submodule update --init`",
			})
		}
	}
	return gaps
}
