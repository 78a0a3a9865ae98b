package helm

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A Release is a local chart with the inputs to render it.
type Release struct {
	// Chart is the chart's folder or archive.
	Chart           string
	Name, Namespace graph.Term
	// Values overrides the chart's own, weakest first. Any part may be unknown or open.
	Values []*value.Value
	// SkipDefaults leaves out the chart's own values.yaml. Those of its subcharts stay.
	SkipDefaults bool
	// SkipCRDs leaves out the crds folder, and ReplacesCRDs applies it again on every upgrade.
	SkipCRDs, ReplacesCRDs bool
	// KubeVersion replaces the current version in the chart's capabilities, and APIVersions adds to them.
	KubeVersion string
	APIVersions []string
	// At is the place that asks for the release, for gaps that have no better one.
	At graph.Location
}

// A Rendered is one object of a release.
type Rendered struct {
	kube.Object
	// Hook marks a Helm hook, and CRDsFolder an object from a crds folder. Test hooks are left out.
	Hook, CRDsFolder bool
	// Maybe is true when the object's existence depends on an unknown value.
	Maybe bool
}

// Render returns a release's objects, located at their templates, and records its gaps. It marks the
// chart and its local dependencies as used.
func Render(ctx *load.Context, release Release) []Rendered {
	if !ctx.IsFile(release.Chart) && !ctx.IsFile(path.Join(release.Chart, ChartFile)) {
		ctx.Gap(graph.Gap{At: release.At, Cause: "chart does not exist", Source: release.Chart})
		return nil
	}
	local := load.Get(ctx.Reader, chartAt(path.Clean(release.Chart)))
	local.use(ctx)
	if local.metadata == nil {
		local.reportGaps(ctx)
		return nil
	}
	for _, violation := range local.violations {
		ctx.Violation(violation)
	}
	if release.SkipDefaults {
		local = local.withoutDefaults()
	}
	rendered := newRenderer(ctx, local, release).objects()
	for i := range rendered {
		rendered[i].Maybe = rendered[i].Maybe || yieldsToCluster(ctx, rendered[i])
	}
	return rendered
}

// yieldsToCluster recognises a definition whose template asks which APIs the cluster has already.
func yieldsToCluster(ctx *load.Context, object Rendered) bool {
	if object.CRDsFolder || object.Body.Get("kind").Raw() != "CustomResourceDefinition" {
		return false
	}
	text, _ := ctx.Read(object.Locations[0].Path) // a template inside an archive is not looked at
	return bytes.Contains(text, []byte("APIVersions.Has"))
}

// ChartName returns the name that a local chart gives itself, or else that of its folder.
func ChartName(r *load.Reader, chart string) string {
	if local := load.Get(r, chartAt(path.Clean(chart))); local.metadata != nil {
		return local.metadata.Name
	}
	return path.Base(chart)
}

// Apply applies a release's objects as Helm does: hooks and the crds folder are only created, upgrades and
// uninstalls delete, and the keep policy guards. The caller adds the edge for the release itself.
func Apply(ctx *load.Context, release Release, rendered []Rendered, delivery kube.Delivery) {
	delivery.Namespace = delivery.Namespace.Or(release.Namespace)
	if delivery.Edge.Release == nil {
		key := kube.ReleaseKey(delivery.Cluster.Or(ctx.Unit.Target.Cluster), release.Namespace, release.Name)
		delivery.Edge.Release = &key
	}
	if delivery.Edge.Paths == nil {
		delivery.Edge.Paths = deletePathsOf(ctx.Unit)
	}
	if delivery.Labels == (graph.LabelSite{}) {
		delivery.Labels = LabelSite(ctx.Reader, release.Chart)
	}
	objects, byBody := make([]kube.Object, len(rendered)), make(map[*value.Value]Rendered, len(rendered))
	for i, object := range rendered {
		objects[i], byBody[object.Body] = object.Object, object
	}
	callers := delivery.Adjust
	delivery.Adjust = func(object kube.Object, edge *graph.Edge) {
		origin := byBody[object.Body]
		edge.Maybe = edge.Maybe || origin.Maybe
		if origin.Hook || origin.CRDsFolder {
			edge.CreateOnly, edge.Paths = origin.Hook || !release.ReplacesCRDs, nil
		}
		// Helm never deletes a CRD that is a hook.
		if origin.Hook && !kube.Is(edge.Key, "apiextensions.k8s.io", "CustomResourceDefinition") {
			hookOf(object.Body).Describe(edge, hookPaths(object.Body))
		}
		if guard, ok := KeepGuard(object, graph.Removal, graph.Cascade); ok {
			edge.Guards = append(edge.Guards, guard)
		}
		if callers != nil {
			callers(object, edge)
		}
		routeRemedies(ctx.Reader, object, edge)
	}
	kube.Apply(ctx, objects, delivery)
}

