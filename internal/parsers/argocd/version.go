package argocd

import (
	"path"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// versionTopic holds, for each installation whose version is known, whether it takes an Application's own guards.
const versionTopic = "versions of Argo CD"

// publishImageVersion takes any workload, and does nothing unless it is the application controller.
func publishImageVersion(ctx *load.Context, workload load.Object) {
	if !strings.HasSuffix(workload.Edge.Key.Name.Text, "application-controller") {
		return
	}
	facts := catalog.OfArgoCD()
	for _, image := range kube.Select(workload.Body, "spec.template.spec.containers.image") {
		if name, tag, _ := strings.Cut(path.Base(image.Text()), ":"); name == facts.Image {
			publishVersion(ctx, workload.Edge, tag, facts.GuardsAllSince.Version)
		}
	}
}

func publishChartVersion(ctx *load.Context, chart load.UnreadChart) {
	facts := catalog.OfArgoCD()
	if path.Base(chart.Release.Source) != facts.Chart {
		return
	}
	if tag := chart.Values().Get("global", "image", "tag").Text(); tag != "" {
		publishVersion(ctx, chart.Release, tag, facts.GuardsAllSince.Version)
	} else {
		publishVersion(ctx, chart.Release, chart.Version, facts.GuardsAllSince.Chart)
	}
}

// publishVersion passes over a range, and a tag such as latest.
func publishVersion(ctx *load.Context, by *graph.Edge, written, since string) {
	written, _, _ = strings.Cut(written, "@")
	version, err := semver.StrictNewVersion(strings.TrimPrefix(written, "v"))
	if err == nil {
		recent := !version.LessThan(semver.MustParse(since))
		ctx.Publish(versionTopic, load.Object{Edge: by, Body: value.NewBool(recent)})
	}
}

// takesApplicationGuards gives Same when the unit's Argo CD obeys Prune=false in syncPolicy.syncOptions, and
// Different when it is too old. It goes by the installations on the cluster, or else by all that may be there.
func takesApplicationGuards(ctx *load.Context) graph.Verdict {
	seen := map[graph.Verdict]map[bool]bool{graph.Same: {}, graph.Unknown: {}, graph.Different: {}}
	for _, found := range ctx.Lookup(versionTopic) {
		seen[found.Key.Cluster.Compare(ctx.Unit.DeployedAs.Cluster)][found.Body.IsTrue()] = true
	}
	recent := seen[graph.Same]
	if len(recent) == 0 {
		recent = seen[graph.Unknown]
	}
	switch {
	case len(recent) != 1:
		return graph.Unknown
	case recent[true]:
		return graph.Same
	default:
		return graph.Different
	}
}
