// Package workspace turns a command line's paths and flags into a loaded graph: it finds the roots,
// reads the configuration, and runs discovery with every engine.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// StdinName is the path of whatever comes from standard input.
const StdinName = "<stdin>"

// Options holds what every command that loads a graph takes.
type Options struct {
	// Dir is the working folder.
	Dir string
	// Paths narrows what is reported. "-" stands for manifests on Stdin.
	Paths  []string
	Config string
	// Base is the revision to compare with, or "".
	Base string
	// Plans holds values of the form [UNIT_PATH=]FILE.
	Plans []string
	// With names snapshot files of other repositories, or folders of them.
	With  []string
	Stdin io.Reader
	// Overlay holds text that takes the place of files on disk, such as an editor's buffers, by absolute path.
	// nil takes a file away.
	Overlay map[string][]byte
	// Session, when not nil, shares what is read with the other runs that have it.
	Session *Session
	// Progress, when not nil, is called from any goroutine each time a unit has loaded.
	Progress func()
	// CacheDir is the folder of the cache, or "" for none.
	CacheDir string
	// SourcesDir is the store of fetched sources, or "" for none.
	SourcesDir string
}

// OnlyStdin reports whether nothing but piped manifests is asked for.
func (o Options) OnlyStdin() bool {
	return len(o.Paths) > 0 && lists.All(o.Paths, func(name string) bool { return name == "-" })
}

// Resolve returns the path on disk of a file that the user named.
func (o Options) Resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(o.Dir, name)
}

// Shown spells a path on disk from the working folder.
func (o Options) Shown(onDisk string) string {
	if dir, err := filepath.EvalSymlinks(o.Dir); err == nil {
		if relative, err := filepath.Rel(dir, onDisk); err == nil {
			return relative
		}
	}
	return onDisk
}

// A Workspace is a set of roots with their configuration.
type Workspace struct {
	Config *rules.Config
	// Mounts lists the roots, then the repositories that lie outside them.
	Mounts []source.Mount
	Tree   *source.Tree
	// LeftOut says which snapshots were passed over, and why.
	LeftOut []string

	inputs   load.Inputs
	focus    []string
	progress func()
	joined   []joined
	// bases is set in a session, and holds each that has been opened.
	bases *sync.Map // revision → *Base
}

// Open finds the roots and reads the configuration.
func Open(options Options) (*Workspace, error) {
	if options.Session != nil {
		return options.Session.open(options)
	}
	disk, err := openDisk(options, nil)
	if err != nil {
		return nil, err
	}
	return disk.withOverlay(options.Overlay), nil
}

func (w *Workspace) withOverlay(overlay map[string][]byte) *Workspace {
	other := *w
	other.Tree = w.Tree.WithOverlay(overlay)
	return &other
}

// openDisk takes only the configuration from the overlay. store is a cache that is open already, or nil.
func openDisk(options Options, store *cache.Cache) (*Workspace, error) {
	piped := slices.Contains(options.Paths, "-")
	named := slices.DeleteFunc(slices.Clone(options.Paths), func(name string) bool { return name == "-" })
	w := &Workspace{progress: options.Progress, inputs: load.Inputs{Engines: engines, OnlyStdin: options.OnlyStdin()}}
	if err := w.findRoots(options.Dir, named); err != nil {
		return nil, err
	}
	w.inputs.Store = store
	if store == nil && (options.CacheDir != "" || options.Session != nil) {
		w.inputs.Store = cache.Open(options.CacheDir, lists.Map(w.Mounts, func(m source.Mount) string { return m.Dir }))
	}
	var err error
	if w.Config, err = w.readConfig(options); err != nil {
		return nil, err
	}
	if w.inputs.Remotes, err = w.mountRepositories(); err != nil {
		return nil, err
	}
	var remotes sync.WaitGroup
	remotes.Go(w.addRoots)
	if w.inputs.Store != nil || options.Base != "" {
		w.Tree, err = source.OpenIndexed(w.Mounts)
	} else {
		w.Tree, err = source.Open(w.Mounts)
	}
	remotes.Wait()
	if err != nil {
		return nil, err
	}
	w.inputs.Sources = remote.OpenStore(options.SourcesDir)
	w.Tree.MountFetched(w.inputs.Sources.Dir)
	w.inputs.Config, w.inputs.Catalog = w.Config, catalog.New(w.Config.Catalog)
	if piped {
		w.inputs.Stdin, w.focus = StdinName, append(w.focus, StdinName)
		if err := w.attachStdin(options.Stdin); err != nil {
			return nil, err
		}
	}
	if err := w.attachPlans(options, piped); err != nil {
		return nil, err
	}
	return w, w.join(options.Dir, options.With)
}

