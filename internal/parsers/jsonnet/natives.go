package jsonnet

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	gojsonnet "github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/ast"
	"sigs.k8s.io/yaml"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

func newNative(name string, parameters []string, call func([]any) (any, error)) *gojsonnet.NativeFunction {
	identifiers := lists.Map(parameters, func(parameter string) ast.Identifier { return ast.Identifier(parameter) })
	return &gojsonnet.NativeFunction{Name: name, Params: identifiers, Func: call}
}

// addTextNatives adds the pure functions that Tanka took over from ksonnet. The interpreter turns the panic of an
// argument of the wrong type into an error.
func addTextNatives(vm *gojsonnet.VM) {
	add := func(name, parameters string, call func([]any) (any, error)) {
		vm.NativeFunction(newNative(name, strings.Fields(parameters), call))
	}
	add("parseJson", "json", func(a []any) (parsed any, err error) {
		err = json.Unmarshal([]byte(a[0].(string)), &parsed)
		return parsed, err
	})
	add("parseYaml", "yaml", func(a []any) (any, error) {
		documents, errs := value.ParseYAML([]byte(a[0].(string)))
		if len(errs) > 0 {
			return nil, errs[0]
		}
		return value.NewList(documents...).Native(""), nil
	})
	add("manifestJsonFromJson", "json indent", func(a []any) (any, error) {
		var out bytes.Buffer
		err := json.Indent(&out, bytes.TrimSpace([]byte(a[0].(string))), "", strings.Repeat(" ", int(a[1].(float64))))
		return out.String() + "\n", err
	})
	add("manifestYamlFromJson", "json", func(a []any) (any, error) {
		text, err := yaml.JSONToYAML([]byte(a[0].(string)))
		return string(text), err
	})
	add("sha256", "str", func(a []any) (any, error) {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(a[0].(string)))), nil
	})
	add("escapeStringRegex", "str", func(a []any) (any, error) { return regexp.QuoteMeta(a[0].(string)), nil })
	add("regexMatch", "regex string", func(a []any) (any, error) {
		return regexp.MatchString(a[0].(string), a[1].(string))
	})
	add("regexSubst", "regex src repl", func(a []any) (any, error) {
		pattern, err := regexp.Compile(a[0].(string))
		if err != nil {
			return nil, err
		}
		return pattern.ReplaceAllString(a[1].(string), a[2].(string)), nil
	})
}

// marshal writes a value as JSON, with stand-ins for what is unknown.
func marshal(v *value.Value) []byte {
	text, _ := json.Marshal(v.Native("jsonnet")) // it holds only JSON's types
	return text
}

// Code returns a variable that holds a value.
func Code(name string, v *value.Value) Variable {
	return Variable{Name: name, Text: string(marshal(v)), Code: true}
}
