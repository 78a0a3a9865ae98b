package terraform

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/source"
)

// treeTop begins the absolute path of a file in the tree. It is a placeholder, so a name that is made
// from where the repository happens to lie is unknown.
const treeTop = "/<repository>"

func absolute(name string) string { return path.Join(treeTop, name) }

// files gives a scope its functions, and confines those that read files to the tree.
type files struct {
	ev *evaluator
	// dirs lists the folders that a relative path may start from, since Terragrunt copies one over another.
	dirs    []string
	reading map[string]function.Function
	// at is the call that is being evaluated.
	at graph.Location
}

// Function implements lang.Scope.
func (f *files) Function(name string, at graph.Location) (function.Function, bool) {
	if pure, ok := funcs.Pure()[name]; ok {
		return pure, true
	}
	if f.reading == nil {
		f.reading = funcs.Reading(f)
	}
	f.at = at
	reading, ok := f.reading[name]
	return reading, ok
}

// Template implements lang.Scope.
func (f *files) Template(name string, at graph.Location) hclsyntax.Expression {
	f.at = at
	if _, ok := f.Read(name); !ok {
		return nil
	}
	file, _ := f.resolve(name)
	template := load.Get(f.ev.Reader, templateFile(file))
	if template.gap != nil {
		f.report(*template.gap)
		return nil
	}
	return template.expr
}

type templateFile string

type parsedTemplate struct {
	expr hclsyntax.Expression
	gap  *graph.Gap
}

func (t templateFile) Answer(r *load.Reader) (parsed parsedTemplate) {
	text, _ := r.Read(string(t)) // the caller has reported any failure
	parsed.expr, parsed.gap = lang.ParseTemplate(text, graph.File(string(t)))
	return parsed
}

func (f *files) report(gap graph.Gap) {
	gap.ValueOnly = true
	f.ev.gap(gap)
}

// inTree returns the path in the tree for a path as the configuration spells it.
func inTree(dir, name string) (string, bool) {
	if rest, ok := strings.CutPrefix(name, treeTop); ok {
		return path.Join(".", rest), true
	}
	return path.Join(dir, name), !path.IsAbs(name) && !strings.HasPrefix(name, "~")
}

func (f *files) resolve(name string) (string, bool) {
	file, ok := inTree(f.dirs[0], name)
	for _, dir := range f.dirs[1:] {
		if other, _ := inTree(dir, name); ok && (f.ev.IsFile(other) || !f.ev.IsFile(file) && f.ev.IsDir(other)) {
			file = other
		}
	}
	if !ok || (file == ".." || strings.HasPrefix(file, "../")) && !f.ev.IsDir(path.Dir(file)) {
		f.report(graph.Gap{At: f.at, Cause: "file was not read, as it lies outside the repository"})
		return "", false
	}
	return file, true
}

// Read implements funcs.Files. A missing file is unknown even under try: a pipeline may write it.
func (f *files) Read(name string) ([]byte, bool) {
	file, ok := f.resolve(name)
	if !ok {
		return nil, false
	}
	data, err := f.ev.ReadRaw(file)
	if err != nil && (!f.ev.run.Trying() || !errors.Is(err, fs.ErrNotExist)) {
		f.report(load.ReadGap(f.at, file, err))
	}
	// Manifests that the root reads are its material, and no unit beside it.
	if bytes.Contains(data, []byte("apiVersion")) && path.Base(file) != "Chart.yaml" &&
		!strings.Contains(path.Base(file), "values") {
		f.ev.seen.uses = lists.AppendNew(f.ev.seen.uses, load.ManifestsIn(path.Dir(file)))
	}
	return data, err == nil
}

// Exists implements funcs.Files.
func (f *files) Exists(name string) (exists, ok bool) {
	file, ok := f.resolve(name)
	return ok && f.ev.IsFile(file), ok
}

// List implements funcs.Files.
func (f *files) List(name string) ([]source.Entry, bool) {
	dir, ok := f.resolve(name)
	if !ok {
		return nil, false
	}
	return f.ev.ListAll(dir), true
}

// absolutePath answers abspath, and returns nil for any other call.
func (f *files) absolutePath(call lang.Call) *lang.Value {
	if call.Name != "abspath" || len(call.Args) != 1 {
		return nil
	}
	name, known := call.Args[0].Text()
	if file, ok := inTree(f.dirs[0], name); known && ok && !strings.HasPrefix(file, "..") {
		return lang.String(absolute(file))
	}
	return nil
}