func (w *Workspace) addRoots() {
	for _, mount := range w.Mounts {
		if !mount.Library {
			w.inputs.Remotes = append(w.inputs.Remotes, source.GitRemotes(mount)...)
			w.inputs.Roots = append(w.inputs.Roots, mount.Path)
		}
	}
}

// SaveCache keeps what has been loaded for later runs. A session saves only when it is told to.
func (w *Workspace) SaveCache() {
	if w.inputs.Store != nil && w.bases == nil {
		w.inputs.Store.Save()
	}
}

// EndRun lets a session drop what its last runs have not used. Call it after a run that was not cut short.
func (w *Workspace) EndRun() {
	if w.bases != nil {
		w.inputs.Store.EndRun()
	}
}

func (w *Workspace) findRoots(dir string, named []string) error {
	if len(named) == 0 {
		named = []string{"."}
	}
	paths := make([]string, len(named))
	for i, name := range named {
		var err error
		if paths[i], err = absolute(dir, name); err != nil {
			return err
		}
	}
	w.Mounts = mountRoots(paths)
	for _, name := range paths {
		inTree, _ := w.inTree(name) // every path lies in its own root
		w.focus = append(w.focus, inTree)
	}
	w.inputs.Pointed = slices.Clone(w.focus)
	return nil
}

func (w *Workspace) attachStdin(stdin io.Reader) error {
	data, err := source.ReadAll(stdin)
	if err != nil {
		return fmt.Errorf("reading standard input: %w", err)
	}
	w.Tree.Attach(StdinName, data)
	return nil
}

func (w *Workspace) attachPlans(options Options, stdinTaken bool) error {
	for _, spec := range options.Plans {
		var plan load.Plan
		file := spec
		if unit, rest, paired := strings.Cut(spec, "="); paired {
			dir, err := absolute(options.Dir, unit)
			plan.Unit, paired = w.inTree(dir)
			if err != nil || !paired {
				return fmt.Errorf("--plan %s: %s is no folder of the repository", spec, unit)
			}
			file = rest
		}
		var err error
		switch {
		case file != "-":
			plan.File, err = w.attachFile(options.Dir, file)
		case stdinTaken:
			err = errors.New("standard input can be read only once")
		default:
			plan.File, stdinTaken, err = StdinName, true, w.attachStdin(options.Stdin)
		}
		if err == nil {
			err = checkPlan(w.Tree, plan.File)
		}
		if err != nil {
			return fmt.Errorf("--plan %s: %w", spec, err)
		}
		w.inputs.Plans, w.focus = append(w.inputs.Plans, plan), append(w.focus, plan.File)
	}
	return nil
}

// attachFile returns the tree's path for a file, and attaches it first if it lies outside the roots.
func (w *Workspace) attachFile(dir, name string) (string, error) {
	if resolved, err := absolute(dir, name); err == nil {
		if inTree, inside := w.inTree(resolved); inside {
			return inTree, nil
		}
	}
	data, err := source.ReadDiskFile(Options{Dir: dir}.Resolve(name), -1)
	attached := "<" + filepath.Base(name) + ">" // where it lies on disk differs between machines
	for w.Tree.IsFile(attached) {
		attached += "'"
	}
	w.Tree.Attach(attached, data)
	return attached, err
}

// InFocus reports whether a file lies at or under one of the paths that were asked for.
func (w *Workspace) InFocus(name string) bool {
	if graph.IsFetched(name) {
		return slices.Contains(w.focus, ".") // otherwise its caller decides
	}
	return slices.ContainsFunc(w.focus, func(focus string) bool {
		return focus == "." || source.Within(focus, name)
	}) ||
		!slices.ContainsFunc(w.inputs.Roots, func(root string) bool { return source.Within(root, name) })
}

// Focus returns the paths that were asked for.
func (w *Workspace) Focus() []string { return w.focus }

// Reader reads the work tree or the base outside any unit, with the cache at hand.
func (w *Workspace) Reader(tree *source.Tree) *load.Reader {
	inputs := w.inputs
	inputs.Tree = tree
	return load.NewSession(context.Background(), inputs).NewReader()
}

// InTree returns the tree's path for a file on disk that lies in a root.
func (w *Workspace) InTree(onDisk string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(onDisk)
	if err != nil {
		return "", false
	}
	return w.inTree(resolved)
}

// Remotes returns the repositories that are on disk: the roots, under each of their git remotes, and those configured.
func (w *Workspace) Remotes() source.Remotes { return w.inputs.Remotes }
