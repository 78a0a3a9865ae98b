package cloudformation

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// A stack is the job for one unit.
type stack struct {
	load.UnitInfo
	// Template is empty for a CDK app that could not be read, as Gaps say.
	Template       string
	Gaps           []graph.Gap
	ParameterFiles []string

	// The rest comes from the CDK's manifest. After holds the IDs of units.
	Synthesized                bool
	StackName, Account, Region string
	Parameters, Tags           *value.Value
	After                      []string
}

// Load implements load.Job.
func (s *stack) Load(ctx *load.Context) {
	e := s.evaluate(ctx.Reader)
	target := &ctx.Unit.Target
	target.Account, target.Region = e.account, e.region
	for _, part := range [][2]string{{"account", s.Account}, {"region", s.Region}} {
		if part[1] != "" {
			ctx.Evidence(part[0], graph.Literal(part[1]), "the stack's environment in the CDK's manifest", s.At)
		}
	}
	if s.Template != "" {
		presumes := s.restsOnDefaults(ctx.Reader)
		e.root.walk(func(t *template) { t.declare(ctx, presumes) })
	}
	for _, other := range s.After {
		if !slices.ContainsFunc(e.needs, func(need graph.Dependency) bool { return need.Unit == other }) {
			e.needs = append(e.needs, graph.Dependency{Unit: other, At: s.At})
		}
	}
	ctx.Unit.Needs = e.needs
	for _, gap := range slices.Concat(s.Gaps, e.gaps) {
		ctx.Gap(gap)
	}
}

// restsOnDefaults returns the test for a resource whose identity or existence only a parameter's default decides.
func (s *stack) restsOnDefaults(r *load.Reader) func(address string, declared *resource) bool {
	e := s.evaluate(r)
	e.withoutDefaults = true
	certain := map[string]*resource{}
	e.root.walk(func(t *template) {
		for id := range t.body.Get("Resources").Fields() {
			certain[t.prefix+id] = t.resource(id)
		}
	})
	return func(address string, declared *resource) bool {
		other := certain[address]
		return other == nil || other.key != declared.key || len(other.when) > len(declared.when)
	}
}

func (t *template) declare(ctx *load.Context, presumes func(address string, declared *resource) bool) {
	for id := range t.body.Get("Resources").Fields() {
		r := t.resource(id)
		switch {
		case r == nil || r.child != nil:
		case r.nests:
			edge := t.edge(r)
			edge.Key, edge.Verb, edge.Opaque = r.key, graph.Owns, true
			ctx.Edge(edge)
		default:
			edge := t.edge(r)
			edge.Labels, edge.Presumed = t.labels(), presumes(edge.Address, r)
			cloud.Declare(ctx, r.declaration, edge)
		}
	}
	for name := range t.body.Get("Outputs").Fields() {
		t.output(name) // for what it imports
	}
}

// labels returns what the labels of every resource start from.
func (t *template) labels() *graph.Labels {
	if t.stack.Synthesized {
		return &graph.Labels{Site: graph.LabelSite{Where: "the CDK app, with Tags.of(app).add"}}
	}
	labels := &graph.Labels{Site: graph.LabelSite{
		Where: "the Tags of each resource", Path: "Properties.Tags", Form: graph.LabelPairs,
	}}
	if t.tags.Len() == 0 {
		labels.Elsewhere = graph.StackTags
	}
	return labels
}

func (t *template) edge(r *resource) graph.Edge {
	edge := graph.Edge{Address: t.prefix + r.id, Locations: t.chain(r.body), Maybe: len(r.when) > 0, When: r.when}
	edge.Deletion = catalog.Deletion(engineName)
	for _, path := range edge.Paths {
		policy := path.Remedies[0].Path[0]
		written := r.body.Get(policy)
		// A snapshot keeps the data, but the resource goes all the same.
		setting := t.eval(written)
		if setting.IsUnknown() || setting.Text() == "Retain" || setting.Text() == "RetainExceptOnCreate" {
			edge.Guards = append(edge.Guards, graph.Guard{
				Name: policy + ": Retain", Stops: []graph.Trigger{path.On}, FromCode: true,
				Unknown: setting.IsUnknown(),
				At:      written.In(t.file),
			})
		}
	}
	return edge
}

func (t *template) chain(at *value.Value) []graph.Location {
	return append([]graph.Location{at.In(t.file)}, t.via...)
}

// commonForm translates a resource. A type that the catalogue lacks keeps its own name.
func (t *template) commonForm(r *resource, properties *value.Value) *cloud.Resource {
	name, types := r.body.Get("Type").Text(), t.reader.Catalog()
	shape := cloud.ShapeOf(types, name)
	if shape == nil {
		shape = &cloud.Shape{Type: types.Type(name)}
	}
	tags := t.tags
	if name == "AWS::Serverless::Function" {
		tags = tags.Merge(t.eval(t.body.Get("Globals", "Function", "Tags")))
	}
	return &cloud.Resource{
		Type: shape.Type, Attributes: shape.Of(properties), Origin: t.origin + " " + r.id, Unit: t.stack.ID(),
		Account: t.account, Region: t.region, DefaultLabels: tags, Native: true, KeepsDrift: true,
		CreatesFirst: true, FormatAttribute: shape.FormatAttribute, AttributesUnder: []string{"Properties"},
	}
}

func isInert(body *value.Value) bool { return catalog.Native(body.Get("Type").Text()).Inert }
