package cloudformation

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// stacksOf gives one stack for each configured variant, or else for each parameter file that fits.
func stacksOf(r *load.Reader, template string) []*stack {
	dir := path.Dir(template)
	head := load.UnitInfo{Engine: engineName, Name: template, Path: dir, At: graph.File(template)}
	var stacks []*stack
	add := func(variant string, files ...string) {
		head.Variant = variant
		for _, file := range r.SettingsFor(head).VarFiles {
			files = append(files, path.Join(dir, file))
		}
		stacks = append(stacks, &stack{UnitInfo: head, Template: template, ParameterFiles: files})
	}
	settings := r.SettingsFor(head)
	for _, variant := range settings.Variants {
		add(variant.Name)
	}
	if len(stacks) == 0 && len(settings.VarFiles) == 0 {
		for _, file := range parameterFilesOf(r, template) {
			add(source.Relative(dir, file), file)
		}
	}
	if len(stacks) == 0 {
		add(convention.EnvironmentIn(path.Base(template)))
	}
	return stacks
}

// parameterFilesOf returns the files near a template that set only its parameters, and all that it needs.
func parameterFilesOf(r *load.Reader, template string) []string {
	declared := r.Document(template).Body.Get("Parameters")
	if declared.Len() == 0 {
		return nil
	}
	var files []string
	for _, folder := range convention.ParameterFolders {
		dir := path.Join(path.Dir(template), folder)
		for _, entry := range r.List(dir) {
			file := path.Join(dir, entry.Name)
			if load.HasExtension(file, ".json") && fits(parametersIn(r.Document(file).Body), declared) {
				files = append(files, file)
			}
		}
	}
	return files
}

func fits(given, declared *value.Value) bool {
	for name, item := range given.Fields() {
		if !declared.Get(name).IsSet() || item.Kind() == value.Map {
			return false
		}
	}
	for name, parameter := range declared.Fields() {
		if !parameter.Get("Default").IsSet() && !given.Get(name).IsSet() && !parameter.Get("NoEcho").IsTrue() {
			return false
		}
	}
	return given.Len() > 0
}

// parametersIn reads the forms of the AWS CLI, of CodePipeline and of Git sync.
func parametersIn(body *value.Value) *value.Value {
	if body.Get("Resources").Kind() == value.Map {
		return nil
	}
	body = body.Get("Parameters").Or(body.Get("parameters")).Or(body)
	if body.Kind() != value.List {
		return body
	}
	given := value.NewMap()
	for _, item := range body.Items() {
		if name, text, ok := strings.Cut(item.Raw(), "="); ok {
			given = given.With(value.NewString(text), name)
		} else if name := item.Get("ParameterKey").Text(); name != "" {
			setting := item.Get("ParameterValue")
			if !setting.IsSet() {
				setting = value.NewUnknown("") // UsePreviousValue
			}
			given = given.With(setting, name)
		}
	}
	return given
}

// parameter returns the value of a declared parameter.
func (t *template) parameter(name string, declared *value.Value) *value.Value {
	// The <String> in a type is no placeholder.
	kind, given := declared.Get("Type").Raw(), t.parameters.Get(name)
	// A pipeline can override any default of the template that it deploys, but not of those that it nests.
	overridable := t == t.root && !t.stack.Synthesized
	if !given.IsSet() && (!overridable || !t.withoutDefaults) {
		given = declared.Get("Default")
	}
	switch {
	case declared.Get("NoEcho").IsTrue(), given.IsSecret():
		return value.NewSecret()
	case !given.IsSet(), strings.HasPrefix(kind, "AWS::SSM::Parameter::Value"):
		return value.NewUnknown(t.origin + " parameter " + name)
	case slices.Contains([]string{"CommaDelimitedList", "List"}, strings.Split(kind, "<")[0]) &&
		given.Kind() != value.List:
		return split(value.NewString(","), given).MapStrings(func(item *value.Value) *value.Value {
			return value.NewString(strings.TrimSpace(item.Raw()))
		})
	default:
		return given
	}
}
