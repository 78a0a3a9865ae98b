package terraform

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
)

// A variant is one way of applying a root that its files suggest. The configuration's inputs, where
// it gives any, take the place of these files.
type variant struct {
	Name                   string
	VarFiles, BackendFiles []string
}

var (
	commonStems  = []string{"common", "shared", "global", "globals", "default", "defaults", "base", "all"}
	sampleName   = regexp.MustCompile(`(?i)example|sample|template|\bdist\b`)
	backendWords = regexp.MustCompile(`(?i)[._-]?(tf)?backend([._-]config)?[._-]?|\.(s3|gcs|azurerm|http|consul|pg|remote|hcl|conf|tfvars)\b`)
	varsFolder   = regexp.MustCompile(`^(tf)?[_-]?var(iable)?s$|^var-?files$|^envs?$|^environments$`)
)

func isVarFile(file string) bool {
	return strings.HasSuffix(strings.TrimSuffix(file, ".json"), ".tfvars") && !isBackendFile(file)
}

func isBackendFile(file string) bool {
	switch ext := path.Ext(file); ext {
	case ".tfbackend", ".backend":
		return true
	case ".tfvars", ".hcl", ".conf":
		return strings.HasPrefix(path.Base(file), "backend") && !strings.Contains(file, ".auto.") || strings.HasSuffix(file, ".backend"+ext)
	default:
		return false
	}
}

func varStem(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".json"), ".tfvars")
}

func isAutomatic(file string) bool {
	return varStem(file) == "terraform" || strings.HasSuffix(varStem(file), ".auto")
}

// A variantSet gathers variants by name. The files under the empty name are common to all.
type variantSet map[string]*variant

func (set variantSet) add(name, file string) {
	if slices.Contains(commonStems, name) {
		name = ""
	}
	if set[name] == nil {
		set[name] = &variant{Name: name}
	}
	if isBackendFile(file) {
		set[name].BackendFiles = append(set[name].BackendFiles, file)
	} else {
		set[name].VarFiles = append(set[name].VarFiles, file)
	}
}

func (set variantSet) list() []variant {
	var common variant
	if set[""] != nil {
		common = *set[""]
	}
	var variants []variant
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if name != "" {
			own := set[name]
			variants = append(variants, variant{name, slices.Concat(common.VarFiles, own.VarFiles), slices.Concat(common.BackendFiles, own.BackendFiles)})
		}
	}
	if len(variants) == 0 {
		return []variant{{BackendFiles: common.BackendFiles}}
	}
	return variants
}

func (x *folderIndex) variantsOf(r *load.Reader, head load.UnitInfo) []variant {
	settings := r.SettingsFor(head)
	if len(settings.Variants) > 0 {
		variants := make([]variant, len(settings.Variants))
		for i, v := range settings.Variants {
			variants[i].Name = v.Name
		}
		return variants
	}
	if settings.VarFiles != nil {
		return []variant{{}}
	}
	set := variantSet{}
	others := x.addOwnFiles(set, head.Path)
	x.addSubfolders(set, head.Path, 2)
	if len(set) == 0 {
		x.addNeighbours(r, set, head.Path)
	}
	x.foldSupplements(r, set, head.Path)
	variants := set.list()
	if variants[0].Name == "" && len(others) == 1 && (varFileCandidate{head.Path, others[0]}).isNeeded(r) {
		variants[0].VarFiles = others
	}
	return variants
}

// addOwnFiles returns the var files that are neither loaded by themselves nor name an environment.
func (x *folderIndex) addOwnFiles(set variantSet, dir string) (others []string) {
	for _, file := range x.settings[dir] {
		switch name := variantName(file); {
		case sampleName.MatchString(path.Base(file)), isVarFile(file) && isAutomatic(file):
		case isBackendFile(file) && name == "config":
			set.add("", file)
		case isBackendFile(file), convention.EnvironmentIn(name) != "":
			set.add(name, file)
		default:
			if others = append(others, file); slices.Contains(commonStems, name) {
				set.add(name, file)
			}
		}
	}
	return others
}

