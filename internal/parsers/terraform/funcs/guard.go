package funcs

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/limits"
)

// ErrLimit is the error of a call whose result would be too large. The engine would not fail, so the
// result is unknown, also under try. The message names the limit and quotes no value.
var ErrLimit = errors.New("a function's result would pass the limit")

var (
	errItems  = fmt.Errorf("%w of %d items", ErrLimit, limits.FunctionItems)
	errValues = fmt.Errorf("%w of %d values", ErrLimit, limits.TerraformValueSize)
	errBytes  = fmt.Errorf("%w of %d MiB", ErrLimit, limits.FunctionBytes>>20)
)

// A size estimates a result from above. Floats cannot overflow.
type size struct {
	items, bytes float64
	// values counts what a text spells out, which may be as much as a file could.
	values float64
}

// sizeChecks covers the functions whose result can be much larger than their arguments.
func sizeChecks() map[string]func(args []cty.Value) size {
	return map[string]func([]cty.Value) size{
		"concat":     concatSize,
		"format":     formatSize,
		"formatlist": formatListSize,
		"indent":     indentSize,
		"join":       joinSize,
		"replace":    replaceSize,
		"setproduct": productSize,
		"split":      func(args []cty.Value) size { return size{items: occurrences(textOf(args[1]), textOf(args[0]))} },
		"yamldecode": aliasedSize,
		"jsondecode": decodedSize,
		"csvdecode":  decodedSize,
	}
}

// guarded refuses a call before its result is built.
func guarded(inner function.Function, estimate func([]cty.Value) size) function.Function {
	return around(inner, func(args []cty.Value) (cty.Value, error) {
		switch result := estimate(args); {
		case result.items > limits.FunctionItems:
			return cty.NilVal, errItems
		case result.values > limits.TerraformValueSize:
			return cty.NilVal, errValues
		case result.bytes > limits.FunctionBytes:
			return cty.NilVal, errBytes
		default:
			return inner.Call(args)
		}
	})
}

// present strips a value's marks, and reports whether it is known and not null.
func present(v cty.Value) (cty.Value, bool) {
	v, _ = v.Unmark()
	return v, v.IsKnown() && !v.IsNull()
}

func textOf(v cty.Value) string {
	if v, ok := present(v); ok && v.Type() == cty.String {
		return v.AsString()
	}
	return ""
}

func countOf(v cty.Value) float64 {
	if v, ok := present(v); ok && v.CanIterateElements() {
		return float64(v.LengthInt())
	}
	return 0
}

// bytesOf estimates the text in a value, where a number has as many digits as its magnitude asks for.
func bytesOf(v cty.Value) float64 {
	v, ok := present(v)
	switch {
	case ok && v.Type() == cty.Number:
		exponent := v.AsBigFloat().MantExp(nil)
		return float64(max(exponent, -exponent))
	case ok && v.CanIterateElements():
		total := 0.0
		for _, item := range v.Elements() {
			total += bytesOf(item)
		}
		return total
	default:
		return float64(len(textOf(v)))
	}
}

func occurrences(text, part string) float64 { return float64(strings.Count(text, part)) }

func concatSize(args []cty.Value) (total size) {
	for _, arg := range args {
		total.items += countOf(arg)
	}
	return total
}

func productSize(args []cty.Value) size {
	total := size{items: 1}
	for _, arg := range args {
		total.items *= countOf(arg)
	}
	return total
}

func joinSize(args []cty.Value) (total size) {
	for _, list := range args[1:] {
		total.bytes += bytesOf(list) + countOf(list)*bytesOf(args[0])
	}
	return total
}

func indentSize(args []cty.Value) size {
	spaces := 0.0
	if number, ok := present(args[0]); ok && number.Type() == cty.Number {
		spaces, _ = number.AsBigFloat().Float64()
	}
	return size{bytes: bytesOf(args[1]) + spaces*(occurrences(textOf(args[1]), "\n")+1)}
}

func replaceSize(args []cty.Value) size {
	text, search, replacement := textOf(args[0]), textOf(args[1]), textOf(args[2])
	pattern, isPattern := patternIn(search)
	if !isPattern {
		return size{bytes: float64(len(text)) + occurrences(text, search)*float64(len(replacement))}
	}
	kept := float64(len(text)) * (1 + occurrences(replacement, "$"))
	matches := len(text) + 1
	if kept+float64(matches*len(replacement)) > limits.FunctionBytes {
		// Only now is it worth counting the matches.
		if compiled, err := regexp.Compile(pattern); err == nil {
			matches = len(compiled.FindAllStringIndex(text, -1))
		}
	}
	return size{bytes: kept + float64(matches*len(replacement))}
}

var formatVerb = regexp.MustCompile(`%[-+# 0]*(\d*)(?:\.(\d*))?(\[)?`)

// padding returns the bytes that a format adds to its arguments, and how often it may repeat one.
func padding(format string) (bytes, repeats float64) {
	bytes, repeats = float64(len(format)), 1
	for _, verb := range formatVerb.FindAllStringSubmatch(format, -1) {
		width, _ := strconv.ParseFloat(verb[1], 64)
		precision, _ := strconv.ParseFloat(verb[2], 64)
		bytes, repeats = bytes+width+precision, repeats+float64(len(verb[3]))
	}
	return bytes, repeats
}

func formatSize(args []cty.Value) size {
	bytes, repeats := padding(textOf(args[0]))
	for _, arg := range args[1:] {
		bytes += repeats * bytesOf(arg)
	}
	return size{bytes: bytes}
}

func formatListSize(args []cty.Value) size {
	rows := 1.0
	for _, arg := range args[1:] {
		rows = max(rows, countOf(arg))
	}
	bytes, repeats := padding(textOf(args[0]))
	for _, arg := range args[1:] {
		bytes += repeats * bytesOf(arg) / max(countOf(arg), 1)
	}
	return size{bytes: rows * bytes}
}

// decodedSize takes every comma or line of a document for a value.
func decodedSize(args []cty.Value) size {
	text := textOf(args[0])
	return size{values: max(occurrences(text, ","), occurrences(text, "\n"))}
}

// aliasedSize counts the values that the aliases of a YAML document stand for.
func aliasedSize(args []cty.Value) size {
	text := textOf(args[0])
	if decoded := decodedSize(args); decoded.values > limits.TerraformValueSize {
		return decoded
	}
	var document yaml.Node
	if !strings.Contains(text, "&") || !strings.Contains(text, "*") || yaml.Unmarshal([]byte(text), &document) != nil {
		return size{}
	}
	expanded := map[*yaml.Node]float64{}
	var count func(*yaml.Node) float64
	count = func(node *yaml.Node) float64 {
		if node.Kind == yaml.AliasNode {
			return expanded[node.Alias]
		}
		total := 1.0
		for _, child := range node.Content {
			total += count(child)
		}
		expanded[node] = total
		return total
	}
	return size{items: count(&document) - float64(len(expanded))}
}
