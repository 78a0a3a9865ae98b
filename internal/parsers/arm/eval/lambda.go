package eval

import (
	"slices"

	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

var lambdaFunctions = []string{"map", "filter", "reduce", "sort", "toobject", "groupby", "mapvalues"}

func (s *scope) callWithLambda(name string, args []syntax.Expr) (*value.Value, bool) {
	if !slices.Contains(lambdaFunctions, name) {
		return nil, false
	}
	var lambdas []*syntax.Lambda
	var values []*value.Value
	for _, arg := range args {
		if lambda, ok := arg.(*syntax.Lambda); ok {
			lambdas = append(lambdas, lambda)
		} else {
			values = append(values, s.bounded(s.eval(arg)))
		}
	}
	over := argument(values, 0)
	switch {
	case len(lambdas) == 0:
		return nil, true
	case funcs.IsUnknown(over), funcs.IsOpen(over):
		// What the lambdas make of an unknown item tells this call from others.
		for _, lambda := range lambdas {
			values = append(
				values, s.bounded(s.invoke(lambda, funcs.Derive("item", over), funcs.Derive("other", over))))
		}
		return funcs.Derive(name, values...), true
	case name == "reduce":
		result := argument(values, 1)
		for i, item := range over.Items() {
			result = s.invoke(lambdas[0], result, item, funcs.NewInt(i))
		}
		return result, true
	case name == "sort":
		return s.sort(over, lambdas[0]), true
	case name == "map", name == "filter":
		return s.bounded(s.eachItem(over, lambdas[0], name == "filter")), true
	default:
		return s.bounded(s.keyed(name, over, lambdas)), true
	}
}

func (s *scope) eachItem(list *value.Value, lambda *syntax.Lambda, filters bool) *value.Value {
	var results []*value.Value
	open := false
	for i, item := range list.Items() {
		switch result := s.invoke(lambda, item, funcs.NewInt(i)); {
		case !filters:
			results = append(results, result)
		case result.IsTrue():
			results = append(results, item)
		case !result.IsFalse():
			results, open = append(results, funcs.Derive("if", s.bounded(result), item)), true
		}
	}
	return funcs.NewList(results, open)
}

func (s *scope) sort(list *value.Value, less *syntax.Lambda) *value.Value {
	sorted, doubt := slices.Clone(list.Items()), false
	slices.SortStableFunc(sorted, func(a, b *value.Value) int {
		result := s.invoke(less, a, b)
		doubt = doubt || funcs.IsUnknown(result)
		if result.IsTrue() {
			return -1
		}
		return 1
	})
	if doubt {
		return funcs.Derive("sort", list, s.fresh())
	}
	return value.NewList(sorted...)
}

// keyed serves toObject, groupBy and mapValues.
func (s *scope) keyed(name string, over *value.Value, lambdas []*syntax.Lambda) *value.Value {
	var object funcs.ObjectBuilder
	for key, item := range over.Fields() {
		object.Set(value.NewString(key), s.invoke(lambdas[0], item))
	}
	groups := map[string][]*value.Value{}
	for _, item := range over.Items() {
		key := s.invoke(lambdas[0], item)
		if spelled := funcs.Spelling(key); name == "groupby" {
			groups[spelled] = append(groups[spelled], item)
			item = value.NewList(groups[spelled]...)
		} else if len(lambdas) > 1 {
			item = s.invoke(lambdas[1], item)
		}
		object.Set(key, item)
	}
	return object.Object()
}
