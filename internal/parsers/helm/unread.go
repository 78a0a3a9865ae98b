package helm

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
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
