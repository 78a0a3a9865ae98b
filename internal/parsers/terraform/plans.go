package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/plan"
)

// A planFile is a plan of a root.
type planFile struct {
	File string
	// Loose is true when the plan may be that of another variant, so that only its actions count.
	Loose bool
	// Named is true for a plan that the command line gives.
	Named bool
}

// assignPlans gives each plan to the root that it was named for or lies beside. A plan without a root
// is a unit of its own. jsonDirs lists more folders to look in.
func assignPlans(r *load.Reader, roots []*root, jsonDirs []string) []*root {
	byDir, dirs := map[string][]*root{}, slices.Clone(jsonDirs)
	for _, j := range roots {
		byDir[j.Info.Path], dirs = append(byDir[j.Info.Path], j), append(dirs, j.Info.Path)
	}
	slices.Sort(dirs)
	var plans []load.Plan
	for _, given := range r.Plans() {
		if text, err := r.Read(given.File); err == nil && plan.Is(text) {
			if given.Unit == "" && byDir[path.Dir(given.File)] == nil && len(byDir) == 1 {
				given.Unit = roots[0].Info.Path
			}
			plans = append(plans, given)
		}
	}
	named := len(plans)
	for _, file := range slices.Concat(load.Scan(r, "plans", slices.Compact(dirs), plan.In)...) {
		if !r.Config().Excludes(file) {
			plans = append(plans, load.Plan{File: file})
		}
	}
	assigned := map[string]bool{}
	for i, p := range plans {
		if assigned[p.File] {
			continue
		}
		assigned[p.File] = true
		if p.Unit == "" {
			p.Unit = path.Dir(p.File)
		}
		if variants := byDir[p.Unit]; len(variants) > 0 {
			j, loose := variantFor(variants, p.File)
			j.Plans = append(j.Plans, planFile{File: p.File, Loose: loose, Named: i < named})
		} else {
			head := load.UnitInfo{Engine: engineName, Name: p.File, Path: p.File, At: graph.File(p.File)}
			roots = append(roots, &root{Info: head, PlanOnly: true, Plans: []planFile{{File: p.File}}})
		}
	}
	return roots
}

// variantFor returns the variant that a plan's file is named after, or else the first.
func variantFor(variants []*root, file string) (j *root, loose bool) {
	name := path.Base(file)
	for _, each := range variants {
		variant := each.Info.Variant
		named := strings.Contains(name, variant) ||
			convention.EnvironmentIn(name) == convention.NormalEnvironment(variant)
		if named && (j == nil || len(variant) > len(j.Info.Variant)) {
			j = each
		}
	}
	if j == nil {
		return variants[0], len(variants) > 1
	}
	return j, false
}
