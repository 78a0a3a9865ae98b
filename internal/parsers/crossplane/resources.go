package crossplane

import (
	"cmp"
	"strconv"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/value"
)

// patchAndTransform composes the resources that input lists. In the classic mode, input is the
// Composition's spec.
func (p *pass) patchAndTransform(input patch.Path, classic bool) {
	settings := input.Get(p.composition.body)
	scene := p.scene("environment")
	scene.ApplyToEnvironment(settings.Get("environment", "patches"))
	p.keep(scene, p.composition.place(input.Join("environment")), classic)
	for i, resource := range settings.Get("resources").Items() {
		name := cmp.Or(resource.Get("name").Raw(), "resources["+strconv.Itoa(i)+"]")
		composed := entry{
			name: name, body: resource.Get("base"),
			at: []graph.Location{p.entryPlace(input.Join("resources"), i, name)},
		}
		if earlier := p.find(name); !composed.body.IsSet() && earlier != nil {
			composed = *earlier
		} else if !composed.body.IsSet() {
			continue
		} else if classic {
			// This mode keeps only a name that a patch sets.
			composed.body = composed.body.With(nil, "metadata", "name")
		}
		composed.maybe = composed.maybe || resource.Get("condition").IsSet()
		p.patchEntry(composed, resource.Get("patches"), settings.Get("patchSets"), classic)
	}
}

// entryPlace finds an entry by its name, since an overlay may have added others before it.
func (p *pass) entryPlace(list patch.Path, index int, name string) graph.Location {
	for i, written := range list.Get(p.composition.written).Items() {
		if own := written.Get("name").Raw(); own == name || own == "" && i == index {
			at := cmp.Or(written.Get("base", "kind"), written).In(p.composition.at.Path)
			at.Top = written.Line()
			return at
		}
	}
	return p.composition.at
}

func (p *pass) scene(name string) *patch.Scene {
	return &patch.Scene{
		Composite: p.composite, Environment: p.environment, Origin: p.ctx.Unit.ID + " " + addressOf(p.member, name),
	}
}

func (p *pass) patchEntry(composed entry, patches, sets *value.Value, classic bool) {
	scene := p.scene(composed.name)
	scene.Resource = composed.body
	if observed := p.observed.find(composed.name); observed != nil {
		scene.Observe = func(path patch.Path) *value.Value { return p.observe(observed, path) }
	}
	scene.Apply(patches, sets)
	p.keep(scene, composed.at[0], classic)
	if scene.Missing != "" {
		// Crossplane leaves such a resource alone if it exists, so its absence here is no delete.
		p.gaps = append(p.gaps, graph.Gap{
			At: composed.at[0], Cause: "resource is withheld, as a required patch has no source", Source: scene.Missing,
			Address: addressOf(p.member, composed.name),
		})
		return
	}
	composed.body = scene.Resource
	p.put(composed)
}

// keep takes over what patches wrote. A function can change only the composite's status.
func (p *pass) keep(scene *patch.Scene, at graph.Location, classic bool) {
	p.environment = scene.Environment
	p.composite = p.composite.With(scene.Composite.Get("status"), "status")
	if classic {
		p.composite = scene.Composite
	}
	for _, problem := range scene.Problems {
		p.gaps = append(p.gaps, graph.Gap{At: at, Cause: "patch cannot be applied", Source: problem, ValueOnly: true})
	}
}
