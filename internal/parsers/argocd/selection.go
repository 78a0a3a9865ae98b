package argocd

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// selectorField takes a set's selector to the Application that stands for all the clusters which it picks.
const selectorField = "clusterSelector"

func selectorOf(selector kube.Selector) *value.Value {
	expressions := lists.Map(selector, func(each kube.Requirement) *value.Value {
		return value.NewMap(text("key", each.Key), text("operator", each.Operator)).
			With(value.NewList(each.Values...), "values")
	})
	return value.NewMap().With(value.NewList(expressions...), "matchExpressions")
}

// choosesDestination is false for a template that sends the Applications of all clusters to one.
func choosesDestination(template *value.Value) bool {
	destination := template.Get("spec", "destination")
	return strings.Contains(destination.Get("server").Raw()+destination.Get("name").Raw(), "{{")
}

// selectionOf is nil without a selector, and for one with unknown values. home is the cluster of the Argo CD.
func selectionOf(selector *value.Value, home graph.Term) *graph.Selection {
	if selector == nil {
		return nil
	}
	selection := &graph.Selection{Fleet: home.String()}
	for _, each := range kube.ParseSelector(selector) {
		if slices.ContainsFunc(each.Values, (*value.Value).IsUnknown) {
			return nil
		}
		selection.Requires = append(selection.Requires, graph.LabelTest{
			Key: each.Key, Values: lists.Map(each.Values, (*value.Value).Raw),
			Negated: each.Operator == "NotIn" || each.Operator == "DoesNotExist",
		})
	}
	return selection
}
