package crossplane

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// packageRef splits the tag or digest off an image, as in xpkg.example.com/acme/platform:v1.2.0.
func packageRef(image, version string) graph.Ref {
	image, digest, hasDigest := strings.Cut(image, "@")
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		image, version = image[:colon], image[colon+1:]
	}
	if hasDigest {
		version = digest
	}
	return graph.Ref{Kind: graph.Package, URL: image, Version: version}
}

// installPackage publishes the definitions and Compositions of a Configuration, and of those that it depends on.
// Where the tree has one of the same name, that is the package's source and is the newer.
func installPackage(ctx *load.Context, by *graph.Edge, ref graph.Ref, seen map[graph.Ref]bool) {
	if seen[ref] {
		return
	}
	seen[ref] = true
	own := libraryOf(ctx.Reader)
	dir, found := ctx.Resolve(ref)
	ctx.Runs(graph.Artifact{Ref: ref, Dir: dir, At: by.At()})
	if !found {
		if !own.buildsPackage || len(own.compositions) == 0 {
			gap := load.RemoteGap(by.At(), "Configuration package", ref)
			gap.Cause, gap.ValueOnly = gap.Cause+", so its claims and composites are not expanded", true
			gap.Fix += ", or add its source to the paths that are checked"
			ctx.Gap(gap)
			ctx.Publish(unreadPackageTopic, load.Object{Body: value.NewMap(), Edge: by})
		}
		return
	}
	if !graph.IsFetched(dir) && !ctx.IsFile(path.Join(dir, "package.yaml")) {
		return // a mapped folder of sources is part of the library
	}
	for _, object := range kube.ReadFile(ctx, path.Join(dir, "package.yaml")) {
		for _, dependency := range object.Body.Get("spec", "dependsOn").Items() {
			if image := configurationIn(dependency); image != "" {
				installPackage(ctx, by, packageRef(image, dependency.Get("version").Raw()), seen)
			}
		}
		for _, topic := range topicsOf(object.Body) {
			if !slices.ContainsFunc(own.topics[topic], func(p load.Published) bool {
				return kube.NameOf(p.Body) == kube.NameOf(object.Body)
			}) {
				edge := &graph.Edge{Key: by.Key, Locations: slices.Concat(object.Locations, by.Locations)}
				ctx.Publish(topic, load.Object{Body: object.Body, Edge: edge})
			}
		}
	}
}

// configurationIn returns the image of a dependency that is a Configuration, in either spelling.
func configurationIn(dependency *value.Value) string {
	if dependency.Get("kind").Text() == "Configuration" {
		return dependency.Get("package").Text()
	}
	return dependency.Get("configuration").Text()
}

const unreadPackageTopic = "crossplane packages that were not read"

// notePossibleClaim records a gap for an object whose kind an unread package may define, so that a change to it is
// unchecked. Outside a change, the package's own gap says as much.
func notePossibleClaim(ctx *load.Context, object load.Object) {
	key := object.Edge.Key
	isWellKnown := slices.ContainsFunc(catalog.InCluster().ProjectDomains, func(domain string) bool {
		return strings.HasSuffix("."+key.Group, "."+domain)
	})
	if isWellKnown || !ctx.Comparing() || object.Edge.Stateful {
		return
	}
	if slices.ContainsFunc(ctx.Lookup(unreadPackageTopic), func(installed load.Published) bool {
		return installed.Key.Cluster.Compare(key.Cluster) != graph.Different
	}) {
		ctx.Gap(graph.Gap{
			At: object.Edge.At(), Address: object.Edge.Address, Source: kube.KindName(key),
			Cause:  "it may be a claim of a Configuration package that was not read",
			Fix:    "run the check with --fetch, or add the package's source to the paths that are checked",
			Inputs: object.Body.Get("spec").Digest(),
		})
	}
}
