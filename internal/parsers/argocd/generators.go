package argocd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A row is the parameters for one Application.
type row struct {
	params *value.Value
	// from holds the files and Secrets that the row comes from.
	from []graph.Location
	// maybe is true when the generator might not yield the row.
	maybe bool
	// symbolic is true when the row stands for clusters that are not in the repository.
	symbolic bool
	// selector picks those clusters.
	selector *value.Value
}

// joined returns the row with the parameters of over laid on top.
func (r row) joined(over row) row {
	return row{
		r.params.Merge(over.params), slices.Concat(r.from, over.from), r.maybe || over.maybe,
		r.symbolic || over.symbolic, r.selector.Or(over.selector),
	}
}

func kindOf(generator *value.Value) (kind string, options *value.Value) {
	for key, item := range generator.Fields() {
		if key != "selector" {
			return key, item
		}
	}
	return "", nil
}

// generate returns the rows of a generator. outer holds the parameters of an enclosing matrix. complete
// is false when a gap hides some rows.
func (e *expansion) generate(generator, outer *value.Value, depth int) (rows []row, complete bool) {
	kind, options := kindOf(generator)
	filter := kube.ParseSelector(generator.Get("selector"))
	const deepest = 2 // Argo CD rejects combinations below that
	switch {
	case kind == "list":
		rows, complete = e.listRows(options)
	case kind == "git":
		rows, complete = e.gitRows(options)
	case kind == "clusters":
		rows, filter = e.clusterRows(options, filter)
		complete = true
	case kind == "matrix" && depth < deepest && options.Get("generators").Len() == 2:
		rows, complete = e.matrixRows(options.Get("generators").Items(), depth)
	case kind == "merge" && depth < deepest && options.Get("generators").Len() > 0:
		rows, complete = e.mergeRows(options, depth)
	case slices.Contains([]string{"scmProvider", "pullRequest", "clusterDecisionResource", "plugin"}, kind):
		e.gap("generator needs a live service", kind)
	default:
		e.gap("generator is not one that Argo CD accepts", "")
	}
	if len(rows) > limits.GeneratedApplications {
		e.gap("generator yields more Applications than the limit of "+strconv.Itoa(limits.GeneratedApplications), kind)
		return nil, false
	}
	var kept []row
	for _, each := range rows {
		if values := options.Get("values"); values.Len() > 0 {
			rendered, ok := e.render(values, outer.Merge(each.params))
			complete = complete && ok
			if !ok {
				continue
			}
			each.params = each.params.Merge(e.shaped(value.NewMap().With(rendered, "values")))
		}
		if len(filter) > 0 {
			verdict := filter.Judge(flatten(each.params))
			each.maybe = each.maybe || verdict == graph.Unknown
			if verdict == graph.Different {
				continue
			}
		}
		kept = append(kept, each)
	}
	return kept, complete
}

// shaped gives parameters the shape that the set's templates expect.
func (e *expansion) shaped(params *value.Value) *value.Value {
	if e.nested {
		return params
	}
	return flatten(params)
}

func (e *expansion) listRows(options *value.Value) (rows []row, complete bool) {
	elements := slices.Clip(options.Get("elements").Items())
	complete = !options.Get("elements").IsOpen()
	if written := options.Get("elementsYaml").Or(nil); written != nil {
		documents, errs := value.ParseYAML([]byte(written.Raw()))
		complete = complete && len(errs) == 0 && written.Kind() == value.String
		for _, document := range documents {
			elements, complete = append(elements, document.Items()...), complete && !document.IsUnknown()
		}
	}
	for _, element := range elements {
		if element.Kind() == value.Map {
			rows = append(rows, row{params: e.shaped(element)})
		} else {
			complete = false
		}
	}
	if !complete {
		e.gap("the elements of a list generator are unknown", "")
	}
	return rows, complete
}

// matrixRows lets the second generator use the parameters of the first, which also win a clash.
func (e *expansion) matrixRows(generators []*value.Value, depth int) (rows []row, complete bool) {
	firsts, complete := e.generate(generators[0], nil, depth+1)
	kind, options := kindOf(generators[1])
	for _, first := range firsts {
		// Values may also use the generator's own parameters, so they are rendered later.
		second, ok := e.render(generators[1].With(nil, kind, "values").With(nil, kind, "template"), first.params)
		complete = complete && ok
		if !ok {
			continue
		}
		seconds, all := e.generate(second.With(options.Get("values"), kind, "values"), first.params, depth+1)
		complete = complete && all
		for _, each := range seconds {
			rows = append(rows, each.joined(first))
		}
		if len(rows) > limits.GeneratedApplications {
			break
		}
	}
	return rows, complete
}

// mergeRows lays the rows of later generators over those of the first that have the same merge keys.
func (e *expansion) mergeRows(options *value.Value, depth int) (rows []row, complete bool) {
	generators, keys := options.Get("generators").Items(), options.Get("mergeKeys").Texts()
	rows, complete = e.generate(generators[0], nil, depth+1)
	for _, generator := range generators[1:] {
		overrides, all := e.generate(generator, nil, depth+1)
		for i := range rows {
			rows[i].maybe = rows[i].maybe || !all
			for _, override := range overrides {
				switch compareKeys(rows[i].params, override.params, keys) {
				case graph.Same:
					rows[i] = rows[i].joined(override)
				case graph.Unknown:
					rows[i].params = e.perhapsOverridden(rows[i].params, override.params, rows[i].params.Digest())
				case graph.Different:
				}
			}
		}
	}
	return rows, complete
}

func compareKeys(a, b *value.Value, keys []string) graph.Verdict {
	verdict := graph.Same
	for _, key := range keys {
		parts := strings.Split(key, ".")
		switch mine, theirs := a.Get(key).Or(a.Get(parts...)), b.Get(key).Or(b.Get(parts...)); {
		case mine.Raw() == theirs.Raw() && mine.Kind() != value.Unknown:
		case mine.IsUnknown() || theirs.IsUnknown():
			verdict = graph.Unknown
		default:
			return graph.Different
		}
	}
	return verdict
}

// perhapsOverridden makes unknown what an override would change if it applied. The properties of a
// cluster stay, since both rows would describe the same one.
func (e *expansion) perhapsOverridden(params, override *value.Value, place string) *value.Value {
	if override.Kind() != value.Map {
		if params.Digest() == override.Digest() || params.IsUnknown() {
			return params
		}
		return value.NewString(value.StandIn(e.ctx.Unit.ID + " " + place))
	}
	for key, item := range override.Fields() {
		if top, _, _ := strings.Cut(key, "."); strings.Contains(place, ".") ||
			!slices.Contains(clusterParameters, top) {
			params = params.With(e.perhapsOverridden(params.Get(key), item, place+"."+key), key)
		}
	}
	return params
}
