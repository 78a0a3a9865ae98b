// Package kuberes puts what Terraform applies to a cluster on the path that all Kubernetes objects
// take: the resources of the kubernetes and kubectl providers, Helm releases, Argo CD Applications
// and Flux bootstraps.
package kuberes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A Resource is one instance of a resource or data source.
type Resource struct {
	Type string
	// Lookup is true for a data source.
	Lookup     bool
	Attributes cloud.Attributes
	Cluster    graph.Term
	// Unit, Origin and Ignored are as in cloud.Resource.
	Unit, Origin string
	Ignored      []string
	// Dir is the folder against which the path of a chart resolves.
	Dir string
	// GitURL is the repository that the flux provider is configured with.
	GitURL *value.Value
}

// Handles reports whether a resource type belongs to this package.
func Handles(resourceType string) bool { return factsOf(resourceType).Form != "" }

// Declare adds a resource's edges to the unit, and deploys what it deploys. edge is their start: it
// holds the address and locations, and Terraform's own ways and guards.
func Declare(ctx *load.Context, r *Resource, edge graph.Edge) {
	f := factsOf(r.Type)
	edge.Verb, edge.Labels = graph.Owns, nil
	switch {
	case f.Patch && edge.Leaving():
		return
	case r.Lookup:
		edge.Verb, edge.Deletion = graph.Reads, graph.Deletion{}
	case f.Patch:
		edge.Verb, edge.Deletion = graph.Mutates, graph.Deletion{}
	}
	switch f.Form {
	case catalog.TypedForm:
		r.apply(ctx, f, r.typedBody(f), edge)
	case catalog.ManifestForm:
		r.apply(ctx, f, r.manifestBody(f), edge)
	case catalog.ReleaseForm:
		r.declareRelease(ctx, edge)
	case catalog.BootstrapForm:
		r.declareBootstrap(ctx, edge)
	case catalog.DocumentsForm:
	}
}

const defaultNamespace = "default"

// get returns an attribute, or nil when it is null or empty.
func (r *Resource) get(name string) *value.Value { return r.Attributes.Attribute(name).Or(nil) }

// term returns a part of the identity. Asked twice, it gives the same symbol for what is unknown.
func (r *Resource) term(v *value.Value, part string) graph.Term {
	return v.Term(r.Unit, part+" of "+strings.TrimPrefix(r.Origin, r.Unit+" "))
}

func (r *Resource) namespace(v *value.Value) graph.Term {
	return r.term(v.Or(value.NewString(defaultNamespace)), "namespace")
}

func (r *Resource) apply(ctx *load.Context, f catalog.ClusterType, body *value.Value, edge graph.Edge) {
	if _, kind := kube.GroupKind(body); kind == "" || body.Get("apiVersion").Text() == "" {
		ctx.Gap(graph.Gap{
			At: edge.At(), Cause: "the kind of a Kubernetes object could not be worked out", Source: r.Type,
			Address: edge.Address,
		})
		return
	}
	metadata := body.Get("metadata")
	body = body.With(value.FromTerm(r.term(metadata.Get("name"), "name")), "metadata", "name").
		With(value.FromTerm(r.namespace(metadata.Get("namespace"))), "metadata", "namespace")
	if kept := r.optional(f.KeptBy); !r.Lookup && (kept.IsTrue() || kept.IsUnknown()) {
		guard := graph.Guard{
			Name: f.KeptBy, Stops: []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade},
			Unknown: kept.IsUnknown(),
		}
		edge.Guards = append(slices.Clip(edge.Guards), guard)
	}
	site := graph.LabelSite{Where: "the labels in each object's metadata"}
	if f.Form == catalog.TypedForm {
		site.Path, site.Form = graph.OwnLabels.Path, graph.OwnLabels.Form
	}
	kube.Apply(ctx, []kube.Object{{Body: body}}, kube.Delivery{
		Cluster: r.Cluster, Edge: edge, Labels: site,
		Adjust: func(_ kube.Object, edge *graph.Edge) {
			if f.Form == catalog.TypedForm && !f.WholeSpec {
				edge.ImportID = edge.Key.NamespacedName()
			}
			if r.optional(f.ServerSideBy).IsTrue() && edge.Verb == graph.Owns && kube.IsFragment(body, edge.Key) {
				kube.Patch(edge)
			}
			if r.ignoresName(f) {
				edge.Renaming = graph.RenameIgnored
			}
			edge.Writes = slices.DeleteFunc(slices.Concat(edge.Writes, r.memberWrites(f)), r.ignoring(f))
			edge.Writes = append(edge.Writes, r.managerWrites(f, edge)...)
			if edge.Stateful {
				edge.Fixed = r.fixed(f)
			}
		},
	})
}

// optional returns an attribute that only some types have.
func (r *Resource) optional(name string) *value.Value {
	if name == "" {
		return nil
	}
	return r.get(name)
}

// ignoring returns the test for a write whose drift the resource accepts.
func (r *Resource) ignoring(f catalog.ClusterType) func(graph.Write) bool {
	var ignored []string
	for _, attribute := range r.Ignored {
		if attribute == "*" || attribute == f.Manifest {
			return func(graph.Write) bool { return true }
		}
		ignored = append(ignored, strings.TrimPrefix(attribute, f.Manifest+"."))
		for _, entry := range f.Copies {
			if from, to := ends(entry); from == attribute {
				ignored = append(ignored, to)
			}
		}
	}
	ignored = append(ignored, r.optional(f.IgnoredBy).Texts()...)
	return func(write graph.Write) bool {
		return slices.ContainsFunc(ignored, func(field string) bool {
			return strings.HasPrefix(write.Field+".", field+".")
		})
	}
}

func (r *Resource) fixed(f catalog.ClusterType) graph.Arguments {
	fixed := graph.Arguments{}
	for _, attribute := range f.Fixed {
		ignored := slices.ContainsFunc(r.Ignored, func(name string) bool {
			return name == "*" || strings.HasPrefix(attribute+".", name+".")
		})
		if text, known := r.get(attribute).Known(); known && !ignored {
			fixed[attribute] = graph.FixedAt(text)
		}
	}
	return fixed
}

// ignoresName reports whether ignore_changes keeps a new name or namespace from replacing the object.
func (r *Resource) ignoresName(f catalog.ClusterType) bool {
	return slices.ContainsFunc(r.Ignored, func(name string) bool {
		return slices.Contains([]string{"*", "metadata", "metadata.name", "metadata.namespace", f.Manifest}, name)
	})
}

var versionSuffix = regexp.MustCompile(`_v\d+(beta\d+)?$`)

func factsOf(resourceType string) catalog.ClusterType {
	if strings.HasPrefix(resourceType, "kubernetes_") {
		resourceType = versionSuffix.ReplaceAllString(resourceType, "")
	}
	return catalog.OfTerraform().InCluster[resourceType]
}
