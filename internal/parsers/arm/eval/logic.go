package eval

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// An implication lists conditions that hold when an unknown boolean is true, and those that hold when it is false.
type implication struct{ ifTrue, ifFalse []graph.Condition }

func (i implication) negated() implication { return implication{i.ifFalse, i.ifTrue} }

func whether(subject *value.Value, equals string) implication {
	holds := graph.Condition{Subject: funcs.Spelling(subject), Equals: equals}
	fails := holds
	fails.Negated = true
	return implication{[]graph.Condition{holds}, []graph.Condition{fails}}
}

func (ev *Evaluator) implicationOf(v *value.Value) implication {
	if known, ok := ev.implied[funcs.Origin(v)]; ok {
		return known
	}
	return whether(v, "true")
}

// callLazily serves the functions that need not evaluate every argument, and those that make conditions.
func (s *scope) callLazily(name string, args []syntax.Expr) (*value.Value, bool) {
	switch {
	case name == "if" && len(args) == 3:
		return s.choose(s.eval(args[0]), args[1], args[2]), true
	case name == "and", name == "or":
		return s.junction(name, args), true
	case name == "not" && len(args) == 1:
		return s.negate(s.eval(args[0])), true
	case name == "equals" && len(args) == 2:
		return s.equals(s.eval(args[0]), s.eval(args[1])), true
	case name == "coalesce":
		return s.coalesce(args), true
	default:
		return nil, false
	}
}

func (s *scope) choose(condition *value.Value, then, otherwise syntax.Expr) *value.Value {
	switch {
	case condition.IsTrue():
		return s.eval(then)
	case condition.IsFalse():
		return s.eval(otherwise)
	}
	a, b := s.eval(then), s.eval(otherwise)
	if s.apply("equals", a, b).IsTrue() {
		return a
	}
	return funcs.Derive("if", condition, a, b)
}

func (ev *Evaluator) negate(v *value.Value) *value.Value {
	if v.IsTrue() || v.IsFalse() {
		return value.NewBool(v.IsFalse())
	}
	result := funcs.Derive("not", ev.bounded(v))
	ev.implied[funcs.Origin(result)] = ev.implicationOf(v).negated()
	return result
}

func (ev *Evaluator) equals(a, b *value.Value) *value.Value {
	result := ev.apply("equals", a, b)
	if funcs.IsUnknown(b) {
		a, b = b, a
	}
	switch {
	case !funcs.IsUnknown(result) || funcs.IsUnknown(b) || b.Raw() == "":
	case b.Kind() != value.Bool:
		// What a secret is compared with may be the secret.
		if !a.IsSecret() {
			ev.implied[funcs.Origin(result)] = whether(a, b.Raw())
		}
	case b.IsTrue():
		ev.implied[funcs.Origin(result)] = ev.implicationOf(a)
	default:
		ev.implied[funcs.Origin(result)] = ev.implicationOf(a).negated()
	}
	return result
}

// maxConditions keeps a condition that is built from others short. Leaving some out claims less.
const maxConditions = 16

func conjoin(a, b []graph.Condition) []graph.Condition {
	all := slices.Concat(a, b)
	return all[:min(maxConditions, len(all))]
}

// junction evaluates and, or or.
func (s *scope) junction(name string, args []syntax.Expr) *value.Value {
	decisive := name == "or"
	var open []*value.Value
	for _, arg := range args {
		switch v := s.eval(arg); {
		case !v.IsTrue() && !v.IsFalse():
			open = append(open, s.bounded(v))
		case v.IsTrue() == decisive:
			return v
		}
	}
	switch len(open) {
	case 0:
		return value.NewBool(!decisive)
	case 1:
		return open[0]
	}
	result := funcs.Derive(name, open...)
	all := whether(result, "true")
	for _, v := range open {
		if part := s.implicationOf(v); decisive {
			all.ifFalse = conjoin(all.ifFalse, part.ifFalse)
		} else {
			all.ifTrue = conjoin(all.ifTrue, part.ifTrue)
		}
	}
	s.implied[funcs.Origin(result)] = all
	return result
}

func (s *scope) coalesce(args []syntax.Expr) *value.Value {
	for i, arg := range args {
		switch v := s.eval(arg); {
		case v.Kind() == value.Unknown && i+1 < len(args):
			return funcs.Derive("coalesce", v, s.bounded(s.coalesce(args[i+1:])))
		case v.IsSet():
			return v
		}
	}
	return value.NewNull()
}
