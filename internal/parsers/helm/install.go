package helm

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// An Installation is any engine's request for a chart.
type Installation struct {
	// Dir is the chart's folder or archive, where the installer names one in the tree. Otherwise Chart names it.
	// Both are zero when the installer has reported that it cannot tell which chart is meant.
	Dir   string
	Chart graph.Ref
	// Release is the installer's edge for the release, with the chart's name for its Source.
	Release *graph.Edge
	// Namespace is where the objects go. It is the release's when zero.
	Namespace graph.Term
	// Values returns the layers of values, weakest first.
	Values func() []*value.Value
	// Unpinned is the violation for a chart whose version floats.
	Unpinned graph.Violation
	// Gap is for an installer that has found by itself why the chart cannot be read.
	Gap graph.Gap
}

// Ref names a chart in a repository or registry. The repository is empty when chart is a whole address.
func Ref(repository, chart string, version *value.Value) graph.Ref {
	ref := source.NewRef(graph.Chart, repository, load.VersionIn(version))
	ref.Path = source.PrintableURL(chart)
	return ref
}

var floatingVersions = []string{"", "*", "x", "latest", "HEAD", ">=0.0.0", ">=0.0.0-0"}

// Install returns the folder or archive of the chart. For a chart that is not on disk it records the gap, and lets
// every engine add what it knows of that chart.
func Install(ctx *load.Context, in Installation) (string, bool) {
	if in.Dir != "" {
		return in.Dir, true
	}
	if in.Chart != (graph.Ref{}) {
		if in.Unpinned.Code != 0 && slices.Contains(floatingVersions, strings.ReplaceAll(in.Chart.Version, " ", "")) {
			in.Unpinned.At = in.Release.At()
			ctx.Violation(in.Unpinned)
		}
		dir, found := ctx.Resolve(in.Chart)
		ctx.Runs(graph.Artifact{Ref: in.Chart, Dir: dir, At: in.Release.At()})
		if found {
			return dir, true
		}
		in.Gap = load.RemoteGap(in.Release.At(), "remote chart", in.Chart)
	}
	in.describeUnread(ctx)
	ctx.InstalledUnread(load.UnreadChart{
		Release: in.Release, Version: in.Chart.Version, Namespace: in.Namespace.Or(in.Release.Key.Namespace),
		Values: in.mergedValues,
	})
	return "", false
}

// Deploy is Install for an engine that leaves the work to Helm's library. The release's objects are a child unit.
func Deploy(ctx *load.Context, in Installation, skipCRDs bool) {
	dir, found := Install(ctx, in)
	if !found {
		return
	}
	info := load.Object{Edge: in.Release}.Child(engineName)
	info.Path = dir
	ctx.Deploy(load.Spec{UnitInfo: info, Job: Job{Release{
		Chart: dir, Name: in.Release.Key.Name, Namespace: in.Release.Key.Namespace, Values: in.Values(),
		SkipCRDs: skipCRDs, At: in.Release.At(),
	}}})
}

// Job is a unit that is one release.
type Job struct{ Release Release }

// Load implements load.Job.
func (j Job) Load(ctx *load.Context) { Apply(ctx, j.Release, Render(ctx, j.Release), kube.Delivery{}) }