func variantName(file string) string {
	if isBackendFile(file) {
		return backendWords.ReplaceAllString(path.Base(file), "")
	}
	return strings.TrimPrefix(strings.TrimSuffix(varStem(file), ".auto"), "terraform.")
}

// addSubfolders takes each file for a variant, unless its folder is one: envs/prod/terraform.tfvars.
func (x *folderIndex) addSubfolders(set variantSet, dir string, depth int) {
	for _, sub := range x.below[dir] {
		if x.hasConfig[sub] || sampleName.MatchString(path.Base(sub)) || x.servesRootsBeside(sub) {
			continue
		}
		for _, file := range x.settings[sub] {
			name := variantName(file)
			if convention.EnvironmentIn(path.Base(sub)) != "" && convention.EnvironmentIn(name) == "" || name == "terraform" || name == "" {
				name = path.Base(sub)
			}
			if !sampleName.MatchString(path.Base(file)) {
				set.add(name, file)
			}
		}
		if depth > 1 {
			x.addSubfolders(set, sub, depth-1)
		}
	}
}

// servesRootsBeside recognises a folder whose files are named after the roots next to it.
func (x *folderIndex) servesRootsBeside(dir string) bool {
	return slices.ContainsFunc(x.settings[dir], func(file string) bool {
		return x.hasConfig[path.Join(dir, "../..", varStem(file))]
	})
}

// addNeighbours looks for VARIABLES/ENV/common.tfvars and VARIABLES/ENV/ROOT.tfvars near the root.
func (x *folderIndex) addNeighbours(r *load.Reader, set variantSet, dir string) {
	var environments []string
	for _, above := range slices.Compact([]string{path.Dir(dir), path.Dir(path.Dir(dir))}) {
		for _, folder := range x.below[above] {
			if varsFolder.MatchString(path.Base(folder)) && len(environments) == 0 {
				environments = slices.DeleteFunc(slices.Clone(x.below[folder]), func(sub string) bool { return x.hasConfig[sub] })
			}
		}
	}
	own := path.Base(dir) + ".tfvars"
	has := func(environment, name string) bool {
		return slices.Contains(x.settings[environment], path.Join(environment, name))
	}
	for _, environment := range environments {
		common := path.Join(environment, "common.tfvars")
		hasCommon := has(environment, "common.tfvars")
		if hasCommon && (has(environment, own) || !x.anyHolds(environments, own) && (varFileCandidate{dir, common}).isNeeded(r)) {
			set.add(path.Base(environment), common)
		}
		if has(environment, own) {
			set.add(path.Base(environment), path.Join(environment, own))
		}
	}
}

func (x *folderIndex) anyHolds(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return slices.Contains(x.settings[dir], path.Join(dir, name)) })
}

// An varFileCandidate is a var file that may be meant for the root in a folder.
type varFileCandidate struct{ Dir, File string }

func (o varFileCandidate) isNeeded(r *load.Reader) bool {
	return load.Remember(r, "offer", o, setsRequiredVariable)
}

// setsRequiredVariable reports whether a root cannot be applied without something that a file gives.
func setsRequiredVariable(r *load.Reader, o varFileCandidate) bool {
	dir, file := o.Dir, o.File
	module, _ := load.Ask(r, config.Folder(dir)) // these queries ask no others
	given := func(file, name string) bool {
		read, _ := load.Ask(r, config.AssignmentFile(file))
		return read.Body != nil && read.Body.Attributes[name] != nil
	}
	automatic := automaticVarFiles(r, dir)
	for name, variable := range module.Variables {
		if variable.Argument("default") == nil && given(file, name) && !slices.ContainsFunc(automatic, func(auto string) bool { return given(auto, name) }) {
			return true
		}
	}
	return false
}

// automaticVarFiles returns the files that the engine loads by itself, the weakest first.
func automaticVarFiles(r *load.Reader, dir string) []string {
	var first, later []string
	for _, entry := range r.List(dir) {
		switch file := path.Join(dir, entry.Name); {
		case entry.Dir || !isVarFile(file) || !isAutomatic(file):
		case varStem(file) == "terraform":
			first = append(first, file)
		default:
			later = append(later, file)
		}
	}
	return append(first, later...)
}
