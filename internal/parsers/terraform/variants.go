package terraform

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A variant is one way of applying a root that its files suggest. The configuration's inputs, where
// it gives any, take the place of these files.
type variant struct {
	Name                   string
	VarFiles, BackendFiles []string
	Workspace              string
	Vars                   map[string]string
}

// A variantSet gathers variants by name. The files under the empty name are common to all.
type variantSet map[string]*variant

func (set variantSet) add(name, file string) {
	if convention.IsCommonVariant(name) {
		name = ""
	}
	if set[name] == nil {
		set[name] = &variant{Name: name}
	}
	if convention.IsBackendFile(file) {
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
			variants = append(variants, variant{
				Name: name, VarFiles: slices.Concat(common.VarFiles, own.VarFiles),
				BackendFiles: slices.Concat(common.BackendFiles, own.BackendFiles),
			})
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
	if stated := atlantisVariants(r, head.Path); len(stated) > 0 {
		return stated
	}
	set := variantSet{}
	others := x.addOwnFiles(set, head.Path)
	x.addSubfolders(set, head.Path, 2)
	if len(set) == 0 {
		x.addNeighbours(r, set, head.Path)
	}
	if len(set) == 0 {
		x.addFromOuterRoot(r, set, head.Path)
	}
	if len(set) > 0 {
		x.dropNested(r, set, head.Path)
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
		switch name := convention.VariantOf(file); {
		case convention.IsSampleFile(file), convention.IsVarFile(file) && isAutomatic(file):
		case convention.IsBackendFile(file) && name == "config":
			set.add("", file)
		case convention.IsBackendFile(file), convention.EnvironmentIn(name) != "":
			set.add(name, file)
		default:
			others = append(others, file)
			if convention.IsCommonVariant(name) {
				set.add(name, file)
			}
		}
	}
	return others
}

// addSubfolders takes each file for a variant, unless its folder is one: envs/prod/terraform.tfvars.
func (x *folderIndex) addSubfolders(set variantSet, dir string, depth int) {
	for _, sub := range x.below[dir] {
		if x.hasConfig[sub] || x.hasTerragrunt[sub] || convention.IsSampleFile(sub) || x.servesRootsBeside(sub) {
			continue
		}
		for _, file := range x.settings[sub] {
			name := convention.VariantOf(file)
			if convention.EnvironmentIn(path.Base(sub)) != "" && convention.EnvironmentIn(name) == "" ||
				name == "terraform" || name == "" {
				name = path.Base(sub)
			}
			if !convention.IsSampleFile(file) {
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
		return x.hasConfig[path.Join(dir, "../..", convention.VarStem(file))]
	})
}

// addNeighbours looks for VARIABLES/ENV/common.tfvars and VARIABLES/ENV/ROOT.tfvars near the root.
func (x *folderIndex) addNeighbours(r *load.Reader, set variantSet, dir string) {
	var environments []string
	for _, above := range slices.Compact([]string{path.Dir(dir), path.Dir(path.Dir(dir))}) {
		for _, folder := range x.below[above] {
			if convention.IsVarsFolder(folder) && len(environments) == 0 {
				environments = slices.DeleteFunc(slices.Clone(x.below[folder]), func(sub string) bool {
					return x.hasConfig[sub]
				})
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
		if hasCommon && (has(environment, own) ||
			!x.anyHolds(environments, own) && (varFileCandidate{dir, common}).isNeeded(r)) {
			set.add(path.Base(environment), common)
		}
		if has(environment, own) {
			set.add(path.Base(environment), path.Join(environment, own))
		}
	}
}

func (x *folderIndex) anyHolds(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		return slices.Contains(x.settings[dir], path.Join(dir, name))
	})
}

// A varFileCandidate is a var file that may be meant for the root in a folder.
type varFileCandidate struct{ Dir, File string }

func (o varFileCandidate) isNeeded(r *load.Reader) bool {
	return load.Remember(r, "var file", o, setsRequiredVariable)
}

// setsRequiredVariable reports whether a root cannot be applied without something that a file gives.
func setsRequiredVariable(r *load.Reader, o varFileCandidate) bool {
	given, automatic := assignedIn(r, []string{o.File}), assignedIn(r, automaticVarFiles(r, o.Dir))
	for name, variable := range load.Get(r, config.Folder(o.Dir)).Variables {
		if variable.Argument("default") == nil && given.has(name) && !automatic.has(name) {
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
		case entry.Dir || !convention.IsVarFile(file) || !isAutomatic(file):
		case convention.VarStem(file) == "terraform":
			first = append(first, file)
		default:
			later = append(later, file)
		}
	}
	return append(first, later...)
}

// hasOnlyBackend recognises a variant whose variables must come from outside the repository.
func (v variant) hasOnlyBackend() bool { return len(v.BackendFiles) > 0 && len(v.VarFiles) == 0 }

// overriddenDefaults makes unknown the defaults that cannot be meant for such a variant: empty text, and
// text that names an environment other than its own.
func (ev *evaluator) overriddenDefaults(v variant) inputSource {
	return func(name string) *lang.Value {
		declared := ev.root.config.Variables[name]
		if declared == nil {
			return nil
		}
		fallback, isText := declared.Argument("default").(*hclsyntax.TemplateExpr)
		if !isText {
			return nil
		}
		text, _ := ev.root.env.Eval(fallback).Text()
		if !convention.DefaultSuits(text, v.Name) {
			return lang.Unknown("")
		}
		return nil
	}
}

func isAutomatic(file string) bool {
	stem := convention.VarStem(file)
	return stem == "terraform" || strings.HasSuffix(stem, ".auto")
}

// dropNested removes the variants whose files are meant for a root in a subfolder.
func (x *folderIndex) dropNested(r *load.Reader, set variantSet, dir string) {
	nested := lists.Filter(x.configured, func(other string) bool { return path.Dir(other) == dir && other != dir })
	for _, inner := range nested {
		for _, name := range slices.Sorted(maps.Keys(set)) {
			choice := rootChoice{Outer: dir, Inner: inner, Files: set[name].VarFiles}
			if name != "" && len(choice.Files) > 0 && load.Remember(r, "nested root", choice, suitsOnlyInner) {
				delete(set, name)
			}
		}
	}
}

type rootChoice struct {
	Outer, Inner string
	Files        []string
}

// suitsOnlyInner reports whether var files set a variable that only the inner root declares, and lack one that the
// outer root requires and the inner one does not know.
func suitsOnlyInner(r *load.Reader, choice rootChoice) bool {
	outer, inner := load.Get(r, config.Folder(choice.Outer)), load.Get(r, config.Folder(choice.Inner))
	given := assignedIn(r, slices.Concat(choice.Files, automaticVarFiles(r, choice.Outer)))
	onlyInners := false
	for name := range inner.Variables {
		onlyInners = onlyInners || outer.Variables[name] == nil && given.has(name)
	}
	if !onlyInners {
		return false
	}
	for name, variable := range outer.Variables {
		if variable.Argument("default") == nil && inner.Variables[name] == nil && !given.has(name) {
			return true
		}
	}
	return false
}

// addFromOuterRoot finds ../env/prod-db.tfvars for the root in db, if it sets a variable that the root requires.
func (x *folderIndex) addFromOuterRoot(r *load.Reader, set variantSet, dir string) {
	outer := path.Dir(dir)
	for _, folder := range append([]string{outer}, x.below[outer]...) {
		if folder != outer && x.hasConfig[folder] {
			continue
		}
		for _, file := range x.settings[folder] {
			environment, named := convention.EnvironmentFor(convention.VariantOf(file), path.Base(dir))
			if named && convention.IsVarFile(file) && (varFileCandidate{dir, file}).isNeeded(r) {
				set.add(environment, file)
			}
		}
	}
}
