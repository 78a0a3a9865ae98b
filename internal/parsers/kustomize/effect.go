package kustomize

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// An effect describes an edit well enough to tell which objects it reaches. An edit without one may
// change any object.
type effect struct {
	// merge is laid over each object that is reached. It is nil when the edit does something else.
	merge *value.Value
	// target selects the objects. Without it, id names one. With neither, the edit reaches all.
	target *selector
	id     *resid.ResId
}

// metadataEffect is that of labels or annotations for all objects.
func metadataEffect(field string, pairs map[string]string) *effect {
	merge := value.NewMap().With(value.FromNative(pairs), "metadata", field)
	if len(pairs) == 0 || !hasPlainPairs(merge) {
		return nil
	}
	return &effect{merge: merge}
}

func patchEffect(document *value.Value, patch types.Patch) *effect {
	e := &effect{}
	if hasPlainHead(document) && hasNoDirectives(document) {
		e.merge = document.With(nil, "apiVersion").With(nil, "kind").With(nil, "metadata", "name").
			With(nil, "metadata", "namespace")
	}
	switch {
	case patch.Options != nil:
		return nil
	case patch.Target != nil:
		e.target = compile(patch.Target)
		if e.target == nil {
			return nil
		}
	case document.Kind() == value.Map && !isList(document):
		e.id = &resid.ResId{Gvk: gvkOf(document), Name: kube.NameOf(document), Namespace: namespaceOf(document)}
	default:
		return nil
	}
	return e
}

func isList(body *value.Value) bool { return strings.HasSuffix(body.Get("kind").Raw(), "List") }

// hasPlainHead reports whether the library would neither reject a document nor rewrite its metadata.
func hasPlainHead(body *value.Value) bool {
	isText := func(v *value.Value) bool { return v.Kind() == value.String && v.Raw() != "" }
	namespace := body.Get("metadata", "namespace")
	return isText(body.Get("kind")) && !isList(body) && isText(body.Get("metadata", "name")) &&
		(namespace == nil || isText(namespace)) && hasPlainPairs(body)
}

// hasPlainPairs is false for labels and annotations that are no text, or that speak to Kustomize.
func hasPlainPairs(body *value.Value) bool {
	for _, field := range []string{"labels", "annotations"} {
		pairs := body.Get("metadata", field)
		if pairs != nil && (pairs.Kind() != value.Map || pairs.Len() == 0) {
			return false
		}
		for key, item := range pairs.Fields() {
			if item.Kind() != value.String || strings.Contains(key, "config.k") {
				return false
			}
		}
	}
	return true
}

// hasNoDirectives is false for a patch that deletes, with null or with a key such as $patch.
func hasNoDirectives(patch *value.Value) bool {
	for key, item := range patch.Fields() {
		if strings.HasPrefix(key, "$") || !item.IsSet() || !hasNoDirectives(item) {
			return false
		}
	}
	return true
}

// mergesPlainly is false where a patch would change the shape of a field, which the library refuses.
func mergesPlainly(body, patch *value.Value) bool {
	for key, item := range patch.Fields() {
		switch held := body.Get(key); {
		case held == nil:
		case held.Kind() == value.Map && item.Kind() == value.Map:
			if !mergesPlainly(held, item) {
				return false
			}
		case held.Kind() == value.Map || item.Kind() == value.Map ||
			(held.Kind() == value.List) != (item.Kind() == value.List):
			return false
		}
	}
	return true
}

// A selector is a patch's target, compiled.
type selector struct {
	*types.SelectorRegex
	labels, annotations labels.Selector
}

// compile returns nil for a target that the library rejects.
func compile(target *types.Selector) *selector {
	identity, identityErr := types.NewSelectorRegex(target)
	byLabel, labelErr := labels.Parse(target.LabelSelector)
	byAnnotation, annotationErr := labels.Parse(target.AnnotationSelector)
	if identityErr != nil || labelErr != nil || annotationErr != nil {
		return nil
	}
	return &selector{identity, byLabel, byAnnotation}
}

func (s *selector) selects(c *custom) bool {
	return s.MatchGvk(c.gvk) && s.MatchName(c.name) &&
		(s.MatchNamespace(c.namespaces[0]) || s.MatchNamespace(namespaceOf(c.body))) &&
		(s.labels.Empty() || s.labels.Matches(labels.Set(pairsOf(c.body.Get("metadata", "labels"))))) &&
		(s.annotations.Empty() || s.annotations.Matches(labels.Set(pairsOf(c.body.Get("metadata", "annotations")))))
}
