// Package funcs holds the pure functions of ARM templates.
//
// What a function cannot work out is an unknown value whose origin follows from the call, so that equal calls give
// equal results. Text that is known in part is a string with a stand-in for each unknown piece.
package funcs

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// A function returns nil when it cannot tell the result, or when Azure would refuse the arguments.
type function struct {
	least int
	call  func(args []*value.Value) *value.Value
	// partial functions also take arguments that are not wholly known.
	partial bool
}

var table = map[string]function{
	"add": arithmetic('+'), "sub": arithmetic('-'), "mul": arithmetic('*'), "div": arithmetic('/'),
	"mod": arithmetic('%'), "min": extreme(slices.Min), "max": extreme(slices.Max),
	"less": ordering(-1), "lessorequals": ordering(-1, 0), "greater": ordering(1), "greaterorequals": ordering(1, 0),
	"int": {1, toInt, false}, "bool": {1, toBool, false}, "range": {2, numberRange, false},
	"true": constant(value.NewBool(true)), "false": constant(value.NewBool(false)), "null": constant(value.NewNull()),
	"equals": {2, equals, true}, "any": {1, func(args []*value.Value) *value.Value { return args[0] }, true},

	"concat": {0, concat, true}, "format": {1, format, true}, "join": {2, join, true}, "split": {2, split, true},
	"string": {1, toString, true}, "tolower": {1, toLower, true}, "toupper": onText(strings.ToUpper),
	"trim": onText(strings.TrimSpace), "base64": onText(encodeBase64), "uricomponent": onText(encodeURIComponent),
	"base64tostring": {1, decodeBase64, false}, "replace": {3, replace, false}, "substring": {2, substring, false},
	"padleft": {2, padLeft, false}, "json": {1, parseJSON, false}, "uri": {2, uri, true},
	"startswith": {2, startsWith, true}, "endswith": {2, endsWith, true},
	"indexof": {2, indexOf, false}, "lastindexof": {2, lastIndexOf, false},
	"uniquestring": {1, unknowable, false}, "guid": {1, unknowable, false},

	"createarray": {0, createArray, true}, "createobject": {0, createObject, true}, "array": {1, toArray, true},
	"length": {1, length, true}, "empty": {1, empty, true}, "contains": {2, contains, true},
	"first": {1, first, true}, "last": {1, last, true}, "take": {2, take, true}, "skip": {2, skip, true},
	"union": {1, union, true}, "shallowmerge": {1, shallowMerge, true}, "intersection": {2, intersection, false},
	"flatten": {1, flatten, true}, "items": {1, items, true}, "objectkeys": {1, objectKeys, true},
	"distinct": {1, union, false},
}

// uncomputed lists the pure functions whose results make no difference to who owns what.
var uncomputed = []string{
	"base64tojson", "cidrhost", "cidrsubnet", "parsecidr", "datauri", "datauritostring", "datetimeadd",
	"datetimefromepoch", "datetimetoepoch", "float", "uricomponenttostring", "parseuri", "builduri", "like",
}

// Exists reports whether Call knows a function, whose name is in lower case.
func Exists(name string) bool { return table[name].call != nil || slices.Contains(uncomputed, name) }

// Call applies a function.
func Call(name string, args ...*value.Value) *value.Value {
	f := table[name]
	if f.call != nil && len(args) >= f.least && (f.partial || !slices.ContainsFunc(args, HasUnknown)) {
		if result := f.call(args); result != nil {
			return result
		}
	}
	return Derive(name, args...)
}

func unknowable([]*value.Value) *value.Value { return nil }

func constant(v *value.Value) function {
	return function{call: func([]*value.Value) *value.Value { return v }}
}

// Derive returns the unknown result of an operation. It is secret when an argument holds a secret.
func Derive(operation string, args ...*value.Value) *value.Value {
	all := value.NewList(args...)
	sum := sha256.Sum256([]byte(fingerprint(all)))
	origin := operation + " " + hex.EncodeToString(sum[:10])
	if holds(all, (*value.Value).IsSecret) {
		return value.NewSecretOf(origin)
	}
	return value.NewUnknown(origin)
}

// Origin returns what tells an unknown value from others. It is "" for any other value.
func Origin(v *value.Value) string {
	if v.Kind() != value.Unknown {
		return ""
	}
	return v.Term("", "").Text
}

// Spelling returns a scalar's text, with a stand-in for what is unknown.
func Spelling(v *value.Value) string {
	if v.Kind() == value.Unknown {
		return value.StandIn(Origin(v))
	}
	return v.Raw()
}

// IsUnknown reports whether a value is unknown, or is text that is known only in part. Unlike the method of that
// name, it takes a format such as "{{0}}" for plain text.
func IsUnknown(v *value.Value) bool { return v.Kind() == value.Unknown || value.HasStandIn(v.Raw()) }

// IsOpen reports whether a list or map may hold more than is known.
func IsOpen(v *value.Value) bool { return isCollection(v) && v.IsOpen() }

func isCollection(v *value.Value) bool { return v.Kind() == value.List || v.Kind() == value.Map }

// HasUnknown reports whether any part of a value is unknown.
func HasUnknown(v *value.Value) bool {
	return holds(v, func(part *value.Value) bool { return IsUnknown(part) || IsOpen(part) })
}

func holds(v *value.Value, test func(*value.Value) bool) bool {
	for _, item := range v.Fields() {
		if holds(item, test) {
			return true
		}
	}
	return test(v) || slices.ContainsFunc(v.Items(), func(item *value.Value) bool { return holds(item, test) })
}

// fingerprint is equal for values that are provably equal.
func fingerprint(v *value.Value) string { return string(appendFingerprint(nil, v)) }

func appendFingerprint(out []byte, v *value.Value) []byte {
	switch v.Kind() {
	case value.String, value.Unknown:
		return strconv.AppendQuote(out, Spelling(v))
	case value.List:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = append(appendFingerprint(out, item), ',')
		}
	case value.Map:
		out = append(out, '{')
		for _, field := range sortedFields(v) {
			out = append(appendFingerprint(strconv.AppendQuote(out, field.Key), field.Value), ',')
		}
	default:
		return append(out, v.Raw()...)
	}
	return append(strconv.AppendBool(out, v.IsOpen()), ')')
}

// Interpolate joins values into a string.
func Interpolate(pieces ...*value.Value) *value.Value {
	if joined := joinTexts(pieces, ""); joined != nil {
		return joined
	}
	return Derive("concat", pieces...)
}

func joinTexts(pieces []*value.Value, separator string) *value.Value {
	texts := make([]*value.Value, len(pieces))
	for i, piece := range pieces {
		if piece.IsSecret() {
			return nil // for Derive, which keeps equal secrets equal
		}
		texts[i] = toString([]*value.Value{piece})
	}
	return value.Concat(texts, separator, limits.ARMTextBytes)
}
