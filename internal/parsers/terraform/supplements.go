package terraform

import (
	"maps"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
)

// foldSupplements deals with the variants that extend another's name and are not applied alone:
// prod-secrets, which sets none of prod's variables, and prod-db, which is meant for the root in db.
func (x *folderIndex) foldSupplements(r *load.Reader, set variantSet, dir string) {
	names := slices.Sorted(maps.Keys(set))
	for _, base := range names {
		var supplements []*variant
		for _, name := range names {
			switch extra, extends := convention.Extension(name, base); {
			case !extends || set[name] == nil || set[base] == nil || len(set[name].BackendFiles) > 0:
			case x.hasConfig[path.Join(dir, extra)]:
				delete(set, name)
			case complements(r, set[name].VarFiles, set[base].VarFiles):
				supplements = append(supplements, set[name])
			}
		}
		set.fold(r, set[base], supplements)
	}
}

// fold adds supplements to their base. Those that set one variable are alternatives, as prod-eu and
// prod-us are: each reads the base first, and they take its place.
func (set variantSet) fold(r *load.Reader, base *variant, supplements []*variant) {
	var alternatives []*variant
	for _, each := range supplements {
		if slices.ContainsFunc(supplements, func(other *variant) bool {
			return other != each && !complements(r, each.VarFiles, other.VarFiles)
		}) {
			alternatives = append(alternatives, each)
		} else {
			base.VarFiles = append(base.VarFiles, each.VarFiles...)
			delete(set, each.Name)
		}
	}
	for _, each := range alternatives {
		each.VarFiles = slices.Concat(base.VarFiles, each.VarFiles)
		delete(set, base.Name)
	}
}

// complements reports whether two lists of var files both set variables, and none in common.
func complements(r *load.Reader, files, others []string) bool {
	own, theirs := assignedIn(r, files), assignedIn(r, others)
	return len(own) > 0 && len(theirs) > 0 &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(own)), func(digest string) bool { return theirs[digest] })
}

// assigned holds the digests of the names that var files set.
type assigned map[string]bool

func (a assigned) has(name string) bool { return a[graph.DigestOf(name)] }

// assignedIn remembers each file's names, so that a warm run parses none.
func assignedIn(r *load.Reader, files []string) assigned {
	all := assigned{}
	for _, file := range files {
		for _, digest := range load.Remember(r, "assigned names", file, digestsOfNames) {
			all[digest] = true
		}
	}
	return all
}

func digestsOfNames(r *load.Reader, file string) []string {
	if body := load.Get(r, config.VarFile(file)).Body; body != nil {
		return lists.Map(slices.Sorted(maps.Keys(body.Attributes)), graph.DigestOf)
	}
	return nil
}
