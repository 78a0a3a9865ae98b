package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/snapshot"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// A joined is a snapshot with the folder under which its paths appear.
type joined struct {
	*snapshot.Snapshot
	folder string
}

// join adds the graphs of other repositories, from snapshot files or folders of them, to every graph
// that the workspace builds. It passes over a snapshot of a repository that is there already, and says so.
func (w *Workspace) join(dir string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	j := w.newJoiner()
	for _, name := range names {
		files, err := snapshotFiles(dir, name)
		if err != nil {
			return fmt.Errorf("--with: %w", err)
		}
		for _, file := range files {
			s, err := readSnapshot(dir, file)
			if err != nil {
				return fmt.Errorf("--with %s: %w", file, err)
			}
			if !j.admit(s, file) {
				w.LeftOut = append(w.LeftOut,
					fmt.Sprintf("--with %s is left out: %s is in the graph already", file, s.Repository.Name))
			}
		}
	}
	return nil
}

func snapshotFiles(dir, name string) ([]string, error) {
	full, err := absolute(dir, name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(full); err != nil || !info.IsDir() {
		return []string{name}, err
	}
	entries, err := os.ReadDir(full)
	var files []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			files = append(files, filepath.Join(name, entry.Name()))
		}
	}
	if err == nil && len(files) == 0 {
		err = errors.New(name + " holds no .json file")
	}
	return files, err
}

func readSnapshot(dir, name string) (*snapshot.Snapshot, error) {
	file, err := absolute(dir, name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file); err == nil && info.Size() > limits.SnapshotBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d GiB", limits.SnapshotBytes>>30)
	}
	data, err := source.ReadDiskFile(file, limits.SnapshotBytes)
	if err != nil {
		return nil, err
	}
	return snapshot.Parse(source.Decode(data))
}

// A joiner gives each repository a place of its own.
type joiner struct {
	*Workspace
	// present holds the origin, or else the digest, of each snapshot that has been joined.
	present map[string]bool
	folders map[string]bool
	roots   map[string]snapshot.Repository
}

func (w *Workspace) newJoiner() *joiner {
	j := &joiner{
		Workspace: w, present: map[string]bool{}, folders: map[string]bool{}, roots: map[string]snapshot.Repository{},
	}
	for _, mount := range w.Mounts {
		j.folders[mount.Path] = true
		if !mount.Library {
			j.roots[mount.Path] = snapshot.RepositoryAt(mount.Dir)
		}
	}
	return j
}

func (j *joiner) admit(s *snapshot.Snapshot, file string) bool {
	identity := s.Repository.URL
	if identity == "" {
		identity = load.Digest(s)
	}
	if j.present[identity] || j.isLocal(s) {
		return false
	}
	j.present[identity] = true
	folder := j.freeFolder(cmp.Or(s.Repository.Name, strings.TrimSuffix(filepath.Base(file), ".json")))
	s.MoveUnder(folder)
	mergeConfig(j.Config, s.Policy.Config(), folder)
	j.joined = append(j.joined, joined{s, folder})
	return true
}

// isLocal reports whether a snapshot is of one of the roots. A name or an origin can be shared by a
// fork or a copy, so one of the snapshot's units must be there too.
func (j *joiner) isLocal(s *snapshot.Snapshot) bool {
	for mounted, root := range j.roots {
		present := func(unit snapshot.Unit) bool { return j.Tree.IsFile(path.Join(mounted, unit.At.Path)) }
		if root == s.Repository && slices.ContainsFunc(s.Units, present) {
			return true
		}
	}
	return false
}

// unfitForFolder matches what would mean something in a path pattern.
var unfitForFolder = regexp.MustCompile(`^\.+|[^\pL\pN._+-]+`)

// freeFolder returns a name that no root, local file or other snapshot has.
func (j *joiner) freeFolder(name string) string {
	name = cmp.Or(unfitForFolder.ReplaceAllString(name, "_"), "snapshot")
	folder := name
	for n := 2; j.folders[folder] || j.Tree.IsDir(folder) || j.Tree.IsFile(folder); n++ {
		folder = name + "-" + strconv.Itoa(n)
	}
	j.folders[folder] = true
	return folder
}

// JoinedExceptions returns the exceptions that are written as comments in the snapshots' repositories.
func (w *Workspace) JoinedExceptions() []rules.Exception {
	var exceptions []rules.Exception
	for _, s := range w.joined {
		exceptions = append(exceptions, s.Policy.InlineExceptions()...)
	}
	return exceptions
}

// IsJoined reports whether a path is that of a file in a snapshot's repository.
func (w *Workspace) IsJoined(name string) bool {
	return slices.ContainsFunc(w.joined, func(s joined) bool { return source.Within(s.folder, name) })
}

// PlanFiles returns the tree's paths of the plans and previews that were named.
func (w *Workspace) PlanFiles() []string {
	var files []string
	for _, plan := range w.inputs.Plans {
		files = append(files, plan.File)
	}
	return files
}

// Repository names the root, or all of several.
func (w *Workspace) Repository() snapshot.Repository {
	var names []string
	for _, mount := range w.Mounts {
		if mount.Path == "." {
			return snapshot.RepositoryAt(mount.Dir)
		} else if !mount.Library {
			names = append(names, mount.Path)
		}
	}
	return snapshot.Repository{Name: strings.Join(names, " + ")}
}
