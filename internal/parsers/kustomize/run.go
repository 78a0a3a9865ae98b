package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

var errTooLarge = errors.New("the build is too large")

// A product is a built object that does not have its places yet.
type product struct {
	body   *value.Value
	origin *step
}

// run carries the plan out. A build that only lists files does without the library.
func (p *plan) run(root *layer) []kube.Object {
	var objects []kube.Object
	if root.isPlain() {
		var origins []*step
		for _, s := range root.steps {
			if local := s.body.Get("metadata", "annotations", konfig.IgnoredByKustomizeAnnotation); !local.IsSet() ||
				local.IsFalse() {
				objects, origins = append(objects, kube.Object{Body: s.body, Locations: s.chain}), append(origins, s)
			}
		}
		p.expandVars(objects, origins)
	} else {
		objects = p.transform(root)
	}
	for i := 0; p.unseenEdits && i < len(objects); i++ {
		body := objects[i].Body
		objects[i].Body = body.With(body.Get("metadata", "labels").Or(value.NewMap()).Opened(), "metadata", "labels")
	}
	return objects
}

func (p *plan) transform(root *layer) []kube.Object {
	if p.cutShort {
		return nil // edits are missing, so names cannot be trusted
	}
	if len(p.steps) > limits.TransformedObjects {
		p.lose(graph.Gap{
			Cause: fmt.Sprintf("build transforms more objects than the limit of %d", limits.TransformedObjects),
		})
		return nil
	}
	p.refuseFatal()
	customs := p.shortcut(root)
	var repeats []*step
	products, ok := p.runBatches(root, takeRoll(root).batches(batchSize))
	if !ok && !isAffordable(root) {
		p.lose(graph.Gap{Cause: fmt.Sprintf("build takes more steps than the limit of %d", limits.KustomizeWork)})
		return nil
	}
	if !ok {
		products, repeats = p.repair(root)
	}
	for _, c := range customs {
		products = append(products, product{c.body, c.step})
	}
	slices.SortStableFunc(products, func(a, b product) int { return cmp.Compare(a.origin.index, b.origin.index) })
	objects, origins := make([]kube.Object, len(products)), make([]*step, len(products))
	for i, built := range products {
		origins[i] = built.origin
		objects[i] = kube.Object{Body: restore(built.body, origins[i].body, nil), Locations: origins[i].chain}
		if origins[i].incomplete {
			objects[i].Body = objects[i].Body.With(objects[i].Body.Get("data").Or(value.NewMap()).Opened(), "data")
		}
	}
	hideHashes(objects, origins)
	p.expandVars(objects, origins)
	for _, repeat := range repeats {
		if object, ok := beside(objects, origins, repeat); ok {
			objects = append(objects, object)
		} else {
			p.lose(graph.Gap{At: repeat.at, Cause: "build holds this object twice"})
		}
	}
	return objects
}

// refuseFatal leaves out the objects on which the library would end the process, as it merges their data.
func (p *plan) refuseFatal() {
	for _, s := range p.steps {
		if slices.ContainsFunc([]string{"data", "binaryData", "stringData"}, func(field string) bool {
			return s.body.Get(field).Kind() == value.Map && fieldOf(s.body.Get(field), "") != nil
		}) {
			s.failed = true
			p.lose(graph.Gap{At: s.at, Cause: "object has an empty key in its data"})
		}
	}
}

// attempt builds the plan's first steps.
func (p *plan) attempt(root *layer, steps int) ([]product, error) {
	if root.isIdle() {
		return nil, nil
	}
	staged := &stage{steps: steps, editedSchemas: p.editedSchemas}
	dir := staged.writeLayer(root)
	if staged.size > limits.RenderedBytes {
		return nil, errTooLarge
	}
	out := load.Get(p.Reader, libraryRun{dir, string(cache.Encode(nil, staged.files))})
	products := make([]product, len(out.objects))
	for i, body := range out.objects {
		products[i] = product{body, staged.originOf(body)}
	}
	return products, out.err
}

// hideHashes replaces each name suffix that is computed from a secret, or from a missing file, with a
// stand-in for its generator, wherever the name occurs.
func hideHashes(objects []kube.Object, origins []*step) {
	var pairs []string
	for i, origin := range origins {
		name := objects[i].Body.Get("metadata", "name").Raw()
		if dash := strings.LastIndex(name, "-"); origin.hiddenHash && dash >= 0 {
			pairs = append(pairs, name, name[:dash+1]+value.StandIn(origin.at.Path+" "+name[:dash]))
		}
	}
	replaceEverywhere(objects, pairs)
}

// beside gives an object that a build repeats the identity of the one that it collided with, so that
// the repeat is reported as one.
func beside(objects []kube.Object, origins []*step, repeat *step) (kube.Object, bool) {
	identity := func(body *value.Value) [3]string {
		group, kind := kube.GroupKind(body)
		return [3]string{group, kind, body.Get("metadata", "name").Raw()}
	}
	twin := -1
	for i, origin := range origins {
		if identity(origin.body) != identity(repeat.body) {
			continue
		}
		if twin >= 0 {
			return kube.Object{}, false
		}
		twin = i
	}
	if twin < 0 {
		return kube.Object{}, false
	}
	body := objects[twin].Body
	if origins[twin].body.Digest() != repeat.body.Digest() {
		body = repeat.body.With(body.Get("metadata"), "metadata")
	}
	return kube.Object{Body: body, Locations: repeat.chain}, true
}
