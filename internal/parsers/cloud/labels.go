package cloud

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// labels returns the effective labels. The edge holds the place that sets the provider's defaults.
func (r *Resource) labels(edge *graph.Edge) *graph.Labels {
	t := r.Type
	if t.Tags == "" {
		return nil
	}
	labels, defaults := &graph.Labels{}, r.DefaultLabels
	if edge.Labels != nil {
		labels.Site, labels.Elsewhere = edge.Labels.Site, edge.Labels.Elsewhere
	}
	if r.ignores(t.Tags) {
		labels.Elsewhere = graph.IgnoredLabels
	}
	if t.NoDefaultTags {
		defaults = nil
		labels.Site = graph.LabelSite{
			At:    edge.At(),
			Where: r.formatAttribute(t.Tags) + " of " + edge.Address + ", which default tags do not reach",
		}
	}
	labels.Site.PlainKeys = t.Provider.PlainKeys
	labels.Pairs, labels.Open = defaults.Merge(r.ownLabels()).Labels()
	return labels
}

// ownLabels returns the labels of the resource itself as a map, also where they are a list of
// blocks with a key and a value.
func (r *Resource) ownLabels() *value.Value {
	stated := r.stated(r.Type.Tags)
	if stated.Kind() != value.List {
		return stated
	}
	labels, open := value.NewMap(), stated.IsOpen()
	for _, block := range stated.Items() {
		if key := camelField(block, "key").Or(camelField(block, "tag_key")).Text(); key != "" {
			labels = labels.With(camelField(block, "value").Or(camelField(block, "tag_value")).Or(value.NewString("")),
				key)
		} else {
			open = true
		}
	}
	if open {
		return labels.Opened()
	}
	return labels
}
