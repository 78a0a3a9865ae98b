package lang

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
)

// changeable lists the functions whose result differs from call to call.
var changeable = []string{"uuid", "timestamp", "bcrypt"}

func (e *Env) call(expr *hclsyntax.FunctionCallExpr) *Value {
	name := strings.TrimPrefix(expr.Name, "core::")
	switch {
	case name == "try":
		return e.try(expr.Args)
	case name == "can" && len(expr.Args) == 1:
		return e.can(expr.Args[0])
	}
	args := e.all(expr.Args)
	if slices.ContainsFunc(args, func(arg *Value) bool { return arg.failed }) {
		return failure
	}
	if last := len(args) - 1; expr.ExpandFinal && last >= 0 {
		if args[last].IsOpen() {
			return e.callWithUnknownRest(name, args)
		}
		if !args[last].isSequence() {
			return failure
		}
		args = slices.Concat(args[:last], args[last].items)
	}
	call := Call{Name: name, Args: args, At: Place(expr.NameRange)}
	if v := e.builtIn(call); v != nil {
		return v
	}
	if v := e.scope.Special(call); v != nil {
		return v
	}
	return e.library(expr, call)
}

// callWithUnknownRest handles f(list...) for a list that is not all known.
func (e *Env) callWithUnknownRest(name string, args []*Value) *Value {
	e.run.doubts++
	if last := len(args) - 1; name == "merge" && !args[last].tentative {
		if merged := merge(slices.Concat(args[:last], args[last].items, []*Value{Unknown("")})); merged != nil {
			return merged
		}
	}
	return derive(name+"...", args...)
}

func (e *Env) library(expr *hclsyntax.FunctionCallExpr, call Call) *Value {
	f, exists := e.scope.Function(call.Name, call.At)
	if !exists {
		e.run.report(graph.Gap{At: call.At, Cause: "function is not supported", Source: call.Name, ValueOnly: true})
		e.run.doubts++
		return derive(call.Name, call.Args...).anonymous()
	}
	e.run.afford(callSteps, call.At)
	if v := e.run.selected(call); v != nil {
		return e.doubting(v)
	}
	return e.run.operate(operation{expr, f}, call.At, call.Args, func() *Value { return e.invokeAny(f, call) })
}

// doubting notes that a call with an unknown result might have failed.
func (e *Env) doubting(v *Value) *Value {
	if v.kind == unknownKind && v.text == "" && !v.failed {
		e.run.doubts++
	}
	return v
}

func (e *Env) invokeAny(f function.Function, call Call) *Value {
	if slices.ContainsFunc(call.Args, func(arg *Value) bool { return !arg.plain }) {
		if v := partly(call.Name, f, call.Args); v != nil {
			return e.doubting(v)
		}
		call.Args = slices.Clone(call.Args)
		for i, arg := range call.Args {
			call.Args[i] = arg.Frozen()
			if !call.Args[i].known {
				e.run.doubts++
				if call.Name == "file" && !call.Args[i].secret {
					e.run.report(graph.Gap{At: call.At, Cause: "the name of a file is unknown", ValueOnly: true})
				}
				return unknownResult(call)
			}
		}
	}
	return e.invokeKnown(f, call)
}

func unknownResult(call Call) *Value {
	if slices.Contains(changeable, call.Name) || strings.HasPrefix(call.Name, "file") {
		return derive(call.Name, call.Args...).anonymous()
	}
	return derive(call.Name, call.Args...)
}

func (v *Value) anonymous() *Value { return v.edited(func(c *Value) { c.origin = "" }) }

func (e *Env) invokeKnown(f function.Function, call Call) *Value {
	result, err := invoke(f, call.Args)
	switch {
	case errors.Is(err, funcs.ErrLimit):
		e.run.report(graph.Gap{At: call.At, Cause: err.Error(), ValueOnly: true})
		e.run.doubts++
		return Unknown("")
	case err != nil:
		return failure
	case !result.known:
		e.run.doubts++
	}
	return result
}

// try gives the first argument that does not fail. One that only might not fail leaves the result
// unknown, but for the resource that it names when the alternative is nothing at all.
func (e *Env) try(args []hclsyntax.Expression) *Value {
	for i, arg := range args {
		before := e.run.doubts
		v := e.attempt(arg)
		if v.failed {
			e.run.doubts = before
			continue
		}
		if e.run.doubts == before || i == len(args)-1 {
			return v
		}
		e.run.doubts = before
		rest := e.try(args[i+1:]).tolerated()
		result := derive("try", v, rest)
		result.ref, result.indirect = v.ref, v.indirect || !rest.isNothing()
		return result
	}
	return failure
}

func (e *Env) can(arg hclsyntax.Expression) *Value {
	before := e.run.doubts
	v := e.attempt(arg)
	doubted := e.run.doubts != before
	e.run.doubts = before
	if v.failed || v.known && !doubted {
		return boolean(!v.failed)
	}
	return derive("can", v).anonymous()
}

// builtIn calls the functions that need the evaluator. It returns nil for any other.
func (e *Env) builtIn(call Call) *Value {
	switch args := call.Args; {
	case call.Name == "sensitive" && len(args) == 1:
		return args[0].Concealed()
	case call.Name == "nonsensitive" && len(args) == 1:
		return args[0]
	case (call.Name == "issensitive" || call.Name == "ephemeralasnull") && len(args) == 1:
		return derive(call.Name, args...)
	case (call.Name == "templatefile" || call.Name == "templatestring") && len(args) == 2:
		return e.render(call)
	default:
		return nil
	}
}

// Concealed returns the value as a secret. Only whether it is null, and where it comes from, is kept.
func (v *Value) Concealed() *Value {
	if v.IsNull() {
		return v
	}
	concealed := Secret()
	concealed.absorb(v)
	if v.secret && v.kind == unknownKind && v.text == "" {
		concealed.origin = v.origin // a sensitive variable that is handed on is still itself
	}
	return concealed
}

func (e *Env) render(call Call) *Value {
	text, known := call.Args[0].Text()
	variables := call.Args[1].solid()
	if e.templates >= limits.ModuleDepth {
		e.run.report(graph.Gap{At: call.At, Cause: "templates render each other in a cycle", ValueOnly: true})
		known = false
	}
	var template hclsyntax.Expression
	switch {
	case !known || variables.kind != mapKind:
	case call.Name == "templatefile":
		template = e.scope.Template(text, call.At)
	default:
		var gap *graph.Gap
		template, gap = ParseTemplate([]byte(text), call.At)
		if gap != nil {
			return failure
		}
	}
	if template == nil {
		e.run.doubts++
		return derive(call.Name, call.Args...).anonymous()
	}
	inner := &Env{run: e.run, scope: e.scope, variables: variables, templates: e.templates + 1}
	return inner.Eval(template)
}
