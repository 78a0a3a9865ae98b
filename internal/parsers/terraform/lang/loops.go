package lang

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// A harvest gathers the results of a for expression.
type harvest struct {
	items   []*Value
	entries map[string][]*Value
	open    bool
}

func (e *Env) loop(expr *hclsyntax.ForExpr) *Value {
	source := e.Eval(expr.CollExpr).solid()
	switch {
	case source.failed || !source.isCollection() && source.kind != unknownKind:
		return failure
	case source.kind == unknownKind:
		e.run.doubts++
		return &Value{secret: source.secret}
	}
	result := harvest{entries: map[string][]*Value{}, open: source.open}
	for i, item := range source.items {
		turn := e.With(expr.ValVar, item)
		if expr.KeyVar != "" {
			turn = turn.With(expr.KeyVar, source.keyAt(i))
		}
		if e.run.exhausted() {
			return Unknown("")
		}
		if !result.add(turn, expr) {
			return failure
		}
	}
	v := result.value(expr)
	if source.tentative && v.isCollection() {
		return v.Tentative(nil, nil)
	}
	return v
}

// add evaluates one turn, and reports whether the engine would accept it.
func (h *harvest) add(turn *Env, expr *hclsyntax.ForExpr) bool {
	if expr.CondExpr != nil {
		test := turn.Eval(expr.CondExpr)
		if truth, known := test.Bool(); !truth {
			h.open = h.open || !known
			return known || test.kind == unknownKind && !test.failed
		}
	}
	if expr.KeyExpr == nil {
		h.items = append(h.items, turn.Eval(expr.ValExpr))
		return true
	}
	key := turn.Eval(expr.KeyExpr)
	name, known := key.Text()
	if !known {
		h.open = true
		return key.kind == unknownKind && !key.failed
	}
	h.entries[name] = append(h.entries[name], turn.Eval(expr.ValExpr))
	return expr.Group || len(h.entries[name]) == 1
}

func (h *harvest) value(expr *hclsyntax.ForExpr) *Value {
	if expr.KeyExpr == nil {
		return List(h.items...).openedIf(h.open)
	}
	entries := make(map[string]*Value, len(h.entries))
	for name, values := range h.entries {
		entries[name] = values[0]
		if expr.Group {
			entries[name] = List(values...).openedIf(h.open)
		}
	}
	return Map(entries).openedIf(h.open)
}

func (e *Env) splat(expr *hclsyntax.SplatExpr) *Value {
	source := e.Eval(expr.Source)
	each := func(_ int, item *Value) *Value {
		return e.bind(binding{splat: expr.Item, value: item}).Eval(expr.Each)
	}
	switch {
	case source.IsNull():
		return List()
	case source.kind == unknownKind:
		return derive("splat", each(0, source.anyElement().Value), source)
	case !source.isSequence():
		return List(each(0, source))
	}
	result := source.mapped(each).edited(func(c *Value) {
		c.origin = ""
		if !c.failed {
			c.kind = listKind
		}
	})
	if source.sample != nil {
		return result.Tentative(each(0, source.sample).tolerated(), nil)
	}
	if source.known && !source.exact().Type().IsTupleType() {
		return result.retyped(cty.List(cty.DynamicPseudoType))
	}
	return result
}
