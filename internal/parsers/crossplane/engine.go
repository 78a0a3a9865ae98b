// Package crossplane reads managed resources, and expands claims and composites.
//
// Each of them that any unit applies becomes a unit of its own, which owns the cloud resources. What
// only exists at run time, such as a generated name or an observed id, is text with a stand-in in it.
package crossplane

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine is this package's part in discovery.
var Engine = load.Engine{Find: find, OnObject: react, Indexes: indexes}

const engineName = "crossplane"

func react(ctx *load.Context, object load.Object) {
	key := object.Edge.Key
	if !strings.Contains(key.Group, ".") || strings.HasSuffix(key.Group, ".k8s.io") {
		return
	}
	if topics := topicsOf(object.Body); len(topics) > 0 {
		if !ctx.Unit.Template {
			publishDefinition(ctx, object, topics)
		}
		return
	}
	switch {
	case key.Group == "pkg.crossplane.io":
		checkPackage(ctx, object)
	case isUsage(object.Body):
		publishUsage(ctx, object)
	case isComposite(ctx, object.Body):
		deploy(ctx, object, compositeJob{Body: object.Body})
	case object.Body.Get("spec", "forProvider").IsSet():
		reactToManaged(ctx, object)
	default:
		notePossibleClaim(ctx, object)
	}
}

func deploy(ctx *load.Context, object load.Object, job load.Job) {
	head := object.Child(engineName)
	head.Late = true
	ctx.Deploy(load.Spec{UnitInfo: head, Job: job})
}

func reactToManaged(ctx *load.Context, object load.Object) {
	edge := object.Edge
	// A managed resource is cluster-scoped only for want of a namespace, and grants nothing there.
	edge.Classes = slices.DeleteFunc(slices.Clone(edge.Classes), func(class string) bool {
		return class == catalog.ClassClusterScoped
	})
	switch provider := providerOf(edge.Key.Group); {
	case provider.runsTerraform() && edge.Key.Kind == "Workspace":
		deployWorkspace(ctx, object)
	case provider.isCloud() && kindOf(ctx, object.Body) != nil, provider.wraps(edge.Key.Kind):
		deploy(ctx, object, managedJob{Body: object.Body})
		return
	case provider.isCloud():
		managed.UnknownKind(ctx, edge)
	}
	declareConnectionSecret(ctx, object.Body, edge.Key.Scope, edge)
}

// A managedJob is a managed resource that no composite makes.
type managedJob struct{ Body *value.Value }

// Load implements load.Job.
func (j managedJob) Load(ctx *load.Context) {
	e := newExpansion(ctx)
	e.members = append(e.members, e.applied(j.Body))
	e.declare()
}

// checkPackage installs a Configuration, and reports a package that follows a moving version.
func checkPackage(ctx *load.Context, object load.Object) {
	image := object.Body.Get("spec", "package").Text()
	if object.Edge.Key.Kind == "Configuration" && !ctx.Unit.Template {
		installPackage(ctx, object.Edge, packageRef(image, ""), map[graph.Ref]bool{})
	}
	name := image[strings.LastIndex(image, "/")+1:]
	if image != "" && (!strings.Contains(name, ":") || strings.HasSuffix(name, ":latest")) {
		ctx.Violation(graph.Violation{
			Code: graph.UnpinnedPackage, Subject: object.Edge.Resource(), At: object.Edge.At(),
		})
	}
}

// declareConnectionSecret adds the Secret to which an object publishes its connection details. scope
// is that of the object.
func declareConnectionSecret(ctx *load.Context, body *value.Value, scope graph.Scope, declared *graph.Edge) {
	ref := body.Get("spec", "writeConnectionSecretToRef")
	name := ref.Get("name").Text()
	if name == "" {
		return
	}
	if scope.Namespace.IsZero() || ref.Get("namespace").IsSet() {
		scope.Namespace = ref.Get("namespace").
			Term(ctx.Unit.ID, "namespace of the connection secret of "+declared.Address)
	}
	ctx.Edge(graph.Edge{
		Key: graph.Key{Kind: "Secret", Name: graph.Literal(name), Scope: scope}, Verb: graph.Owns, Indirect: true,
		Address: declared.Address + " connection secret", Locations: declared.Locations,
		ComposedBy: declared.ComposedBy,
		Maybe:      declared.Maybe, When: declared.When,
	})
}

func kindName(body *value.Value) string {
	group, kind := kube.GroupKind(body)
	return group + "/" + kind
}
