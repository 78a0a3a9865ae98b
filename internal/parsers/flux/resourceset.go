package flux

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

const inputProviderKind = "ResourceSetInputProvider"

func providersTopic(key graph.Key) string {
	return "flux input providers " + key.Namespace.String() + " on " + key.Cluster.String()
}

// A resourceSet is the unit of a ResourceSet, which renders its templates once for each input.
type resourceSet struct {
	declaration
	// Suspended and Forces come from the set's own annotations.
	Suspended, Forces bool
}

func newResourceSet(object load.Object) resourceSet {
	says := func(key, setting string) bool {
		return strings.EqualFold(object.Body.Get("metadata", "annotations", operatorGroup+key).Text(), setting)
	}
	return resourceSet{declared(object), says("/reconcile", "disabled"), says("/force", "enabled")}
}

func (s resourceSet) Load(ctx *load.Context) {
	s.describe(ctx, "flux-operator")
	var objects []kube.Object
	seen := map[[4]string]bool{}
	for i, input := range s.inputs(ctx) {
		origin := ctx.Unit.ID + " input " + strconv.Itoa(i)
		input = input.With(input.Get("id").Or(value.NewString(value.StandIn(origin))), "id")
		for _, object := range s.render(ctx, newTemplater(input, origin)) {
			group, kind := kube.GroupKind(object.Body)
			metadata := object.Body.Get("metadata")
			id := [4]string{group, kind, metadata.Get("namespace").Raw(), metadata.Get("name").Raw()}
			if !seen[id] && !isMarked(object.Body, operatorGroup+"/reconcile", "disabled") {
				seen[id], object.Body = true, s.withCommonMetadata(object.Body)
				objects = append(objects, object)
			}
		}
	}
	delivery := kube.Delivery{Labels: s.labelSite(ctx), Adjust: s.adjust}
	delivery.Edge.Deletion = catalog.Deletion("flux-resource-set")
	if s.Suspended {
		delivery.Edge.Paths = graph.Without(delivery.Edge.Paths, graph.Cascade)
	}
	kube.Apply(ctx, objects, delivery)
}

func (s resourceSet) adjust(object kube.Object, edge *graph.Edge) {
	addMarkGuard(object.Body, edge, operatorGroup+"/prune", "disabled")
	kube.RecordImmutable(object.Body, edge)
	switch {
	case isMarked(object.Body, operatorGroup+"/force", "enabled"):
		addPaths(edge, "flux-forced-object")
	case s.Forces:
		addPaths(edge, "flux-forced-resource-set")
	}
}

func (s resourceSet) inputs(ctx *load.Context) []*value.Value {
	inputs, references := slices.Clone(s.Spec.Get("inputs").Items()), s.Spec.Get("inputsFrom").Items()
	if strategy := s.Spec.Get("inputStrategy", "name").Text(); strategy != "" && strategy != "Flatten" {
		ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "ResourceSet's input strategy is not supported", Source: strategy})
		return nil
	}
	if s.Spec.Get("inputs").IsOpen() {
		ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "ResourceSet's inputs are unknown"})
	} else if len(inputs)+len(references) == 0 {
		return []*value.Value{value.NewMap()}
	}
	for _, reference := range references {
		inputs = append(inputs, s.provided(ctx, reference)...)
	}
	return inputs
}

// provided returns the inputs of the static providers that a reference selects.
func (s resourceSet) provided(ctx *load.Context, reference *value.Value) []*value.Value {
	var inputs []*value.Value
	matched := false
	for _, provider := range ctx.Lookup(providersTopic(s.Key)) {
		if !selects(reference, provider.Body.Get("metadata")) {
			continue
		}
		matched = true
		if spec := provider.Body.Get("spec"); spec.Get("type").Text() == "Static" {
			inputs = append(inputs, spec.Get("defaultValues").Or(value.NewMap()))
		} else {
			ctx.Gap(graph.Gap{
				At: ctx.Unit.At, Cause: "ResourceSet's inputs need a live service", Source: spec.Get("type").Text(),
			})
		}
	}
	if !matched {
		ctx.Gap(graph.Gap{
			At: ctx.Unit.At, Cause: "ResourceSet's input provider is not found", Source: reference.Get("name").Text(),
		})
	}
	return inputs
}

func selects(reference, metadata *value.Value) bool {
	if name := reference.Get("name").Raw(); name != "" {
		return name == metadata.Get("name").Raw()
	}
	return kube.ParseSelector(reference.Get("selector")).Judge(metadata.Get("labels")) == graph.Same
}

func (s resourceSet) render(ctx *load.Context, t *templater) []kube.Object {
	var objects []kube.Object
	keep := func(template *value.Value, rendered []kube.Object) {
		if t.failure == "" {
			objects = append(objects, rendered...)
			return
		}
		ctx.Gap(graph.Gap{
			At: template.In(ctx.Unit.At.Path), Cause: "ResourceSet's template was not rendered, as " + t.failure,
		})
		t.failure = ""
	}
	file, fill := ctx.Unit.At.Path, rewriter{sign: "<<", opening: "<<", expand: t.expand}
	for _, step := range append([]*value.Value{s.Spec}, s.Spec.Get("steps").Items()...) {
		for _, template := range step.Get("resources").Items() {
			keep(template, kube.Objects(file, []*value.Value{fill.rewrite(template)}))
		}
		if template := step.Get("resourcesTemplate"); template.Raw() != "" {
			// The blank lines put each object near its template, which is a block below the key.
			rendered, gaps := kube.Parse(file, []byte(strings.Repeat("\n", template.Line())+t.expand(template.Raw())))
			if len(gaps) > 0 && t.failure == "" {
				t.failure = "its output is no valid YAML"
			}
			keep(template, rendered)
		}
	}
	return objects
}
