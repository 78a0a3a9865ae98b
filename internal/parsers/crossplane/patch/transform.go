package patch

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// errUnknown says that a transform is sound, and its result is not known.
var errUnknown = errors.New("unknown")

var transforms = map[string]func(settings, input *value.Value) (*value.Value, error){
	"map": mapped, "match": matched, "math": calculated, "convert": converted, "string": edited,
}

func (s *Scene) transform(transform, input *value.Value) *value.Value {
	kind := transform.Get("type").Text()
	settings := transform.Get(kind)
	if kind == "string" && cmp.Or(settings.Get("type").Text(), "Format") == "Format" {
		return s.format(settings.Get("fmt"), input)
	}
	apply := transforms[kind]
	if apply == nil {
		return s.failed("there is no transform " + kind)
	}
	result, err := (*value.Value)(nil), errUnknown
	if !holdsUnknown(input) {
		result, err = apply(settings, input)
	}
	switch {
	case errors.Is(err, errUnknown):
		// The same transform of the same unknown text gives the same unknown.
		return value.NewString(value.StandIn(transform.Digest() + s.text(input)))
	case err != nil:
		return s.failed("a " + kind + " transform fails, as " + err.Error())
	default:
		return s.bounded(result)
	}
}

func (s *Scene) failed(problem string) *value.Value {
	s.Problems = append(s.Problems, problem)
	return s.unknown()
}

func (s *Scene) bounded(result *value.Value) *value.Value {
	if len(result.Raw()) > limits.PatchedBytes {
		return s.failed("a transform makes more text than the limit of " + strconv.Itoa(limits.PatchedBytes) + " bytes")
	}
	return result
}

func holdsUnknown(v *value.Value) bool {
	for _, item := range v.Items() {
		if holdsUnknown(item) {
			return true
		}
	}
	for _, item := range v.Fields() {
		if holdsUnknown(item) {
			return true
		}
	}
	return v.IsOpen()
}

func mapped(pairs, input *value.Value) (*value.Value, error) {
	if result := pairs.Get(input.Raw()); result != nil {
		return result, nil
	}
	return nil, errors.New("it has no entry for its input")
}

func matched(settings, input *value.Value) (*value.Value, error) {
	for _, pattern := range settings.Get("patterns").Items() {
		matches := pattern.Get("literal").Raw() == input.Raw()
		if pattern.Get("type").Text() == "regexp" {
			expression, err := compile(pattern.Get("regexp"))
			if err != nil {
				return nil, err
			}
			matches = expression.MatchString(input.Raw())
		}
		if matches {
			return orNull(pattern.Get("result")), nil
		}
	}
	if settings.Get("fallbackTo").Text() == "Input" {
		return input, nil
	}
	return orNull(settings.Get("fallbackValue")), nil
}

func orNull(v *value.Value) *value.Value { return cmp.Or(v, value.NewNull()) }

func compile(pattern *value.Value) (*regexp.Regexp, error) {
	expression, err := regexp.Compile(pattern.Raw())
	if err != nil {
		return nil, errors.New("its regular expression is malformed")
	}
	return expression, nil
}

func numberOf(v *value.Value) (float64, error) {
	number, err := strconv.ParseFloat(v.Raw(), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, errors.New("it needs a number")
	}
	return number, nil
}

func calculated(settings, input *value.Value) (*value.Value, error) {
	field, operate := "multiply", func(a, b float64) float64 { return a * b }
	switch settings.Get("type").Text() {
	case "ClampMin":
		field, operate = "clampMin", math.Max
	case "ClampMax":
		field, operate = "clampMax", math.Min
	}
	number, err := numberOf(input)
	operand, operandErr := numberOf(settings.Get(field))
	return value.FromNative(operate(number, operand)), cmp.Or(err, operandErr)
}

func converted(settings, input *value.Value) (*value.Value, error) {
	switch to := settings.Get("toType").Text(); to {
	case "string":
		return value.NewString(input.Raw()), nil
	case "bool":
		truth, err := strconv.ParseBool(input.Raw())
		if err != nil && input.Kind() != value.Number {
			return nil, errors.New("it needs a truth value")
		}
		return value.NewBool(truth), nil
	case "int", "int64", "float64":
		number, err := asNumber(input, settings.Get("format").Text())
		if to != "float64" {
			number = math.Trunc(number)
		}
		return value.FromNative(number), err
	case "object", "array":
		return asCollection(input)
	default:
		return nil, errors.New("there is no type " + to)
	}
}

func asNumber(input *value.Value, format string) (float64, error) {
	switch {
	case input.Kind() == value.Bool && input.IsTrue():
		return 1, nil
	case input.Kind() == value.Bool:
		return 0, nil
	case format != "quantity":
		return numberOf(input)
	}
	if !smallQuantity.MatchString(input.Raw()) {
		return 0, errUnknown
	}
	quantity, err := resource.ParseQuantity(input.Raw())
	if err != nil {
		return 0, errors.New("it needs a quantity")
	}
	return quantity.AsApproximateFloat64(), nil
}

// smallQuantity keeps out the huge exponents that the parser would work out digit by digit.
var smallQuantity = regexp.MustCompile(`^[-+]?[\d.]{1,30}[A-Za-z]{0,2}\d{0,2}$`)

func asCollection(input *value.Value) (*value.Value, error) {
	if input.Kind() != value.String {
		return input, nil
	}
	documents, err := value.ParseJSON([]byte(input.Raw()))
	if err != nil || len(documents) != 1 {
		return nil, errors.New("it needs JSON")
	}
	return documents[0], nil
}
