package arm

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/eval"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
)

// A summary is what discovery needs to know about a file. It is cached, so it holds no values.
type summary struct {
	Role role
	// Compiled marks JSON that Bicep wrote.
	Compiled bool
	Broken   bool
	// Params and Required are sorted, in lower case.
	Params, Required []string
	// Types lists the types of the top-level resources, sorted.
	Types []string
	// Uses lists the modules, imports and linked templates, or the parameter file that this one extends.
	Uses []string
	// Using is the template that a .bicepparam file names, as it is written.
	Using string
}

type role int

const (
	other role = iota
	template
	parameterFile
)

// headBytes is how much of a JSON file is searched for its schema.
const headBytes = 4096

var (
	schemaKey = regexp.MustCompile(`(?i)"\$schema"\s*:\s*"[^"]*deployment(template|parameters)\.json`)
	// reference finds what a file that does not parse calls, lest its modules be taken for deployments.
	reference = regexp.MustCompile(`(?m)^\s*(?:module\s+\w+|using)\s+'([^'\n]+)'`)
)

func summarize(r *load.Reader, file string) summary {
	s := summary{Role: template}
	if load.HasExtension(file, ".bicepparam") {
		s.Role = parameterFile
	} else if !load.HasExtension(file, ".bicep") {
		s = sniff(r, file)
	}
	if s.Role == other {
		return s
	}
	parsed := eval.Parse(r, file)
	t := parsed.Template
	s.Broken, s.Using = parsed.Gap != nil, t.Using
	s.Params = slices.Sorted(maps.Keys(t.Params))
	for _, name := range s.Params {
		if param := t.Params[name]; param.Value == nil && (param.Type == nil || !param.Type.Nullable) {
			s.Required = append(s.Required, name)
		}
	}
	for _, resource := range t.Resources {
		if !resource.Existing {
			s.Types = append(s.Types, strings.ToLower(syntax.Constant(resource.Type)))
		}
	}
	s.addModules(r, file, t.Resources)
	for _, imported := range t.Imports {
		s.use(file, imported.Path)
	}
	s.use(file, t.Extends)
	if s.Broken {
		text, _ := r.Read(file) // the gap says why, if it cannot be read
		for _, match := range reference.FindAllSubmatch(text, -1) {
			if s.Role == parameterFile {
				s.Using = string(match[1])
			} else {
				s.use(file, string(match[1]))
			}
		}
	}
	slices.Sort(s.Types)
	slices.Sort(s.Uses)
	return s
}

// sniff tells a template or parameter file from other JSON, which may embed one, as a policy definition does.
func sniff(r *load.Reader, file string) summary {
	head := r.Head(file, headBytes)
	if !bytes.Contains(head, []byte(`"$schema"`)) {
		return summary{}
	}
	match := schemaKey.FindSubmatchIndex(head)
	if match == nil || bytes.Count(head[:match[0]], []byte("{"))-bytes.Count(head[:match[0]], []byte("}")) != 1 {
		return summary{}
	}
	if !strings.EqualFold(string(head[match[2]:match[3]]), "template") {
		return summary{Role: parameterFile}
	}
	compiled := bytes.Contains(head, []byte(`"_generator"`))
	if compiled && r.IsFile(bicepBeside(file)) {
		return summary{} // it need not be parsed to find its source
	}
	return summary{Role: template, Compiled: compiled}
}

func bicepBeside(file string) string { return strings.TrimSuffix(file, path.Ext(file)) + ".bicep" }

func (s *summary) use(from, name string) {
	if name != "" && !eval.IsRemote(name) {
		s.Uses = append(s.Uses, eval.LocalPath(from, name))
	}
}

func (s *summary) addModules(r *load.Reader, file string, resources []*syntax.Resource) {
	for _, resource := range resources {
		s.addModules(r, file, resource.Children)
		switch module := resource.Module; {
		case module == nil:
		case module.Inline != nil:
			s.addModules(r, file, module.Inline.Resources)
		case module.Path != "":
			s.use(file, module.Path)
		default:
			s.Uses = append(s.Uses, eval.FindLinked(r, file, eval.LinkEnding(eval.Parse(r, file).Template, module.URI)))
		}
	}
}
