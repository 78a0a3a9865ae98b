package kuberes

import (
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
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
		edge.Source = path.Base(chartVersion.ReplaceAllString(source.PrintableURL(chart), ""))
	}
	if edge.Verb == graph.Owns {
		edge.ImportID = edge.Key.NamespacedName()
		edge.Fixed = r.fixed(catalog.ClusterType{Fixed: []string{"name", "namespace"}})
	}
	owner := ctx.Edge(edge)
	if owner.Verb != graph.Owns || owner.Leaving() {
		return
	}
	installation := helm.Installation{
		Release: owner, Values: func() []*value.Value { return []*value.Value{r.values()} },
		Unpinned: graph.Violation{Code: graph.UnpinnedTerraformRelease, Subject: owner.Source},
	}
	installation.Dir, installation.Chart = r.locateChart(ctx, owner)
	if installation.Dir != "" {
		owner.Source = helm.ChartName(ctx.Reader, installation.Dir)
	}
	helm.Deploy(ctx, installation, r.get("skip_crds").IsTrue())
}

// locateChart returns the chart's place in the tree, or else its reference. Without either it records why.
func (r *Resource) locateChart(ctx *load.Context, owner *graph.Edge) (dir string, remote graph.Ref) {
	chart, repository := r.get("chart").Text(), r.get("repository")
	gap := graph.Gap{At: owner.At(), Cause: "the chart of a release could not be worked out", Address: owner.Address}
	if chart == "" || repository.IsUnknown() {
		ctx.Gap(gap)
		return "", graph.Ref{}
	}
	if address := repository.Text() + chart; !strings.Contains(address, "://") {
		written := path.Join(repository.Text(), chart)
		local := path.Join(r.Dir, written)
		if ctx.IsFile(path.Join(local, helm.ChartFile)) || load.HasExtension(local, ".tgz") && ctx.IsFile(local) {
			return local, graph.Ref{}
		}
		if strings.HasPrefix(address, ".") || path.IsAbs(written) {
			gap.Cause, gap.Source = "chart does not exist", local
			ctx.Gap(gap)
			return "", graph.Ref{}
		}
	}
	// The address may hold the version, as in redis-1.2.3.tgz.
	version := r.get("version").Or(value.NewString(chartVersion.FindString(source.PrintableURL(chart))))
	return "", helm.Ref(repository.Text(), chart, version)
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
	case folder.Kind() == value.Unknown || namespace.IsUnknown():
		ctx.Gap(graph.Gap{
			At: owner.At(), Cause: "the path or namespace of a Flux bootstrap could not be worked out",
			Address: owner.Address,
		})
	default:
		settings := value.NewMap().With(value.NewString(source.PrintableURL(r.GitURL.Text())), "url").
			With(folder, "path").With(namespace, "namespace")
		ctx.Declared(load.Resource{Type: r.Type, Attribute: cloud.Snake{Value: settings}.Attribute, Edge: owner})
	}
}
