package helm

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// Set returns values with one setting applied as --set does, or as --set-string when asString is true.
// path is in Helm's syntax, such as a.b[0].c. setting may be unknown.
func Set(values *value.Value, path string, setting *value.Value, asString bool) *value.Value {
	steps, ok := parsePath(path)
	if !ok {
		return value.NewMap().Merge(values).Opened()
	}
	return setAt(values, steps, typed(setting, asString))
}

// A step is a map key, or a list index when index is not negative.
type step struct {
	key   string
	index int
}

var lastIndex = regexp.MustCompile(`\[(\d+)\]$`)

func parsePath(path string) (steps []step, ok bool) {
	for _, part := range splitUnescaped(path, '.') {
		var indexes []step
		for match := lastIndex.FindStringSubmatch(part); match != nil; match = lastIndex.FindStringSubmatch(part) {
			index, err := strconv.Atoi(match[1])
			if err != nil || index > maxSetIndex || len(indexes) > limits.Nesting {
				return nil, false
			}
			indexes, part = slices.Insert(indexes, 0, step{index: index}), part[:len(part)-len(match[0])]
		}
		if part == "" || value.HasStandIn(part) {
			return nil, false
		}
		steps = append(append(steps, step{key: part, index: -1}), indexes...)
	}
	return steps, len(steps) <= limits.Nesting
}

// splitUnescaped also removes the backslashes.
func splitUnescaped(text string, separator byte) []string {
	var parts []string
	var part []byte
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text):
			i++
			part = append(part, text[i])
		case text[i] == separator:
			parts, part = append(parts, string(part)), nil
		default:
			part = append(part, text[i])
		}
	}
	return append(parts, string(part))
}

func setAt(values *value.Value, steps []step, setting *value.Value) *value.Value {
	if len(steps) == 0 {
		return setting
	}
	next := steps[0]
	if next.index < 0 {
		return values.With(setAt(values.Get(next.key), steps[1:], setting), next.key)
	}
	items := slices.Clone(values.Items())
	for len(items) <= next.index {
		items = append(items, value.NewNull())
	}
	items[next.index] = setAt(items[next.index], steps[1:], setting)
	return value.NewList(items...)
}

func typed(setting *value.Value, asString bool) *value.Value {
	if setting == nil {
		return value.NewString("")
	}
	text, known := setting.Known()
	if !known {
		return setting
	}
	if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") {
		return typedScalar(strings.Join(splitUnescaped(text, ','), ","), asString)
	}
	var items []*value.Value
	for _, item := range splitUnescaped(text[1:len(text)-1], ',') {
		items = append(items, typedScalar(item, asString))
	}
	return value.NewList(items...)
}

func typedScalar(text string, asString bool) *value.Value {
	_, err := strconv.ParseInt(text, 10, 64)
	switch lower := strings.ToLower(text); {
	case asString:
		return value.NewString(text)
	case lower == "true" || lower == "false":
		return value.NewBool(lower == "true")
	case lower == "null":
		return value.NewNull()
	case err == nil && (text == "0" || text[0] != '0'):
		return value.NewNumber(text).Placed(setLine, 0)
	default:
		return value.NewString(text)
	}
}

// setLine stands in the line of a number that --set gave. Templates see such a number as an integer,
// and one from a file as a float.
const setLine = -1

// maxSetIndex is the highest list index that Helm takes in --set.
const maxSetIndex = 65536
