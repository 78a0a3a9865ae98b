package helmfile

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A reading goes through the files of one run, and takes each unknown condition one way.
type reading struct {
	r *load.Reader
	run
	unknowns gotemplate.Unknowns
	gaps     []graph.Gap
	// used lists the files that are part of the run, and so no entry points of their own.
	used []string
	// entries counts the helmfiles and releases so far.
	entries int
}

func newReading(r *load.Reader, of run, holds bool) *reading {
	return &reading{r: r, run: of, unknowns: gotemplate.Unknowns{Holds: holds}}
}

func (g *reading) gap(at graph.Location, cause, source string) {
	g.gaps = append(g.gaps, graph.Gap{At: at, Cause: cause, Source: source})
}

// standIn is equal for one origin within a run. Another environment may be given other variables.
func (g *reading) standIn(origin string) string {
	return value.StandIn(fmt.Sprint("helmfile ", g.Project, " ", g.Environment, " ", origin))
}

// A scope is what a template sees.
type scope struct {
	// dir is where its relative paths start.
	dir    string
	values *value.Value
	// context is the environment's, and namespace the helmfile's own.
	context, namespace string
	// release is nil outside of one.
	release *value.Value
}

// data is made anew for each template, since functions such as set change it.
func (g *reading) data(s scope) map[string]any {
	values := native(value.NewMap().Merge(s.values))
	data := map[string]any{
		"Values": values, "StateValues": values, "Namespace": s.namespace, "KubeContext": "", "Chart": "",
		"Environment": map[string]any{"Name": g.Environment, "Values": values, "KubeContext": s.context},
	}
	if s.release != nil {
		field := func(key string) string { return s.release.Get(key).Raw() }
		data["Release"] = map[string]any{
			"Name": field("name"), "Namespace": field("namespace"), "Chart": field("chart"),
			"KubeContext": field("kubeContext"), "ChartVersion": field("version"),
			"Labels": native(s.release.Get("labels").Or(value.NewMap())),
		}
	}
	return data
}

// native keeps whole numbers whole, as helmfile does: 1000000 must not print as 1e+06.
func native(v *value.Value) any {
	switch v.Kind() {
	case value.Map:
		fields := make(map[string]any, v.Len())
		for key, item := range v.Fields() {
			fields[key] = native(item)
		}
		return fields
	case value.List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = native(item)
		}
		return items
	case value.Number:
		if whole, err := strconv.Atoi(v.Raw()); err == nil {
			return whole
		}
	default:
	}
	return v.Native("helmfile")
}

// execute runs a template that begins at a place.
func (g *reading) execute(text string, at graph.Location, s scope) (gotemplate.Output, *graph.Gap) {
	calls := 0
	unknown := func() string {
		calls++
		return g.standIn(fmt.Sprint(at.Path, " ", s.release.Get("name").Raw(), " ", load.Digest(text), " ", calls))
	}
	t := gotemplate.Template{
		Text: text, MissingKey: "error", Funcs: g.functions(s.dir), Unknown: unknown, Tpl: true, Unknowns: &g.unknowns,
	}
	for _, helper := range g.glob(path.Join(s.dir, "_*.tpl")) {
		defined, _ := g.r.Read(helper) // a call of what it defines then fails
		t.Helpers = append(t.Helpers, string(defined))
	}
	g.unknowns.Looped = false
	out, err := t.Run(g.data(s))
	if g.unknowns.Looped {
		g.gap(at, "a template loops over an unknown value", "")
	}
	if err != nil {
		at.Line += max(err.Line, 1) - 1
		return out, &graph.Gap{At: at, Cause: "template fails", Source: err.Cause}
	}
	return out, nil
}

var errNoValue = errors.New("no value")

// functions are helmfile's own. None runs a command, reads the real environment or fetches a secret.
func (g *reading) functions(dir string) template.FuncMap {
	unknown := func(name string) func(...any) any {
		return func(arguments ...any) any { return g.standIn(fmt.Sprint(name, " ", dir, " ", arguments)) }
	}
	return template.FuncMap{
		"env": g.variable, "requiredEnv": g.variable,
		"expandenv": func(text string) string { return g.expand(text) },
		"exec":      unknown("exec"), "envExec": unknown("envExec"), "fetchSecretValue": unknown("secret"),
		"expandSecretRefs": func(values map[string]any) any { return native(hideUnknowns(value.FromNative(values))) },

		"isFile": func(name string) bool { return g.r.IsFile(path.Join(dir, name)) },
		"isDir":  func(name string) bool { return g.r.IsDir(path.Join(dir, name)) },
		"readFile": func(name string) (string, error) {
			text, err := g.r.Read(path.Join(dir, name))
			return string(text), err
		},
		"readDir":        func(name string) []string { return g.filesIn(dir, name) },
		"readDirEntries": func(name string) []map[string]any { return g.entriesOf(path.Join(dir, name)) },

		"fromYaml": fromYAML, "get": get, "sprigGet": gotemplate.Sprig("get"), "setValueAtPath": setValueAtPath,
		"getOrNil": func(keys string, from any) (any, error) { return get(keys, nil, from) },
		"required": func(_ string, v any) (any, error) {
			if v == nil || v == "" {
				return nil, errNoValue
			}
			return v, nil
		},
	}
}

func (g *reading) variable(name string) string {
	if text, declared := g.variables()[name]; declared {
		return text
	}
	return g.standIn("env " + name)
}

func (g *reading) filesIn(dir, name string) (files []string) {
	for _, entry := range g.r.List(path.Join(dir, name)) {
		if !entry.Dir {
			files = append(files, path.Join(name, entry.Name))
		}
	}
	return files
}

func (g *reading) entriesOf(dir string) (entries []map[string]any) {
	for _, entry := range g.r.List(dir) {
		entries = append(entries, map[string]any{"Name": entry.Name, "IsDir": entry.Dir})
	}
	return entries
}

func fromYAML(text string) (any, error) {
	documents, errs := value.ParseYAML([]byte(text))
	switch {
	case len(errs) > 0:
		return nil, errs[0]
	case len(documents) == 0:
		return map[string]any{}, nil
	default:
		return native(documents[0]), nil
	}
}

// get follows keys with dots. It takes a default before the map, or fails without one.
func get(keys string, arguments ...any) (any, error) {
	from := arguments[len(arguments)-1]
	for key := range strings.FieldsFuncSeq(keys, func(char rune) bool { return char == '.' }) {
		if gotemplate.IsStandIn(from) {
			return value.StandIn(fmt.Sprint(from, keys)), nil
		}
		fields, _ := from.(map[string]any)
		next, found := fields[key]
		if !found && len(arguments) > 1 {
			return arguments[0], nil
		} else if !found {
			return nil, errNoValue
		}
		from = next
	}
	return from, nil
}

func setValueAtPath(keys string, setting any, values map[string]any) (map[string]any, error) {
	holder, last := values, keys
	if at := strings.LastIndex(keys, "."); at >= 0 {
		found, _ := get(keys[:at], values)
		holder, _ = found.(map[string]any)
		last = keys[at+1:]
	}
	if holder == nil {
		return nil, errNoValue
	}
	holder[last] = setting
	return values, nil
}

func (g *reading) expand(text string) string {
	return regexp.MustCompile(`\$\w+|\$\{\w+\}`).ReplaceAllStringFunc(text, func(reference string) string {
		return g.variable(strings.Trim(reference, "${}"))
	})
}
