package argocd

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	settingsName = "argocd-cm"
	ignoredTopic = "differences that Argo CD ignores"
	// ignoredKey is followed by GROUP_Kind, by a Kind of the core group, or by all.
	ignoredKey = "resource.customizations.ignoreDifferences."
)

// publishIgnored offers the differences that a whole instance ignores, spelled as an Application's are.
func publishIgnored(ctx *load.Context, settings load.Object) {
	var entries []*value.Value
	for key, setting := range settings.Body.Get("data").Fields() {
		kind, ignoring := strings.CutPrefix(key, ignoredKey)
		if !ignoring {
			continue
		}
		group := ""
		if before, after, grouped := strings.Cut(kind, "_"); grouped {
			group, kind = before, after
		} else if kind == "all" {
			group, kind = "*", "*"
		}
		if documents, _ := value.ParseYAML([]byte(setting.Raw())); len(documents) == 1 {
			entries = append(entries, documents[0].Merge(value.NewMap(text("group", group), text("kind", kind))))
		}
	}
	if entries != nil {
		ctx.Publish(ignoredTopic, load.Object{Edge: settings.Edge, Body: value.NewList(entries...)})
	}
}

// ignoredByInstance returns the entries of every instance that may be the unit's.
func ignoredByInstance(ctx *load.Context) []*value.Value {
	var entries []*value.Value
	for _, found := range ctx.Lookup(ignoredTopic) {
		if found.Key.Cluster.Compare(ctx.Unit.DeployedAs.Cluster) != graph.Different {
			entries = append(entries, found.Body.Items()...)
		}
	}
	return entries
}
