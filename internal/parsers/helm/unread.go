package helm

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

func (in Installation) mergedValues() *value.Value {
	merged := value.NewMap()
	for _, layer := range in.Values() {
		merged = merged.Merge(layer.Or(nil))
	}
	return merged
}

// describeUnread records the gap, with what a change to the release can be judged by without its chart.
func (in Installation) describeUnread(ctx *load.Context) {
	if ctx.Comparing() {
		var values *value.Value
		ctx.Quietly(func() { values = in.mergedValues() })
		key := in.Release.Key
		in.Gap.Inputs = load.Digest(values.Digest(), key.Name, key.Namespace, in.Namespace)
		in.Release.Unseen = graph.UnreadRelease
		in.Release.Needs = lists.AppendNew(in.Release.Needs, needsIn(values, in.Namespace.Or(key.Namespace))...)
		if asksForVolume(values, false) {
			in.Release.Unseen = graph.VolumeInValues
		}
	}
	if in.Gap.Cause != "" {
		ctx.Gap(in.Gap)
	}
}

// asksForVolume finds persistence: {enabled: true} and its like, at any depth. A claim that exists already, an
// emptyDir and a host's path do not go with the release.
func asksForVolume(values *value.Value, describesVolume bool) bool {
	if values.Get("enabled").IsFalse() || values.Get("existingClaim").Text() != "" {
		return false
	}
	if kind := strings.ToLower(values.Get("type").Text()); describesVolume && kind != "" &&
		!slices.Contains([]string{"pvc", "persistentvolumeclaim", "statefulset", "sts"}, kind) {
		return false
	}
	for key, item := range values.Fields() {
		sized := slices.Contains([]string{"size", "storage", "storageClass", "storageClassName", "accessMode"}, key)
		if describesVolume && (key == "enabled" && item.IsTrue() || sized && item.Or(nil) != nil) {
			return true
		}
		if asksForVolume(item, describesVolume || convention.AsksForVolume(key)) {
			return true
		}
	}
	return false
}

// needsIn finds the objects that values name, as `existingSecret: db` and `secretRef: {name: db}` do.
func needsIn(values *value.Value, namespace graph.Term) (needs []graph.Need) {
	if values.Get("enabled").IsFalse() {
		return nil
	}
	for _, item := range values.Items() {
		needs = append(needs, needsIn(item, namespace)...)
	}
	for key, item := range values.Fields() {
		_, kind, names := strings.Cut(catalog.ObjectNeeds().InValues[strings.ToLower(key)], "/")
		name := item.Get("name").Or(item).Text()
		if !names || name == "" {
			needs = append(needs, needsIn(item, namespace)...)
		} else if !item.Get("optional").IsTrue() && !item.Get("namespace").IsSet() && !item.Get("enabled").IsFalse() {
			needs = append(needs, graph.Need{
				Kind: kind, Name: graph.Literal(name), Namespace: namespace, Guessed: true,
			})
		}
	}
	return needs
}
