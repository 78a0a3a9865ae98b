package tanka

import (
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// renderFolder returns what tk show would print. Plugins take the environment from TK_ENV, which is a folder or the
// name of an inline environment.
func renderFolder(ctx *load.Context, request load.RenderRequest) ([]load.Manifest, bool) {
	chosen := request.Env["TK_ENV"]
	for _, dir := range []string{path.Join("environments", chosen), chosen, ""} {
		file := path.Join(request.Dir, dir, mainFile)
		if !ctx.IsFile(file) {
			continue
		}
		found := environmentsOf(ctx.Reader, file)
		if len(found) == 0 {
			return nil, false
		}
		for _, e := range found {
			if len(found) == 1 || e.Name == chosen {
				return e.placedManifests(ctx), true
			}
		}
		ctx.Gap(graph.Gap{
			At: ctx.Unit.At, Cause: "it is not known which Tanka environment the plugin takes", Source: file,
			Fix: "set TK_ENV under `env` in `units:`",
		})
		return nil, true
	}
	return nil, false
}

// placedManifests writes the environment's namespace into the objects, since the unit has another.
func (e environment) placedManifests(ctx *load.Context) []load.Manifest {
	manifests, namespace := e.manifests(ctx), e.spec(ctx.Reader).Get("namespace").Or(value.NewString("default"))
	for i, manifest := range manifests {
		own := manifest.Body.Get("metadata", "namespace")
		manifests[i].Body = manifest.Body.With(own.Or(namespace), "metadata", "namespace")
	}
	return manifests
}
