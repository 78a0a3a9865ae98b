package argocd

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// An applicationSet is the job of one ApplicationSet.
type applicationSet struct{ Spec *value.Value }

// An expansion is the state of one ApplicationSet while its Applications are generated.
type expansion struct {
	ctx  *load.Context
	spec *value.Value
	// nested is true with Go templates, whose parameters nest. Otherwise their keys are flat, with dots.
	nested bool
	// drawn counts the random values that templates have asked for.
	drawn int
	// origins maps the stand-ins for symbolic clusters and their labels to what they stand for.
	origins map[string]string
}

// Load implements load.Job.
func (s applicationSet) Load(ctx *load.Context) {
	runAs(ctx, "argocd-applicationset-controller")
	e := &expansion{ctx: ctx, spec: s.Spec, nested: s.Spec.Get("goTemplate").IsTrue(), origins: map[string]string{}}
	if generators := s.Spec.Get("generators"); generators.IsOpen() {
		e.gap("the generators of an ApplicationSet are unknown", "")
	}
	var objects []kube.Object
	adjustments := map[*value.Value]func(*graph.Edge){}
	for _, generator := range s.Spec.Get("generators").Items() {
		_, options := kindOf(generator)
		template := s.Spec.Get("template").Merge(withoutEmpty(options.Get("template")))
		rows, _ := e.generate(generator, nil, 0)
		for _, row := range rows {
			body, ok := e.application(template, row.params)
			if !ok {
				continue
			}
			name := body.Get("metadata", "name")
			body = e.withSymbols(body)
			if choosesDestination(template) {
				body = body.With(row.selector, selectorField)
			}
			objects = append(objects, kube.Object{
				Body: body, Locations: append([]graph.Location{ctx.Unit.At}, row.from...),
			})
			adjustments[body] = func(edge *graph.Edge) {
				edge.Maybe = row.maybe || row.symbolic && e.branches(template)
				if pattern := e.format(name.Raw(), func(string) string { return "*" }); pattern != name.Raw() &&
					!value.HasStandIn(pattern) {
					edge.Address = pattern
				}
			}
		}
	}
	if len(objects) == 0 {
		judgeMembership(ctx, s.Spec.Get("template", "spec"))
	}
	kube.Apply(ctx, objects, kube.Delivery{
		Cluster: ctx.Unit.Target.Cluster, Namespace: ctx.Unit.DeployedAs.Namespace,
		Edge: graph.Edge{Deletion: e.deletion()},
		Labels: graph.LabelSite{
			At: ctx.Unit.At, Where: "template.metadata.labels of the ApplicationSet",
			Path: "spec.template.metadata.labels", Form: graph.LabelMap,
		},
		Adjust: func(object kube.Object, edge *graph.Edge) { adjustments[object.Body](edge) },
	})
}

func (e *expansion) gap(cause, name string) {
	e.ctx.Gap(graph.Gap{At: e.ctx.Unit.At, Cause: cause, Source: name})
}

func (e *expansion) deletion() graph.Deletion {
	deletion := catalog.Deletion("application-set")
	if mode := e.spec.Get("syncPolicy", "applicationsSync"); mode.IsUnknown() || mode.Text() == "create-only" ||
		mode.Text() == "create-update" {
		deletion.Guards = []graph.Guard{
			{
				Name: "applicationsSync: " + mode.Text(), Stops: []graph.Trigger{graph.Removal},
				Unknown: mode.IsUnknown(), At: e.ctx.Unit.At,
			},
		}
	}
	return deletion
}

// withoutEmpty drops the blank fields that a generator's template must spell out but does not mean.
func withoutEmpty(v *value.Value) *value.Value {
	if v.Kind() != value.Map {
		return v.Or(nil)
	}
	for key, item := range v.Fields() {
		v = v.With(withoutEmpty(item), key)
	}
	return v
}

