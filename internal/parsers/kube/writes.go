package kube

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// ReplicasField is the field that autoscalers move.
const ReplicasField = "spec.replicas"

// writesOf lists the fields that an object sets and that another writer might set too. Fields are
// spelled with dots and without list indexes, as in spec.replicas and data.mapRoles.
func writesOf(ctx *load.Context, body *value.Value, edge *graph.Edge) []graph.Write {
	facts, kind := catalog.InCluster(), KindName(edge.Key)
	var writes []graph.Write
	// An autoscaler leaves a workload with no replicas alone.
	if replicas := body.Get("spec", "replicas").Text(); replicas != "" && replicas != "0" &&
		slices.Contains(facts.Scalable, kind) {
		writes = append(writes, graph.Write{Field: ReplicasField, Value: replicas, Yields: ReplicasField})
	}
	if path := facts.Bundles[kind]; path != "" && len(Select(body, path)) > 0 {
		writes = append(writes, graph.Write{Field: path})
	}
	if isSecret := Is(edge.Key, "", "Secret"); isSecret || Is(edge.Key, "", "ConfigMap") {
		for _, field := range []string{"data", "stringData", "binaryData"} {
			writes = appendEntries(writes, "data.", body.Get(field), !isSecret)
		}
	}
	if Is(edge.Key, "", "ConfigMap") {
		writes = append(writes, authMapWrites(catalog.ClusterAccess().AuthMap, body, edge.Key)...)
	}
	if edge.Verb == graph.Mutates || ctx.Catalog().ObjectKind(edge.Key.Group, edge.Key.Kind).Patched {
		for _, field := range []string{"labels", "annotations"} {
			writes = appendEntries(writes, "metadata."+field+".", body.Get("metadata", field),
				!Is(edge.Key, "", "Secret"))
		}
	}
	return writes
}

// appendEntries records digests, which tell equal values apart without holding them.
func appendEntries(writes []graph.Write, prefix string, entries *value.Value, compare bool) []graph.Write {
	for key, item := range entries.Fields() {
		if item.Or(nil) == nil || slices.Contains(catalog.InCluster().EngineAnnotations, key) {
			continue
		}
		write := graph.Write{Field: prefix + key}
		if text, known := item.Known(); known && compare {
			write.Value = value.NewString(text).Digest()
		}
		writes = append(writes, write)
	}
	return writes
}

// ReplaceWhole is for an engine that replaces an object instead of patching it, and so also wipes a CA
// bundle that the manifest leaves out.
func ReplaceWhole(body *value.Value, edge *graph.Edge) {
	path := catalog.InCluster().Bundles[KindName(edge.Key)]
	if path != "" && len(Select(body, path)) == 0 && len(Select(body, path[:strings.LastIndex(path, ".")])) > 0 {
		edge.Writes = append(edge.Writes, graph.Write{Field: path})
	}
}

// authMapWrites gives the names of the roles that a cluster's auth map lists, when all are known.
func authMapWrites(authMap catalog.AuthMap, body *value.Value, key graph.Key) []graph.Write {
	if key.Name != graph.Literal(authMap.Name) || key.Namespace != graph.Literal(authMap.Namespace) {
		return nil
	}
	text := body.Get("data", authMap.Key).Raw()
	documents, errs := value.ParseYAML([]byte(text))
	if len(errs) > 0 || len(documents) != 1 || documents[0].Kind() != value.List {
		return nil
	}
	write := graph.Write{Field: authMap.Field(), Value: value.NewString(text).Digest(), Fix: authMap.Fix}
	for _, item := range documents[0].Items() {
		arn := item.Get(authMap.Role).Raw()
		slash := strings.LastIndex(arn, "/")
		name := value.NewString(arn[slash+1:]).Text()
		if slash < 0 || name == "" {
			return nil
		}
		write.Keeps = append(write.Keeps, strings.ToLower(name))
	}
	return []graph.Write{write}
}
