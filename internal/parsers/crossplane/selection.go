package crossplane

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// selectCompositions returns the Compositions that a composite may use. Unless there is exactly one,
// the gap says why.
func selectCompositions(ctx *load.Context, composite *value.Value, xrd definition) ([]load.Published, graph.Gap) {
	name, labels := wantedComposition(composite, xrd)
	fitting := slices.DeleteFunc(nearestByName(ctx, compositionTopic(kindName(composite))),
		func(n load.Published) bool {
			return name.Text() != "" && name.Text() != kube.NameOf(n.Body) ||
				!mayHaveLabels(n.Body.Get("metadata", "labels"), labels)
		})
	if len(fitting) == 0 {
		return nil, missingComposition(composite, xrd, name.Text(), labels)
	}
	names := make([]string, len(fitting))
	for i, found := range fitting {
		names[i] = kube.NameOf(found.Body)
	}
	names = slices.Compact(names)
	gap := graph.Gap{
		Cause: "several Compositions fit, so what each composes may exist", Source: strings.Join(names, ", "),
		ValueOnly: true,
	}
	gap.Fix = "name one in compositionRef"
	if len(names) == 1 {
		gap.Fix = "give the cluster of the claim and of each copy under units"
	}
	return fitting, gap
}

// wantedComposition follows Crossplane's order of precedence.
func wantedComposition(composite *value.Value, xrd definition) (name, labels *value.Value) {
	settings, defaults := machinery(composite), xrd.body.Get("spec")
	name = defaults.Get("enforcedCompositionRef", "name").Or(settings.Get("compositionRef", "name")).Or(nil)
	if name != nil {
		return name, nil
	}
	if selector := settings.Get("compositionSelector"); selector.IsSet() {
		return nil, selector.Get("matchLabels")
	}
	return defaults.Get("defaultCompositionRef", "name"), nil
}

func mayHaveLabels(labels, wanted *value.Value) bool {
	for key, label := range wanted.Fields() {
		held := labels.Get(key)
		if !held.IsSet() || !held.IsUnknown() && !label.IsUnknown() && held.Text() != label.Text() {
			return false
		}
	}
	return true
}

func missingComposition(composite *value.Value, xrd definition, name string, labels *value.Value) graph.Gap {
	gap := graph.Gap{
		Cause: "Composition is not in the tree", Source: kindName(composite),
		Fix: "add its source to the paths that are checked, or save the output of crossplane render",
	}
	switch {
	case name != "":
		gap.Source = name + " for " + gap.Source
	case labels.Len() > 0:
		gap.Cause = "no Composition in the tree has the labels that compositionSelector asks for"
	}
	if xrd.body == nil {
		gap.Cause, gap.Source = "XRD and Composition are not in the tree", kindName(composite)
	}
	return gap
}

// sourceOf names a Composition as material that a composite can use.
func sourceOf(composition load.Published) load.Source {
	return load.Source{Kind: "composition", Path: composition.Locations[0].String()}
}
