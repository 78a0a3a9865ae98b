package lang

import (
	"hash/maphash"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
)

// The instances of a block or module repeat much of each other's work, as in contains(keys(var.all), each.key).
// Values are immutable, so a run keeps the results that were costly, and reuses them for the same operands.

const (
	// worthKeeping is the least work, in steps, whose result is kept.
	worthKeeping = 256
	// smallSize is the largest collection that is compared by its content. A larger one only equals itself.
	smallSize = 8
	// maxKept bounds the sizes of all kept results together.
	maxKept = 2 * limits.TerraformValueSize
)

// An operation is what is done with some operands: a piece of syntax, and the scope or function that it meant.
type operation struct{ site, meaning any }

type resultKey struct {
	operation
	operands uint64
	trying   bool
}

// A result is a value, with the traces that computing it left on the run.
type result struct {
	operands         []*Value
	value            *Value
	doubted, assumed bool
	lacks            []string
}

var operandSeed = maphash.MakeSeed()

func hashOperands(operands []*Value) (hash uint64) {
	for _, v := range operands {
		hash *= 31
		switch {
		case !v.plain || v.size > smallSize && v.isCollection():
			hash += maphash.Comparable(operandSeed, v)
		case v.IsString():
			text := v.exact().AsString()
			hash += maphash.String(operandSeed, text[:min(len(text), 256)])
		}
	}
	return hash
}

func sameOperand(a, b *Value) bool {
	return a == b || a.plain && b.plain && (a.size <= smallSize || a.IsString()) && a.exact().RawEquals(b.exact())
}

// reuse returns what an operation gave for the same operands before, or else computes it.
func (r *Run) reuse(op operation, operands []*Value, compute func() (v *Value, reusable bool)) *Value {
	key := resultKey{op, hashOperands(operands), r.Trying()}
	if kept := r.results[key]; kept != nil && slices.EqualFunc(kept.operands, operands, sameOperand) {
		if kept.doubted {
			r.doubts++
		}
		if kept.assumed {
			r.Assume()
		}
		if len(r.lacking) < maxLacking {
			r.lacking = append(r.lacking, kept.lacks...)
		}
		return kept.value
	}
	steps, doubts, assumptions, cycles, lacking := r.steps, r.doubts, r.assumptions, r.cycles, len(r.lacking)
	v, reusable := compute()
	if reusable && r.steps-steps >= worthKeeping && r.cycles == cycles && lacking < maxLacking {
		r.keep(key, &result{
			operands: operands, value: v, doubted: r.doubts != doubts, assumed: r.assumptions != assumptions,
			lacks: slices.Clone(r.lacking[lacking:]),
		})
	}
	return v
}

func (r *Run) keep(key resultKey, kept *result) {
	r.keptSize += worthKeeping/elementSteps + min(kept.value.size, limits.TerraformValueSize)
	if r.results == nil || r.keptSize > maxKept {
		r.results, r.keptSize = map[resultKey]*result{}, 0
	}
	r.results[key] = kept
}

// operate does work that reads all of its operands, and depends on nothing else. It pays before it starts.
func (r *Run) operate(op operation, at graph.Location, operands []*Value, compute func() *Value) *Value {
	return r.reuse(op, operands, func() (*Value, bool) {
		steps := 0
		for _, operand := range operands {
			steps += operand.weight()
		}
		if !r.afford(steps, at) {
			return Unknown(""), false
		}
		v := compute()
		r.afford(v.weight(), at)
		return v, true
	})
}

// Convert is [Value.Convert] for the variable that is declared at a place.
func (r *Run) Convert(v *Value, want cty.Type, defaults *typeexpr.Defaults, at graph.Location) *Value {
	if want == cty.DynamicPseudoType || len(v.items) == 0 {
		return v.Convert(want, defaults)
	}
	return r.operate(operation{site: at}, at, []*Value{v}, func() *Value { return v.Convert(want, defaults) })
}

// hoisted evaluates an expression once for all turns of the loops around it, if it uses none of their names.
func (e *Env) hoisted(expr hclsyntax.Expression) *Value {
	if e.bound == nil || e.variables != nil {
		return e.compute(expr)
	}
	return e.run.reuse(operation{expr, e.scope}, nil, func() (*Value, bool) {
		before := e.boundUses()
		v := e.compute(expr)
		return v, e.boundUses() == before
	})
}

func (e *Env) boundUses() (uses int) {
	for b := e.bound; b != nil; b = b.outer {
		uses += b.uses
	}
	return uses
}
