package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
)

var operatorNames = map[*hclsyntax.Operation]string{
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/",
	hclsyntax.OpModulo:      "%",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpLessThan: "<", hclsyntax.OpNegate: "negate",
}

// opposites lets a >= b be the negation of a < b, so that the two never hold together.
var opposites = map[*hclsyntax.Operation]*hclsyntax.Operation{
	hclsyntax.OpGreaterThanOrEqual: hclsyntax.OpLessThan, hclsyntax.OpLessThanOrEqual: hclsyntax.OpGreaterThan,
}

func (e *Env) binary(expr *hclsyntax.BinaryOpExpr) *Value {
	left := e.Eval(expr.LHS)
	switch expr.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		return e.logical(left, expr.RHS, expr.Op == hclsyntax.OpLogicalOr)
	case hclsyntax.OpEqual:
		return e.compare(expr, left, e.Eval(expr.RHS))
	case hclsyntax.OpNotEqual:
		return not(e.compare(expr, left, e.Eval(expr.RHS)))
	}
	right := e.Eval(expr.RHS)
	if test := emptinessTest(expr, left, right); test != nil {
		return test
	}
	switch {
	case left.known && right.known:
		return apply(expr.Op.Impl, left, right)
	case opposites[expr.Op] != nil:
		return not(derive(operatorNames[opposites[expr.Op]], left, right))
	default:
		return arithmetic(expr.Op, left, right)
	}
}

// arithmetic keeps what follows from a count's not being zero, where numbers serve as switches: 1 - x
// is "not x", and x * y is "x and y".
func arithmetic(op *hclsyntax.Operation, left, right *Value) *Value {
	result := derive(operatorNames[op], left, right)
	switch minuend, _ := left.Text(); {
	case result.failed:
	case op == hclsyntax.OpSubtract && minuend == "1":
		result.doubt = &doubt{ifTrue: right.Implies(false)}
	case op == hclsyntax.OpMultiply:
		result.doubt = &doubt{ifTrue: slices.Concat(left.Implies(true), right.Implies(true))}
	}
	return result
}

// A comparison is an operator with its right side.
type comparison struct {
	op    *hclsyntax.Operation
	bound string
}

// asksForAny lists the comparisons of a length that mean != 0 (true) or == 0 (false).
var asksForAny = map[comparison]bool{
	{hclsyntax.OpGreaterThan, "0"}: true, {hclsyntax.OpGreaterThanOrEqual, "1"}: true,
	{hclsyntax.OpLessThanOrEqual, "0"}: false, {hclsyntax.OpLessThan, "1"}: false,
}

// emptinessTest spells all tests of an unknown length against zero alike. It is nil for any other expression.
func emptinessTest(expr *hclsyntax.BinaryOpExpr, left, right *Value) *Value {
	call, isCall := expr.LHS.(*hclsyntax.FunctionCallExpr)
	bound, _ := right.Text()
	switch filled, listed := asksForAny[comparison{expr.Op, bound}]; {
	case !isCall || call.Name != "length" || !listed || left.known:
		return nil
	case filled:
		return not(equal(left, Int(0)))
	default:
		return equal(left, Int(0))
	}
}

func unary(op *hclsyntax.Operation, operand *Value) *Value {
	switch {
	case op == hclsyntax.OpLogicalNot:
		return not(operand)
	case operand.known:
		return apply(op.Impl, operand)
	default:
		return derive(operatorNames[op], operand)
	}
}

// apply calls a function on known values, converted as HCL converts arguments.
func apply(f function.Function, args ...*Value) *Value {
	result, err := invoke(f, args)
	if err != nil {
		return failure
	}
	return result
}

func invoke(f function.Function, args []*Value) (*Value, error) {
	params, converted := f.Params(), exacts(args)
	for i := range converted {
		param := f.VarParam()
		if i < len(params) {
			param = &params[i]
		}
		if param == nil {
			break
		}
		var err error
		if converted[i], err = funcs.Convert(converted[i], param.Type); err != nil {
			return nil, err
		}
	}
	result, err := f.Call(converted)
	if err != nil {
		return nil, err
	}
	return FromCty(result), nil
}

func not(v *Value) *Value {
	if truth, known := v.Bool(); known {
		return boolean(!truth)
	}
	if v.kind != unknownKind {
		return failure
	}
	return derive("!", v).edited(func(c *Value) {
		c.doubt = &doubt{ifTrue: v.Implies(false), ifFalse: v.Implies(true)}
	})
}

