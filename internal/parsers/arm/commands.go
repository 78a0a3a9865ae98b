package arm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/pipeline"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// A use is a command that deploys a template. It does not hold the command's values, which may be secrets.
type use struct {
	File  string
	Index int
	// Sure is false when the command may be meant for another template. Only its overrides count then, as unknown.
	Sure bool
	// Shared is true when the command may be meant for another parameter file.
	Shared bool
	// Group is empty when it is unknown.
	Group string

	// files are the parameter files that the command may name. It takes them all at once when layers is true.
	files  []string
	layers bool
}

func (u use) command(r *load.Reader) pipeline.Command {
	return load.Get(r, pipeline.In(u.File))[u.Index]
}

// commands returns the uses of each template, and gives it the parameter files that they name.
func (x *index) commands() map[string][]use {
	scripts := lists.Filter(x.Inventory(), pipeline.IsScript)
	read := func(r *load.Reader, file string) []pipeline.Command { return load.Get(r, pipeline.In(file)) }
	uses := map[string][]use{}
	for i, commands := range load.Map(x.Reader, scripts, read) {
		for j, command := range commands {
			u := use{File: scripts[i], Index: j}
			x.findParameterFiles(&u, command)
			var templates []string
			templates, u.Sure = x.templatesOf(u, command)
			if u.Sure && !strings.Contains(command.Group, pipeline.Unknown) {
				u.Group = command.Group
			}
			for _, template := range templates {
				uses[template] = append(uses[template], u)
			}
			if u.Sure && len(templates) == 1 {
				x.claim(templates[0], u.files)
			}
		}
	}
	return uses
}

// claim gives a template the JSON parameter files that a command deploys it with, if no other has them.
func (x *index) claim(template string, files []string) {
	for _, file := range files {
		if !load.HasExtension(file, ".bicepparam") && isSubset(x.summaries[file].Params, x.summaries[template].Params) {
			x.addParameterFile(template, file)
		}
	}
}

func (x *index) findParameterFiles(u *use, command pipeline.Command) {
	known := lists.Filter(x.files, func(file string) bool { return x.summaries[file].Role == parameterFile })
	u.layers = len(command.ParameterFiles) > 1
	for _, written := range command.ParameterFiles {
		found, _ := x.match(u.File, written, known)
		u.files, u.layers = append(u.files, found...), u.layers && len(found) == 1
	}
}

// templatesOf returns the templates that a command may deploy, and whether it surely deploys each.
func (x *index) templatesOf(u use, command pipeline.Command) (templates []string, sure bool) {
	written := command.Template
	if strings.Contains(written, "://") {
		return nil, false
	}
	if namesFile(written) {
		all := lists.Filter(x.files, func(file string) bool { return x.summaries[file].Role == template })
		templates, sure = x.match(u.File, written, all)
		if len(templates) == 0 {
			templates, sure = x.match(u.File, bicepBeside(written), all)
		}
		return lists.Distinct(lists.Map(templates, x.sourceOf)), sure
	}
	for _, template := range slices.Sorted(maps.Keys(x.parameterFiles)) {
		if slices.ContainsFunc(u.files, func(file string) bool {
			return slices.Contains(x.parameterFiles[template], file)
		}) {
			templates = append(templates, template)
		}
	}
	if len(templates) == 0 {
		overridden := slices.Collect(maps.Keys(command.Overrides))
		templates = lists.Filter(x.roots, func(root string) bool {
			return isSubset(overridden, x.summaries[root].Params) && x.RootOf(root) == x.RootOf(u.File)
		})
	}
	templates = nearest(u.File, templates)
	return templates, len(templates) == 1
}

// namesFile is false for a path that tells no files apart, such as $(template) or $dir/$name.bicep.
func namesFile(written string) bool {
	stem := strings.TrimSuffix(written, path.Ext(written))
	return strings.Trim(stem, pipeline.Unknown+`./\`) != ""
}

// match returns the files that a path in a script may mean, and whether it means them all, as a loop's path does.
func (x *index) match(script, written string, files []string) (found []string, sure bool) {
	if !namesFile(written) {
		return nil, false
	}
	pattern := strings.NewReplacer(pipeline.Unknown, "*", `\`, "/").Replace(written)
	root := x.RootOf(script)
	matching := func(pattern string) []string {
		return lists.Filter(files, func(file string) bool {
			return source.Within(root, file) && wildcard.Match(pattern, "/"+file)
		})
	}
	if !strings.HasPrefix(pattern, "*") {
		for _, dir := range []string{path.Dir(script), root} {
			if found := matching("/" + path.Join(dir, pattern)); len(found) > 0 {
				return found, true
			}
		}
	}
	// The script runs in a folder that it does not name, or on a copy of the files.
	ending := strings.TrimLeft(path.Clean(strings.TrimPrefix(pattern, "*/")), "./")
	for more := true; more && len(found) == 0 && namesFile(strings.ReplaceAll(ending, "*", "")); {
		found = nearest(script, matching("*/"+ending))
		_, ending, more = strings.Cut(ending, "/")
		more = more && (strings.Contains(ending, "/") || strings.HasPrefix(pattern, "*"))
	}
	return found, len(found) == 1
}
