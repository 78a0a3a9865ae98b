package crossplane

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	definitionGroup  = "apiextensions.crossplane.io"
	definitionKind   = definitionGroup + "/CompositeResourceDefinition"
	compositionKind  = definitionGroup + "/Composition"
	environmentKind  = definitionGroup + "/EnvironmentConfig"
	environmentTopic = "crossplane environments"
)

func definitionTopic(kind string) string  { return "crossplane definition of " + kind }
func compositionTopic(kind string) string { return "crossplane compositions of " + kind }

// topicsOf returns the topics under which composites and managed resources look an object up.
func topicsOf(body *value.Value) []string {
	spec := body.Get("spec")
	switch group, kind := kube.GroupKind(body); {
	case kindName(body) == definitionKind:
		var topics []string
		for _, names := range []string{"names", "claimNames"} {
			if defined := spec.Get(names, "kind").Text(); defined != "" {
				topics = append(topics, definitionTopic(spec.Get("group").Text()+"/"+defined))
			}
		}
		return topics
	case kindName(body) == compositionKind && spec.Get("compositeTypeRef", "kind").Text() != "":
		return []string{compositionTopic(kindName(spec.Get("compositeTypeRef")))}
	case kindName(body) == environmentKind:
		return []string{environmentTopic}
	case (kind == "ProviderConfig" || kind == "ClusterProviderConfig") && providerOf(group).name != "":
		return []string{configTopic(group, kind, kube.NameOf(body))}
	default:
		return nil
	}
}

func publishDefinition(ctx *load.Context, object load.Object, topics []string) {
	for _, topic := range topics {
		ctx.Publish(topic, object)
	}
	if kindName(object.Body) != definitionKind {
		return
	}
	xrd := definition{object.Body}
	// Deleting the definition deletes every object of the kinds that it defines.
	object.Edge.Holds = &graph.Contents{Group: xrd.group(), Kind: xrd.userKind()}
	if !xrd.isNamespaced() {
		kube.DeclareClusterScoped(ctx, xrd.group(), xrd.compositeKind(), object)
	}
}

// A library holds what the tree defines, whether or not any unit applies it. Packages are built from
// such files, and installed from a registry.
type library struct {
	topics       map[string][]load.Published
	compositions []load.Published
	renders      []savedRender
	// buildsPackage is true when the tree holds the source of a package.
	buildsPackage bool
}

// libraryQuery asks for the library.
type libraryQuery struct{}

func libraryOf(r *load.Reader) *library {
	answer := load.Get(r, libraryQuery{})
	if answer == nil {
		return &library{}
	}
	return answer
}

var libraryKinds = regexp.MustCompile(
	`kind"?: *["']?(Composition|CompositeResourceDefinition|EnvironmentConfig|(Cluster)?ProviderConfig)\b`)

var packageSource = regexp.MustCompile(`meta\.(pkg\.crossplane|dev\.upbound)\.io/`)

// Answer implements load.Query.
func (libraryQuery) Answer(r *load.Reader) *library {
	files := slices.DeleteFunc(slices.Clone(r.Inventory()), func(file string) bool {
		return !load.HasExtension(file, ".yaml", ".yml", ".json")
	})
	if piped := r.Stdin(); piped != "" {
		files = append(files, piped)
	}
	found := &library{topics: map[string][]load.Published{}}
	for _, file := range load.Sift(r, "crossplane library", files, namesCrossplane) {
		text, _ := r.Read(file)
		found.buildsPackage = found.buildsPackage || packageSource.Match(text)
		switch {
		case kube.IsChartTemplate(r, file):
		case kube.IsCrossplaneRender(text):
			found.renders = append(found.renders, readRenders(file, text)...)
		case libraryKinds.Match(text):
			manifests := load.Get(r, kube.File(file))
			found.add(manifests.Objects)
		}
	}
	return found
}

func namesCrossplane(r *load.Reader, file string) bool {
	text, _ := r.Read(file) // whichever unit applies the file reports a failure
	return bytes.Contains(text, []byte("crossplane.io/")) || bytes.Contains(text, []byte("upbound.io/"))
}

func (l *library) add(objects []kube.Object) {
	for _, object := range objects {
		found := load.Published{Body: object.Body, Locations: object.Locations, Source: object.Locations[0].Path}
		found.Key.Namespace = cloud.Stated(object.Body.Get("metadata", "namespace").Text())
		for _, topic := range topicsOf(object.Body) {
			l.topics[topic] = append(l.topics[topic], found)
			if kindName(object.Body) == compositionKind {
				l.compositions = append(l.compositions, found)
			}
		}
	}
}

// candidates returns what units apply under a topic, and what else the tree holds under other names.
func candidates(ctx *load.Context, topic string) []load.Published {
	applied := ctx.Lookup(topic)
	all := slices.Clone(applied)
	for _, lying := range libraryOf(ctx.Reader).topics[topic] {
		if !slices.ContainsFunc(applied, func(n load.Published) bool {
			return kube.NameOf(n.Body) == kube.NameOf(lying.Body) || n.Locations[0] == lying.Locations[0]
		}) {
			all = append(all, lying)
		}
	}
	return all
}

// nearestByName returns the candidates that the unit can see, choosing among namesakes.
func nearestByName(ctx *load.Context, topic string) []load.Published {
	var names []string
	namesakes := map[string][]load.Published{}
	for _, found := range candidates(ctx, topic) {
		name := kube.NameOf(found.Body)
		namesakes[name] = append(namesakes[name], found)
		if len(namesakes[name]) == 1 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var nearest []load.Published
	for _, name := range names {
		nearest = append(nearest, managed.Nearest(ctx, namesakes[name])...)
	}
	return nearest
}

// isComposite reports whether an object is a claim or a composite.
func isComposite(ctx *load.Context, body *value.Value) bool {
	group, _ := kube.GroupKind(body)
	if !strings.Contains(group, ".") || providerOf(group).isCloud() {
		return false
	}
	for _, topic := range []string{definitionTopic(kindName(body)), compositionTopic(kindName(body))} {
		if len(libraryOf(ctx.Reader).topics[topic]) > 0 || ctx.HasPublished(topic) {
			return true
		}
	}
	settings := machinery(body)
	return slices.ContainsFunc(compositeSettings, func(name string) bool {
		return settings.Get(name).Kind() == value.Map || settings.Get(name).Text() != ""
	})
}

// compositeSettings are the fields that Crossplane adds to every XRD's schema, and that nothing else has.
var compositeSettings = []string{
	"compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionUpdatePolicy", "compositeDeletePolicy",
}

// Without the index, any unit with a custom kind would depend on every manifest in the tree.
var indexes = []load.Index{
	load.IndexOf[*library](libraryQuery{}, func(r *load.Reader) string {
		l := libraryOf(r)
		return load.Digest(l.topics, l.renders, l.buildsPackage)
	}),
}
