package helm

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// passes holds the renders of one release. Those that were not needed are nil.
type passes struct{ primary, varied, emptied *output }

func (r *renderer) objects() []Rendered {
	all := passes{primary: r.run(primary, nil)}
	first := all.primary
	r.reportGaps(first)
	r.reportArtifacts(first)
	// A standalone chart's name is always unknown, and the stand-in shows where it goes.
	unnamed := !r.ctx.Unit.Standalone && (!r.release.Name.IsLiteral() || !r.release.Namespace.IsLiteral())
	if first.stopped == nil && (first.met.Unknown || first.met.Random || unnamed) {
		all.varied = r.run(varied, first.failed)
	}
	if first.stopped == nil && (first.met.Unknown || first.met.Lookup) {
		all.emptied = r.run(emptied, first.failed)
	}
	rendered := r.definitions(first)
	texts := maps.Clone(first.texts)
	if all.emptied != nil && all.emptied.stopped == nil {
		maps.Copy(texts, all.emptied.texts)
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if t := first.templates[name]; t != nil {
			rendered = append(rendered, r.objectsOf(name, t, all)...)
		}
	}
	return rendered
}

func (r *renderer) reportGaps(out *output) {
	for _, local := range out.enabled {
		local.reportGaps(r.ctx)
	}
	for _, dependency := range out.missing {
		r.installUnread(dependency)
	}
	for _, name := range slices.Sorted(maps.Keys(out.failed)) {
		r.ctx.Gap(r.gapOf(out, name))
	}
	if out.stopped != nil {
		r.ctx.Gap(*out.stopped)
	}
}

func (r *renderer) definitions(out *output) (rendered []Rendered) {
	if r.release.SkipCRDs {
		return nil
	}
	for _, local := range out.enabled {
		crds := local.crds()
		for _, gap := range crds.Gaps {
			r.ctx.Gap(gap)
		}
		for _, object := range crds.Objects {
			rendered = append(rendered, Rendered{Object: object, CRDsFolder: true})
		}
	}
	return rendered
}

type document struct {
	body  *value.Value
	maybe bool
}

func (r *renderer) objectsOf(name string, t *template, all passes) (rendered []Rendered) {
	first := all.primary
	documents, err := parseOutput(r.ctx.Reader, first.texts[name])
	if err != nil {
		r.ctx.Gap(graph.Gap{
			At: t.at(1), Code: graph.Unparsed, Cause: "template prints YAML that does not parse", Source: err.Cause,
		})
	}
	if others, differs := all.varied.against(r.ctx.Reader, first, name); differs {
		for i, other := range counterparts(documents, others) {
			if other != nil {
				documents[i].body = common(documents[i].body, other)
			} else {
				documents[i].maybe = true
			}
		}
	}
	if others, differs := all.emptied.against(r.ctx.Reader, first, name); differs && others != nil {
		documents = doubtExistence(documents, others)
	}
	used := map[int]bool{}
	for _, document := range documents {
		hook := document.body.Get("metadata", "annotations", "helm.sh/hook").Text()
		if kube.LacksName(document.body) && !document.maybe && !isTestHook(hook) {
			r.ctx.Gap(kube.UnnamedGap(t.at(t.siteOf(document.body, used).line)))
		}
		if !kube.IsManifest(document.body) || isTestHook(hook) {
			continue
		}
		place := t.siteOf(document.body, used)
		at := t.at(place.line)
		if !t.bundle.packed {
			at.Top = place.top
		}
		settled := !place.conditional && !strings.Contains(place.name, "*")
		rendered = append(rendered, Rendered{
			Object: kube.Object{Body: first.restore(document.body), Locations: []graph.Location{at}}, Hook: hook != "",
			Maybe: document.maybe || (r.open || first.met.Open) && !settled ||
				document.body.Get("apiVersion").IsUnknown(),
		})
	}
	return rendered
}

func isTestHook(events string) bool {
	return !slices.ContainsFunc(strings.Split(events, ","), func(event string) bool {
		return !strings.HasPrefix(strings.TrimSpace(event), "test")
	})
}

// against returns the documents of a template when they differ from the primary pass's. They are nil
// when the template failed in this pass.
func (o *output) against(r *load.Reader, first *output, name string) (documents []document, differs bool) {
	if o == nil || o.stopped == nil && o.texts[name] == first.texts[name] {
		return nil, false
	}
	documents, err := parseOutput(r, o.texts[name])
	if _, failed := o.failed[name]; failed || err != nil || o.stopped != nil {
		return nil, true
	}
	return append([]document{}, documents...), true
}

// loneStandIn is a line that should have been a block of unknown keys.
var loneStandIn = regexp.MustCompile(`(?m)^([ \t]*)([a-z0-9]{18,20})[ \t]*$`)

