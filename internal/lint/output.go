package lint

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/atomicfile"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/workspace"
	"github.com/ownlint/ownlint/rules"
)

// sourceExtensions are those of files that people write, and that no output of ownlint has.
var sourceExtensions = []string{
	".tf", ".tofu", ".tfvars", ".tfbackend", ".hcl", ".yaml", ".yml", ".tpl", ".tf.json", ".tfvars.json",
	".tfstate", ".tftpl", ".gotmpl", ".env", ".schema.json", ".bicep", ".bicepparam", ".jsonnet", ".libsonnet", ".ts",
	".js",
	".py", ".go", ".cs", ".java", ".sh",
}

// WriteFile writes an output to a file that the user named, unless that would replace an input.
func (r *Result) WriteFile(name string, data []byte) error {
	onDisk := r.request.Resolve(name)
	if r.isInput(onDisk) {
		return fmt.Errorf("%s is an input, and is left as it is; write the output to another file", name)
	}
	return atomicfile.Write(onDisk, data)
}

func (r *Result) isInput(onDisk string) bool {
	if filepath.Base(onDisk) == rules.ConfigName {
		return true
	}
	target, err := os.Stat(onDisk)
	if err != nil || !target.Mode().IsRegular() || target.Size() == 0 {
		return false
	}
	named := append([]string{r.request.Config}, r.request.With...)
	for _, plan := range r.request.Plans {
		named = append(named, plan[strings.Index(plan, "=")+1:])
	}
	if !r.request.Recording {
		named = append(named, r.BaselineFile(), filepath.Join(r.Workspace.Mounts[0].Dir, BaselineName))
	}
	for _, name := range named {
		if input, err := os.Stat(r.request.Resolve(name)); err == nil && os.SameFile(input, target) {
			return true
		}
	}
	name, inside := r.Workspace.InTree(onDisk)
	if !inside {
		return false
	}
	hasExtension := func(extension string) bool { return strings.HasSuffix(strings.ToLower(name), extension) }
	return slices.ContainsFunc(sourceExtensions, hasExtension) || slices.Contains(r.Head.Places(), name) ||
		slices.ContainsFunc(r.Head.Units(), func(unit *graph.Unit) bool { return slices.Contains(unit.Files, name) })
}

// ReportOptions returns what the formats need to know about the run.
func (r *Result) ReportOptions() report.Options {
	options := report.Options{
		Read: r.Read, Unit: r.Head.Unit, InRepository: repositoryPaths(r.Workspace), Rules: r.Analyzers,
		Skipped: r.Head.Skipped, MayFix: r.mayFix,
	}
	if r.Base != nil {
		options.Changed = func(name string) bool { return r.Base.Tree.Differs(r.Workspace.Tree, name) }
	}
	return options
}

// repositoryPaths follows links, and spells paths from the top of the repository that holds all the roots.
// Where there is none, paths stay as they are.
func repositoryPaths(w *workspace.Workspace) func(string) string {
	prefixes := sync.OnceValue(func() map[string]string {
		byRoot, tops := map[string]string{}, map[string]bool{}
		for _, mount := range w.Mounts {
			if mount.Library {
				continue
			}
			output, err := source.Git(mount.Dir, "rev-parse", "--show-toplevel", "--show-prefix")
			top, prefix, _ := strings.Cut(strings.TrimSuffix(string(output), "\n"), "\n")
			byRoot[mount.Path], tops[top] = prefix, true
			if err != nil || len(tops) > 1 {
				return nil
			}
		}
		return byRoot
	})
	return func(name string) string {
		name = w.Tree.Real(name)
		root := w.Tree.RootOf(name)
		if prefix, known := prefixes()[root]; known && !report.IsAttached(name) {
			return path.Join(prefix, source.Relative(root, name))
		}
		return name
	}
}
