package crossplane

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// find lists what is checked by itself when no claim or composite uses it.
func find(r *load.Reader) []load.Candidate {
	var found []load.Candidate
	library := libraryOf(r)
	for _, composition := range library.compositions {
		at := composition.Locations[0]
		head := load.UnitInfo{
			Engine: engineName, Name: "Composition/" + kube.NameOf(composition.Body), Path: at.Path, At: at,
			Template: true, Maybe: true,
		}
		found = append(found, load.Candidate{
			Spec: load.Spec{UnitInfo: head, Job: materialJob{composition.Body, at}}, Round: load.Leftovers,
			Source: sourceOf(composition),
		})
	}
	for _, saved := range library.renders {
		head := load.UnitInfo{
			Engine: engineName, Name: saved.Composite.Get("kind").Text() + "/" + kube.NameOf(saved.Composite),
			Path: saved.At.Path, At: saved.At,
		}
		found = append(found, load.Candidate{
			Spec: load.Spec{UnitInfo: head, Job: saved}, Round: load.Leftovers, Source: saved.source(),
		})
	}
	return found
}

// A materialJob runs a Composition on a composite of which nothing is known, so that only what the
// Composition fixes by itself is judged.
type materialJob struct {
	Body *value.Value
	At   graph.Location
}

// Load implements load.Job.
func (j materialJob) Load(ctx *load.Context) {
	e := newExpansion(ctx)
	open := value.NewMap().Opened()
	composite := j.Body.Get("spec", "compositeTypeRef").With(open, "spec").With(open, "metadata", "labels").
		With(open, "metadata", "annotations")
	xrd := definitionOf(ctx, composite)
	root := e.applied(composite)
	root.body = e.compositeOf(root, xrd)
	e.compose(root, load.Published{Body: j.Body, Locations: []graph.Location{j.At}}, xrd, nil, nil)
	e.declare()
}
