// Package operators reads the objects of the cloud vendors' operators: AWS Controllers for
// Kubernetes, Config Connector and Azure Service Operator. Each object becomes a unit that owns its
// cloud resource.
package operators

import (
	"regexp"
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

// Engine is this package's part in discovery.
var Engine = load.Engine{OnObject: onObject, OnUnreadChart: onUnreadChart}

// An operator is what differs between the three.
type operator struct {
	engine string
	// domain ends its API groups, and serves matches the apiVersions of its cloud resources.
	domain string
	serves *regexp.Regexp
	// namespace and serviceAccount are where its usual installation runs. {service} is the group's first label.
	namespace, serviceAccount string
	kindOf                    func(catalog *catalog.Catalog, body *value.Value) *managed.Kind
	read                      func(*object) reading
	// expand returns the objects that one stands for, all of one kind. It is nil when each stands for itself.
	expand func(body *value.Value) []*value.Value
}

var operators = []operator{ack, configConnector, aso}

// A reading is what an operator makes of an object.
type reading struct {
	resource cloud.Resource
	// retention is the annotation that keeps the resource when the object is deleted.
	retention setting
	adopts    bool
	// maybe is true when the object might only read the resource.
	maybe bool
	// labelField is where the object holds the resource's labels. ACK has a map for some kinds and a list for others.
	labelField   string
	labelsAreMap bool
}

// A setting is an annotation, the value that it should have, and the value that it has.
type setting struct {
	key, wanted string
	actual      *value.Value
}

func onObject(ctx *load.Context, applied load.Object) {
	key := applied.Edge.Key
	if kube.Is(key, "", "Namespace") {
		publishNamespace(ctx, applied)
		return
	}
	if kube.Is(key, "apps", "Deployment") {
		publishRetaining(ctx, applied)
		return
	}
	i := slices.IndexFunc(operators, func(op operator) bool {
		return strings.HasSuffix(key.Group, op.domain) && op.serves.MatchString(applied.Body.Get("apiVersion").Raw())
	})
	if i < 0 || key.Group == "core.cnrm.cloud.google.com" {
		return
	}
	bodies := []*value.Value{applied.Body}
	if expand := operators[i].expand; expand != nil {
		bodies = expand(applied.Body)
	}
	if len(bodies) == 0 {
		return
	}
	if operators[i].kindOf(ctx.Catalog(), bodies[0]) == nil {
		if strings.Count(key.Group, ".") > strings.Count(operators[i].domain, ".") {
			managed.UnknownKind(ctx, applied.Edge)
		}
		return
	}
	// The cloud resource is judged by its own labels.
	applied.Edge.Labels = nil
	head := applied.Child(operators[i].engine)
	head.Late = true
	ctx.Deploy(load.Spec{UnitInfo: head, Job: job{Operator: i, Bodies: bodies}})
}

func namespaceTopic(name string) string { return "operator settings of namespace " + name }

// publishNamespace offers a Namespace whose annotations give an operator its defaults.
func publishNamespace(ctx *load.Context, namespace load.Object) {
	for key := range namespace.Body.Get("metadata", "annotations").Fields() {
		if slices.ContainsFunc(operators, func(op operator) bool { return strings.Contains(key, op.domain+"/") }) {
			ctx.Publish(namespaceTopic(namespace.Edge.Key.Name.Text), namespace)
			return
		}
	}
}

type job struct {
	Operator int
	Bodies   []*value.Value
}

// Load implements load.Job.
func (j job) Load(ctx *load.Context) {
	op := operators[j.Operator]
	kind := op.kindOf(ctx.Catalog(), j.Bodies[0])
	for i, body := range j.Bodies {
		origin := ctx.Unit.ID
		if i > 0 {
			origin += " " + body.Get("spec").Digest()
		}
		op.declare(&object{ctx: ctx, body: body, kind: kind}, origin)
	}
}

func (op operator) declare(o *object, origin string) {
	ctx, unit := o.ctx, o.ctx.Unit
	account := strings.ReplaceAll(op.serviceAccount, "{service}", o.service())
	unit.RunsAs = []graph.Key{kube.ServiceAccountKey(unit.Target.Cluster, graph.Literal(op.namespace), account)}

	read := op.read(o)
	resource := &read.resource
	resource.Type, resource.Origin, resource.Unit = o.kind.Type, origin, unit.ID
	resource.Imported, resource.FormatAttribute = resource.ID.IsSet(), o.kind.Field
	edge := graph.Edge{
		Address: unit.Name, Locations: []graph.Location{unit.At}, Maybe: read.maybe, Deletion: read.deletion(unit),
	}
	resource.AttributesUnder = []string{"spec"}
	edge.Labels = &graph.Labels{Site: graph.LabelSite{At: unit.At, Where: read.labelField}}
	if read.labelsAreMap {
		edge.Labels.Site.Path, edge.Labels.Site.Form = read.labelField, graph.LabelMap
	}
	declared := cloud.Declare(ctx, resource, edge)
	o.kind.DropLabelsIfUntaggable(declared)
	for _, key := range o.foreign {
		managed.Read(ctx, declared, key)
	}
	target := managed.Target{Name: o.metadata("name"), Namespace: o.namespace(), Key: declared.Key}
	managed.Offer(ctx, target, declared.Locations)
}

func (r reading) deletion(unit *graph.Unit) graph.Deletion {
	annotation := r.retention.key + ": " + r.retention.wanted
	deletion := catalog.Deletion("operator")
	deletion.Adopts, deletion.NeverReplaced = r.adopts, true
	deletion.Paths = graph.ClosedBy(deletion.Paths, graph.Remedy{
		Kind: graph.Retain, Syntax: graph.Annotation, Path: []string{r.retention.key}, Value: r.retention.wanted,
		On: "the object", Target: graph.OnEdge,
	})
	if actual := r.retention.actual; actual.Text() == r.retention.wanted || actual.IsUnknown() {
		deletion.Guards = []graph.Guard{
			{
				Name: annotation, Stops: []graph.Trigger{graph.Removal, graph.Cascade}, Unknown: actual.IsUnknown(),
				At: unit.At,
			},
		}
	}
	return deletion
}
