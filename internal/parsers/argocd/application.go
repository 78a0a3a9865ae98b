package argocd

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// An application is the job of one Application.
type application struct {
	Name, Spec *value.Value
	// Cascades is true when deleting the Application deletes its resources.
	Cascades bool
	// Generated is true when an ApplicationSet makes the Application.
	Generated bool
	// Selector is set when the Application stands for those of all the clusters that it picks.
	Selector *value.Value
}

const cascadeFinalizer = "resources-finalizer.argocd.argoproj.io"

func newApplication(body *value.Value) application {
	metadata := body.Get("metadata")
	return application{
		Name: metadata.Get("name"), Spec: body.Get("spec"), Selector: body.Get(selectorField),
		Cascades: slices.ContainsFunc(metadata.Get("finalizers").Texts(), func(name string) bool {
			return strings.HasPrefix(name, cascadeFinalizer)
		}),
		Generated: slices.ContainsFunc(metadata.Get("ownerReferences").Items(), func(owner *value.Value) bool {
			return owner.Get("kind").Text() == "ApplicationSet"
		}),
	}
}

func (a application) sources() []*value.Value {
	if many := a.Spec.Get("sources").Items(); len(many) > 0 {
		return many
	}
	if one := a.Spec.Get("source").Or(a.Spec.Get("sourceHydrator", "drySource")); one.IsSet() {
		return []*value.Value{one}
	}
	return nil
}

// deploysOwnFile reports whether the Application renders the unit that holds it.
func (a application) deploysOwnFile(ctx *load.Context, file string) bool {
	return slices.ContainsFunc(a.sources(), func(spec *value.Value) bool {
		dir, local := folderOf(ctx.Reader, spec)
		switch {
		case !local:
			return false
		case toolOf(ctx.Reader, spec, dir) == directoryTool:
			files, _ := listDirectory(ctx.Reader, dir, spec.Get("directory"))
			return slices.Contains(files, file)
		default:
			return dir == ctx.Unit.Path
		}
	})
}

// Prepare implements load.Preparer.
func (a application) Prepare(ctx *load.Context, head *load.UnitInfo) {
	for _, spec := range slices.Backward(a.sources()) {
		if dir, local := folderOf(ctx.Reader, spec); local {
			head.Path = dir
		}
	}
	if cluster, reason := destinationOf(ctx, head.DeployedAs.Cluster, a.Spec.Get("destination")); reason != "" {
		head.Cluster, head.ClusterReason = cluster, reason
	}
}

// Load implements load.Job.
func (a application) Load(ctx *load.Context) {
	runAs(ctx, "argocd-application-controller")
	if namespace := a.Spec.Get("destination", "namespace").Or(nil); namespace != nil {
		ctx.Unit.Target.Namespace = ctx.Evidence("namespace", termOf(ctx, namespace, "namespace"),
			"the Application's destination", ctx.Unit.At)
	}
	judgeMembership(ctx, a.Spec)
	policy := a.policy(ctx)
	ctx.Unit.Reconciles, ctx.Unit.Selection = policy.automated, selectionOf(a.Selector, ctx.Unit.DeployedAs.Cluster)
	if len(a.sources()) == 0 {
		ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "Application has no source that is known"})
	}
	var batches []batch
	for _, spec := range a.sources() {
		batches = append(batches, source{ctx: ctx, app: a, spec: spec}.render())
	}
	a.apply(ctx, batches, policy)
	a.labelNamespace(ctx, policy)
	a.holdBackEmptySync(ctx, batches)
}

// holdBackEmptySync records that an automatic sync never prunes all of an Application, unless it is allowed to.
func (a application) holdBackEmptySync(ctx *load.Context, batches []batch) {
	automation := a.Spec.Get("syncPolicy", "automated")
	if allowed := automation.Get("allowEmpty"); !automation.Get("prune").IsTrue() || allowed.IsTrue() ||
		allowed.IsUnknown() {
		return
	}
	for i, spec := range a.sources() {
		if _, local := folderOf(ctx.Reader, spec); len(batches[i].objects) > 0 || !local && !isOnlyReference(spec) {
			return
		}
	}
	ctx.Unit.Forgets = append(ctx.Unit.Forgets, graph.Forget{At: ctx.Unit.At, Doubt: graph.EmptyApplication})
}

