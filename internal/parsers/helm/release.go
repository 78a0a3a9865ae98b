package helm

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A Release is a local chart with the inputs to render it.
type Release struct {
	// Chart is the chart's folder or archive.
	Chart           string
	Name, Namespace graph.Term
	// Values overrides the chart's own, weakest first. Any part may be unknown or open.
	Values []*value.Value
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
	local, _ := load.Ask(ctx.Reader, chartAt(path.Clean(release.Chart))) // only charts ask for charts
	local.use(ctx)
	if local.metadata == nil {
		local.reportGaps(ctx)
		return nil
	}
	for _, violation := range local.violations {
		ctx.Violation(violation)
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
	if local, _ := load.Ask(r, chartAt(path.Clean(chart))); local.metadata != nil {
		return local.metadata.Name
	}
	return path.Base(chart)
}

// install renders a release and applies it as Helm does: hooks and the crds folder are seeds, upgrades
// and uninstalls delete, and the keep policy guards. Its objects' edges name the release, whose own
// edge the caller adds. delivery.Edge.Release defaults to the release in its own namespace, and
// delivery.Edge.Ways to Helm's.
func install(ctx *load.Context, release Release, delivery kube.Delivery) {
	Apply(ctx, release, Render(ctx, release), delivery)
}

// Apply is the second half of install, for callers that change the objects in between.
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
		if guard, ok := KeepGuard(object, graph.Removal, graph.Cascade); ok {
			edge.Guards = append(edge.Guards, guard)
		}
		if callers != nil {
			callers(object, edge)
		}
	}
	kube.Apply(ctx, objects, delivery)
}

func deletePathsOf(unit *graph.Unit) []graph.DeletePath {
	const fix = "annotate it with `helm.sh/resource-policy: keep`"
	ways := []graph.DeletePath{{On: graph.Removal, How: "Helm deletes it on the first upgrade that no longer renders it", Fix: fix}}
	if !unit.Standalone {
		ways = append(ways, graph.DeletePath{On: graph.Cascade, How: "Helm deletes it when its release is uninstalled", Fix: fix})
	}
	return ways
}

// KeepGuard returns the guard of an object that has Helm's keep policy. What that stops depends on
// who applies the object.
func KeepGuard(object kube.Object, stops ...graph.Trigger) (graph.Guard, bool) {
	policy := object.Body.Get("metadata", "annotations", "helm.sh/resource-policy")
	guard := graph.Guard{Name: "helm.sh/resource-policy: keep", Stops: stops, Unknown: policy.IsUnknown(), At: object.Locations[0]}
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
			return graph.LabelSite{At: graph.Location{Path: helpers, Line: line + 1, Column: 1}, Where: "the chart's labels helper"}
		}
	}
	return graph.LabelSite{Where: "metadata.labels in the chart's templates"}
}

// Job is a unit that Helm's library installs for another engine, which owns the release.
type Job struct{ Release Release }

// Load implements load.Job.
func (j Job) Load(ctx *load.Context) { install(ctx, j.Release, kube.Delivery{}) }

// Locate returns the folder or archive of a chart in a chart repository or registry, when the
// configuration's repositories map it to one. Otherwise it records the gap for a remote chart.
func Locate(ctx *load.Context, repository, chart string, at graph.Location) (string, bool) {
	found, ok := locate(ctx.Reader, repository, chart)
	if !ok {
		ctx.Gap(graph.Gap{At: at, Cause: "remote chart is not on disk", Source: remoteName(repository, chart), Fix: "map it to a folder under repositories"})
	}
	return found, ok
}

func chartAddress(repository, chart string) string {
	if repository == "" || chart == "" {
		return repository + chart
	}
	return strings.TrimSuffix(repository, "/") + "/" + chart
}

func remoteName(repository, chart string) string {
	return chartAddress(source.PrintableURL(repository), source.PrintableURL(chart))
}

// locate accepts a mapping of the chart's own address, of its repository to a folder of charts, or of
// its repository to the chart itself.
func locate(r *load.Reader, repository, chart string) (string, bool) {
	if found, ok := r.Remotes().Locate(chartAddress(repository, chart)); ok {
		if r.IsFile(path.Join(found, ChartFile)) || r.IsFile(found) {
			return found, true
		}
	}
	dir, ok := r.Remotes().Locate(repository)
	if !ok || chart == "" {
		return "", false
	}
	if nested := path.Join(dir, "charts", chart); r.IsFile(path.Join(nested, ChartFile)) {
		return nested, true
	}
	text, _ := r.Read(path.Join(dir, ChartFile)) // without it, the name below is empty
	described, _ := ParseValues(text)
	return dir, described.Get("name").Text() == chart
}
