package kuberes

import (
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/addons"
	"github.com/ownlint/ownlint/internal/parsers/argocd"
	"github.com/ownlint/ownlint/internal/parsers/controllers"
	"github.com/ownlint/ownlint/internal/parsers/flux"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

func (r *Resource) releaseKey() graph.Key {
	return kube.ReleaseKey(r.Cluster, r.namespace(r.get("namespace")), r.term(r.get("name"), "name"))
}

// chartVersion matches what follows a chart's name in an archive's name or a registry's reference.
var chartVersion = regexp.MustCompile(`(-v?\d+\.\d+[^/]*)?\.tgz$|[:@][^/]*$`)

func (r *Resource) declareRelease(ctx *load.Context, edge graph.Edge) {
	edge.Key = r.releaseKey()
	edge.Key.Cluster = edge.Key.Cluster.Or(ctx.Unit.Target.Cluster)
	if chart := r.get("chart").Text(); chart != "" {
		edge.Content = path.Base(chartVersion.ReplaceAllString(source.PrintableURL(chart), ""))
	}
	if edge.Verb == graph.Owns {
		edge.Fixed = r.fixed(facts{fixed: []string{"name", "namespace"}})
	}
	owner := ctx.Edge(edge)
	if owner.Verb != graph.Owns || owner.Leaving() {
		return
	}
	chart, found := r.locateChart(ctx, owner)
	if !found {
		addons.Installed(ctx, owner, owner.Key.Namespace)
		controllers.Installed(ctx, owner, func() []*value.Value { return []*value.Value{r.values()} })
		switch { // the values of other remote charts are never needed
		case strings.HasPrefix(owner.Content, "flux"):
			flux.Installed(ctx, owner.Content, r.values(), owner)
		case owner.Content == argocd.AppsChart:
			argocd.ApplyAppsChart(ctx, r.values(), owner)
		}
		return
	}
	owner.Content = helm.ChartName(ctx.Reader, chart)
	head := load.Object{Edge: owner}.Child("helm")
	head.Path = chart
	ctx.Deploy(load.Spec{UnitInfo: head, Job: helm.Job{Release: helm.Release{
		Chart: chart, Name: owner.Key.Name, Namespace: owner.Key.Namespace, Values: []*value.Value{r.values()},
		SkipCRDs: r.get("skip_crds").IsTrue(), At: owner.At(),
	}}})
}

// locateChart returns the chart's folder or archive. Otherwise it records why there is none.
func (r *Resource) locateChart(ctx *load.Context, owner *graph.Edge) (string, bool) {
	chart, repository := r.get("chart").Text(), r.get("repository")
	gap := graph.Gap{At: owner.At(), Cause: "the chart of a release could not be worked out", Address: owner.Address}
	if chart == "" || repository.IsUnknown() {
		ctx.Gap(gap)
		return "", false
	}
	written := path.Join(repository.Text(), chart)
	if local := path.Join(r.Dir, written); !strings.Contains(repository.Text()+chart, "://") {
		if ctx.IsFile(path.Join(local, helm.ChartFile)) || load.HasExtension(local, ".tgz") && ctx.IsFile(local) {
			return local, true
		}
		if strings.HasPrefix(repository.Text()+chart, ".") || path.IsAbs(written) {
			gap.Cause, gap.Source = "chart does not exist", local
			ctx.Gap(gap)
			return "", false
		}
	}
	if r.get("version") == nil && !chartVersion.MatchString(chart) {
		ctx.Violation(graph.Violation{
			Kind: "unpinned-version", Detail: "installs the remote chart " + owner.Content + " with no version",
			Fix: "set `version` in the release", At: owner.At(),
		})
	}
	return helm.Locate(ctx, repository.Text(), chart, owner.At())
}

// values merges the release's values in the provider's order. Its settings are blocks in version 2 of
// the provider and lists in version 3, which read the same.
func (r *Resource) values() *value.Value {
	unknown := value.NewUnknown("")
	values := value.NewMap()
	files := r.get("values")
	for _, file := range files.Items() {
		if file.Kind() == value.String {
			file, _ = helm.ParseValues([]byte(file.Raw())) // what does not parse is unknown
		}
		values = values.Merge(file.Or(nil))
	}
	if files.IsOpen() {
		values = values.Merge(unknown)
	}
	for _, group := range []struct {
		name   string
		secret bool
	}{{"set", false}, {"set_list", false}, {"set_sensitive", true}, {"set_wo", true}} {
		settings := r.get(group.name)
		if settings.IsOpen() {
			values = values.Merge(unknown)
		}
		for _, setting := range settings.Items() {
			values = withSetting(values, setting, group.secret)
		}
	}
	return values
}

func withSetting(values, setting *value.Value, secret bool) *value.Value {
	name, known := setting.Get("name").Known()
	if !known {
		return values.Merge(value.NewUnknown(""))
	}
	to, typeName := setting.Get("value"), setting.Get("type").Text()
	switch {
	case secret:
		to = value.NewSecret()
	case !to.IsSet():
		to = value.NewString("")
	case to.Kind() == value.Bool || to.Kind() == value.Number:
		to = value.NewString(to.Text()) // the provider takes text, and Helm reads it again
	}
	return helm.Set(values, name, to, typeName == "string" || typeName == "literal")
}

func (r *Resource) declareBootstrap(ctx *load.Context, edge graph.Edge) {
	cluster := r.Cluster.Or(ctx.Unit.Target.Cluster)
	namespace, folder := r.get("namespace").Or(value.NewString("flux-system")), r.get("path")
	edge.Key = graph.Key{Kind: r.Type, Name: r.term(namespace, "namespace"), Scope: graph.Scope{Cluster: cluster}}
	owner := ctx.Edge(edge)
	switch {
	case owner.Verb != graph.Owns || owner.Leaving():
	case folder.IsUnknown() || namespace.IsUnknown():
		ctx.Gap(graph.Gap{At: owner.At(), Cause: "the path or namespace of a Flux bootstrap could not be worked out", Address: owner.Address})
	default:
		flux.Bootstrap{URL: source.PrintableURL(r.GitURL.Text()), Path: folder.Text(), Namespace: namespace.Text(), Cluster: cluster, By: owner}.Deploy(ctx)
	}
}
