package helm

import (
	"encoding/json"
	"math"
	"strings"
	"unicode/utf8"

	yamlv2 "go.yaml.in/yaml/v2"
	"sigs.k8s.io/yaml"
)

// printedYAML maps the JSON form of a value to its YAML, and printedBytes is its size. A worker runs one render at
// a time.
var (
	printedYAML  = map[string]string{}
	printedBytes int
)

const maxPrintedBytes, entryBytes = 16 << 20, 64

// toYAML is Helm's, but converts each distinct value once: the releases of a chart print much the same.
func toYAML(_ *hooks, args []any) (any, error) {
	if len(args) != 1 {
		return nil, errArguments
	}
	asJSON, _ := json.Marshal(args[0]) // Helm prints nothing for what has no JSON form
	printed, seen := printedYAML[string(asJSON)]
	if seen || asJSON == nil {
		return printed, nil
	}
	var text []byte
	if data, ok := asReadBack(args[0], 0); ok {
		text, _ = yamlv2.Marshal(data)
	} else {
		text, _ = yaml.JSONToYAML(asJSON)
	}
	printed = strings.TrimSuffix(string(text), "\n")
	if size := printedBytes + entryBytes + len(asJSON) + len(text); size <= maxPrintedBytes {
		printedYAML[string(asJSON)], printedBytes = printed, size
	}
	return printed, nil
}

// asReadBack returns what Helm gets from reading the JSON form of a value as YAML, which is half the work of toYaml.
// It is false for all but ordinary data.
func asReadBack(v any, depth int) (_ any, ok bool) {
	const (
		maxDepth    = 100
		maxKeyBytes = 128 // YAML allows 1,024 characters, and JSON may write six for one
		maxExact    = 1 << 53
	)
	switch v := v.(type) {
	case nil, bool, int, int64:
		return v, true
	case string:
		return v, survivesJSON(v)
	case float64:
		if v == math.Trunc(v) {
			return int64(v), math.Abs(v) < maxExact
		}
		return v, true
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			if items[i], ok = asReadBack(item, depth+1); !ok {
				return nil, false
			}
		}
		return items, v != nil && depth < maxDepth
	}
	table, isTable := asMap(v)
	if !isTable { // such as .Chart
		var decoded any
		if text, err := json.Marshal(v); err != nil || json.Unmarshal(text, &decoded) != nil {
			return nil, false
		}
		return asReadBack(decoded, depth)
	}
	fields := make(map[string]any, len(table))
	for key, item := range table {
		if fields[key], ok = asReadBack(item, depth+1); !ok || len(key) > maxKeyBytes || !survivesJSON(key) {
			return nil, false
		}
	}
	return fields, table != nil && depth < maxDepth
}

// survivesJSON is false for what JSON replaces, or leaves bare although YAML forbids it or takes it for a line break.
func survivesJSON(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool {
		return char >= 0x7f && (char < 0xa0 || char == 0xfeff || char >= utf8.RuneError && char <= 0xffff)
	})
}
