package cloudformation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// An evaluation is what a root stack shares with its nested stacks.
type evaluation struct {
	reader          *load.Reader
	stack           *stack
	account, region graph.Term
	root            *template
	nested          int
	// offline evaluations follow no import.
	offline bool
	// withoutDefaults leaves unknown the parameters that only have a default.
	withoutDefaults bool

	gaps  []graph.Gap
	needs []graph.Dependency
}

// A template is one instance of a template file, with its parameters.
type template struct {
	*evaluation
	file                   string
	body, parameters, tags *value.Value
	// prefix starts the addresses of its resources, and origin the names of its symbols.
	prefix, origin string
	via            []graph.Location
	when           []graph.Condition

	resources  map[string]*resource
	conditions map[string]truth
	outputs    map[string]*value.Value
}

// A resource is one entry of Resources that may exist.
type resource struct {
	id          string
	body        *value.Value
	when        []graph.Condition
	declaration *cloud.Resource
	key         graph.Key
	// nests is true for a nested stack, and child is its template when that could be read.
	nests bool
	child *template
}

func (s *stack) evaluate(r *load.Reader) *evaluation {
	settings := r.SettingsFor(s.UnitInfo)
	scope := func(part string, texts ...string) graph.Term {
		return value.NewString(cmp.Or(texts...)).Term(s.ID(), part)
	}
	e := &evaluation{
		reader: r, stack: s, account: scope("account", s.Account, settings.Account),
		region: scope("region", s.Region, settings.Region),
	}
	if s.Template == "" {
		return e
	}
	e.root = e.open(s.Template, "")
	e.root.parameters, e.root.tags = s.Parameters, s.Tags
	for _, file := range s.ParameterFiles {
		read := r.Document(file)
		e.gaps = append(e.gaps, read.Gaps...)
		e.root.parameters = e.root.parameters.Merge(parametersIn(read.Body))
		e.root.tags = e.root.tags.Merge(cloud.TagMap(read.Body.Get("Tags").Or(read.Body.Get("tags"))))
	}
	return e
}

// ownTransforms are the macros whose input can be read as it stands.
var ownTransforms = []string{
	"AWS::Serverless-", "AWS::LanguageExtensions", "AWS::SecretsManager-", "AWS::CodeDeployBlueGreen",
}

func (e *evaluation) open(file, prefix string) *template {
	read := e.reader.Document(file)
	e.gaps = append(e.gaps, read.Gaps...)
	t := &template{
		evaluation: e, file: file, body: read.Body, prefix: prefix,
		origin:    strings.TrimSpace(e.stack.ID() + " " + prefix),
		resources: map[string]*resource{}, conditions: map[string]truth{}, outputs: map[string]*value.Value{},
	}
	transform := t.body.Get("Transform")
	for _, macro := range append([]*value.Value{transform}, transform.Items()...) {
		name := cmp.Or(macro.Text(), macro.Get("Name").Text())
		if name != "" && !slices.ContainsFunc(ownTransforms, func(own string) bool {
			return strings.HasPrefix(name, own)
		}) {
			t.gap(macro, graph.Gap{Cause: "CloudFormation macro is not run", Source: name, Fix: expandFix})
		}
	}
	return t
}

const expandFix = "save the output of `aws cloudformation get-template --template-stage Processed` in its place"

func (t *template) gap(at *value.Value, gap graph.Gap) {
	gap.At = at.In(t.file)
	t.gaps = append(t.gaps, gap)
}

// walk visits a template, and then those that it nests.
func (t *template) walk(visit func(*template)) {
	visit(t)
	for id, body := range t.body.Get("Resources").Fields() {
		if catalog.Native(body.Get("Type").Text()).Template != "" {
			if r := t.resource(id); r != nil && r.child != nil {
				r.child.walk(visit)
			}
		}
	}
}

// resource returns nil for what does not exist, and for what is being worked out.
func (t *template) resource(id string) *resource {
	if r, seen := t.resources[id]; seen {
		return r
	}
	t.resources[id] = nil
	r := &resource{id: id, body: t.body.Get("Resources", id)}
	kind := r.body.Get("Type").Text()
	if r.body.IsSet() && kind == "" {
		gap := graph.Gap{Cause: "CloudFormation resource has no plain Type", Source: id, Address: t.prefix + id}
		if strings.HasPrefix(id, "Fn::") {
			gap = graph.Gap{Cause: "CloudFormation loop or macro is not expanded", Source: id, Fix: expandFix}
		}
		t.gap(r.body, gap)
	}
	exists := t.holds(r.body.Get("Condition"))
	if kind == "" || isInert(r.body) || exists.is(false) {
		return nil
	}
	r.when = slices.Clip(t.when)
	if !exists.known {
		r.when = append(r.when, exists.when)
	}
	properties := t.eval(r.body.Get("Properties"))
	r.declaration = t.commonForm(r, properties)
	r.key = cloud.Identify(t.reader.Catalog(), r.declaration)
	if property := catalog.Native(kind).Template; property != "" {
		r.nests, r.child = true, t.nest(r, properties, property)
	}
	t.resources[id] = r
	return r
}

func (t *template) nest(r *resource, properties *value.Value, property string) *template {
	file, via := localTemplate(t.reader, t.file, r.body), t.chain(r.body)
	gap := graph.Gap{Address: t.prefix + r.id, Source: file}
	t.nested++
	switch {
	case file == "":
		gap.Cause, gap.Source = "nested template is not on disk", source.PrintableURL(properties.Get(property).Text())
		gap.Fix = "give " + property + " a relative path, as `aws cloudformation package` takes it"
	case slices.ContainsFunc(via, func(at graph.Location) bool { return at.Path == file }):
		gap.Cause = "templates nest each other in a circle"
	case t.nested > limits.NestedStacks:
		gap.Cause = "stack exceeds the limit on nested stacks"
	default:
		child := t.open(file, t.prefix+r.id+".")
		child.parameters, child.tags = properties.Get("Parameters"), t.tags.Merge(cloud.TagMap(properties.Get("Tags")))
		child.via, child.when = via, r.when
		return child
	}
	t.gap(r.body, gap)
	return nil
}

func (t *template) output(name string) *value.Value {
	if _, seen := t.outputs[name]; !seen {
		t.outputs[name] = t.eval(t.body.Get("Outputs", name, "Value"))
	}
	return t.outputs[name]
}
