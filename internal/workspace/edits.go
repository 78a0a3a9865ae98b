package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// Edits returns the files of infrastructure code that differ between the base and the work tree, sorted. A file
// that only moves, or changes only its comments and blank lines, is none.
func (w *Workspace) Edits(base *Base, before, after *graph.Graph) []change.FileEdit {
	var names, namesAfter []string
	differs := func(name string) bool { return base.Tree.Differs(w.Tree, name) && !w.Config.Excludes(name) }
	parallel.All(
		func() { names = infrastructureIn(base.Tree, before, differs) },
		func() { namesAfter = infrastructureIn(w.Tree, after, differs) },
	)
	names = lists.Distinct(append(names, namesAfter...))
	type content struct{ before, after string }
	contents, gone, arrived := map[string]content{}, map[string]bool{}, map[string]bool{}
	for _, name := range names {
		c := content{essence(base.Tree, name), essence(w.Tree, name)}
		contents[name] = c
		gone[c.before] = gone[c.before] || c.after == ""
		arrived[c.after] = arrived[c.after] || c.before == ""
	}
	var edits []change.FileEdit
	for _, name := range names {
		c := contents[name]
		moved := c.before == "" && gone[c.after] || c.after == "" && arrived[c.before]
		if c.before != c.after && !moved {
			edits = append(edits, change.FileEdit{Path: name, Removed: !w.Tree.IsFile(name)})
		}
	}
	edits = append(edits, slices.Concat(w.bumpedSubmodules(base, before), w.bumpedSubmodules(base, after))...)
	slices.SortFunc(edits, func(a, b change.FileEdit) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(edits)
}

// infrastructureIn returns the files that pass a test, among those that units read or would read.
func infrastructureIn(tree *source.Tree, g *graph.Graph, test func(name string) bool) (names []string) {
	for _, unit := range g.Units() {
		names = append(names, lists.Filter(unit.Files, test)...)
	}
	unread := map[string]bool{}
	for _, gap := range g.Gaps() {
		if gap.Code != graph.Submodule && gap.Code != graph.NoUnit {
			unread[gap.Covers] = true
		}
	}
	for _, unit := range g.Units() {
		// One that git ignores is made afresh for each check.
		if unit.Preview != "" && !tree.IsIgnored(unit.Preview) {
			unread[unit.Path] = true
		}
	}
	for name := range unread {
		names = append(names, lists.Filter(source.FilesWithin(name, tree.Files()), func(file string) bool {
			return !convention.IsDocumentation(file) && test(file)
		})...)
	}
	return append(names, lists.Filter(tree.Files(), func(file string) bool {
		return convention.IsVarFile(file) && !convention.IsSampleFile(file) && test(file)
	})...)
}

// essence is equal for texts that differ only in comments and spacing. It is "" for a file that is empty or missing.
func essence(tree *source.Tree, name string) string {
	text, err := tree.Read(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		text, _ = tree.ReadRaw(name) // ciphertext is compared as it is
	}
	var kept []string
	for line := range strings.Lines(string(text)) {
		code := strings.TrimSpace(line)
		if code == "" || strings.HasPrefix(code, "#") || strings.HasPrefix(code, "//") {
			continue
		}
		if load.HasExtension(name, ".tf", ".tofu", ".tfvars", ".hcl", ".json") {
			line = strings.Join(strings.Fields(code), " ")
		}
		kept = append(kept, strings.TrimRight(line, " \t\n"))
	}
	return strings.Join(kept, "\n")
}

// bumpedSubmodules returns the submodules that were not read, and that the index has at another commit than the base.
func (w *Workspace) bumpedSubmodules(base *Base, g *graph.Graph) (edits []change.FileEdit) {
	for _, gap := range g.Gaps() {
		for _, mount := range w.Mounts {
			commit := base.commits[mount.Path]
			if gap.Code != graph.Submodule || commit == "" || w.Tree.RootOf(gap.Covers) != mount.Path {
				continue
			}
			dir := source.Relative(mount.Path, gap.Covers)
			changed, _ := source.Git(mount.Dir, "diff-index", "--cached", "--name-only", commit, "--", dir)
			if len(changed) > 0 || len(w.Tree.List(gap.Covers)) > 0 {
				edits = append(edits, change.FileEdit{Path: gap.Covers})
			}
		}
	}
	return edits
}

// ConfigFiles returns the paths that the configuration is read from. There are none for a file outside the roots.
func (w *Workspace) ConfigFiles(options Options) []string {
	if options.Config == "" {
		return lists.Map(w.inputs.Roots, func(root string) string { return path.Join(root, rules.ConfigName) })
	}
	if name, inside := w.InTree(options.Resolve(options.Config)); inside {
		return []string{name}
	}
	return nil
}

// ConfigAt returns the configuration that the base had in those files, or nil when that cannot be told.
func (w *Workspace) ConfigAt(base *Base, options Options) (merged *rules.Config) {
	for _, name := range w.ConfigFiles(options) {
		text, _ := base.Tree.Read(name) // with none, the defaults held
		config, _ := rules.Parse(name, text)
		if config == nil || options.Config != "" || name == rules.ConfigName {
			return config
		}
		merged = cmp.Or(merged, &rules.Config{})
		mergeConfig(merged, config, path.Dir(name))
	}
	return merged
}

// Under returns the workspace with another configuration. Its repositories stay those of today.
func (w *Workspace) Under(config *rules.Config) *Workspace {
	other := *w
	other.Config, other.inputs.Config, other.inputs.Catalog = config, config, catalog.New(config.Catalog)
	return &other
}
