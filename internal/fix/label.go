package fix

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
)

// strictLabel matches the values that Kubernetes and Google both take, but for letter case.
var strictLabel = regexp.MustCompile(`^[A-Za-z0-9]([\w-]{0,61}[A-Za-z0-9])?$`)

func labelValue(repair analyzers.AddLabel) string {
	if repair.Edge.Labels.Site.PlainKeys {
		return strings.ToLower(repair.Value)
	}
	return repair.Value
}

// labelOptions begins with the place that covers most. An object can also be labelled by itself.
func (p *planner) labelOptions(repair analyzers.AddLabel) []option {
	edge, site := repair.Edge, repair.Edge.Labels.Site
	isObject := !edge.Key.Cluster.IsZero()
	repair.Value = labelValue(repair)
	if (isObject || site.PlainKeys) && !strictLabel.MatchString(repair.Value) {
		return []option{refuse("%q is no valid value for a label of %s", repair.Value, edge.Resource())}
	}
	options := []option{p.labelAt(site, repair)}
	if isObject && !site.At.IsZero() && isManifest(edge.At().Path) {
		options = append(options, p.labelAt(graph.OwnLabels, repair))
	}
	return options
}

func (p *planner) labelAt(site graph.LabelSite, repair analyzers.AddLabel) option {
	at, keys := cmp.Or(site.At, repair.Edge.At()), strings.Split(site.Path, ".")
	key, value := repair.Key, edit.String(repair.Value)
	field := edit.Field{At: at, Path: append(keys, key), Existing: min(1, len(keys)-1)}
	var apply func(*edit.Buffer) error
	switch {
	case site.Form == 0:
		return refuse("ownlint cannot add to %s", site.Where)
	case site.Form == graph.LabelHelper:
		apply = p.helperLabel(at, edit.Map(key, value))
	case site.Form == graph.LabelEntry:
		apply = func(b *edit.Buffer) error { return entryLabel(b, key, value) }
	case isHCL(at.Path):
		at, apply = p.terraformLabel(at, site, repair)
	case !isManifest(at.Path):
		return refuse("ownlint does not edit files like %s", at.Path)
	case site.Form == graph.LabelPairs:
		// Some types take a map and others a list, so only the form that is there can be trusted.
		tags, pair := edit.Field{At: at, Path: keys, Existing: len(keys)}, edit.Map("Key", edit.String(key))
		apply = func(b *edit.Buffer) error { return b.AppendItem(tags, pair.With("Value", value)) }
	default:
		apply = func(b *edit.Buffer) error { return b.AddField(field, value) }
	}
	result := editAt(fmt.Sprintf("add the label `%s: %s`", key, repair.Value), at, apply)
	result.rank = len(key)
	return result.claiming(at.String()+" labels "+key, repair.Value)
}

func (p *planner) terraformLabel(at graph.Location, site graph.LabelSite, repair analyzers.AddLabel,
) (graph.Location, func(*edit.Buffer) error) {
	keys, edge := strings.Split(site.Path, "."), repair.Edge
	last, chain := len(keys)-1, edge.Locations
	target := place{at.Path, edit.Argument{
		Line: at.Line, Blocks: keys[:last], Name: keys[last], MakesBlocks: site.Form == graph.LabelDefaults,
	}}
	// A map of Kubernetes labels may serve as a selector too, which cannot change.
	if edge.Key.Cluster.IsZero() {
		inSameModule := func(level graph.Location) bool { return path.Dir(level.Path) == path.Dir(at.Path) }
		chain = chain[max(0, slices.IndexFunc(chain, inSameModule)):]
		target = p.origin(p.Graph.Unit(edge.Unit), chain, target, true)
	}
	target.Keys = append(slices.Clip(target.Keys), repair.Key)
	return target.at(), func(b *edit.Buffer) error { return b.AddArgument(target.Argument, edit.Quote(repair.Value)) }
}

// entryLabel joins the kustomization's only entry, unless that reaches beyond metadata.
func entryLabel(b *edit.Buffer, key string, value edit.Value) error {
	has := func(name string) bool { return b.Has(edit.Field{Path: []string{"labels", name}}) }
	if has("pairs") && !has("includeSelectors") && !has("includeTemplates") && !has("fields") {
		return b.AddField(edit.Field{Path: []string{"labels", "pairs", key}}, value)
	}
	return b.AppendItem(edit.Field{Path: []string{"labels"}}, value.Under("pairs", key))
}
