package pulumi

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

type project struct {
	file, name string
	body       *value.Value
}

type projects []*project

var settingsExtensions = []string{".yaml", ".yml", ".json"}

func findProjects(r *load.Reader) projects {
	var found projects
	for _, file := range r.Inventory() {
		if name := path.Base(file); strings.TrimSuffix(name, path.Ext(name)) == "Pulumi" &&
			load.HasExtension(name, settingsExtensions...) {
			found = append(found, readProject(r, file))
		}
	}
	return found
}

func readProject(r *load.Reader, file string) *project {
	body := r.Document(file).Body
	return &project{file: file, name: body.Get("name").Text(), body: body}
}

// around returns the projects whose folder holds a file, nearest first.
func (all projects) around(file string) projects {
	var found projects
	for _, p := range all {
		if source.Within(path.Dir(p.file), file) {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b *project) int { return len(b.file) - len(a.file) })
	return found
}

// homeOf returns the project that a record belongs to, or nil when that is not in the repository.
func (all projects) homeOf(plan load.Plan, name string) *project {
	in := func(dir string) *project {
		if i := slices.IndexFunc(all, func(p *project) bool { return path.Dir(p.file) == dir }); i >= 0 {
			return all[i]
		}
		return nil
	}
	if plan.Unit != "" {
		return in(plan.Unit)
	}
	namesakes := slices.DeleteFunc(slices.Clone(all), func(p *project) bool { return p.name != name })
	if near := namesakes.around(plan.File); len(near) > 0 {
		return near[0]
	}
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	return in(path.Dir(plan.File))
}

func (p *project) stackDir() string {
	return path.Join(path.Dir(p.file), p.body.Get("stackConfigDir").Text())
}

func (p *project) stackNames(r *load.Reader) []string {
	var names []string
	for _, entry := range r.List(p.stackDir()) {
		name, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name, path.Ext(entry.Name)), "Pulumi.")
		if ok && load.HasExtension(entry.Name, settingsExtensions...) && !strings.HasSuffix(name, ".deploy") {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

// stackFile returns the file with a stack's settings, or "".
func (p *project) stackFile(r *load.Reader, name string) string {
	for _, extension := range settingsExtensions {
		if file := path.Join(p.stackDir(), "Pulumi."+name+extension); r.IsFile(file) {
			return file
		}
	}
	return ""
}

// config returns the values that the project gives to all of its stacks.
func (p *project) config() *value.Value {
	var fields []value.Field
	for key, item := range p.body.Get("config").Fields() {
		fields = append(fields, value.Field{Key: key, Value: item.Get("value").Or(item.Get("default")).Or(item)})
	}
	return value.NewMap(fields...)
}
