package funcs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// maxRange is Azure's own limit on the result of range.
const maxRange = 10_000

// Int returns a whole number that is known.
func Int(v *value.Value) (int, bool) {
	n, err := strconv.Atoi(v.Raw())
	return n, err == nil && v.Kind() == value.Number
}

// NewInt returns a whole number.
func NewInt(n int) *value.Value { return value.NewNumber(strconv.Itoa(n)) }

// ints returns nil unless every value is a whole number.
func ints(args []*value.Value) []int {
	var numbers []int
	for _, arg := range args {
		n, ok := Int(arg)
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func arithmetic(operator byte) function {
	return function{least: 2, call: func(args []*value.Value) *value.Value {
		switch n := ints(args); {
		case n == nil:
			return nil
		case operator == '+':
			return NewInt(n[0] + n[1])
		case operator == '-':
			return NewInt(n[0] - n[1])
		case operator == '*':
			return NewInt(n[0] * n[1])
		case n[1] == 0:
			return nil
		case operator == '/':
			return NewInt(n[0] / n[1])
		default:
			return NewInt(n[0] % n[1])
		}
	}}
}

func extreme(pick func([]int) int) function {
	return function{least: 1, call: func(args []*value.Value) *value.Value {
		if args[0].Kind() == value.List {
			args = args[0].Items()
		}
		if numbers := ints(args); numbers != nil {
			return NewInt(pick(numbers))
		}
		return nil
	}}
}

// ordering holds when the comparison of its arguments has one of the results.
func ordering(results ...int) function {
	return function{least: 2, call: func(args []*value.Value) *value.Value {
		if n := ints(args); n != nil {
			return value.NewBool(slices.Contains(results, cmp.Compare(n[0], n[1])))
		}
		a, b := strings.ToLower(args[0].Raw()), strings.ToLower(args[1].Raw())
		if a == b && args[0].Raw() != args[1].Raw() { // the order of 'a' and 'A' is the culture's
			return nil
		}
		return value.NewBool(slices.Contains(results, cmp.Compare(a, b)))
	}}
}

func toInt(args []*value.Value) *value.Value {
	n, err := strconv.Atoi(strings.TrimSpace(args[0].Raw()))
	if err != nil {
		return nil
	}
	return NewInt(n)
}

func toBool(args []*value.Value) *value.Value {
	if n, ok := Int(args[0]); ok {
		return value.NewBool(n != 0)
	}
	if args[0].IsTrue() || args[0].IsFalse() {
		return value.NewBool(args[0].IsTrue())
	}
	return nil
}

func numberRange(args []*value.Value) *value.Value {
	n := ints(args)
	if n == nil || n[1] < 0 || n[1] > maxRange {
		return nil
	}
	numbers := make([]*value.Value, n[1])
	for i := range numbers {
		numbers[i] = NewInt(n[0] + i)
	}
	return value.NewList(numbers...)
}

func equals(args []*value.Value) *value.Value {
	a, b := args[0], args[1]
	switch {
	case fingerprint(a) == fingerprint(b) && !holds(a, IsOpen):
		return value.NewBool(true)
	case !HasUnknown(a) && !HasUnknown(b), cannotEqual(a, b), cannotEqual(b, a):
		return value.NewBool(false)
	default:
		return nil
	}
}

// cannotEqual reports whether what is known of a value rules another out, as '${x}-db' does null and 'web'.
func cannotEqual(partial, known *value.Value) bool {
	if partial.Kind() == value.Unknown || IsUnknown(known) {
		return false
	}
	if partial.Kind() != value.String || known.Kind() != value.String {
		return partial.Kind() != known.Kind()
	}
	return slices.ContainsFunc(knownPieces(partial), func(piece string) bool {
		return !strings.Contains(known.Raw(), piece)
	})
}
