package lang

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
)

// A Scope gives meaning to the names in an expression.
type Scope interface {
	// Variable returns the value of a root name, such as var or local.
	Variable(name string) *Value
	// Function returns a function over known values, for a call at a place.
	Function(name string, at graph.Location) (function.Function, bool)
	// Special calls a function of the scope's own. It returns nil when there is none of that name.
	Special(call Call) *Value
	// Template returns the template in a file. It returns nil when it has reported why it cannot.
	Template(name string, at graph.Location) hclsyntax.Expression
}

// A Call is a function call whose arguments have been evaluated.
type Call struct {
	Name string
	Args []*Value
	At   graph.Location
}

// A Run holds what all expressions of one unit share. It serves one goroutine.
type Run struct {
	report       func(graph.Gap)
	steps, depth int
	// doubts counts the operations that might have failed, had their inputs been known.
	doubts int
	// trying counts the enclosing expressions that expect or disregard a failure.
	trying int
	// assumptions counts the uses of values that rest on an assumption.
	assumptions int
	// lacking lists the inputs without a value that have been used, in the order of use.
	lacking []string
	// cycles counts the values that were asked for while they were being computed.
	cycles int

	results  map[resultKey]*result
	keptSize int
}

// Trying reports whether a failure would be expected or disregarded, as it is under try.
func (r *Run) Trying() bool { return r.trying > 0 }

// Assume marks what is being computed as resting on an assumption. The mark passes to all that uses it.
func (r *Run) Assume() { r.assumptions++ }

// Assumes reports whether some work uses a value that rests on an assumption.
func (r *Run) Assumes(work func()) bool {
	before := r.assumptions
	work()
	return r.assumptions != before
}

// Lack says that what is being computed uses an input which has no value. That passes to all that uses it in turn.
func (r *Run) Lack(input string) { r.lacking = append(r.lacking, input) }

// Lacks returns the inputs without a value that some work uses.
func (r *Run) Lacks(work func()) []string {
	outer := r.lacking
	r.lacking = nil
	work()
	slices.Sort(r.lacking)
	used := slices.Clip(slices.Compact(r.lacking))
	r.lacking = outer
	return used
}

// attempt evaluates an expression that may fail.
func (e *Env) attempt(expr hclsyntax.Expression) *Value {
	e.run.trying++
	defer func() { e.run.trying-- }()
	return e.Eval(expr)
}

// NewRun starts a run that reports its gaps to a function.
func NewRun(report func(graph.Gap)) *Run { return &Run{report: report} }

// Env returns an environment in which only the scope's names are bound.
func (r *Run) Env(scope Scope) *Env { return &Env{run: r, scope: scope} }

// An Env evaluates expressions.
type Env struct {
	run   *Run
	scope Scope
	bound *binding
	// variables is the map that a template file sees in place of the scope's variables.
	variables *Value
	// templates counts the template files that render one another.
	templates int
}

type binding struct {
	name  string
	splat *hclsyntax.AnonSymbolExpr
	value *Value
	outer *binding
	// uses counts how often the value was read.
	uses int
}

func (b *binding) read() *Value {
	b.uses++
	return b.value
}

// With returns an environment in which one more name is bound.
func (e *Env) With(name string, v *Value) *Env { return e.bind(binding{name: name, value: v}) }

func (e *Env) bind(b binding) *Env {
	inner := *e
	b.outer, inner.bound = e.bound, &b
	return &inner
}

// Place returns where a range starts.
func Place(r hcl.Range) graph.Location {
	return graph.Location{Path: r.Filename, Line: r.Start.Line, Column: r.Start.Column}
}

func (e *Env) gap(at hcl.Range, gap graph.Gap) {
	gap.At, gap.ValueOnly = Place(at), true
	e.run.report(gap)
}

func (e *Env) exceed(expr hclsyntax.Expression, what string, limit int) *Value {
	e.gap(expr.Range(), graph.Gap{Cause: fmt.Sprintf("%s than the limit of %d", what, limit)})
	return Unknown("")
}

// Eval evaluates an expression. What the engine would reject is unknown.
func (e *Env) Eval(expr hclsyntax.Expression) *Value {
	run := e.run
	if run.exhausted() {
		return Unknown("")
	}
	if run.depth >= limits.TerraformDepth {
		return e.exceed(expr, "expressions nest deeper", limits.TerraformDepth)
	}
	run.depth++
	v := e.dispatch(expr)
	run.depth--
	if !run.afford(expressionSteps, Place(expr.Range())) {
		return Unknown("")
	}
	if v.size > limits.TerraformValueSize {
		return e.exceed(expr, "a value is larger", limits.TerraformValueSize)
	}
	return v
}

