package terraform

import (
	"path"
	"slices"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/source"
)

// A root is the job of one unit: a folder and the way in which it is applied.
type root struct {
	Info    load.UnitInfo
	Variant variant
	// Terragrunt is true when the folder's terragrunt.hcl says what to run.
	Terragrunt bool
	// HasSiblings is true when the folder has other variants.
	HasSiblings bool
	// UsesWorkspace is true when the configuration asks which workspace it runs in.
	UsesWorkspace bool
	Plans         []planFile
	// PlanOnly is true when nothing but a plan tells of the root.
	PlanOnly bool

	// scan serves the index of states, and is nil for a Terragrunt unit.
	scan *folderScan
}

// Load implements load.Job.
func (j *root) Load(ctx *load.Context) {
	d := newDeclarer(ctx)
	d.ev.plan = d.ev.readPlans(j)
	d.ev.open(j)
	d.declareUnit()
	d.describeState(d.ev.backend(j))
	d.passOnSightings()
}

// A rootSet holds every root of the tree.
type rootSet struct {
	list        []*root
	byID        map[string]*root
	unsupported []string
}

// allRoots asks for the roots of the tree.
type allRoots struct{}

func (allRoots) Answer(r *load.Reader) *rootSet {
	folders := indexFolders(r.Inventory())
	scans := load.Map(r, folders.configured, load.Remembered("folder scan", scanFolder))
	roots, used := findTerragrunt(r, folders.terragrunt)
	applied := slices.DeleteFunc(uncalled(scans, used), func(s *folderScan) bool { return s.isLibrary(r) })
	for _, variants := range load.Map(r, applied, folders.rootsOf) {
		roots = append(roots, variants...)
	}
	set := &rootSet{
		list: assignPlans(r, roots, folders.json), byID: map[string]*root{}, unsupported: folders.unsupported,
	}
	for _, each := range set.list {
		set.byID[each.Info.ID()] = each
	}
	return set
}

// A folderIndex sorts the inventory by what a folder holds.
type folderIndex struct {
	configured, terragrunt, json []string
	unsupported                  []string
	// settings lists the files of variables and backend settings by their folder, and below lists the
	// subfolders that lead to such files.
	settings, below          map[string][]string
	hasConfig, hasTerragrunt map[string]bool
}

func indexFolders(inventory []string) *folderIndex {
	x := &folderIndex{
		settings: map[string][]string{}, below: map[string][]string{}, hasConfig: map[string]bool{},
		hasTerragrunt: map[string]bool{},
	}
	hasJSON := map[string]bool{}
	for _, file := range inventory {
		switch dir := source.Dir(file); {
		case config.IsFile(file):
			if !x.hasConfig[dir] {
				x.configured, x.hasConfig[dir] = append(x.configured, dir), true
			}
		case path.Base(file) == terragruntFile:
			x.terragrunt, x.hasTerragrunt[dir] = append(x.terragrunt, dir), true
		case slices.Contains(unsupportedFiles, path.Base(file)):
			x.unsupported = append(x.unsupported, file)
		case convention.IsVarFile(file) || convention.IsBackendFile(file):
			x.addSettings(dir, file)
		case path.Ext(file) == ".json" && !hasJSON[dir]:
			x.json, hasJSON[dir] = append(x.json, dir), true
		}
	}
	return x
}

func (x *folderIndex) addSettings(dir, file string) {
	x.settings[dir] = append(x.settings[dir], file)
	for parent := path.Dir(dir); parent != dir &&
		!slices.Contains(x.below[parent], dir); dir, parent = parent, path.Dir(parent) {
		x.below[parent] = append(x.below[parent], dir)
	}
}

func (x *folderIndex) rootsOf(r *load.Reader, s *folderScan) []*root {
	head := load.UnitInfo{Engine: engineName, Name: s.Dir, Path: s.Dir, At: s.At}
	variants := x.variantsOf(r, head)
	head.Template = variants[0].Name == "" && s.isPublished(r)
	roots := make([]*root, len(variants))
	for i, v := range variants {
		head.Variant = v.Name
		roots[i] = &root{
			Info: head, Variant: v, HasSiblings: len(variants) > 1, UsesWorkspace: s.UsesWorkspace, scan: s,
		}
	}
	return roots
}