// parseOutput splits at --- as Helm does, which is also where more follows on the same line.
func parseOutput(r *load.Reader, text string) (documents []document, failed *value.SyntaxError) {
	for chunk := range strings.SplitSeq(strings.TrimPrefix(strings.TrimLeft(text, spaces), "---"), "\n---") {
		if !strings.Contains(chunk, "kind") {
			continue
		}
		read := load.Get(r, printedChunk(chunk))
		if len(read.errs) > 0 {
			failed = read.errs[0]
		}
		documents = appendDocuments(documents, read.bodies)
	}
	return documents, failed
}

// printedChunk is the query for what a text holds. A chart prints much the same in every release.
type printedChunk string

type parsedChunk struct {
	bodies []*value.Value
	errs   []*value.SyntaxError
}

func (c printedChunk) Answer(*load.Reader) parsedChunk {
	bodies, errs := value.ParseYAMLString(strings.TrimSpace(string(c)) + "\n")
	if len(errs) > 0 {
		bodies, errs = value.ParseYAMLString(loneStandIn.ReplaceAllString("\n"+string(c), "$1$2: $2"))
	}
	return parsedChunk{bodies, errs}
}

func appendDocuments(documents []document, bodies []*value.Value) []document {
	for _, body := range bodies {
		kind, items := body.Get("kind").Raw(), body.Get("items")
		if strings.HasSuffix(kind, "List") && items.Kind() == value.List {
			documents = appendDocuments(documents, items.Items())
		} else if kind != "" {
			documents = append(documents, document{body: body})
		}
	}
	return documents
}

// counterparts returns, for each document, the one that takes its place in another pass, or nil. They
// pair in order while a kind has as many in both, and otherwise by name.
func counterparts(documents, others []document) []*value.Value {
	counts, byKind := map[string]int{}, map[string][]*value.Value{}
	for _, own := range documents {
		counts[own.body.Get("kind").Raw()]++
	}
	for _, other := range others {
		kind := other.body.Get("kind").Raw()
		byKind[kind] = append(byKind[kind], other.body)
	}
	paired, passed := make([]*value.Value, len(documents)), map[string]int{}
	for i, own := range documents {
		kind := own.body.Get("kind").Raw()
		at := passed[kind]
		passed[kind]++
		if counts[kind] != len(byKind[kind]) {
			at = slices.IndexFunc(byKind[kind], func(other *value.Value) bool {
				return kube.NameOf(other) == kube.NameOf(own.body)
			})
		}
		if at >= 0 {
			paired[i] = byKind[kind][at]
		}
	}
	return paired
}

// doubtExistence marks the documents that only one of two passes has, under the name that it has.
func doubtExistence(documents, others []document) []document {
	paired := counterparts(documents, others)
	for i, other := range paired {
		name, known := documents[i].body.Get("metadata", "name").Known()
		if other == nil || known && name != kube.NameOf(other) {
			documents[i].maybe = true
		}
	}
	for _, other := range others {
		if !slices.Contains(paired, other.body) {
			documents = append(documents, document{body: other.body, maybe: true})
		}
	}
	return documents
}

// common returns own with everything unknown that other does not confirm.
func common(own, other *value.Value) *value.Value {
	var shared *value.Value
	switch {
	case own.IsUnknown():
		return own
	case own.Kind() != other.Kind():
		return value.NewUnknown("")
	case own.Kind() == value.Map:
		fields := make([]value.Field, 0, own.Len())
		for key, item := range own.Fields() {
			fields = append(fields, value.Field{Key: key, Value: common(item, other.Get(key))})
		}
		shared = value.NewMap(fields...)
	case own.Kind() == value.List && own.Len() == other.Len():
		items := make([]*value.Value, own.Len())
		for i, item := range own.Items() {
			items[i] = common(item, other.Items()[i])
		}
		return value.NewList(items...)
	case own.Kind() == value.List || own.Raw() != other.Raw():
		return value.NewUnknown("")
	default:
		return own
	}
	if own.Len() != other.Len() {
		return shared.Opened()
	}
	return shared
}

// installUnread treats a dependency that is not on disk like a release of that chart.
func (r *renderer) installUnread(dependency missingDependency) {
	gap := dependency.gap
	name := path.Base(gap.Ref.Path)
	release := &graph.Edge{
		Key:    kube.ReleaseKey(r.ctx.Unit.Target.Cluster, r.release.Namespace, r.release.Name),
		Source: name, Address: "dependency " + name, Locations: []graph.Location{gap.At},
	}
	Install(r.ctx, Installation{Release: release, Gap: gap, Values: func() []*value.Value {
		layers := []*value.Value{r.chart.defaultAt(dependency.keys)}
		if r.open {
			layers = append(layers, value.NewUnknown(""))
		}
		global := r.chart.values.Get("global").Merge(r.values.Get("global").Or(nil)).Or(nil)
		return append(layers, r.values.Get(dependency.keys...), value.NewMap().With(global, "global"))
	}})
}
