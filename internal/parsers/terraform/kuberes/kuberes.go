// Package kuberes puts what Terraform applies to a cluster on the path that all Kubernetes objects
// take: the resources of the kubernetes and kubectl providers, Helm releases, Argo CD Applications
// and Flux bootstraps.
package kuberes

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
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
func Handles(resourceType string) bool { return factsOf(resourceType).form != 0 }

// Declare adds a resource's edges to the unit, and deploys what it deploys. edge is their start: it
// holds the address and locations, and Terraform's own ways and guards.
func Declare(ctx *load.Context, r *Resource, edge graph.Edge) {
	f := factsOf(r.Type)
	edge.Verb, edge.Labels = graph.Owns, nil
	switch {
	case f.patch && edge.Leaving():
		return
	case r.Lookup:
		edge.Verb, edge.Deletion = graph.Reads, graph.Deletion{}
	case f.patch:
		edge.Verb, edge.Deletion = graph.Mutates, graph.Deletion{}
	}
	switch f.form {
	case typedForm:
		edge.HasOtherID = f.wholeSpec
		r.apply(ctx, f, r.typedBody(f), edge)
	case manifestForm:
		edge.HasOtherID = true
		r.apply(ctx, f, r.manifestBody(f), edge)
	case releaseForm:
		r.declareRelease(ctx, edge)
	case bootstrapForm:
		r.declareBootstrap(ctx, edge)
	case documentsForm:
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

func (r *Resource) apply(ctx *load.Context, f facts, body *value.Value, edge graph.Edge) {
	if _, kind := kube.GroupKind(body); kind == "" || body.Get("apiVersion").Text() == "" {
		ctx.Gap(graph.Gap{At: edge.At(), Cause: "the kind of a Kubernetes object could not be worked out", Source: r.Type, Address: edge.Address})
		return
	}
	metadata := body.Get("metadata")
	body = body.With(value.FromTerm(r.term(metadata.Get("name"), "name")), "metadata", "name").
		With(value.FromTerm(r.namespace(metadata.Get("namespace"))), "metadata", "namespace")
	if kept := r.optional(f.keptBy); !r.Lookup && (kept.IsTrue() || kept.IsUnknown()) {
		guard := graph.Guard{Name: f.keptBy, Stops: []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade}, Unknown: kept.IsUnknown()}
		edge.Guards = append(slices.Clip(edge.Guards), guard)
	}
	kube.Apply(ctx, []kube.Object{{Body: body}}, kube.Delivery{
		Cluster: r.Cluster, Edge: edge, Labels: graph.LabelSite{Where: "the labels in each object's metadata"},
		Adjust: func(_ kube.Object, edge *graph.Edge) {
			if r.optional(f.serverSideBy).IsTrue() && edge.Verb == graph.Owns && kube.IsFragment(body, edge.Key) {
				kube.Patch(edge)
			}
			if r.ignoresName(f) {
				edge.Renaming = graph.RenameIgnored
			}
			edge.Writes = slices.DeleteFunc(slices.Concat(edge.Writes, r.memberWrites(f)), r.ignoring(f))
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
func (r *Resource) ignoring(f facts) func(graph.Write) bool {
	var ignored []string
	for _, attribute := range r.Ignored {
		if attribute == "*" || attribute == f.manifest {
			return func(graph.Write) bool { return true }
		}
		ignored = append(ignored, strings.TrimPrefix(attribute, f.manifest+"."))
		for _, entry := range f.copies {
			if from, to := ends(entry); from == attribute {
				ignored = append(ignored, to)
			}
		}
	}
	ignored = append(ignored, r.optional(f.ignoredBy).Texts()...)
	return func(write graph.Write) bool {
		return slices.ContainsFunc(ignored, func(field string) bool { return strings.HasPrefix(write.Field+".", field+".") })
	}
}

func (r *Resource) fixed(f facts) map[string]string {
	fixed := map[string]string{}
	for _, attribute := range f.fixed {
		ignored := slices.ContainsFunc(r.Ignored, func(name string) bool { return name == "*" || strings.HasPrefix(attribute+".", name+".") })
		if text, known := r.get(attribute).Known(); known && !ignored {
			fixed[attribute] = text
		}
	}
	return fixed
}

// ignoresName reports whether ignore_changes keeps a new name or namespace from replacing the object.
func (r *Resource) ignoresName(f facts) bool {
	return slices.ContainsFunc(r.Ignored, func(name string) bool {
		return slices.Contains([]string{"*", "metadata", "metadata.name", "metadata.namespace", f.manifest}, name)
	})
}
