package kuberes

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	argoNamespace = "argocd"
	argoFinalizer = "resources-finalizer.argocd.argoproj.io"
)

var (
	// repeatedBlocks maps the blocks of argocd_application that may repeat to their lists.
	repeatedBlocks = map[string]string{
		"source": "sources", "parameter": "parameters", "file_parameter": "fileParameters",
		"ignore_difference": "ignoreDifferences", "patches": "patches",
	}
	// verbatimMaps hold the user's own keys.
	verbatimMaps = []string{"labels", "annotations", "common_labels", "common_annotations"}
)

// withApplicationSpec completes the manifest of an argocd_application. The provider deletes with a
// cascade unless it is told not to, which is what the finalizer does.
func (r *Resource) withApplicationSpec(body *value.Value) *value.Value {
	if cascade := r.get("cascade"); cascade == nil || cascade.IsTrue() {
		body = body.With(value.NewList(value.NewString(argoFinalizer)), "metadata", "finalizers")
	}
	return body.With(asObject(r.get("spec")), "spec")
}

// asObject turns one block into the object that it stands for.
func asObject(v *value.Value) *value.Value {
	if items := v.Items(); len(items) == 1 && items[0].Kind() == value.Map {
		v = items[0]
	}
	if v.Kind() != value.Map {
		return v
	}
	var fields []value.Field
	for name, item := range v.Fields() {
		field := value.Field{Key: strings.Replace(cloud.CamelName(name), "Url", "URL", 1), Value: item}
		switch list, repeats := repeatedBlocks[name]; {
		case item.Kind() == value.List && item.Len() == 0 && !item.IsOpen():
			continue
		case repeats && item.Kind() == value.List:
			var blocks []*value.Value
			for _, block := range item.Items() {
				blocks = append(blocks, asObject(block))
			}
			field = value.Field{Key: list, Value: openedIf(item.IsOpen(), value.NewList(blocks...))}
		case !slices.Contains(verbatimMaps, name):
			field.Value = asObject(item)
		}
		fields = append(fields, field)
	}
	return openedIf(v.IsOpen(), value.NewMap(fields...))
}
