package crossplane

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

func updatePolicy(composite *value.Value, xrd definition) *value.Value {
	return machinery(composite).Get("compositionUpdatePolicy").
		Or(xrd.body.Get("spec", "defaultCompositionUpdatePolicy"))
}

func revisionSelector(composite *value.Value, xrd definition) *value.Value {
	return machinery(composite).Get("compositionRevisionSelector").
		Or(xrd.body.Get("spec", "defaultCompositionRevisionSelector"))
}

// bind records why a composite that exists may not run the Composition that the files give it. Crossplane writes
// the Composition that it picks into the composite, and never picks again.
func (e *expansion) bind(m *member, chosen load.Published, xrd definition) {
	binding := graph.Binding{Address: m.prefix(), Behind: isOnOtherChannel(m.body, chosen.Body, xrd)}
	named := xrd.body.Get("spec", "enforcedCompositionRef").Or(machinery(m.body).Get("compositionRef"))
	if !named.IsSet() {
		binding.Chosen = kube.NameOf(chosen.Body)
	}
	if binding.Behind || binding.Chosen != "" {
		e.ctx.Unit.Bindings = append(e.ctx.Unit.Bindings, binding)
	}
}

// isOnOtherChannel reports whether the revision that a Composition now makes lacks the labels that a composite
// asks for. A revision has its Composition's labels, and two of Crossplane's own.
func isOnOtherChannel(composite, composition *value.Value, xrd definition) bool {
	labels := composition.Get("metadata", "labels").
		With(composition.Get("metadata", "name"), "crossplane.io/composition-name").
		With(value.NewUnknown(""), "crossplane.io/composition-hash")
	return !mayHaveLabels(labels, revisionSelector(composite, xrd).Get("matchLabels"))
}

const pausedAnnotation = "crossplane.io/paused"

// pauseGuards returns the guard of a member that is paused, or lies below a paused composite. Nothing is done for it,
// so a deletion waits, and goes ahead once the pause ends.
func (m *member) pauseGuards() []graph.Guard {
	for each := m; each != nil; each = each.composite {
		if each.metadata("annotations", pausedAnnotation).Text() == "true" {
			return []graph.Guard{{Name: pausedAnnotation, Stops: bothTriggers, Refuses: true, At: each.edge.At()}}
		}
	}
	return nil
}
