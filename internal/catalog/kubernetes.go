package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// The classes of Kubernetes objects that depend on an object's content or scope, not on its kind.
const (
	ClassClusterScoped = "cluster-scoped"
	ClassClusterAdmin  = "cluster-admin"
)

// An ObjectKind is what the catalogue knows about one kind of Kubernetes object.
type ObjectKind struct {
	ClusterScoped bool
	Stateful      bool
	// StatefulWhen lists the settings, as FIELD=GLOB, of which any one makes an object of another kind stateful.
	// StatefulUnless lists those with which its operator leaves the data behind.
	StatefulWhen, StatefulUnless []string
	// Unlabelled kinds are not asked for ownership labels.
	Unlabelled bool
	// Patched kinds often get labels and annotations from others than their owner.
	Patched bool
	Classes []string
}

// HoldsData reports whether deleting an object of the kind deletes data.
func (k *ObjectKind) HoldsData(body *value.Value) bool {
	holds := func(setting string) bool {
		field, pattern, _ := strings.Cut(setting, "=")
		if key, isAnnotation := strings.CutPrefix(field, "metadata.annotations."); isAnnotation {
			return hasValue(body, []string{"metadata", "annotations", key}, pattern)
		}
		return hasValue(body, strings.Split(field, "."), pattern)
	}
	return (k.Stateful || slices.ContainsFunc(k.StatefulWhen, holds)) && !slices.ContainsFunc(k.StatefulUnless, holds)
}

func hasValue(v *value.Value, path []string, pattern string) bool {
	switch {
	case v.Kind() == value.List:
		return slices.ContainsFunc(v.Items(), func(item *value.Value) bool { return hasValue(item, path, pattern) })
	case len(path) > 0:
		return hasValue(v.Get(path[0]), path[1:], pattern)
	default:
		return v.Text() != "" && wildcard.Match(pattern, v.Text())
	}
}

// kindLists holds patterns of the form GROUP/Kind. The core group is empty.
type kindLists struct {
	ClusterScoped []string `yaml:"cluster-scoped"`
	// Namespaced lists the exceptions to the patterns of ClusterScoped.
	Namespaced []string `yaml:"namespaced"`
	// Tenant lists cluster-scoped kinds that the class cluster-scoped leaves out.
	Tenant         []string            `yaml:"tenant"`
	Stateful       []string            `yaml:"stateful"`
	StatefulWhen   map[string][]string `yaml:"stateful-when"`
	StatefulUnless map[string][]string `yaml:"stateful-unless"`
	Unlabelled     []string            `yaml:"unlabelled"`
	Patched        []string            `yaml:"patched"`
	Classes        map[string][]string `yaml:"classes"`
}

var kubernetesKinds = sync.OnceValue(func() kindLists { return mustDecode[kindLists]("data/kubernetes.yaml") })

func kubernetesClasses() []string {
	return append(slices.Collect(maps.Keys(kubernetesKinds().Classes)), ClassClusterScoped, ClassClusterAdmin)
}

// ObjectKind returns the facts about a kind. The configuration's catalog amends them under the name
// GROUP/Kind, where the scope global means cluster-scoped.
func (c *Catalog) ObjectKind(group, kind string) *ObjectKind {
	name := group + "/" + kind
	if known, ok := c.kinds.Load(name); ok {
		return known.(*ObjectKind)
	}
	lists := kubernetesKinds()
	listed := func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard.Match(pattern, name) })
	}
	var own TypeFacts
	c.own.amend(name, &own)
	facts := &ObjectKind{
		ClusterScoped: own.Scope == "global" || listed(lists.ClusterScoped) && !listed(lists.Namespaced),
		Stateful:      own.Stateful || listed(lists.Stateful),
		Unlabelled:    own.Tags == "none" || listed(lists.Unlabelled),
		Patched:       listed(lists.Patched),
		Classes:       own.Classes,
	}
	for pattern, settings := range lists.StatefulWhen {
		if wildcard.Match(pattern, name) {
			facts.StatefulWhen = append(facts.StatefulWhen, settings...)
		}
	}
	for pattern, settings := range lists.StatefulUnless {
		if wildcard.Match(pattern, name) {
			facts.StatefulUnless = append(facts.StatefulUnless, settings...)
		}
	}
	for class, patterns := range lists.Classes {
		if listed(patterns) {
			facts.Classes = append(facts.Classes, class)
		}
	}
	if facts.ClusterScoped && !listed(lists.Tenant) {
		facts.Classes = append(facts.Classes, ClassClusterScoped)
	}
	slices.Sort(facts.Classes)
	facts.Classes = slices.Clip(facts.Classes)
	c.kinds.Store(name, facts)
	return facts
}
