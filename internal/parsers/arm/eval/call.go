package eval

import (
	"strings"

	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

func (s *scope) call(e *syntax.Call) *value.Value {
	if home, function := s.userFunction(e); function != nil {
		return home.top.invoke(function, s.evalAll(e.Args)...)
	}
	name := strings.ToLower(e.Name)
	if namespace, ok := e.Receiver.(*syntax.Name); e.Receiver != nil && e.Receiver != syntax.Builtin &&
		(!ok || namespace.Name != "sys" && namespace.Name != "az") {
		if _, imported := s.wholeImport(e.Receiver); imported {
			return nil
		}
		return value.NewSecret() // a resource has only getSecret and list functions, such as listKeys
	}
	if v, ok := s.callLazily(name, e.Args); ok {
		return v
	}
	if v, ok := s.callWithLambda(name, e.Args); ok {
		return v
	}
	args := s.evalAll(e.Args)
	if funcs.Exists(name) {
		return s.apply(name, args...)
	}
	if v, ok := s.callOnTemplate(name, args, e.Line); ok {
		return v
	}
	if v, ok := s.callOnScope(name, args); ok {
		return v
	}
	if v, ok := s.callOnFile(name, args, e.Line); ok {
		return v
	}
	if _, imported := s.template.Imports[e.Name]; imported { // its file has a gap
		return nil
	}
	return s.unresolved(e.Line, "function is not supported", e.Name)
}

func (s *scope) invoke(function *syntax.Lambda, args ...*value.Value) *value.Value {
	for i, name := range function.Params {
		s = s.bind(name, argument(args, i))
	}
	return s.eval(function.Body)
}

// argument is null when it is left out.
func argument(args []*value.Value, i int) *value.Value {
	if i < len(args) {
		return args[i]
	}
	return value.NewNull()
}

// callOnTemplate serves the functions that read the template's own declarations and its inputs.
func (s *scope) callOnTemplate(name string, args []*value.Value, line int) (v *value.Value, ok bool) {
	first := argument(args, 0)
	switch name {
	case "parameters":
		v = s.parameter(first.Raw())
	case "variables":
		v = s.variable(first.Raw())
	case "copyindex":
		return s.copyIndex(args), true
	case "tryget":
		return s.tryGet(first, args[min(1, len(args)):]), true
	case "indexfromend", "tryindexfromend":
		return s.tryGet(first, []*value.Value{s.apply("sub", s.apply("length", first), argument(args, 1))}), true
	case "readenvironmentvariable":
		if set, given := s.Env[first.Raw()]; given {
			return value.NewString(set), true
		}
		// With another default, it is another value.
		return funcs.Derive("environment", append(args, s.unknown("environment"))...), true
	case "newguid", "utcnow", "externalinput", "fail":
		return nil, true
	case "getsecret":
		return value.NewSecret(), true
	default:
		return nil, false
	}
	if v == nil && !funcs.IsUnknown(first) {
		v = s.unresolved(line, "name is not declared", first.Raw())
	}
	return v, true
}

func (s *scope) copyIndex(args []*value.Value) *value.Value {
	loop := ""
	if len(args) > 0 && args[0].Kind() == value.String {
		loop, args = args[0].Raw(), args[1:]
	}
	index := s.local(syntax.CopyIndex(loop))
	if index == nil || len(args) == 0 {
		return index
	}
	return s.apply("add", index, args[0])
}

func (s *scope) tryGet(v *value.Value, keys []*value.Value) *value.Value {
	for _, key := range keys {
		v = s.selectFrom(v, key)
	}
	if v == nil {
		return value.NewNull()
	}
	return v
}
