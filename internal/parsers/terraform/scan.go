package terraform

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/source"
)

// A folderScan is what discovery needs to know about a folder of configuration. It comes from a scan of
// the text wherever that is enough, so that a root is parsed only when it is loaded.
type folderScan struct {
	Dir string
	// At is the backend block, or else the first file.
	At                                                graph.Location
	HasBackend, HasProvider, UsesWorkspace, Overrides bool
	Outputs                                           []string
	// Calls lists the folders of the modules that it calls.
	Calls []string
}

var (
	backendLine = regexp.MustCompile(`^(backend\s+"?\w+"?|cloud)\s*\{`)
	outputLine  = regexp.MustCompile(`^output\s+"?([\w-]+)`)
	sourceLine  = regexp.MustCompile(`\bsource\s*=\s*"([^"]*)"`)
)

func scanFolder(r *load.Reader, dir string) *folderScan {
	s := &folderScan{Dir: dir}
	for _, file := range config.Read(r, config.Files(r, dir)...) {
		if s.At.IsZero() {
			s.At = file.At
		}
		s.UsesWorkspace = s.UsesWorkspace || config.UsesWorkspace(file.Text)
		s.Overrides = s.Overrides || config.IsOverride(file.Name)
		if path.Ext(file.Name) == ".json" || s.scan(r, file) {
			s.parse(r, file)
		}
	}
	return s
}

// scan reports whether the file may call a module that is on disk.
func (s *folderScan) scan(r *load.Reader, file config.Source) (mayCall bool) {
	number, commented := 0, false
	for line := range bytes.Lines(file.Text) {
		number++
		line = bytes.TrimSpace(line)
		commented = commented || bytes.HasPrefix(line, []byte("/*"))
		if commented {
			commented = !bytes.Contains(line, []byte("*/"))
			continue
		}
		switch {
		case bytes.HasPrefix(line, []byte("backend")) || bytes.HasPrefix(line, []byte("cloud")):
			if !s.HasBackend && backendLine.Match(line) && bytes.Contains(file.Text, []byte("terraform")) {
				s.At, s.HasBackend = graph.Location{Path: file.At.Path, Line: number, Column: 1}, true
			}
		case bytes.HasPrefix(line, []byte(`provider "`)):
			s.HasProvider = true
		case bytes.HasPrefix(line, []byte("output")):
			if match := outputLine.FindSubmatch(line); match != nil {
				s.Outputs = append(s.Outputs, string(match[1]))
			}
		case !mayCall && (bytes.HasPrefix(line, []byte("source")) || bytes.Contains(line, []byte("{ source"))):
			if match := sourceLine.FindSubmatch(line); match != nil {
				_, mayCall = calledFolder(r, s.Dir, string(match[1]))
			}
		}
	}
	return mayCall
}

func (s *folderScan) parse(r *load.Reader, file config.Source) {
	module := config.Build([]config.Source{file})
	for _, block := range module.Blocks {
		if dir, ok := calledFolder(r, s.Dir, config.Literal(block.Argument("source"))); ok &&
			block.Mode == config.Call {
			s.Calls = append(s.Calls, r.Real(dir))
		}
	}
	if module.Backend != nil {
		s.At, s.HasBackend = module.Backend.At, true
	}
	for name := range module.Outputs {
		s.Outputs = append(s.Outputs, name)
	}
	slices.Sort(s.Outputs)
}

func isLocalSource(address string) bool {
	return address == "." || address == ".." || strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../")
}

// locateModule returns the folder that a source names, when it is a path or a repository on disk.
func locateModule(r *load.Reader, from, address, version string) (string, bool) {
	address = strings.ReplaceAll(address, `\`, "/")
	location, _, _ := strings.Cut(strings.TrimPrefix(address, "git::"), "?")
	switch {
	case isLocalSource(location):
		return path.Join(from, location), true
	case address == "":
		return "", false
	default:
		return r.Resolve(source.NewRef(graph.Module, address, version))
	}
}

// calledFolder returns the folder of the work tree that a source names at any version. That folder is no root.
func calledFolder(r *load.Reader, from, address string) (string, bool) {
	if dir, mapped := r.Mapped(address); mapped || strings.Contains(address, "://") {
		return dir, mapped
	}
	location, _, _ := strings.Cut(strings.TrimPrefix(strings.ReplaceAll(address, `\`, "/"), "git::"), "?")
	return path.Join(from, location), isLocalSource(location)
}

// isLibrary reports whether a folder lies under modules/ and shows no sign of being applied itself.
func (s *folderScan) isLibrary(r *load.Reader) bool {
	within := source.Relative(r.RootOf(s.Dir), s.Dir)
	if s.HasBackend || !convention.IsUnderModules(within) {
		return false
	}
	settings := r.SettingsFor(load.UnitInfo{Name: s.Dir, Path: s.Dir, At: s.At})
	return len(settings.Variants)+len(settings.VarFiles) == 0
}

// isPublished recognises a module for others to call: it has examples, and nothing to be applied with.
func (s *folderScan) isPublished(r *load.Reader) bool {
	return !s.HasBackend && !s.HasProvider && r.IsDir(path.Join(s.Dir, convention.ModuleExamples))
}

// uncalled returns the folders that nothing calls, and the first of each circle of calls that nothing
// else leads into. used lists the folders that Terragrunt units run.
func uncalled(scans []*folderScan, used []string) []*folderScan {
	byDir, called, reached := map[string]*folderScan{}, map[string]bool{}, map[string]bool{}
	for _, s := range scans {
		byDir[s.Dir] = s
		for _, dir := range s.Calls {
			called[dir] = true
		}
	}
	var reach func(dir string)
	reach = func(dir string) {
		if s := byDir[dir]; s != nil && !reached[dir] {
			reached[dir] = true
			for _, next := range s.Calls {
				reach(next)
			}
		}
	}
	for _, dir := range used {
		reach(dir)
	}
	var roots []*folderScan
	for _, evenIfCalled := range []bool{false, true} {
		for _, s := range scans {
			if !reached[s.Dir] && (evenIfCalled || !called[s.Dir]) {
				roots = append(roots, s)
				reach(s.Dir)
			}
		}
	}
	return roots
}
