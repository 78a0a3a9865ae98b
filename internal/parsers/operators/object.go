package operators

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// An object is an operator's object while its unit loads.
type object struct {
	ctx  *load.Context
	body *value.Value
	kind *managed.Kind
	// foreign lists the resources that its references lead to.
	foreign []graph.Key
}

func (o *object) metadata(keys ...string) *value.Value { return o.body.Get("metadata").Get(keys...) }

func (o *object) spec(keys ...string) *value.Value { return o.body.Get("spec").Get(keys...) }

func (o *object) annotation(key string) *value.Value { return o.metadata("annotations", key).Or(nil) }

func (o *object) namespace() *value.Value { return value.FromTerm(o.ctx.Unit.DeployedAs.Namespace) }

// service returns the first label of the object's API group.
func (o *object) service() string {
	service, _, _ := strings.Cut(o.body.Get("apiVersion").Raw(), ".")
	return service
}

// namespaceAnnotation is unknown when the copies of the Namespace that the unit may see disagree.
func (o *object) namespaceAnnotation(key string) *value.Value {
	var agreed *value.Value
	for i, found := range managed.Nearest(o.ctx, o.ctx.Lookup(namespaceTopic(o.ctx.Unit.DeployedAs.Namespace.Text))) {
		switch said := found.Body.Get("metadata", "annotations", key).Or(nil); {
		case managed.IsElsewhere(o.ctx, found):
		case i > 0 && said.Digest() != agreed.Digest():
			return value.NewUnknown("")
		default:
			agreed = said
		}
	}
	return agreed
}

// scope returns one part of the resource's scope. What the files leave open is the same throughout a
// namespace, since operators take their credentials by namespace.
func (o *object) scope(part string, stated *value.Value, declared graph.Term) graph.Term {
	unit := o.ctx.Unit
	if known := cloud.Stated(stated.Text()); !known.IsZero() {
		return o.ctx.Evidence(part, known, "stated by the object or its Namespace", unit.At)
	}
	if stated.IsSet() {
		return stated.Term(unit.ID, part)
	}
	return declared.Or(graph.Symbol(part + " of " + unit.Engine + " in namespace " + unit.DeployedAs.Namespace.Text +
		" of " + unit.Target.Cluster.Text))
}

// find returns the resource of the object that a reference names.
func (o *object) find(reference managed.Reference, ref *value.Value) (graph.Key, bool) {
	reference.From = o.kind.Type
	reference.Name = ref.Get("name").Or(value.NewUnknown(""))
	reference.Namespace = ref.Get("namespace").Or(o.namespace())
	key, found := reference.Find(o.ctx)
	if found && !slices.Contains(o.foreign, key) {
		o.foreign = append(o.foreign, key)
	}
	return key, found
}

// follow returns the value that a reference to another object gives an attribute.
func (o *object) follow(attribute string, ref *value.Value) *value.Value {
	reference := managed.Reference{Attribute: attribute}
	if key, found := o.find(reference, ref); found {
		return reference.Value(key)
	}
	return value.NewUnknown("")
}

func inDialect(dialect catalog.Dialect) func(*catalog.Catalog, *value.Value) *managed.Kind {
	return func(types *catalog.Catalog, body *value.Value) *managed.Kind {
		group, kind := kube.GroupKind(body)
		return managed.KindOf(types, dialect, group, kind)
	}
}
