package pulumi

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

const kubernetesPackage = "kubernetes"

func (l *loader) declareKubernetes(r *resource) {
	inputs := clean(r.state.Get("inputs"))
	if !r.state.Get("custom").IsTrue() {
		l.useSources(r, inputs)
		return
	}
	p := l.providerOf(r)
	if p.setting("renderYamlToDirectory").Text() != "" {
		return // it writes files and applies nothing
	}
	delivery := kube.Delivery{
		Cluster: l.clusterOf(p), Namespace: l.namespaceOf(p), Edge: l.edge(r),
		Labels: graph.OwnLabels,
	}
	if _, module, _ := splitToken(r.id.token); strings.HasPrefix(module, "helm.sh/") {
		l.declareRelease(r, inputs, delivery)
		return
	}
	body, isPatch := manifestOf(r, inputs)
	if isPatch && r.isLeaving() {
		return
	}
	if isPatch {
		delivery.Edge.Verb, delivery.Edge.Deletion = graph.Mutates, graph.Deletion{}
	}
	ignored := ignoredPaths(r.state)
	delivery.Adjust = func(_ kube.Object, edge *graph.Edge) {
		edge.Writes = slices.DeleteFunc(edge.Writes, func(write graph.Write) bool {
			return slices.ContainsFunc(ignored, func(path string) bool {
				return path == "*" || strings.HasPrefix(write.Field+".", path+".")
			})
		})
		// Each resource has a manager of its own, unless it names one.
		if manager := body.Get("metadata", "annotations", "pulumi.com/patchFieldManager").Text(); manager != "" {
			edge.Writes = append(edge.Writes, kube.ManagerWrite(manager, edge))
		}
	}
	objects := []kube.Object{{Body: body}}
	if items := body.Get("items"); items.Kind() == value.List && strings.HasSuffix(r.id.token, "List") {
		objects = nil
		for _, item := range items.Items() {
			objects = append(objects, kube.Object{Body: item})
		}
	}
	kube.Apply(l.ctx, objects, delivery)
}

// manifestOf completes the inputs from the token, the id and the outputs.
func manifestOf(r *resource, inputs *value.Value) (body *value.Value, isPatch bool) {
	_, module, name := splitToken(r.id.token)
	kind := cmp.Or(inputs.Get("kind").Text(), strings.TrimSuffix(name, "Patch"))
	body = inputs.With(value.NewString(kind), "kind").
		With(value.NewString(strings.TrimPrefix(module, "core/")), "apiVersion")
	metadata := inputs.Get("metadata")
	if id := r.providerID().Text(); id != "" && !metadata.Get("name").IsSet() {
		namespace, own := path.Split(id)
		body = body.With(value.NewString(own), "metadata", "name").
			With(value.NewString(strings.TrimSuffix(namespace, "/")), "metadata", "namespace")
	}
	if metadata.Get("annotations", "pulumi.com/autonamed").IsTrue() &&
		r.old.Get("inputs", "metadata", "name").Text() != metadata.Get("name").Text() {
		body = body.With(value.NewUnknown(""), "metadata", "name")
	}
	return body, name == kind+"Patch"
}

func (l *loader) namespaceOf(p *provider) graph.Term {
	namespace := p.setting("namespace").Or(value.FromTerm(l.ctx.Unit.Target.Namespace)).Or(value.NewString("default"))
	return namespace.Term(l.ctx.Unit.ID, "namespace of "+p.String())
}

// cloudContext matches the context names that the tools of EKS and GKE write.
var cloudContext = regexp.MustCompile(`^(?:arn:[\w-]+:eks:.*:cluster/|gke_[^_]+_[^_]+_)(.+)$`)

// clusterOf gives the unit's cluster to the only provider that could mean it.
func (l *loader) clusterOf(p *provider) graph.Term {
	if p.cluster.IsZero() {
		p.cluster = l.findCluster(p)
	}
	return p.cluster
}

func (l *loader) findCluster(p *provider) graph.Term {
	own := l.ctx.Unit.Target.Cluster
	isMain := p.name == "" || !slices.ContainsFunc(l.resources, func(r *resource) bool {
		return strings.HasPrefix(r.id.token, kubernetesPackage+":") && r.state.Get("custom").IsTrue() &&
			providerURN(r) != p.urn
	})
	if isMain && own.IsLiteral() {
		return own
	}
	context := p.setting("context").Text()
	if match := cloudContext.FindStringSubmatch(context); match != nil {
		return l.ctx.Evidence("cluster", graph.Literal(match[1]), "the context of "+p.String(), p.at)
	}
	if declared := l.byURN[p.urn]; declared != nil {
		for _, source := range declared.state.Get("propertyDependencies", "kubeconfig").Texts() {
			if key, ok := l.keys[source]; ok && slices.Contains(l.ctx.Catalog().Type(key.Kind).Classes, "cluster") {
				return l.ctx.Evidence("cluster", key.Name, "the kubeconfig of "+p.String(), p.at)
			}
		}
	}
	if isMain {
		return own
	}
	return l.ctx.Symbol("cluster of " + p.String())
}

// useSources keeps the chart, overlay or manifests that a component reads from being a unit of their
// own. The component's objects are steps already.
func (l *loader) useSources(r *resource, inputs *value.Value) {
	for _, dir := range []string{
		inputs.Get("chart").Text(), inputs.Get("path").Text(), inputs.Get("directory").Text(),
	} {
		if dir != "" {
			l.ctx.Use(load.ManifestsIn(path.Join(l.Dir, dir)))
		}
	}
	for _, file := range append(inputs.Get("files").Texts(), inputs.Get("file").Text(), r.id.name) {
		if load.HasExtension(file, settingsExtensions...) {
			l.ctx.Use(load.ManifestsIn(path.Join(l.Dir, path.Dir(file))))
		}
	}
}

func (l *loader) declareRelease(r *resource, inputs *value.Value, delivery kube.Delivery) {
	unit, name := l.ctx.Unit.ID, inputs.Get("name")
	if r.isDrawn(name.Text()) {
		name = nil
	}
	namespace := inputs.Get("namespace").Or(value.FromTerm(delivery.Namespace))
	if id := r.providerID().Text(); r.isRead() && strings.Contains(id, "/") {
		namespace, name = value.NewString(path.Dir(id)), value.NewString(path.Base(id))
	}
	edge, chart := delivery.Edge, inputs.Get("chart").Text()
	edge.Key = kube.ReleaseKey(delivery.Cluster, namespace.Term(unit, "namespace of "+r.urn),
		name.Term(unit, "name of "+r.urn))
	if chart != "" {
		edge.Source = path.Base(chart)
	}
	owner := l.ctx.Edge(edge)
	if r.isRead() || r.isLeaving() {
		return
	}
	values := inputs.Get("values")
	if inputs.Get("valueYamlFiles").Len() > 0 && !values.IsSet() {
		values = value.NewUnknown("")
	}
	repository := inputs.Get("repositoryOpts", "repo").Text()
	installation := helm.Installation{
		Chart: helm.Ref(repository, chart, inputs.Get("version")), Release: owner,
		Values: func() []*value.Value { return []*value.Value{values} },
	}
	if dir := path.Join(l.Dir, chart); chart != "" && repository == "" && l.ctx.IsFile(path.Join(dir, helm.ChartFile)) {
		installation.Dir = dir
	}
	if !strings.HasPrefix(chart, ".") {
		installation.Unpinned.Code = graph.UnpinnedPulumiRelease
	}
	helm.Deploy(l.ctx, installation, inputs.Get("skipCrds").IsTrue())
}