func (e *Env) dispatch(expr hclsyntax.Expression) *Value {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return FromCty(expr.Val)
	case *hclsyntax.ScopeTraversalExpr:
		return e.traverse(e.variable(expr.Traversal.RootName()), expr.Traversal[1:])
	case *hclsyntax.RelativeTraversalExpr:
		return e.traverse(e.Eval(expr.Source), expr.Traversal)
	case *hclsyntax.IndexExpr:
		return e.index(e.Eval(expr.Collection), e.Eval(expr.Key))
	case *hclsyntax.ParenthesesExpr:
		return e.Eval(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return e.Eval(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		return e.template(expr)
	case *hclsyntax.AnonSymbolExpr:
		for b := e.bound; b != nil; b = b.outer {
			if b.splat == expr {
				return b.read()
			}
		}
		return Unknown("")
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(expr.Wrapped); name != "" && !expr.ForceNonLiteral {
			return String(name)
		}
		return e.Eval(expr.Wrapped)
	default:
		return e.hoisted(expr)
	}
}

func (e *Env) compute(expr hclsyntax.Expression) *Value {
	switch expr := expr.(type) {
	case *hclsyntax.TemplateJoinExpr:
		return e.written(expr, join(e.Eval(expr.Tuple), String("")))
	case *hclsyntax.TupleConsExpr:
		return e.built(expr, List(e.all(expr.Exprs)...))
	case *hclsyntax.ObjectConsExpr:
		return e.built(expr, e.object(expr))
	case *hclsyntax.FunctionCallExpr:
		return e.call(expr)
	case *hclsyntax.ConditionalExpr:
		return e.conditional(expr)
	case *hclsyntax.BinaryOpExpr:
		return e.binary(expr)
	case *hclsyntax.UnaryOpExpr:
		return unary(expr.Op, e.Eval(expr.Val))
	case *hclsyntax.ForExpr:
		return e.built(expr, e.loop(expr))
	case *hclsyntax.SplatExpr:
		return e.built(expr, e.splat(expr))
	default:
		return Unknown("")
	}
}

func (e *Env) variable(name string) *Value {
	for b := e.bound; b != nil; b = b.outer {
		if b.name == name {
			return b.read()
		}
	}
	if e.variables != nil {
		return e.variables.Get(name)
	}
	return e.scope.Variable(name)
}

func (e *Env) all(exprs []hclsyntax.Expression) []*Value {
	values := make([]*Value, len(exprs))
	for i, expr := range exprs {
		values[i] = e.Eval(expr)
	}
	return values
}

func (e *Env) template(expr *hclsyntax.TemplateExpr) *Value {
	if expr.IsStringLiteral() {
		return e.dispatch(expr.Parts[0])
	}
	return e.written(expr, concatenate(e.all(expr.Parts)))
}

func (e *Env) object(expr *hclsyntax.ObjectConsExpr) *Value {
	entries, open := make(map[string]*Value, len(expr.Items)), false
	for _, item := range expr.Items {
		key := e.Eval(item.KeyExpr)
		switch name, known := key.Text(); {
		case known:
			entries[name] = e.Eval(item.ValueExpr)
		case key.failed || key.kind != unknownKind:
			return failure
		default:
			open = true
		}
	}
	return Map(entries).openedIf(open)
}

// CycleGap is the gap for a value that needs itself.
func CycleGap(at graph.Location) graph.Gap {
	return graph.Gap{At: at, Code: graph.Cycle, Cause: "values refer to each other in a cycle", ValueOnly: true}
}

// maxLacking keeps a loop that uses an input a million times from listing it as often.
const maxLacking = 64

// A Memo holds a value that is computed once.
type Memo struct {
	value            *Value
	started, assumed bool
	lacks            []string
}

// Once returns the value of a memo that is defined at a place. origin names what is unknown of it. A value that needs
// itself is unknown, and a gap.
func (r *Run) Once(memo *Memo, at graph.Location, origin func() string, compute func() *Value) *Value {
	switch {
	case memo.value != nil:
		if memo.assumed {
			r.Assume()
		}
	case memo.started:
		r.cycles++
		r.report(CycleGap(at))
		return Unknown("")
	default:
		memo.started = true
		doubts, trying := r.doubts, r.trying
		r.trying = 0
		memo.lacks = r.Lacks(func() {
			memo.assumed = r.Assumes(func() { memo.value = compute() })
		})
		if !memo.value.known {
			memo.value = memo.value.Named(origin())
		}
		r.doubts, r.trying = doubts, trying
	}
	if !memo.value.known && len(r.lacking) < maxLacking {
		r.lacking = append(r.lacking, memo.lacks...)
	}
	return memo.value
}
