package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// parameter returns nil for one that is not declared.
func (d *deployment) parameter(name string) *value.Value {
	key := strings.ToLower(name)
	param := d.template.Params[key]
	if param == nil {
		return nil
	}
	return d.once(slot{"parameter", param.Name}, func() *value.Value {
		if d.configures == nil {
			return d.conceal(d.argument(param), param.Type, "parameter "+param.Name)
		}
		// In a parameter file, one parameter can be made from another, which the template calls secure.
		v := d.top.eval(param.Value)
		if declared := d.configures.template.Params[key]; declared != nil {
			return d.configures.conceal(v, declared.Type, "parameter "+declared.Name)
		}
		return v
	})
}

func (d *deployment) argument(param *syntax.Param) *value.Value {
	if given := d.given(param); given.IsSet() {
		return given
	}
	if !d.isOptional(param) || d == d.root && d.WithoutDefaults {
		return d.unknown(d.prefix() + "parameter " + param.Name)
	}
	d.UsedDefault = d.UsedDefault || d == d.root
	return d.top.eval(param.Value)
}

func (d *deployment) isOptional(param *syntax.Param) bool {
	return param.Value != nil || d.anyType(param.Type, func(t *syntax.Type) bool { return t.Nullable })
}

// leaveSomeOut reports whether parameter files lack a parameter that the root needs.
func (ev *Evaluator) leaveSomeOut(files []*deployment) bool {
	for _, key := range slices.Sorted(maps.Keys(ev.root.template.Params)) {
		sets := func(file *deployment) bool { return file.template.Params[key] != nil }
		if len(files) > 0 && !slices.ContainsFunc(files, sets) && !ev.root.isOptional(ev.root.template.Params[key]) {
			return true
		}
	}
	return false
}

// rootArguments returns the source of the root's arguments.
func (ev *Evaluator) rootArguments() func(*syntax.Param) *value.Value {
	var files []*deployment
	unread := false
	for _, file := range ev.ParameterFiles {
		chain, whole := ev.parameterFile(graph.File(file), file, 0)
		files, unread = append(chain, files...), unread || !whole
	}
	doubtsDefaults := ev.Suits != nil && ev.leaveSomeOut(files)
	return func(param *syntax.Param) *value.Value {
		unknown := func() *value.Value { return ev.unknown("parameter " + param.Name) }
		if override, ok := ev.Overrides[strings.ToLower(param.Name)]; ok {
			if override.IsUnknown() {
				return unknown()
			}
			return ev.root.typed(override, param.Type)
		}
		for _, file := range files {
			if v := file.parameter(param.Name); v != nil {
				return ev.withoutPlaceholders(v)
			}
		}
		fallback, isConstant := param.Value.(*syntax.Literal)
		if unread || doubtsDefaults && isConstant && fallback.Value.Kind() == value.String &&
			!ev.Suits(fallback.Value.Raw()) {
			return unknown()
		}
		return nil
	}
}

// parameterFile returns a file and those that it extends, strongest first, and whether all could be read.
func (ev *Evaluator) parameterFile(at graph.Location, file string, depth int) (chain []*deployment, whole bool) {
	template, gap := ev.read(at, file)
	if depth > limits.ModuleDepth {
		template, gap = nil, graph.Gap{At: at, Code: graph.Cycle, Cause: "parameter file extends itself"}
	}
	if template == nil {
		ev.gap(gap)
		return nil, false
	}
	d := ev.newDeployment(file, template)
	d.configures = ev.root
	if template.Extends == "" {
		return []*deployment{d}, true
	}
	chain, whole = ev.parameterFile(graph.File(file), LocalPath(file, template.Extends), depth+1)
	d.top = d.top.bind("base", ev.inherited(chain))
	return append([]*deployment{d}, chain...), whole
}

// inherited returns what a parameter file calls base.
func (ev *Evaluator) inherited(chain []*deployment) *value.Value {
	var base funcs.ObjectBuilder
	for _, d := range slices.Backward(chain) {
		for _, name := range slices.Sorted(maps.Keys(d.template.Params)) {
			base.Set(value.NewString(name), d.parameter(name))
		}
	}
	return ev.bounded(base.Object())
}

// withoutPlaceholders makes unknown what a pipeline fills in, such as ${AZURE_ENV_NAME} or #{prefix}#.
func (ev *Evaluator) withoutPlaceholders(v *value.Value) *value.Value {
	return v.MapStrings(func(text *value.Value) *value.Value {
		if !funcs.IsUnknown(text) && (text.IsUnknown() || convention.HasReplacementToken(text.Raw())) {
			return funcs.Derive("placeholder", text, ev.unknown("pipeline"))
		}
		return text
	})
}

// typed reads text from a command line as JSON, unless the parameter takes a string.
func (d *deployment) typed(text *value.Value, t *syntax.Type) *value.Value {
	if d.anyType(t, func(t *syntax.Type) bool { return t.Text }) {
		return text
	}
	if text.IsTrue() || text.IsFalse() {
		return value.NewBool(text.IsTrue())
	}
	return funcs.Call("json", text)
}
