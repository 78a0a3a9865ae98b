package load

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// cacheFolders hold what tools download.
var cacheFolders = []string{".terraform", ".terragrunt-cache", "node_modules"}

// An inventory holds the files in which units are looked for, and the sample folders that were left out.
type inventory struct{ files, samples []string }

func (s *Session) takeInventory() (found inventory) {
	if s.OnlyStdin {
		return found
	}
	pointed := slices.Clone(s.Pointed)
	for _, entry := range s.Config.Units {
		fixed := path.Clean(entry.Path)
		if strings.ContainsAny(fixed, "*?[{") {
			fixed, _ = doublestar.SplitPattern(fixed)
		}
		if fixed != "." && slices.ContainsFunc(s.Roots, func(root string) bool { return source.Within(root, fixed) }) {
			pointed = append(pointed, fixed)
		}
	}
	all, skipped := s.filesAndPointed(pointed), map[string]bool{".": false}
	var skips func(dir string) bool
	skips = func(dir string) bool {
		skip, judged := skipped[dir]
		if !judged && !slices.Contains(s.Roots, dir) {
			skip = skips(path.Dir(dir)) || s.isCache(dir)
			if !skip && s.isSample(dir, pointed) {
				skip, found.samples = true, append(found.samples, dir)
			}
			skipped[dir] = skip
		}
		return skip
	}
	found.files = lists.Filter(all, func(file string) bool {
		return !skips(source.Dir(file)) && !s.Config.Excludes(file)
	})
	return found
}

// vendoredBy names the manifest beside a folder that jsonnet-bundler or Tanka fills, and that is often committed.
var vendoredBy = map[string]string{"vendor": "jsonnetfile.json", "charts": "chartfile.yaml"}

func (s *Session) isCache(dir string) bool {
	manifest := vendoredBy[path.Base(dir)]
	return slices.Contains(cacheFolders, path.Base(dir)) ||
		manifest != "" && s.Tree.IsFile(path.Join(path.Dir(dir), manifest))
}

// filesAndPointed adds what git ignores under the paths that are pointed at, when it ignores all of it.
func (s *Session) filesAndPointed(pointed []string) []string {
	files := s.Tree.Files()
	for _, name := range pointed {
		if len(source.FilesWithin(name, files)) > 0 || slices.Contains(s.Roots, name) || s.Tree.Real(name) != name {
			continue
		}
		if hidden := s.Tree.FilesUnder(name); len(hidden) > 0 {
			files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(files, hidden))))
		}
	}
	return files
}

// isSample reports whether a folder holds examples or fixtures, and nothing points into it.
func (s *Session) isSample(dir string, pointed []string) bool {
	siblings := func() (names []string) {
		for _, entry := range s.Tree.List(path.Dir(dir)) {
			sibling := path.Join(path.Dir(dir), entry.Name)
			if entry.Dir && convention.IsEnvironment(entry.Name) && s.holdsInfrastructure(sibling) {
				names = append(names, entry.Name)
			}
		}
		return names
	}
	return convention.IsSampleFolder(path.Base(dir), siblings) && !convention.IsAmongEnvironments(dir) &&
		!slices.ContainsFunc(pointed, func(name string) bool { return source.Within(dir, name) })
}

// SkippedFolders returns the example and test folders that hold infrastructure code and were not searched. A chart's
// own tests are none, since they are part of the chart.
func (s *Session) SkippedFolders() []string {
	return lists.Filter(s.inventory().samples, func(dir string) bool {
		inChart := s.Tree.IsFile(path.Join(dir, "../../Chart.yaml")) && path.Base(path.Dir(dir)) == "templates"
		return !inChart && !s.Config.Excludes(dir) && s.holdsInfrastructure(dir)
	})
}

// sniffBytes is how much of a YAML or JSON file tells whether it is infrastructure.
const sniffBytes = 4096

var projectFiles = []string{"terragrunt.hcl", "Chart.yaml", "kustomization.yaml", "kustomization.yml", "Pulumi.yaml"}

func (s *Session) holdsInfrastructure(dir string) bool {
	for _, file := range source.FilesWithin(dir, s.Tree.Files()) {
		if HasExtension(file, ".tf", ".tofu", ".tfvars", ".bicep", ".bicepparam") ||
			slices.Contains(projectFiles, path.Base(file)) {
			return true
		}
		if HasExtension(file, ".yaml", ".yml", ".json") {
			head := s.Tree.Head(file, sniffBytes)
			holds := func(text string) bool { return bytes.Contains(head, []byte(text)) }
			if holds("apiVersion") && holds("kind") || holds("Resources") && holds("AWS::") {
				return true
			}
		}
	}
	return false
}

// OnlyFolderLike returns the folder that fits a pattern, if exactly one does.
func (r *Reader) OnlyFolderLike(pattern string) (string, bool) {
	fitting := []string{"."}
	for part := range strings.SplitSeq(pattern, "/") {
		var deeper []string
		for _, dir := range fitting {
			for _, entry := range r.List(dir) {
				if entry.Dir && wildcard.Match(part, entry.Name) {
					deeper = append(deeper, path.Join(dir, entry.Name))
				}
			}
		}
		fitting = deeper
	}
	if len(fitting) != 1 {
		return "", false
	}
	return fitting[0], true
}

// FolderAssumedGap says that a path with an unknown part is taken for the only folder that fits it.
func FolderAssumedGap(at graph.Location, dir string) graph.Gap {
	return graph.Gap{
		At: at, Cause: "a path with an unknown part is taken to be the only folder that fits", Source: dir,
		Fix: "state the value under `vars` in units:", ValueOnly: true,
	}
}
