package gotemplate

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
)

// ErrEndless is the error for a value that no function could walk to its end.
var ErrEndless = errors.New("it uses a value that contains itself, or nests deeper than the limit")

// itemBytes is what any item is taken to print, apart from its text and indentation.
const itemBytes = 8

// Size returns about how many bytes a value prints as. It stops counting once past the limit, since
// shared parts can make a value endless to print that is small in memory.
func Size(v any, limit int) (int, error) {
	s := scale{limit: limit}
	s.add(v, 0)
	return s.size, s.err
}

type scale struct {
	size, limit int
	err         error
}

func (s *scale) add(v any, depth int) (goOn bool) {
	s.size += itemBytes + 2*depth
	if depth > limits.Nesting {
		s.err = ErrEndless
		return false
	}
	switch v := v.(type) {
	case string:
		s.size += len(v)
	case []byte:
		s.size += len(v)
	case map[string]any: // the usual case, without reflection
		for key, item := range v {
			s.size += len(key)
			if !s.add(item, depth+1) {
				return false
			}
		}
	default:
		if collection := reflect.ValueOf(v); isCollection(collection) {
			for _, item := range collection.Seq2() {
				if !s.add(item.Interface(), depth+1) {
					return false
				}
			}
		}
	}
	return s.size <= s.limit
}

func isCollection(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Map }

// A Multiplier is a function whose result can be as large as the product of its arguments.
type Multiplier struct {
	// Factor is the index of the argument that is repeated, or that says how often.
	Factor int
	// Growth estimates, before the call, how many bytes it adds. It may stop counting past the limit.
	Growth func(args Arguments, limit int) float64
}

// Multipliers lists them by name.
var Multipliers = map[string]Multiplier{
	"repeat": {0, repeatGrowth}, "indent": {0, indentGrowth}, "nindent": {0, indentGrowth},
	"join": {0, joinGrowth}, "printf": {0, formatGrowth}, "replace": {1, replaceGrowth}, "wrapWith": {1, wrapGrowth},
	"regexReplaceAll": {2, regexGrowth}, "regexReplaceAllLiteral": {2, regexGrowth},
	"mustRegexReplaceAll": {2, regexGrowth}, "mustRegexReplaceAllLiteral": {2, regexGrowth},
}

// Arguments are those of one call. One that is missing or has the wrong type counts as empty.
type Arguments []any

func (a Arguments) at(i int) any {
	if i >= len(a) {
		return nil
	}
	return a[i]
}

func (a Arguments) text(i int) string {
	text, _ := a.at(i).(string)
	return text
}

func (a Arguments) number(i int) float64 {
	number, _ := a.at(i).(int)
	return math.Abs(float64(number))
}

func (a Arguments) largestNumber() (largest float64) {
	for i := range a {
		largest = max(largest, a.number(i))
	}
	return largest
}

func (a Arguments) length(i int) float64 {
	if v := reflect.ValueOf(a.at(i)); isCollection(v) || v.Kind() == reflect.String {
		return float64(v.Len())
	}
	return 0
}

func repeatGrowth(a Arguments, _ int) float64 { return a.number(0) * a.length(1) }

func indentGrowth(a Arguments, _ int) float64 {
	return a.number(0) * float64(1+strings.Count(a.text(1), "\n"))
}

func joinGrowth(a Arguments, _ int) float64 { return a.length(0) * a.length(1) }

func replaceGrowth(a Arguments, _ int) float64 {
	return a.length(1) * float64(strings.Count(a.text(2), a.text(0)))
}

func wrapGrowth(a Arguments, _ int) float64 { return a.length(1) * a.length(2) / max(a.number(0), 1) }

func regexGrowth(a Arguments, limit int) float64 {
	text, replacement := a.text(1), a.text(2)
	if everywhere := a.length(2) * (a.length(1) + 1); everywhere <= float64(limit) {
		return everywhere
	}
	pattern, err := regexp.Compile(a.text(0))
	if err != nil {
		return 0
	}
	matches := 0
	unmatched := pattern.ReplaceAllStringFunc(text, func(string) string { matches++; return "" })
	return a.length(2)*float64(matches) + float64(strings.Count(replacement, "$"))*float64(len(text)-len(unmatched))
}

var (
	verbFlags = regexp.MustCompile(`%[^a-zA-Z%]+`)
	verbWidth = regexp.MustCompile(`\d+|\*`)
)

// widestVerb is above any width that fmt accepts.
const widestVerb = 1e7

// formatGrowth counts the padding, which fmt gives to each item of a list, and the verbs that print an argument again.
func formatGrowth(a Arguments, limit int) float64 {
	var largest, items float64 = 0, 1
	for i := 1; i < len(a); i++ {
		size, _ := Size(a[i], limit) // callers refuse an endless argument
		largest = max(largest, float64(size))
		if isCollection(reflect.ValueOf(a[i])) {
			items = max(items, float64(size/itemBytes))
		}
	}
	growth, largestNumber := 0.0, a.largestNumber()
	for _, flags := range verbFlags.FindAllString(a.text(0), -1) {
		if strings.Contains(flags, "[") {
			growth += largest
		}
		for _, digits := range verbWidth.FindAllString(flags, -1) {
			width, err := strconv.ParseFloat(digits, 64)
			if err != nil {
				width = largestNumber
			}
			growth += min(width, widestVerb) * items
		}
	}
	return growth
}
