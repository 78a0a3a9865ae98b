// Package funcs holds the built-in functions of Terraform and OpenTofu, from cty's library or written
// from their documentation. Each gives the engine's value or an unknown one.
//
// The functions that need the evaluator are not here: try, can, the template functions and those about
// sensitivity. An error may quote an argument, so only [ErrLimit] is fit to print.
package funcs

import (
	"maps"
	"sync"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Pure returns the functions that read nothing but their arguments. Those whose result depends on the
// clock, chance, the machine or a private key give an unknown string. Callers must not modify the map.
func Pure() map[string]function.Function { return pure() }

var pure = sync.OnceValue(func() map[string]function.Function {
	all := fromLibraries()
	for _, group := range []table{collectionFunctions(), textFunctions(), encodingFunctions(), networkFunctions()} {
		maps.Copy(all, group)
	}
	for _, name := range []string{
		"abspath", "bcrypt", "pathexpand", "plantimestamp", "rsadecrypt", "timestamp", "uuid",
	} {
		all[name] = unknowable()
	}
	for name, check := range sizeChecks() {
		all[name] = guarded(all[name], check)
	}
	return all
})

type table = map[string]function.Function

func fromLibraries() table {
	return table{
		"abs":             stdlib.AbsoluteFunc,
		"ceil":            stdlib.CeilFunc,
		"chomp":           stdlib.ChompFunc,
		"chunklist":       stdlib.ChunklistFunc,
		"coalescelist":    stdlib.CoalesceListFunc,
		"compact":         stdlib.CompactFunc,
		"concat":          stdlib.ConcatFunc,
		"contains":        unknownWhen(stdlib.ContainsFunc, func(args []cty.Value) bool { return args[1].IsNull() }),
		"csvdecode":       stdlib.CSVDecodeFunc,
		"element":         stdlib.ElementFunc,
		"flatten":         stdlib.FlattenFunc,
		"floor":           stdlib.FloorFunc,
		"format":          stdlib.FormatFunc,
		"formatdate":      stdlib.FormatDateFunc,
		"formatlist":      stdlib.FormatListFunc,
		"indent":          stdlib.IndentFunc,
		"join":            stdlib.JoinFunc,
		"jsondecode":      stdlib.JSONDecodeFunc,
		"jsonencode":      stdlib.JSONEncodeFunc,
		"keys":            stdlib.KeysFunc,
		"log":             stdlib.LogFunc,
		"lower":           stdlib.LowerFunc,
		"max":             stdlib.MaxFunc,
		"merge":           stdlib.MergeFunc,
		"min":             stdlib.MinFunc,
		"parseint":        stdlib.ParseIntFunc,
		"pow":             stdlib.PowFunc,
		"range":           stdlib.RangeFunc,
		"regex":           stdlib.RegexFunc,
		"regexall":        stdlib.RegexAllFunc,
		"reverse":         stdlib.ReverseListFunc,
		"setintersection": stdlib.SetIntersectionFunc,
		"setproduct":      stdlib.SetProductFunc,
		"setsubtract":     stdlib.SetSubtractFunc,
		"setunion":        stdlib.SetUnionFunc,
		"signum":          unknownWhen(stdlib.SignumFunc, isFraction),
		"slice":           stdlib.SliceFunc,
		"sort":            stdlib.SortFunc,
		"split":           stdlib.SplitFunc,
		"strrev":          stdlib.ReverseFunc,
		"substr":          stdlib.SubstrFunc,
		"timeadd":         stdlib.TimeAddFunc,
		"title":           stdlib.TitleFunc,
		"tobool":          stdlib.MakeToFunc(cty.Bool),
		"tolist":          converting(cty.List(cty.DynamicPseudoType)),
		"tomap":           converting(cty.Map(cty.DynamicPseudoType)),
		"tonumber":        stdlib.MakeToFunc(cty.Number),
		"toset":           converting(cty.Set(cty.DynamicPseudoType)),
		"tostring":        stdlib.MakeToFunc(cty.String),
		"trim":            stdlib.TrimFunc,
		"trimprefix":      stdlib.TrimPrefixFunc,
		"trimspace":       stdlib.TrimSpaceFunc,
		"trimsuffix":      stdlib.TrimSuffixFunc,
		"upper":           stdlib.UpperFunc,
		"values":          stdlib.ValuesFunc,
		"yamldecode":      ctyyaml.YAMLDecodeFunc,
		"yamlencode":      ctyyaml.YAMLEncodeFunc,
		"zipmap":          stdlib.ZipmapFunc,
	}
}

// A body computes a result from arguments that are known, not null and free of marks. What they hold
// may still be unknown.
type body func(args []cty.Value) (cty.Value, error)

// define returns a function with a fixed number of parameters.
func define(result cty.Type, compute body, parameters ...cty.Type) function.Function {
	return function.New(specify(result, compute, parameters...))
}

func specify(result cty.Type, compute body, parameters ...cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return compute(args) },
	}
	for _, parameter := range parameters {
		spec.Params = append(spec.Params, function.Parameter{Type: parameter})
	}
	return spec
}

// anything is a parameter that takes unknown and null values too.
func anything() *function.Parameter {
	return &function.Parameter{Type: cty.DynamicPseudoType, AllowUnknown: true, AllowNull: true, AllowDynamicType: true}
}

func unknowable() function.Function {
	spec := specify(cty.String, func([]cty.Value) (cty.Value, error) {
		return cty.UnknownVal(cty.String).RefineNotNull(), nil
	})
	spec.VarParam = anything()
	return function.New(spec)
}

// unknownWhen leaves open the calls that only some releases of the engines accept.
func unknownWhen(inner function.Function, disputed func(args []cty.Value) bool) function.Function {
	return around(inner, func(args []cty.Value) (cty.Value, error) {
		if disputed(args) {
			return cty.DynamicVal, nil
		}
		return inner.Call(args)
	})
}

func isFraction(args []cty.Value) bool {
	number, ok := present(args[0])
	return ok && !number.AsBigFloat().IsInt()
}

// around returns a function with another's parameters, whose body gets the arguments just as they are.
func around(inner function.Function, compute body) function.Function {
	open := func(parameter function.Parameter) function.Parameter {
		return function.Parameter{
			Type: parameter.Type, AllowUnknown: true, AllowNull: true, AllowDynamicType: true, AllowMarked: true,
		}
	}
	spec := specify(cty.DynamicPseudoType, compute)
	for _, parameter := range inner.Params() {
		spec.Params = append(spec.Params, open(parameter))
	}
	if rest := inner.VarParam(); rest != nil {
		spec.VarParam = new(open(*rest))
	}
	return function.New(spec)
}

func listOf(element cty.Type, items []cty.Value) cty.Value {
	if len(items) == 0 {
		return cty.ListValEmpty(element)
	}
	return cty.ListVal(items)
}
