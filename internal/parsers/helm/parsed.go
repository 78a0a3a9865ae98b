package helm

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	gotemplate "text/template"
	"text/template/parse"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
)

// A parsedChart is a shortcut round Helm's engine, which parses every template again for each release and each alias.
// It runs the same text/template with the same functions, on trees that are parsed once. Running changes no tree.
// It reports no errors: at any, and at whatever it does not have, it gives up, and Helm's engine renders the release.
type parsedChart struct {
	// set is nil until the first render.
	set *gotemplate.Template
	// hooks and depth are those of the release that is being rendered.
	hooks *hooks
	depth int
	// unfit is true once Helm's engine has rendered what this could not.
	unfit bool
}

var errGivenUp = errors.New("it is left to Helm's engine")

// rootName is what Helm calls the set, and the text of a tpl. fileName stands for the name of a file in its trees.
const rootName, fileName = "gotpl", "\x00"

// A scopedFile is a template with what it sees.
type scopedFile struct {
	name, basePath string
	text           []byte
	scope          chartutil.Values
}

// render is a [renderFunc].
func (p *parsedChart) render(root *chart.Chart, top chartutil.Values, calls *hooks) (_ map[string]string, err error) {
	defer func() {
		if recover() != nil { // text/template lets some panics of reflection through
			err = errGivenUp
		}
	}()
	byName := map[string]scopedFile{}
	addScopes(root, top, byName)
	// Helm takes the deepest first, so that a chart's definitions replace those of its subcharts.
	files := slices.SortedFunc(maps.Values(byName), func(a, b scopedFile) int {
		return cmp.Or(strings.Count(b.name, "/")-strings.Count(a.name, "/"), strings.Compare(b.name, a.name))
	})
	if p.set == nil && !p.parse(files) {
		return nil, errGivenUp
	}
	p.hooks, p.depth = calls, 0
	texts := make(map[string]string, len(files))
	for _, file := range files {
		if isPartial(file.name) {
			continue
		}
		file.scope["Template"] = chartutil.Values{"Name": file.name, "BasePath": file.basePath}
		text, err := p.include(file.name, file.scope)
		if err != nil {
			return nil, errGivenUp
		}
		texts[file.name] = withoutNoValue(text)
	}
	return texts, nil
}

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

func withoutNoValue(text string) string { return strings.ReplaceAll(text, "<no value>", "") }

// addScopes returns the scope of a chart, and adds its templates and those below it to files.
func addScopes(c *chart.Chart, above chartutil.Values, files map[string]scopedFile) map[string]any {
	type described = struct {
		chart.Metadata
		IsRoot bool
	}
	subcharts, dir := map[string]any{}, c.ChartFullPath()
	scope := map[string]any{
		"Chart": described{*c.Metadata, c.IsRoot()}, "Files": filesOf(c), "Subcharts": subcharts,
		"Values": above["Values"], "Release": above["Release"], "Capabilities": above["Capabilities"],
	}
	if !c.IsRoot() {
		values, err := above.Table("Values." + c.Name())
		if err != nil {
			values = chartutil.Values{}
		}
		scope["Values"] = values
	}
	for _, child := range c.Dependencies() {
		subcharts[child.Name()] = addScopes(child, scope, files)
	}
	basePath := path.Join(dir, "templates")
	for _, file := range c.Templates {
		if isPartial(file.Name) || !strings.EqualFold(c.Metadata.Type, "library") {
			name := path.Join(dir, file.Name)
			files[name] = scopedFile{name, basePath, file.Data, scope}
		}
	}
	return scope
}

// filesType is that of .Files. Helm does not export it, but shows it to a template.
var filesType = sync.OnceValue(func() reflect.Type {
	shown := map[string]any{}
	probe := &chart.File{Name: "probe", Data: []byte(`{{set .Release "files" .Files}}`)}
	_, _ = engine.Render(&chart.Chart{Metadata: &chart.Metadata{}, Templates: []*chart.File{probe}},
		chartutil.Values{"Release": shown}) // a valid constant
	return reflect.TypeOf(shown["files"])
})

func filesOf(c *chart.Chart) any {
	files := make(map[string][]byte, len(c.Files))
	for _, file := range c.Files {
		files[file.Name] = file.Data
	}
	return reflect.ValueOf(files).Convert(filesType()).Interface()
}

func (p *parsedChart) parse(files []scopedFile) bool {
	set := gotemplate.New(rootName).Option("missingkey=zero").Funcs(sprigFunctions()).Funcs(p.functions())
	for _, file := range files {
		text := string(file.text)
		if !isPartial(file.name) {
			text = enterFile + text
		}
		trees := kept.treesOf(text)
		if trees == nil || trees[file.name] != nil || trees[rootName] != nil {
			return false
		}
		for name, tree := range trees {
			if name == fileName {
				name = file.name
			}
			_, _ = set.AddParseTree(name, tree) // it never fails
		}
	}
	p.set = set
	return true
}

// parseText returns the tree of a text under fileName, and those that it defines. It is nil when there is an error.
func parseText(text string) map[string]*parse.Tree {
	trees, err := parse.Parse(fileName, text, "", "", functionNames())
	if err != nil {
		return nil
	}
	return trees
}

// execute leaves deep recursion to Helm's engine, which knows where to end it.
func (p *parsedChart) execute(t *gotemplate.Template, scope any) (string, error) {
	const maxDepth = 50
	if t == nil || p.depth > maxDepth {
		return "", errGivenUp
	}
	var text strings.Builder
	p.depth++
	err := t.Execute(&text, scope)
	p.depth--
	if err != nil {
		return "", errGivenUp
	}
	return text.String(), nil
}

func (p *parsedChart) include(name string, scope any) (string, error) {
	return p.execute(p.set.Lookup(name), scope)
}

// tpl adds nothing to the set, so it takes no text that defines a template.
func (p *parsedChart) tpl(text string, scope any) (string, error) {
	trees := parseText(text)
	if len(trees) != 1 {
		return "", errGivenUp
	}
	t := p.set.New(rootName)
	t.Tree = trees[fileName]
	printed, err := p.execute(t, scope)
	return withoutNoValue(printed), err
}
