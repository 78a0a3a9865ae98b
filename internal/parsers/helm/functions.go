package helm

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"helm.sh/helm/v3/pkg/chartutil"
)

type hookedFunction func(*hooks, []any) (any, error)

// hookedFunctions replace Sprig's. Keys and password hashes are never computed, as they are slow.
var hookedFunctions = map[string]hookedFunction{
	"randAlphaNum": randomText, "randAlpha": randomText, "randAscii": randomText, "randNumeric": randomText,
	"randBytes": randomText, "uuidv4": randomText, "shuffle": randomText, "ago": randomText,
	"bcrypt": randomText, "htpasswd": randomText, "derivePassword": randomText, "encryptAES": randomText,
	"genPrivateKey": randomText, "genCA": certificate, "genCAWithKey": certificate, "buildCustomCert": certificate,
	"genSelfSignedCert": certificate, "genSelfSignedCertWithKey": certificate,
	"genSignedCert": certificate, "genSignedCertWithKey": certificate,
	"randInt": randomNumber, "now": clock, "keys": sortedKeys, "values": sortedValues,
	"toYaml": toYAML, "deepCopy": deepCopy, "mustDeepCopy": deepCopy,
}

func randomText(h *hooks, _ []any) (any, error) { return h.random(), nil }

func certificate(h *hooks, _ []any) (any, error) {
	return struct{ Cert, Key string }{h.random(), h.random()}, nil
}

func randomNumber(h *hooks, args []any) (any, error) {
	bounds, ok := integers(args)
	if !ok || len(bounds) != 2 {
		return nil, errArguments
	}
	h.met.Random = true
	if h.Mode == varied {
		return bounds[1] - 1, nil
	}
	return bounds[0], nil
}

// clock gives two times that differ in every field.
func clock(h *hooks, _ []any) (any, error) {
	h.met.Random = true
	if h.Mode == varied {
		return time.Date(2032, 11, 24, 17, 38, 49, 987654321, time.UTC), nil
	}
	return time.Date(2001, 2, 3, 4, 5, 6, 123456789, time.UTC), nil
}

func asMap(arg any) (map[string]any, bool) {
	if values, ok := arg.(chartutil.Values); ok {
		return values, true
	}
	dict, ok := arg.(map[string]any)
	return dict, ok || arg == nil
}

// sortedKeys and sortedValues fix an order that Sprig leaves to chance.
func sortedKeys(_ *hooks, args []any) (any, error) {
	keys := []string{}
	for _, arg := range args {
		dict, ok := asMap(arg)
		if !ok {
			return nil, errArguments
		}
		keys = append(keys, slices.Sorted(maps.Keys(dict))...)
	}
	return keys, nil
}

func sortedValues(_ *hooks, args []any) (any, error) {
	if len(args) != 1 {
		return nil, errArguments
	}
	dict, ok := asMap(args[0])
	if !ok {
		return nil, errArguments
	}
	values := []any{}
	for _, key := range slices.Sorted(maps.Keys(dict)) {
		values = append(values, dict[key])
	}
	return values, nil
}

func integers(args []any) ([]int, bool) {
	numbers := make([]int, len(args))
	for i, arg := range args {
		number := reflect.ValueOf(arg)
		if !number.CanInt() {
			return nil, false
		}
		numbers[i] = int(number.Int())
	}
	return numbers, true
}

// deepCopy copies only what a template can change. Sprig's goes through reflection, and takes most of
// the time of a chart that copies its values in a loop.
func deepCopy(_ *hooks, args []any) (any, error) {
	if len(args) != 1 || args[0] == nil {
		return nil, errArguments
	}
	return copyOf(args[0]), nil
}

// copyOf copies the maps and lists of a value.
func copyOf(original any) any {
	switch original := original.(type) {
	case chartutil.Values:
		return chartutil.Values(copyOf(map[string]any(original)).(map[string]any))
	case map[string]any:
		copied := make(map[string]any, len(original))
		for key, item := range original {
			copied[key] = copyOf(item)
		}
		return copied
	case []any:
		copied := make([]any, len(original))
		for i, item := range original {
			copied[i] = copyOf(item)
		}
		return copied
	default:
		return original
	}
}
