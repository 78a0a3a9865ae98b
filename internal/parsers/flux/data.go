package flux

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

func dataTopic(key graph.Key) string { return "flux data " + key.ID() }

// publishData offers a ConfigMap's entries, or a Secret's keys, to substituteFrom and valuesFrom.
func publishData(ctx *load.Context, object load.Object) {
	data := object.Body.Get("data")
	if object.Edge.Key.Kind == "Secret" {
		payload := data.Or(nil).Merge(object.Body.Get("stringData").Or(nil))
		var keys []value.Field
		for key := range payload.Fields() {
			keys = append(keys, value.Field{Key: key, Value: value.NewSecret()})
		}
		data = value.NewMap(keys...)
		if payload.IsOpen() {
			data = data.Opened()
		}
	}
	// An empty one is usually a shell that something else fills.
	if data.Len() > 0 {
		ctx.Publish(dataTopic(object.Edge.Key), load.Object{Body: data, Edge: object.Edge})
	}
}

// data returns the entries of the ConfigMap or Secret that a reference names. They are unknown when
// nothing applies it to the controller's cluster, or its owners disagree.
func (d declaration) data(ctx *load.Context, reference *value.Value) (graph.Key, *value.Value) {
	key := d.refer(ctx, reference.Get("kind").Text(), reference)
	key.Cluster = d.host(ctx)
	published := ctx.Lookup(dataTopic(key))
	if len(published) == 0 && key.Cluster != d.Key.Cluster {
		elsewhere := key
		elsewhere.Cluster = d.Key.Cluster
		published = ctx.Lookup(dataTopic(elsewhere))
	}
	if len(published) == 0 || !agree(published) {
		return key, value.NewUnknown("")
	}
	return key, published[0].Body
}

func agree(published []load.Published) bool {
	for _, other := range published[1:] {
		if other.Body.Digest() != published[0].Body.Digest() {
			return false
		}
	}
	return true
}

func unreadData(ctx *load.Context, key graph.Key, what string) graph.Gap {
	return graph.Gap{
		At: ctx.Unit.At, Cause: what + " come from an object whose content is unknown", Source: formatKey(key),
		ValueOnly: true,
	}
}

// formatKey names an object in a gap, without the symbols of its unknown parts.
func formatKey(key graph.Key) string {
	if !key.Name.IsLiteral() {
		return key.Kind
	}
	return key.String()
}
