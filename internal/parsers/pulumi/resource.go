package pulumi

import (
	"bytes"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// A resource is what all the steps of one URN come to.
type resource struct {
	step
	id urn
	// state is the new state, or the old one of a resource that goes.
	state *value.Value
	// action is empty for a resource of an export.
	action graph.Action
	adopts bool
}

// actions holds the operations that change who manages what. The others only keep books.
var actions = map[string]graph.Action{
	"create": graph.Create, "update": graph.Update, "delete": graph.Delete, "discard": graph.Delete,
	"replace": graph.Replace, "create-replacement": graph.Replace, "delete-replaced": graph.Replace,
	"import-replacement": graph.Replace, "read-replacement": graph.Replace,
}

// resourcesOf folds the steps by URN, in the order of their first mention.
func resourcesOf(steps []step) []*resource {
	var resources []*resource
	byURN := map[string]*resource{}
	for _, s := range steps {
		r := byURN[s.urn]
		if r == nil {
			r = &resource{step: step{urn: s.urn, at: s.at}, id: parseURN(s.urn)}
			byURN[s.urn], resources = r, append(resources, r)
		}
		r.take(s)
	}
	var folded []*resource
	for _, r := range resources {
		folded = append(folded, r.settle()...)
	}
	return folded
}

func (r *resource) take(s step) {
	action := actions[s.op]
	if action == graph.Delete && (s.old.Get("delete").IsTrue() || r.action == graph.Replace) {
		action = graph.Replace // the leftover of an earlier replacement
	}
	switch {
	case action != "" && r.action != graph.Replace:
		r.action = action
	case r.action == "" && s.op != "":
		r.action = graph.Keep
	}
	r.old, r.new = r.old.Or(s.old), s.new.Or(r.new)
	r.adopts = r.adopts || strings.HasPrefix(s.op, "import")
	if len(s.forcedBy) > 0 {
		r.forcedBy = s.forcedBy
	}
	if strings.HasPrefix(s.op, "read") { // event streams do not mark what is external
		r.new = r.new.With(value.NewBool(true), "external")
	}
	if strings.HasPrefix(s.op, "discard") {
		r.old = r.old.With(value.NewBool(true), "external")
	}
}

// settle applies retainOnDelete. It gives two resources when a read takes the place of a managed one.
func (r *resource) settle() []*resource {
	wasManaged := r.old.IsSet() && !r.old.Get("external").IsTrue()
	destroys := wasManaged && !r.old.Get("retainOnDelete").IsTrue()
	r.state = r.new.Or(r.old)
	if r.action == graph.Keep && r.state.IsSet() && !r.state.Get("inputs").IsSet() {
		r.state = r.state.With(r.old.Get("inputs"), "inputs")
	}
	switch {
	case r.action == graph.Delete && !wasManaged, !r.state.IsSet():
		return nil
	case r.action == graph.Delete:
		r.state = r.old
		if !destroys {
			r.action = graph.LetGo
		}
	case r.action == graph.Replace && r.isRead() && destroys:
		former := *r
		former.state, former.action = r.old, graph.Delete
		return []*resource{&former, r}
	case r.action == graph.Replace && r.old.IsSet() && !destroys:
		r.action = graph.Create
	}
	return []*resource{r}
}

func (r *resource) isRead() bool { return r.state.Get("external").IsTrue() }

func (r *resource) isLeaving() bool { return r.action == graph.Delete || r.action == graph.LetGo }

// outputs returns what the provider last reported, unless the resource is yet to be made.
func (r *resource) outputs() *value.Value {
	if r.isRead() {
		return r.state.Get("outputs").Or(r.old.Get("outputs"))
	}
	if r.action == graph.Create || r.action == graph.Replace {
		return nil
	}
	return r.old.Get("outputs").Or(r.state.Get("outputs"))
}

// providerID returns the id of the resource as it exists, or nil.
func (r *resource) providerID() *value.Value {
	ids := []*value.Value{r.state.Get("id"), r.state.Get("importID")}
	if r.action != graph.Create {
		ids = append(ids, r.old.Get("id"))
	}
	for _, id := range ids {
		id = clean(id)
		if id.Text() != "" {
			return id
		}
	}
	return nil
}

var bothTriggers = []graph.Trigger{graph.Removal, graph.Replacement}

// edge returns what a resource's edges have in common, whatever its provider.
func (l *loader) edge(r *resource) graph.Edge {
	edge := graph.Edge{Address: r.urn, Locations: l.locations(r), Verb: graph.Reads}
	if r.isRead() {
		return edge
	}
	edge.Verb, edge.Deletion = graph.Owns, catalog.Deletion(engineName)
	edge.Adopts = r.adopts || r.state.Get("importID").Text() != ""
	for _, option := range []string{"protect", "retainOnDelete"} {
		if r.state.Get(option).IsTrue() {
			edge.Guards = append(edge.Guards, graph.Guard{
				Name: option, Stops: bothTriggers, FromCode: true, Refuses: option == "protect", At: edge.At(),
			})
		}
	}
	for _, former := range append(r.state.Get("aliases").Texts(), r.old.Get("urn").Raw()) {
		if former != "" && former != r.urn && !slices.Contains(edge.Formerly, former) {
			edge.Formerly = append(edge.Formerly, former)
		}
	}
	if r.action != "" {
		edge.Planned = &graph.Change{Action: r.action, ForcedBy: r.forcedBy, At: r.at}
	}
	return edge
}

// locations returns the line of the program that declares a resource, where known, and then its step.
func (l *loader) locations(r *resource) []graph.Location {
	if !r.isLeaving() {
		for _, frame := range append([]*value.Value{r.state}, r.state.Get("stackTrace").Items()...) {
			if at, ok := l.sourceLocation(frame.Get("sourcePosition").Text()); ok {
				return []graph.Location{at, r.at}
			}
		}
	}
	return []graph.Location{r.at}
}

// sourceLocation reads project:///PATH#LINE,COLUMN.
func (l *loader) sourceLocation(position string) (graph.Location, bool) {
	parsed, err := url.Parse(position)
	if err != nil || parsed.Scheme != "project" || strings.Contains(parsed.Path, "/node_modules/") ||
		strings.Contains(parsed.Path, "/site-packages/") {
		return graph.Location{}, false
	}
	lineText, columnText, _ := strings.Cut(parsed.Fragment, ",")
	line, _ := strconv.Atoi(lineText)
	column, _ := strconv.Atoi(columnText)
	at := graph.Location{Path: path.Join(l.Dir, parsed.Path), Line: max(line, 1), Column: max(column, 1)}
	return at, l.ctx.IsFile(at.Path)
}

const urnPrefix = "urn:pulumi:"

// A urn is urn:pulumi:STACK::PROJECT::PARENT$TOKEN::NAME taken apart.
type urn struct {
	stack, project, token, name string
}

// parseURN returns the zero urn for any other text.
func parseURN(text string) urn {
	rest, ok := strings.CutPrefix(text, urnPrefix)
	parts := strings.SplitN(rest, "::", 4)
	if !ok || len(parts) < 4 {
		return urn{}
	}
	return urn{stack: parts[0], project: parts[1], token: parts[2][strings.LastIndex(parts[2], "$")+1:], name: parts[3]}
}

// firstURN names the stack of text that does not parse.
func firstURN(text []byte) urn {
	_, rest, _ := bytes.Cut(text, []byte(`"`+urnPrefix))
	quoted, _, _ := bytes.Cut(rest, []byte(`"`))
	return parseURN(urnPrefix + string(quoted))
}

// splitToken takes PACKAGE:MODULE:TYPE apart.
func splitToken(token string) (pkg, module, name string) {
	pkg, rest, _ := strings.Cut(token, ":")
	last := strings.LastIndex(rest, ":")
	return pkg, rest[:max(last, 0)], rest[last+1:]
}