// The annotations that make a hook.
const (
	HookAnnotation       = "helm.sh/hook"
	HookPolicyAnnotation = "helm.sh/hook-delete-policy"
)

var recurringEvents = []string{"pre-upgrade", "post-upgrade", "pre-rollback", "post-rollback"}

func hookOf(body *value.Value) kube.Hook {
	return kube.Hook{
		Recurs: kube.ListsAny(body, HookAnnotation, recurringEvents...),
		DeletedBefore: !body.Get("metadata", "annotations", HookPolicyAnnotation).IsSet() ||
			kube.ListsAny(body, HookPolicyAnnotation, "before-hook-creation"),
		DeletedAfter: kube.ListsAny(body, HookPolicyAnnotation, "hook-succeeded"),
	}
}

// hookPaths knows the edit for a hook that also runs at installation, which is then all that it keeps.
func hookPaths(body *value.Value) []graph.DeletePath {
	paths := catalog.Deletion("helm-hook").Paths
	once := slices.DeleteFunc(kube.ListedIn(body, HookAnnotation), func(event string) bool {
		return slices.Contains(recurringEvents, event)
	})
	if !kube.ListsAny(body, HookAnnotation, "pre-install", "post-install") {
		return paths
	}
	remedy := paths[0].Remedies[0]
	remedy.Syntax, remedy.Path, remedy.Value = graph.Annotation, []string{HookAnnotation}, strings.Join(once, ",")
	return graph.ClosedBy(paths, remedy)
}

func deletePathsOf(unit *graph.Unit) []graph.DeletePath {
	paths := catalog.Deletion(engineName).Paths
	if unit.Standalone {
		return graph.Without(paths, graph.Cascade) // only a person uninstalls it
	}
	return paths
}

// KeepGuard returns the guard of an object that has Helm's keep policy. What that stops depends on
// who applies the object.
func KeepGuard(object kube.Object, stops ...graph.Trigger) (graph.Guard, bool) {
	policy := object.Body.Get("metadata", "annotations", "helm.sh/resource-policy")
	guard := graph.Guard{
		Name: "helm.sh/resource-policy: keep", Stops: stops, Unknown: policy.IsUnknown(), At: object.Locations[0],
	}
	return guard, guard.Unknown || strings.EqualFold(strings.TrimSpace(policy.Text()), "keep")
}

// LabelSite returns the one edit that would label all objects of a chart.
func LabelSite(r *load.Reader, chart string) graph.LabelSite {
	if helpers := path.Join(chart, "templates", "_helpers.tpl"); r.IsFile(helpers) {
		text, _ := r.Read(helpers) // rendering reports a failed read
		line := slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool {
			return strings.Contains(line, "define ") && strings.Contains(line, `.labels"`)
		})
		if line >= 0 {
			return graph.LabelSite{
				At: graph.Location{Path: helpers, Line: line + 1, Column: 1}, Where: "the chart's labels helper",
				Form: graph.LabelHelper,
			}
		}
	}
	return graph.LabelSite{
		Where: "metadata.labels in the chart's templates", Path: "metadata.labels", Form: graph.LabelMap,
	}
}
