package arm

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/eval"
)

// An index relates the templates and parameter files of the tree.
type index struct {
	*load.Reader
	files     []string
	summaries map[string]summary
	// sources leads from compiled JSON to its Bicep file.
	sources map[string]string
	// roots are the templates that declare something, and that nothing calls.
	roots          []string
	parameterFiles map[string][]string
}

func newIndex(r *load.Reader) *index {
	x := &index{
		Reader: r, summaries: map[string]summary{}, sources: map[string]string{}, parameterFiles: map[string][]string{},
	}
	files := load.Sift(r, "arm files", lists.Filter(r.Inventory(), func(file string) bool {
		return load.HasExtension(file, ".bicep", ".bicepparam", ".json", ".jsonc")
	}), func(r *load.Reader, file string) bool {
		return load.HasExtension(file, ".bicep", ".bicepparam") ||
			bytes.Contains(r.Head(file, headBytes), []byte("eployment"))
	})
	used := map[string]bool{}
	for i, s := range load.Map(r, files, load.Remembered("arm summary", summarize)) {
		if s.Role != other {
			x.files, x.summaries[files[i]] = append(x.files, files[i]), s
		}
	}
	x.findSources()
	for _, file := range x.files {
		for _, name := range x.summaries[file].Uses {
			used[name], used[x.sourceOf(name)] = true, true
		}
	}
	x.findRoots(used)
	for _, file := range x.files {
		if x.summaries[file].Role == parameterFile && !used[file] {
			x.attach(file)
		}
	}
	return x
}

// findRoots also takes the first of templates that call each other in a circle, so that the circle is reported.
func (x *index) findRoots(used map[string]bool) {
	reached := map[string]bool{}
	var reach func(file string)
	reach = func(file string) {
		if !reached[file] {
			reached[file] = true
			for _, next := range x.summaries[file].Uses {
				reach(next)
				reach(x.sourceOf(next))
			}
		}
	}
	candidates := lists.Filter(x.files, func(file string) bool {
		s := x.summaries[file]
		return s.Role == template && x.sources[file] == "" && (len(s.Types) > 0 || s.Broken)
	})
	for _, inCircle := range []bool{false, true} {
		for _, file := range candidates {
			if used[file] == inCircle && !reached[file] {
				x.roots = append(x.roots, file)
				reach(file)
			}
		}
	}
}

// findSources takes a Bicep file for the source of compiled JSON when both declare the same parameters and types. JSON
// that is out of date belongs to the main.bicep beside it.
func (x *index) findSources() {
	outline := func(file string) string {
		return strings.Join(slices.Concat(x.summaries[file].Params, x.summaries[file].Types), " ")
	}
	byOutline := map[string][]string{}
	for _, file := range x.files {
		if load.HasExtension(file, ".bicep") {
			byOutline[outline(file)] = append(byOutline[outline(file)], file)
		}
	}
	for _, file := range x.files {
		if !x.summaries[file].Compiled {
			continue
		}
		if alike := nearest(file, byOutline[outline(file)]); len(alike) > 0 {
			x.sources[file] = alike[0]
		} else if main := path.Join(path.Dir(file), convention.MainBicepFile); x.summaries[main].Role == template {
			x.sources[file] = main
		}
	}
}

// sourceOf returns the Bicep file that a JSON template is compiled from, here or in a pipeline, or else the file.
func (x *index) sourceOf(file string) string {
	if source := x.sources[file]; source != "" {
		return source
	}
	if x.summaries[file].Role == other && x.summaries[bicepBeside(file)].Role == template {
		return bicepBeside(file)
	}
	return file
}

// attach gives a parameter file to its template. One that cannot be used stands in for it, so that its gap is seen.
func (x *index) attach(file string) {
	s, owner := x.summaries[file], ""
	switch {
	case s.Using != "" && !eval.IsRemote(s.Using):
		owner = x.sourceOf(eval.LocalPath(file, s.Using))
	case !load.HasExtension(file, ".bicepparam"):
		owner = x.templateFor(file)
	}
	if x.summaries[owner].Role != template && !x.IsFile(owner) && (s.Using != "" || s.Broken) {
		owner = file
	}
	if owner != "" && !convention.IsSampleParameterFile(file, owner) {
		x.addParameterFile(owner, file)
	}
}

func (x *index) addParameterFile(template, file string) {
	x.parameterFiles[template] = lists.AppendNew(x.parameterFiles[template], file)
}

// templateFor returns the root that a JSON parameter file fits best, by its name, keys and place, or "".
func (x *index) templateFor(file string) string {
	given := x.summaries[file].Params
	var named, complete, fitting []string
	for _, root := range x.roots {
		s := x.summaries[root]
		if !convention.IsWithinReach(file, root) {
			continue
		}
		fits, isNamed := isSubset(given, s.Params), convention.IsNamedFor(file, root)
		if isNamed && (fits || path.Dir(root) == path.Dir(file)) {
			named = append(named, root)
		}
		if fits && len(given) > 0 {
			fitting = append(fitting, root)
		}
	}
	all := nearest(file, lists.Distinct(slices.Concat(named, fitting)))
	named = lists.Filter(all, func(root string) bool { return slices.Contains(named, root) })
	complete = lists.Filter(all, func(root string) bool { return isSubset(x.summaries[root].Required, given) })
	switch {
	case len(named) > 0: // main-db.parameters.json is main-db.bicep's before it is main.bicep's
		return slices.MaxFunc(named, func(a, b string) int { return len(path.Base(a)) - len(path.Base(b)) })
	case len(all) == 1:
		return all[0]
	case len(complete) == 1:
		return complete[0]
	default:
		return ""
	}
}

func isSubset(some, sorted []string) bool {
	return lists.All(some, func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}

// nearest returns the files that share the most folders with one.
func nearest(to string, files []string) (best []string) {
	folders, most := strings.Split(path.Dir(to), "/"), 0
	for _, file := range files {
		shared := 0
		for folder := range strings.SplitSeq(path.Dir(file), "/") {
			if shared == len(folders) || folder != folders[shared] {
				break
			}
			shared++
		}
		if shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, file)
		}
	}
	return best
}
