package eval

import (
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// eval never returns nil, and every unknown value that it returns has an origin.
func (s *scope) eval(e syntax.Expr) *value.Value {
	s.steps++
	switch {
	case s.steps > limits.ARMSteps:
		return s.exceeded(limits.ARMSteps, "steps")
	case s.depth >= limits.ARMDepth:
		return s.exceeded(limits.ARMDepth, "expressions that wait for one another")
	}
	s.depth++
	v := s.compute(e)
	s.depth--
	switch {
	case v == nil: // Azure would fail, but this may be a branch that it never takes
		return s.fresh()
	case v.Kind() != value.Unknown || funcs.Origin(v) != "":
		return v
	default:
		return funcs.Derive("value", v, s.fresh())
	}
}

func (s *scope) evalAll(all []syntax.Expr) []*value.Value { return lists.Map(all, s.eval) }

func (s *scope) compute(e syntax.Expr) *value.Value {
	switch e := e.(type) {
	case nil:
		return value.NewNull()
	case *syntax.Literal:
		return e.Value
	case *syntax.Name:
		return s.lookup(e.Name)
	case *syntax.Text:
		return s.apply("concat", append(s.evalAll(e.Parts), value.NewString(""))...)
	case *syntax.Call:
		return s.call(e)
	case *syntax.Index:
		return s.index(e)
	case *syntax.Child:
		return s.handles[funcs.Origin(s.eval(e.Of))].instance.child(e.Name)
	case *syntax.Object:
		return s.object(e)
	case *syntax.Array:
		return s.array(e)
	case *syntax.For:
		var items []*value.Value
		turns, open := s.turns(e.Loop)
		for _, turn := range turns {
			items = append(items, turn.eval(e.Body))
		}
		return s.bounded(funcs.NewList(items, open))
	case *syntax.Invalid:
		return s.unresolved(e.Line, "expression does not parse", e.Cause)
	default:
		return nil
	}
}

// apply calls a pure function, and charges for what it takes and gives.
func (ev *Evaluator) apply(name string, args ...*value.Value) *value.Value {
	size := 0
	for _, arg := range args {
		size += ev.size(arg)
	}
	ev.steps += size
	if size > limits.ARMValueSize {
		return ev.exceeded(limits.ARMValueSize, "elements in one value")
	}
	return ev.bounded(funcs.Call(name, args...))
}

func (s *scope) lookup(name string) *value.Value {
	if v := s.local(name); v != nil {
		return v
	}
	if v := s.variable(name); v != nil {
		return v
	}
	if r := s.bySymbol[name]; r != nil {
		return s.expand(r, nil).value
	}
	if imported, ok := s.template.Imports[name]; ok {
		return s.importedVariable(imported, imported.Name)
	}
	if v := s.parameter(name); v != nil {
		return v
	}
	return s.unresolved(0, "name is not declared", name)
}

func (s *scope) index(e *syntax.Index) *value.Value {
	if imported, ok := s.wholeImport(e.Of); ok {
		return s.importedVariable(imported, syntax.Constant(e.Key))
	}
	of, key := s.eval(e.Of), s.eval(e.Key)
	if e.FromEnd {
		key = s.apply("sub", s.apply("length", of), key)
	}
	found := s.selectFrom(of, key)
	if found == nil && e.Safe {
		return value.NewNull()
	}
	return found
}

func (ev *Evaluator) selectFrom(of, key *value.Value) *value.Value {
	if h, ok := ev.handles[funcs.Origin(of)]; ok && !funcs.IsUnknown(key) {
		return h.property(strings.ToLower(key.Raw()))
	}
	if of.Kind() == value.Map {
		ev.steps += of.Len() / 16
	}
	found := funcs.Select(of, key)
	if found.Kind() == value.Unknown {
		ev.steps += ev.size(of) + ev.size(key)
	}
	return found
}

func (s *scope) object(e *syntax.Object) *value.Value {
	var object funcs.ObjectBuilder
	for _, field := range e.Fields {
		if field.Key == nil {
			object.Spread(s.bounded(s.eval(field.Value)))
		} else {
			object.Set(s.eval(field.Key), s.eval(field.Value))
		}
	}
	return s.bounded(object.Object())
}

func (s *scope) array(e *syntax.Array) *value.Value {
	parts := lists.Map(e.Items, func(item syntax.Expr) *value.Value {
		if spread, ok := item.(*syntax.Spread); ok {
			return s.bounded(s.eval(spread.Of))
		}
		return value.NewList(s.eval(item))
	})
	return s.bounded(funcs.Chain(parts...))
}

// turns returns a scope for each turn of a loop. When it is open, one turn with an unknown item stands for many.
func (s *scope) turns(loop syntax.Loop) (turns []*scope, open bool) {
	over := funcs.Chain(s.eval(loop.In))
	open = funcs.IsOpen(over)
	s.steps += over.Len()
	for i, item := range over.Items() {
		index := funcs.NewInt(i)
		if open {
			index = funcs.Derive("index", item, index)
		}
		turns = append(turns, s.bind(loop.Item, item).bind(loop.Index, index))
	}
	return turns, open
}

// evalAt evaluates only as much of an object as leads to a property. It returns nil when there is none.
func (s *scope) evalAt(e syntax.Expr, path []string) *value.Value {
	for len(path) > 0 {
		object, ok := e.(*syntax.Object)
		if !ok || !object.HasConstantKeys() {
			break
		}
		e, path = object.Get(path[0]), path[1:]
	}
	if e == nil {
		return nil
	}
	v := s.eval(e)
	for _, key := range path {
		v = s.selectFrom(v, value.NewString(key))
	}
	return v
}