// logical evaluates || when decisive is true, and && when it is false.
func (e *Env) logical(left *Value, rightExpr hclsyntax.Expression, decisive bool) *Value {
	leftTruth, leftKnown := left.Bool()
	if leftKnown && leftTruth == decisive {
		return boolean(decisive)
	}
	right := e.Eval(rightExpr)
	rightTruth, rightKnown := right.Bool()
	switch {
	case left.failed:
		return failure
	case rightKnown && (leftKnown || rightTruth == decisive):
		return boolean(rightTruth)
	case leftKnown:
		return right
	case rightKnown:
		return left
	case right.failed:
		return Unknown("")
	case decisive:
		return not(both(not(left), not(right)))
	default:
		return both(left, right)
	}
}

func both(left, right *Value) *Value {
	result := derive("&&", left, right)
	return result.edited(func(c *Value) {
		c.doubt = &doubt{ifTrue: slices.Concat(result.Implies(true), left.Implies(true), right.Implies(true))}
	})
}

func (e *Env) compare(expr hclsyntax.Expression, a, b *Value) *Value {
	return e.run.operate(operation{site: expr}, Place(expr.Range()), []*Value{a, b}, func() *Value {
		return equal(a, b)
	})
}

func equal(a, b *Value) *Value {
	if a.known && !b.known {
		a, b = b, a
	}
	text, scalar := b.Text()
	switch {
	case a.failed || b.failed:
		return failure
	case a.IsString() && b.IsString():
		return boolean(a.whole.AsString() == text)
	case a.known && b.known && (a.IsNull() || b.IsNull()):
		return boolean(a.IsNull() == b.IsNull())
	case a.known:
		return apply(hclsyntax.OpEqual.Impl, a, b)
	case a.kind == unknownKind && a.origin != "" && a.origin == b.origin:
		return boolean(true)
	case (b.IsNull() || scalar && text == "") && a.filled,
		(b.IsNull() || scalar) && a.kind != unknownKind && !a.tentative:
		return boolean(false)
	case scalar && b.exact().Type() == cty.Bool && a.doubt != nil && a.doubt.test == nil && len(a.doubt.ifTrue) > 0:
		// The result of a test keeps what follows from it.
		if b.exact().True() {
			return a
		}
		return not(a)
	}
	result := derive("==", a, b)
	if scalar && a.origin != "" && !a.secret {
		is := graph.Condition{Subject: a.origin, Equals: text}
		isNot := graph.Condition{Subject: a.origin, Equals: text, Negated: true}
		result.doubt = &doubt{ifTrue: []graph.Condition{is}, ifFalse: []graph.Condition{isNot}}
	}
	return result
}

func (e *Env) conditional(expr *hclsyntax.ConditionalExpr) *Value {
	test := e.Eval(expr.Condition)
	truth, known := test.Bool()
	switch {
	case known && truth:
		return e.unified(expr, e.Eval(expr.TrueResult), expr.FalseResult)
	case known:
		return e.unified(expr, e.Eval(expr.FalseResult), expr.TrueResult)
	case test.failed || test.kind != unknownKind:
		return failure
	}
	yes, no := e.attempt(expr.TrueResult), e.attempt(expr.FalseResult)
	if yes.failed || no.failed {
		e.run.doubts++
	}
	return e.run.operate(operation{site: expr}, Place(expr.SrcRange), []*Value{test, yes, no}, func() *Value {
		return either(test, yes.tolerated(), no.tolerated())
	})
}

// either is the result of a conditional whose test is unknown.
func either(test, yes, no *Value) *Value {
	if same, _ := equal(yes, no).Bool(); same && !test.secret {
		return yes
	}
	result := derive("?:", test, yes, no)
	result.ref, result.doubt = nil, &doubt{test: test, yes: yes, no: no}
	if yes.ref != nil && no.isNothing() {
		result.ref = yes.ref
	}
	return result
}

// unified converts the arm that is taken to the type that it shares with the other.
func (e *Env) unified(expr *hclsyntax.ConditionalExpr, taken *Value, otherExpr hclsyntax.Expression) *Value {
	if !taken.plain || taken.IsNull() || taken.exact().Type() == cty.String {
		return taken
	}
	doubts := e.run.doubts
	other := e.attempt(otherExpr)
	e.run.doubts = doubts
	if taken.kind == scalarKind && other.kind == unknownKind && (other.textual || other.text != "") {
		return convertExact(taken, cty.String)
	}
	if !other.known || other.IsNull() {
		return taken
	}
	return e.run.operate(operation{site: expr}, Place(expr.SrcRange), []*Value{taken, other}, func() *Value {
		if other.exact().Type().Equals(taken.exact().Type()) {
			return taken
		}
		common := funcs.Unify([]cty.Type{taken.exact().Type(), other.exact().Type()})
		if common == cty.NilType {
			return failure
		}
		return convertExact(taken, common)
	})
}
