package helm

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"github.com/Masterminds/sprig/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// sprigFunctions leaves out those that would reach the environment or the network.
var sprigFunctions = sync.OnceValue(func() map[string]any {
	functions := sprig.GenericFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	return functions
})

// functions returns the hooked functions, and the commonest that Helm adds to Sprig's. A chart that names another
// does not parse here.
func (p *parsedChart) functions() map[string]any {
	fromYAML := func(text []byte, into any) error { return yaml.Unmarshal(text, into) }
	functions := map[string]any{
		"include": p.include, "tpl": p.tpl, "lookup": p.lookup, "required": required,
		"fromYaml": mapDecoder(fromYAML), "fromYamlArray": listDecoder(fromYAML),
		"fromJson": mapDecoder(json.Unmarshal), "fromJsonArray": listDecoder(json.Unmarshal),
	}
	for name, hooked := range hookedFunctions {
		functions[name] = func(args ...any) (any, error) { return hooked(p.hooks, args) }
	}
	return functions
}

// functionNames is for the parser, which asks only whether a name has a value.
func functionNames() map[string]any {
	const builtIn = "and call eq ge gt html index js le len lt ne not or print printf println slice urlquery"
	if knownNames == nil { // sync.OnceValue would be a cycle of initialisation, through tpl
		knownNames = new(parsedChart).functions()
		maps.Copy(knownNames, sprigFunctions())
		for name := range strings.FieldsSeq(builtIn) {
			knownNames[name] = true
		}
	}
	return knownNames
}

var knownNames map[string]any

func (p *parsedChart) lookup(apiVersion, _, _, name string) map[string]any {
	if name == "" {
		return map[string]any{}
	}
	client := offline{hooks: p.hooks, forHooks: apiVersion == hooksAPIVersion}
	found, err := client.Get(context.Background(), name, metav1.GetOptions{})
	if err != nil {
		return map[string]any{}
	}
	return found.Object
}

func required(_ string, given any) (any, error) {
	if given == nil || given == "" {
		return nil, errGivenUp
	}
	return given, nil
}

func mapDecoder(decode func([]byte, any) error) func(string) (map[string]any, error) {
	return func(text string) (map[string]any, error) {
		decoded := map[string]any{}
		err := decode([]byte(text), &decoded)
		return decoded, err
	}
}

func listDecoder(decode func([]byte, any) error) func(string) ([]any, error) {
	return func(text string) ([]any, error) {
		decoded := []any{}
		err := decode([]byte(text), &decoded)
		return decoded, err
	}
}
