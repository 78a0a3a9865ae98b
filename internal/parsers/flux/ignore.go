package flux

import (
	"regexp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// leaveIgnored drops the writes that spec.ignore leaves to others.
func (k kustomization) leaveIgnored(edge *graph.Edge) {
	for _, rule := range k.Spec.Get("ignore").Items() {
		if !maySelect(rule.Get("target"), edge.Key) {
			continue
		}
		for _, pointer := range rule.Get("paths").Texts() {
			field := kube.PointerField(pointer)
			edge.Writes = slices.DeleteFunc(edge.Writes, func(write graph.Write) bool {
				return kube.Covers(field, write.Field)
			})
		}
	}
}

// maySelect matches a target's patterns. Its label and annotation selectors are taken to match.
func maySelect(target *value.Value, key graph.Key) bool {
	matches := func(field, actual string) bool {
		pattern := target.Get(field).Text()
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", actual) // a broken pattern selects nothing
		return pattern == "" || matched
	}
	named := func(field string, term graph.Term) bool { return term.IsSymbol() || matches(field, term.Text) }
	return matches("group", key.Group) && matches("kind", key.Kind) && named("name", key.Name) &&
		named("namespace", key.Namespace)
}

// isPatch recognises Flux's way to change what the cluster came with: merge into it, and never prune it.
func isPatch(body *value.Value, key graph.Key) bool {
	builtIn := key.Namespace == graph.Literal("kube-system") &&
		(key.Group == "apps" || kube.Is(key, "", "ConfigMap") || kube.Is(key, "", "ServiceAccount"))
	return isMarked(body, kustomizeGroup+"/prune", "disabled") && isMarked(body, kustomizeGroup+"/ssa", "Merge") &&
		(kube.IsFragment(body, key) || builtIn)
}
