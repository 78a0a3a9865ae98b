package gotemplate

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"text/template"
	"text/template/parse"

	"github.com/ownlint/ownlint/internal/value"
)

// Unknowns makes a run follow stand-ins through functions and conditions. What a function makes of a stand-in is a
// stand-in too, so that `eq (env "TIER") "prod"` is neither true nor false.
type Unknowns struct {
	// Holds is the way that a condition goes when it is unknown.
	Holds bool
	// Branched is set by a run that met such a condition, and Looped by one that could not run a loop.
	Branched, Looped bool
}

// The functions that instrumenting adds.
const (
	branchFunction  = "ownlintBranch"
	loopFunction    = "ownlintLoop"
	operandFunction = "ownlintOperand"
	countFunction   = "ownlintCount"
	andFunction     = "ownlintAnd"
)

// IsStandIn reports whether v is nothing but a stand-in. Text around one is at least known not to be empty.
func IsStandIn(v any) bool {
	text, ok := v.(string)
	return ok && len(text) == len(value.StandIn("")) && value.HasStandIn(text)
}

func holdsStandIn(v any) bool {
	text, ok := v.(string)
	return ok && value.HasStandIn(text)
}

func (r *run) conditionFunctions() template.FuncMap {
	operands := 0
	return template.FuncMap{
		branchFunction: func(condition any) any {
			if !IsStandIn(condition) {
				return condition
			}
			r.Unknowns.Branched = true
			if r.Unknowns.Holds {
				return condition
			}
			return false
		},
		loopFunction: func(collection any) any {
			if !holdsStandIn(collection) {
				return collection
			}
			r.Unknowns.Looped = true
			return nil
		},
		countFunction: func() int { return operands },
		operandFunction: func(operand any) any {
			if IsStandIn(operand) {
				operands++
			}
			return operand
		},
		andFunction: func(before int, result any) any {
			if holds, _ := template.IsTrue(result); holds && operands > before {
				return r.Unknown()
			}
			return result
		},
	}
}

func command(name string, arguments ...parse.Node) *parse.CommandNode {
	return &parse.CommandNode{
		NodeType: parse.NodeCommand, Args: append([]parse.Node{parse.NewIdentifier(name)}, arguments...),
	}
}

func pipeOf(only *parse.CommandNode) *parse.PipeNode {
	return &parse.PipeNode{NodeType: parse.NodePipe, Cmds: []*parse.CommandNode{only}}
}

// watchAnds rewrites each `and`, which would give its last operand although an earlier one is unknown. It cannot be
// replaced, as only the built-in one stops at the first operand that is false.
func watchAnds(pipe *parse.PipeNode) {
	for i, call := range pipe.Cmds {
		for _, argument := range call.Args {
			if inner, ok := argument.(*parse.PipeNode); ok {
				watchAnds(inner)
			}
		}
		if name, ok := call.Args[0].(*parse.IdentifierNode); ok && name.Ident == "and" && i == 0 {
			for j, operand := range call.Args[1:] {
				call.Args[j+1] = pipeOf(command(operandFunction, operand))
			}
			pipe.Cmds[i] = command(andFunction, pipeOf(command(countFunction)), pipeOf(call))
		}
	}
}

// comparisons take the place of the built-in functions, which cannot be wrapped.
func comparisons() template.FuncMap {
	ordered := func(holds ...int) func(a, b any) (bool, error) {
		return func(a, b any) (bool, error) {
			order, ok := compare(a, b)
			if !ok {
				return false, errArguments
			}
			return slices.Contains(holds, order), nil
		}
	}
	return template.FuncMap{
		"eq": func(a any, others ...any) bool {
			return slices.ContainsFunc(others, func(b any) bool { return equal(a, b) })
		},
		"ne": func(a, b any) bool { return !equal(a, b) },
		"lt": ordered(-1), "le": ordered(-1, 0), "gt": ordered(1), "ge": ordered(0, 1),
		"not": func(v any) bool {
			holds, _ := template.IsTrue(v)
			return !holds
		},
		"len": func(v any) int { return reflect.ValueOf(v).Len() },
	}
}

func equal(a, b any) bool {
	if order, ok := compare(a, b); ok {
		return order == 0
	}
	return reflect.DeepEqual(a, b)
}

func compare(a, b any) (order int, ok bool) {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	switch {
	case x.Kind() == reflect.String && y.Kind() == reflect.String:
		return cmp.Compare(x.String(), y.String()), true
	case isNumber(x) && isNumber(y):
		float := reflect.TypeFor[float64]()
		return cmp.Compare(x.Convert(float).Float(), y.Convert(float).Float()), true
	default:
		return 0, false
	}
}

func isNumber(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }

var errArguments = errors.New("wrong arguments")

// following wraps a function so that it takes a stand-in for an argument of any type, and gives one where its
// result would hide that it got one.
func following(name string, function any) func(...any) (any, error) {
	return func(arguments ...any) (any, error) {
		result, err := callWith(reflect.ValueOf(function), arguments)
		if !slices.ContainsFunc(arguments, holdsStandIn) {
			return result, err
		}
		// Those that return any type, such as default and get, pass a value on as it is.
		selects := reflect.TypeOf(function).Out(0).Kind() == reflect.Interface
		kind := reflect.ValueOf(result).Kind()
		if err == nil && (selects || holdsStandIn(result) || kind == reflect.Map || kind == reflect.Slice) {
			return result, nil
		}
		return value.StandIn(fmt.Sprintf("%s %#v", name, arguments)), nil
	}
}

func callWith(function reflect.Value, arguments []any) (any, error) {
	signature := function.Type()
	last := signature.NumIn() - 1
	if len(arguments) < last || !signature.IsVariadic() && len(arguments) != last+1 {
		return nil, errArguments
	}
	converted := make([]reflect.Value, len(arguments))
	for i, argument := range arguments {
		want := signature.In(min(i, last))
		if signature.IsVariadic() && i >= last {
			want = want.Elem()
		}
		switch given := reflect.ValueOf(argument); {
		case argument == nil:
			converted[i] = reflect.Zero(want)
		case given.Type().AssignableTo(want):
			converted[i] = given
		case isNumber(given) && isNumber(reflect.Zero(want)):
			converted[i] = given.Convert(want)
		default:
			return nil, errArguments
		}
	}
	results := function.Call(converted)
	if len(results) > 1 && !results[1].IsNil() {
		return nil, results[1].Interface().(error)
	}
	return results[0].Interface(), nil
}
