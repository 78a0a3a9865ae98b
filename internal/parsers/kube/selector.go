package kube

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// A Requirement is one condition of a label selector.
type Requirement struct {
	Key, Operator string
	Values        []*value.Value
}

// A Selector is a label selector. An empty one matches everything.
type Selector []Requirement

// ParseSelector reads matchLabels and matchExpressions.
func ParseSelector(spec *value.Value) (parsed Selector) {
	for key, wanted := range spec.Get("matchLabels").Fields() {
		parsed = append(parsed, Requirement{key, "In", []*value.Value{wanted}})
	}
	for _, expression := range spec.Get("matchExpressions").Items() {
		parsed = append(parsed, Requirement{
			expression.Get("key").Raw(), expression.Get("operator").Raw(), expression.Get("values").Items(),
		})
	}
	return parsed
}

// String is equal for selectors that say the same in another order or form.
func (s Selector) String() string {
	var parts []string
	for _, each := range s {
		var values []string
		for _, wanted := range each.Values {
			values = append(values, wanted.Raw())
		}
		slices.Sort(values)
		if each.Operator == "In" {
			parts = append(parts, each.Key+"="+strings.Join(values, "|"))
		} else {
			parts = append(parts, strings.TrimSpace(each.Key+" "+each.Operator+" "+strings.Join(values, "|")))
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ",")
}

// Judge gives Same when the labels match, and Different when they do not.
func (s Selector) Judge(labels *value.Value) graph.Verdict {
	verdict := graph.Same
	for _, each := range s {
		label := labels.Get(each.Key)
		listed := label.IsSet() && slices.ContainsFunc(each.Values, func(wanted *value.Value) bool {
			return wanted.Raw() == label.Raw()
		})
		met := map[string]bool{
			"In": listed, "NotIn": !listed, "Exists": label.IsSet(), "DoesNotExist": !label.IsSet(),
		}[each.Operator]
		switch {
		case label.IsUnknown() || slices.ContainsFunc(each.Values, (*value.Value).IsUnknown):
			verdict = graph.Unknown
		case !met:
			return graph.Different
		}
	}
	return verdict
}
