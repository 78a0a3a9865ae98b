package fix

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/lists"
)

// This file changes an object from outside: through a chart's values, or with a patch.

// usualAnnotationValues are tried for a chart in an archive. The trial run tells which one it takes, if any.
var usualAnnotationValues = []string{"persistence.annotations", "primary.persistence.annotations"}

// valuesOptions tries each value that a template takes annotations from, the object's own before the chart's common
// ones, in each place where the user gives values.
func (p *planner) valuesOptions(edge *graph.Edge, remedy graph.Remedy) (options []option) {
	if remedy.Syntax != graph.Annotation {
		return nil
	}
	template := edge.At().Path
	chart, _, inChart := strings.Cut("/"+template, "/templates/")
	text := strings.NewReplacer("(", "", ")", "").Replace(p.file(template).Text)
	names := convention.AnnotationValues(text)
	if archive, _, packed := strings.Cut(template, ".tgz"); packed {
		chart, names = archive+".tgz", slices.Clone(usualAnnotationValues)
	} else if !inChart {
		return nil
	}
	if remedy.Input.Name != "" {
		names = []string{remedy.Input.Name}
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(b, ".") - strings.Count(a, ".") })
	for _, name := range names {
		for _, field := range p.valuesPlaces(edge, strings.TrimPrefix(chart, "/")) {
			field.Path = slices.Concat(field.Path, strings.Split(name, "."), remedy.Path)
			value := remedy.Value
			options = append(
				options, editAt(fmt.Sprintf("add `%s: %s` to %s in the values", remedy.Path[0], value, name),
					field.At, func(b *edit.Buffer) error { return b.SetField(field, edit.String(value)) }))
		}
	}
	return options
}

// valuesPlaces returns the maps that give a chart its values, for all releases or for this one as befits.
func (p *planner) valuesPlaces(edge *graph.Edge, chart string) []edit.Field {
	unit, top, below := p.Graph.Unit(edge.Unit), chart, []string(nil)
	for parent, nested := p.parentChart(top); nested; parent, nested = p.parentChart(top) {
		top, below = parent, append([]string{p.dependencyOf(parent, path.Base(top)).key()}, below...)
	}
	if graph.IsFetched(top) && p.Tree.IsFile(path.Join(unit.Path, "Chart.yaml")) && !graph.IsFetched(unit.Path) {
		name := p.file(path.Join(top, "Chart.yaml")).Buffer().Scalar(edit.Field{Path: []string{"name"}})
		// A dependency of the user's own chart.
		top, below = unit.Path, append([]string{p.dependencyOf(unit.Path, name).key()}, below...)
	}
	var defaults, own []edit.Field
	if file := path.Join(top, "values.yaml"); p.mayEdit(file) {
		defaults = []edit.Field{{At: graph.Location{Path: file}, Path: below}}
	}
	if at, ok := p.inDeployer(unit, catalog.EngineNamed(unit.Engine).ValuesAt); ok {
		// Argo CD takes valuesObject in the place of values, and not beside it.
		older := at
		older.Path = append(slices.Clone(at.Path[:len(at.Path)-1]), "values")
		if slices.Equal(older.Path, at.Path) || !p.file(at.At.Path).Buffer().Has(older) {
			at.Path = slices.Concat(at.Path, below)
			own = []edit.Field{at}
		}
	}
	if len(p.bystanders(edge)) > 0 {
		return slices.Concat(own, defaults)
	}
	return slices.Concat(defaults, own)
}

// inDeployer returns a field of the object that deploys a unit, or of the template from which that is generated.
func (p *planner) inDeployer(unit *graph.Unit, keys []string) (edit.Field, bool) {
	if len(keys) == 0 || unit.DeployedAs.IsZero() || !isManifest(unit.At.Path) {
		return edit.Field{}, false
	}
	field := edit.Field{At: unit.At, Path: keys, Existing: min(2, len(keys)-1)}
	template := []string{"spec", "template"}
	if p.file(unit.At.Path).Buffer().Has(edit.Field{At: unit.At, Path: append(template, "spec")}) {
		field.Path, field.Existing = slices.Concat(template, keys), field.Existing+len(template)
	}
	return field, true
}

func isKustomization(name string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, path.Base(name))
}

// patchOptions patches an object in the outermost kustomization that builds it, or else in what deploys that.
func (p *planner) patchOptions(edge *graph.Edge, title string, change edit.Value) (options []option) {
	unit, source := p.Graph.Unit(edge.Unit), p.file(edge.At().Path).Buffer()
	written := func(keys ...string) string { return source.Scalar(edit.Field{At: edge.At(), Path: keys}) }
	apiVersion, kind := written("apiVersion"), written("kind")
	if apiVersion == "" || kind != edge.Key.Kind || !edge.Key.Name.IsLiteral() {
		return nil
	}
	var field edit.Field
	for _, at := range edge.Locations[1:] {
		if isKustomization(at.Path) && p.mayEdit(at.Path) {
			field = edit.Field{At: graph.Location{Path: at.Path}, Path: []string{"patches"}}
		}
	}
	if field.At.IsZero() || path.Dir(field.At.Path) == path.Dir(edge.At().Path) {
		var ok bool
		field, ok = p.inDeployer(unit, catalog.EngineNamed(unit.Engine).PatchesAt)
		if !ok || edge.Release != nil || p.mayEdit(edge.At().Path) {
			return nil
		}
	}
	// A patch sees the name before the prefix of its own kustomization, and after those further in.
	for _, name := range lists.Distinct([]string{edge.Key.Name.Text, written("metadata", "name")}) {
		if name == "" {
			continue
		}
		object := edit.Map("apiVersion", edit.String(apiVersion)).With("kind", edit.String(kind)).
			Merge(edit.String(name).Under("metadata", "name")).Merge(change)
		entry := edit.Map("target", edit.Map("kind", edit.String(kind)).With("name", edit.String(name))).
			With("patch", edit.String(object.YAML()))
		options = append(options, editAt(fmt.Sprintf("patch %s/%s to %s", kind, name, title), field.At,
			func(b *edit.Buffer) error { return b.AppendItem(field, entry) }))
	}
	return options
}
