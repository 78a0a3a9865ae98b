package crossplane

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"text/template"

	"github.com/ownlint/ownlint/internal/value"
)

// functions returns function-go-templating's own functions, and comparisons that an unknown operand
// decides one way in the first render and the other way in the second.
func (r render) functions(unknown func() string) template.FuncMap {
	compare := func(holds func(order int) bool) func(a, b any) bool {
		return func(a, b any) bool {
			if isUnknown(a) || isUnknown(b) {
				return holds(1) != bool(r)
			}
			return holds(order(a, b))
		}
	}
	equal := compare(func(order int) bool { return order == 0 })
	none := func(...any) []any { return nil }
	return template.FuncMap{
		"eq": func(a any, others ...any) bool {
			return slices.ContainsFunc(others, func(b any) bool { return equal(a, b) })
		},
		"ne": compare(func(order int) bool { return order != 0 }),
		"lt": compare(func(order int) bool { return order < 0 }),
		"le": compare(func(order int) bool { return order <= 0 }),
		"gt": compare(func(order int) bool { return order > 0 }),
		"ge": compare(func(order int) bool { return order >= 0 }),

		"randomChoice":              func(...string) string { return unknown() },
		"setResourceNameAnnotation": func(name string) string { return templateNameAnnotation + ": " + name },
		"getResourceCondition":      conditionOf,
		"getCompositeResource": func(request any) map[string]any {
			return dig(request, "observed", "composite", "resource")
		},
		"getComposedResource": func(request any, name string) map[string]any {
			return dig(request, "observed", "resources", name, "resource")
		},
		"getComposedConnectionDetails": func(request any, name string) map[string]any {
			return dig(request, "observed", "resources", name, "connectionDetails")
		},
		"getExtraResources": none, "getExtraResourcesFromContext": none,
		"getCredentialData": func(...any) map[string]any { return nil },
	}
}

func isUnknown(operand any) bool {
	text, _ := operand.(string)
	return value.HasStandIn(text)
}

func order(a, b any) int {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	if isNumber(first) && isNumber(second) {
		float := reflect.TypeFor[float64]()
		return cmp.Compare(first.Convert(float).Float(), second.Convert(float).Float())
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func isNumber(v reflect.Value) bool { return v.CanInt() || v.CanFloat() }

func dig(data any, keys ...string) map[string]any {
	fields, _ := data.(map[string]any)
	for _, key := range keys {
		fields, _ = fields[key].(map[string]any)
	}
	return fields
}

// conditionOf takes an observed resource, or the map that holds one.
func conditionOf(kind string, observed any) map[string]any {
	status := "Unknown"
	if (dig(observed, "resource", "status") != nil || dig(observed, "status") != nil) &&
		(kind == "Ready" || kind == "Synced") {
		status = "True"
	}
	return map[string]any{"Type": kind, "Status": status, "Reason": "", "Message": ""}
}
