package helmfile

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/value"
)

// locateChart returns the chart's place in the tree, or else its reference. Both are zero when it is unknown.
func (r *release) locateChart(ctx *load.Context) (dir string, ref graph.Ref) {
	written := r.spec.Get("chart").Or(r.spec.Get("directory"))
	chart := written.Text()
	alias, name, _ := strings.Cut(chart, "/")
	local := path.Join(r.scope.dir, chart)
	if chart == "" {
		return "", graph.Ref{}
	}
	if repository, inside, remote := remoteFile(chart); remote && strings.HasPrefix(chart, "git::") {
		if root, found := ctx.Resolve(repository); found {
			return path.Join(root, inside), graph.Ref{}
		}
		repository.Path = inside
		return "", repository
	}
	if strings.Contains(chart, "://") {
		return "", helm.Ref("", chart, r.spec.Get("version"))
	}
	if ctx.IsDir(local) || ctx.IsFile(local) || strings.HasPrefix(chart, ".") || name == "" {
		return local, graph.Ref{}
	}
	for _, repository := range slices.Backward(r.repositories) {
		url := repository.Get("url").Text()
		if repository.Get("name").Text() != alias || url == "" {
			continue
		}
		if repository.Get("oci").IsTrue() && !strings.Contains(url, "://") {
			url = "oci://" + url
		}
		return "", helm.Ref(url, name, r.version(ctx, name))
	}
	// The repository was added with helm repo add, which leaves no trace in the files.
	return "", helm.Ref("", chart, r.spec.Get("version"))
}

// version prefers what helmfile deps has locked, unless the release names one exactly.
func (r *release) version(ctx *load.Context, chart string) *value.Value {
	version := r.spec.Get("version")
	stem := strings.TrimSuffix(r.file, ".gotmpl")
	lock := strings.TrimSuffix(stem, path.Ext(stem)) + ".lock"
	if version.Raw() != "" && !strings.ContainsAny(version.Raw(), "~^<>*x") || !ctx.IsFile(lock) {
		return version
	}
	locked := lists.Filter(ctx.Document(lock).Body.Get("dependencies").Items(), func(each *value.Value) bool {
		return each.Get("name").Text() == chart
	})
	if len(locked) == 1 {
		return locked[0].Get("version")
	}
	return version
}

func chartName(r *load.Reader, dir string, ref graph.Ref) string {
	switch {
	case dir != "":
		return helm.ChartName(r, dir)
	case ref.Path != "":
		name, _, _ := strings.Cut(path.Base(ref.Path), ":")
		return name
	default:
		return ""
	}
}

// unreadSteps change a chart's objects after Helm has rendered them.
var unreadSteps = []string{
	"postRenderer", "jsonPatches", "strategicMergePatches", "transformers", "forceNamespace", "dependencies",
}

// render returns the objects of the release that in.Release stands for.
func (p planned) render(ctx *load.Context, of run, in helm.Installation) (helm.Release, []helm.Rendered) {
	r := p.either()
	in.Values = sync.OnceValue(func() []*value.Value { return []*value.Value{p.values(ctx, of)} })
	in.Unpinned = graph.Violation{Code: graph.UnpinnedTerraformRelease, Subject: in.Release.Source}
	if in.Dir == "" && in.Chart == (graph.Ref{}) {
		ctx.Gap(graph.Gap{At: r.at, Cause: "the chart of a release could not be worked out"})
	}
	dir, found := helm.Install(ctx, in)
	chart := helm.Release{
		Chart: dir, Name: in.Release.Key.Name, Namespace: in.Release.Key.Namespace, At: r.at,
		SkipCRDs: r.spec.Get("skipCRDs").IsTrue(), KubeVersion: r.spec.Get("kubeVersion").Text(),
		APIVersions: r.spec.Get("apiVersions").Texts(),
	}
	if !found {
		return chart, nil
	}
	rendered := plainObjects(ctx, dir, r.at)
	if rendered == nil {
		chart.Values = in.Values()
		rendered = helm.Render(ctx, chart)
	}
	for _, step := range unreadSteps {
		if setting := r.spec.Get(step); setting.Len() > 0 || setting.Raw() != "" {
			ctx.Gap(graph.Gap{At: r.at, Cause: "a step of a helmfile release is not applied", Source: step})
			for i := range rendered {
				rendered[i].Maybe = rendered[i].Maybe || step != "dependencies"
			}
		}
	}
	return chart, rendered
}

// plainObjects reads a kustomization or a folder of manifests, of which helmfile makes a chart. It is nil for
// anything else.
func plainObjects(ctx *load.Context, dir string, at graph.Location) []helm.Rendered {
	if !ctx.IsDir(dir) || ctx.IsFile(path.Join(dir, helm.ChartFile)) {
		return nil
	}
	objects := kustomize.Build(ctx, kustomize.Request{Dir: dir, Generate: true, At: at})
	return append([]helm.Rendered{}, lists.Map(objects, func(object kube.Object) helm.Rendered {
		return helm.Rendered{Object: object}
	})...)
}