// application renders the template for one row of parameters.
func (e *expansion) application(template, params *value.Value) (*value.Value, bool) {
	body, ok := e.render(template, params)
	preserve := e.spec.Get("syncPolicy", "preserveResourcesOnDeletion")
	if body.Get("metadata", "finalizers").Len() == 0 && !preserve.IsTrue() && !preserve.IsUnknown() {
		body = body.With(value.NewList(value.NewString(cascadeFinalizer)), "metadata", "finalizers")
	}
	if written := e.spec.Get("templatePatch").Or(nil); ok && written != nil {
		var rendered *value.Value
		rendered, ok = e.render(written, params)
		if !ok {
			return nil, false
		}
		patch, err := helm.ParseValues([]byte(rendered.Raw()))
		if err != nil || rendered.Kind() != value.String {
			e.gap("templatePatch does not give a YAML map", "")
			return nil, false
		}
		patch = withoutNullSections(patch).With(nil, "spec", "project")
		body = body.Merge(patch).With(patchedFinalizers(body, patch), "metadata", "finalizers")
	}
	if !ok {
		return nil, false
	}
	if body.Get("metadata", "name").Or(nil) == nil {
		e.gap("the template of an ApplicationSet gives no name", "")
		return nil, false
	}
	metadata := body.Get("metadata").With(nil, "namespace").
		With(value.NewList(value.NewMap(text("kind", "ApplicationSet"))), "ownerReferences")
	return value.NewMap(text("apiVersion", apiGroup+"/v1alpha1"), text("kind", "Application")).
		With(metadata, "metadata").With(body.Get("spec"), "spec"), true
}

// patchedFinalizers follows a strategic merge, which adds to that list where it replaces any other.
func patchedFinalizers(body, patch *value.Value) *value.Value {
	added := patch.Get("metadata", "finalizers")
	if added != nil && !added.IsSet() { // finalizers: null
		return nil
	}
	removed := patch.Get("metadata", "$deleteFromPrimitiveList/finalizers").Texts()
	all := slices.Concat(body.Get("metadata", "finalizers").Items(), added.Items())
	all = slices.DeleteFunc(all, func(name *value.Value) bool { return slices.Contains(removed, name.Text()) })
	return value.NewList(all...)
}

// withoutNullSections drops a bare "spec:", which is left when every branch below it is off.
func withoutNullSections(patch *value.Value) *value.Value {
	for key, section := range patch.Fields() {
		if !section.IsSet() {
			patch = patch.With(nil, key)
		}
	}
	return patch
}

// branches reports whether the templates choose between texts, which a stand-in cannot do rightly.
func (e *expansion) branches(template *value.Value) bool {
	found := false
	value.NewList(template, e.spec.Get("templatePatch")).MapStrings(func(written *value.Value) *value.Value {
		found = found || e.nested && branchOnCluster.MatchString(written.Raw())
		return written
	})
	return found
}

// standIn returns the text for an unknown property of a symbolic cluster.
func (e *expansion) standIn(origin string) *value.Value {
	text := value.StandIn(origin)
	e.origins[text] = origin
	return value.NewString(text)
}

func (e *expansion) format(text string, as func(origin string) string) string {
	for _, standIn := range slices.Sorted(maps.Keys(e.origins)) {
		text = strings.ReplaceAll(text, standIn, as(e.origins[standIn]))
	}
	return text
}

// withSymbols puts symbols that people can read where a symbolic cluster decides an identity.
func (e *expansion) withSymbols(body *value.Value) *value.Value {
	for _, keys := range [][]string{
		{"metadata", "name"}, {"spec", "destination", "server"}, {"spec", "destination", "name"},
	} {
		written := body.Get(keys...).Raw()
		if origin := e.origins[written]; origin != "" {
			body = body.With(value.NewUnknown(origin), keys...)
		} else if spelled := e.format(written,
			func(origin string) string { return "(" + origin + ")" }); spelled != written {
			body = body.With(value.NewUnknown(spelled), keys...)
		}
	}
	return body
}
