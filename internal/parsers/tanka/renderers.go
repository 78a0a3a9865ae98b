package tanka

import (
	"cmp"
	"fmt"
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/jsonnet"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/value"
)

// renderers plays the native functions for which Tanka starts helm and kustomize. They give plain objects, and no
// release.
type renderers struct {
	ctx *load.Context
	// origins finds an object's template again after it has been through Jsonnet.
	origins map[objectName]origin
	count   int
}

type objectName struct{ kind, name string }

func nameOf(body *value.Value) objectName {
	return objectName{body.Get("kind").Raw(), kube.NameOf(body)}
}

type origin struct {
	locations []graph.Location
	maybe     bool
}

// natives render nothing when r is nil.
func (r *renderers) natives() []jsonnet.Native {
	chart, overlay := r.chart, r.overlay
	if r == nil {
		chart = func([]*value.Value) *value.Value { return value.NewMap() }
		overlay = chart
	}
	return []jsonnet.Native{
		{Name: "helmTemplate", Parameters: []string{"name", "chart", "opts"}, Call: chart},
		{Name: "kustomizeBuild", Parameters: []string{"path", "opts"}, Call: overlay},
	}
}

func besideCaller(name, options *value.Value) string {
	return path.Join(path.Dir(options.Get("calledFrom").Raw()), name.Raw())
}

func (r *renderers) chart(arguments []*value.Value) *value.Value {
	name, options, unit := arguments[0], arguments[2], r.ctx.Unit
	release := helm.Release{
		Chart: besideCaller(arguments[1], options), Name: name.Term(unit.ID, "release"), At: unit.At,
		// Without one, helm template takes the namespace of the current context.
		Namespace: options.Get("namespace").Or(value.NewString("default")).Term(unit.ID, "release namespace"),
		Values:    []*value.Value{options.Get("values").Or(value.NewMap())},
		SkipCRDs:  options.Get("includeCrds").Or(options.Get("includeCRDs")).IsFalse(),

		KubeVersion: options.Get("kubeVersion").Text(), APIVersions: options.Get("apiVersions").Texts(),
	}
	var kept []helm.Rendered
	for _, object := range helm.Render(r.ctx, release) {
		if !object.Hook || !options.Get("noHooks").IsTrue() {
			kept = append(kept, object)
		}
	}
	return r.byName(kept, options)
}

func (r *renderers) overlay(arguments []*value.Value) *value.Value {
	request := kustomize.Request{Dir: besideCaller(arguments[0], arguments[1]), At: r.ctx.Unit.At}
	var built []helm.Rendered
	for _, object := range kustomize.Build(r.ctx, request) {
		built = append(built, helm.Rendered{Object: object})
	}
	return r.byName(built, arguments[1])
}

const defaultNameFormat = `{{ print .kind "_" .metadata.name | snakecase }}`

// byName returns the objects under the keys by which Jsonnet overrides them, such as deployment_grafana.
func (r *renderers) byName(objects []helm.Rendered, options *value.Value) *value.Value {
	format := gotemplate.Template{
		Text:    cmp.Or(options.Get("nameFormat").Raw(), defaultNameFormat),
		Unknown: func() string { return value.StandIn(r.ctx.Unit.ID + " nameFormat") },
	}
	var fields []value.Field
	taken := map[string]bool{}
	for _, object := range objects {
		// Each unknown gets a stand-in of its own, since two unknown names are not thereby equal.
		native := object.Body.Native(fmt.Sprint(r.ctx.Unit.ID, " ", r.count))
		r.count++
		key, err := format.Run(native)
		if err != nil {
			r.ctx.Gap(graph.Gap{At: r.ctx.Unit.At, Cause: "nameFormat fails", Source: err.Cause})
			return nil
		}
		// Tanka refuses equal keys. Here they may be the two sides of an unknown condition.
		for taken[key.Text] {
			key.Text += "_"
		}
		taken[key.Text] = true
		body := value.FromNative(native)
		fields = append(fields, value.Field{Key: key.Text, Value: body})
		r.origins[nameOf(body)] = origin{object.Locations, object.Maybe}
	}
	return value.NewMap(fields...)
}