// judgeMembership takes the spec of an Application.
func judgeMembership(ctx *load.Context, spec *value.Value) {
	if spec.Get("project").Text() == "default" {
		ctx.Violation(graph.Violation{Code: graph.DefaultProject, At: ctx.Unit.At})
	}
}

// A batch is what one source renders.
type batch struct {
	objects []helm.Rendered
	release *graph.Key
	labels  graph.LabelSite
}

func plainBatch(objects []kube.Object, labels graph.LabelSite) batch {
	rendered := make([]helm.Rendered, len(objects))
	for i, object := range objects {
		rendered[i].Object = object
	}
	return batch{objects: rendered, labels: labels}
}

func (a application) apply(ctx *load.Context, batches []batch, policy syncPolicy) {
	type origin struct {
		*batch
		maybe bool
	}
	origins := map[*value.Value]origin{}
	var objects []kube.Object
	for i, rendered := range withoutOverridden(ctx, batches) {
		for _, object := range rendered {
			if object.Body.Get("metadata", "annotations", hookAnnotation).Text() != "Skip" {
				objects, origins[object.Body] = append(objects, object.Object), origin{&batches[i], object.Maybe}
			}
		}
	}
	kube.Apply(ctx, objects, kube.Delivery{Adjust: func(object kube.Object, edge *graph.Edge) {
		from := origins[object.Body]
		edge.Release, edge.Maybe = from.release, edge.Maybe || from.maybe
		if edge.Labels != nil {
			edge.Labels.Site = from.labels
		}
		policy.adjust(object, edge)
		// What was applied by hand to start Argo CD off is no rival of the copy that it then keeps.
		edge.CreateOnly = edge.CreateOnly ||
			edge.Key == ctx.Unit.DeployedAs && ctx.Unit.Parent != "" && ctx.Parent.Standalone
	}})
}

// withoutOverridden drops the objects that a later source renders again, since the last one wins by
// design, and the identical definitions that aliases of one subchart repeat.
func withoutOverridden(ctx *load.Context, batches []batch) [][]helm.Rendered {
	type seen struct {
		batch int
		body  *value.Value
	}
	last := map[graph.Key]seen{}
	kept := make([][]helm.Rendered, len(batches))
	for i, each := range slices.Backward(batches) {
		kept[i] = slices.DeleteFunc(each.objects, func(object helm.Rendered) bool {
			key := kube.KeyOf(ctx, object.Body, ctx.Unit.Target.Cluster, ctx.Unit.Target.Namespace, "")
			other, repeated := last[key]
			if !repeated && key.Name.IsLiteral() {
				last[key] = seen{i, object.Body}
			}
			return repeated && (other.batch != i || isDefinition(key) && other.body.Digest() == object.Body.Digest())
		})
	}
	return kept
}

func isDefinition(key graph.Key) bool {
	return kube.Is(key, "apiextensions.k8s.io", "CustomResourceDefinition")
}

// labelNamespace applies managedNamespaceMetadata. The namespace itself stays untracked.
func (a application) labelNamespace(ctx *load.Context, policy syncPolicy) {
	metadata := a.Spec.Get("syncPolicy", "managedNamespaceMetadata")
	if metadata.Len() == 0 || policy.options["CreateNamespace"] != "true" || ctx.Unit.Target.Namespace.IsZero() {
		return
	}
	body := value.NewMap(text("apiVersion", "v1"), text("kind", "Namespace")).
		With(metadata.With(value.FromTerm(ctx.Unit.Target.Namespace), "name"), "metadata")
	kube.Apply(ctx, []kube.Object{{Body: body, Locations: []graph.Location{ctx.Unit.At}}},
		kube.Delivery{Edge: graph.Edge{Verb: graph.Mutates, Address: "managedNamespaceMetadata"}})
}
