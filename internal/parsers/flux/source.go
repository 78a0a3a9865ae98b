package flux

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

const gitRepository = "GitRepository"

// A fluxSource is an object that yields files, such as a GitRepository.
type fluxSource struct {
	declaration
	// File declares it. It is "" when nothing does.
	File string
}

// sourceTopics returns the topic for a source's own cluster, and the one for all clusters.
func sourceTopics(key graph.Key) [2]string {
	anywhere := "flux source " + key.Kind + "/" + key.Name.Text
	return [2]string{anywhere + " on " + key.Cluster.String(), anywhere}
}

func publishSource(ctx *load.Context, object load.Object) {
	for _, topic := range sourceTopics(object.Edge.Key) {
		ctx.Publish(topic, load.Object{Body: object.Body.Get("spec"), Edge: object.Edge})
	}
}

// publishMade publishes a source that a controller makes because of an edge.
func publishMade(ctx *load.Context, made declaration, locations []graph.Location) {
	publishSource(ctx, load.Object{
		Body: value.NewMap().With(made.Spec, "spec"), Edge: &graph.Edge{Key: made.Key, Locations: locations},
	})
}

// findSource prefers the controller's own cluster. Failing that, it takes what all the clusters that
// may be the same agree on.
func findSource(ctx *load.Context, key graph.Key) fluxSource {
	for _, topic := range sourceTopics(key) {
		published := slices.DeleteFunc(slices.Clone(ctx.Lookup(topic)), func(n load.Published) bool {
			return n.Key.Namespace.Compare(key.Namespace) == graph.Different ||
				n.Key.Cluster.Compare(key.Cluster) == graph.Different
		})
		if len(published) > 0 && lists.All(published, func(n load.Published) bool {
			return address(n.Body) == address(published[0].Body)
		}) {
			return fluxSource{declaration{published[0].Key, published[0].Body}, published[0].Locations[0].Path}
		}
	}
	return fluxSource{declaration: declaration{Key: key}}
}

// address is equal for sources that yield the same files.
func address(spec *value.Value) string {
	if url := spec.Get("url").Raw(); url != "" {
		return source.NormalURL(url)
	}
	return spec.Digest()
}

func (d declaration) source(ctx *load.Context, reference *value.Value) fluxSource {
	return findSource(ctx, d.refer(ctx, reference.Get("kind").Or(value.NewString(gitRepository)).Text(), reference))
}

// A location is where a path of a source lies in the tree.
type location struct {
	// names is empty when the files are not on disk. Only an artifact can give several.
	names  []string
	ignore kustomize.Ignore
	// assumed is true when only the path's existence suggests that the source is this repository.
	assumed bool
	// gaps say why names is empty or incomplete. They have no place yet.
	gaps []graph.Gap
}

func nowhere(gap graph.Gap) location { return location{gaps: []graph.Gap{gap}} }

// report takes the settings that decide what is made of the files.
func (l location) report(ctx *load.Context, inputs *value.Value) {
	for _, gap := range l.gaps {
		gap.At, gap.Inputs = ctx.Unit.At, inputs.Digest()
		ctx.Gap(gap)
	}
}

// locate locates the path that a field gives, which is the source's top when it is not set.
func (s fluxSource) locate(ctx *load.Context, field *value.Value) location {
	if field.IsUnknown() {
		return s.onlyFit(ctx, field)
	}
	if s.Spec.Get("copy").Len() > 0 {
		return s.locateInArtifact(ctx, inside(field.Text()))
	}
	return s.locateInRepository(ctx, inside(field.Text()))
}

// inside cleans a path as Flux does, which never lets it leave its source.
func inside(name string) string { return path.Join(".", path.Clean("/"+name)) }

func (s fluxSource) locateInRepository(ctx *load.Context, name string) location {
	at := func(root string) location {
		return location{
			names:  []string{path.Join(root, name)},
			ignore: kustomize.Ignore{Root: root, Patterns: s.Spec.Get("ignore").Raw()},
		}
	}
	url, own := s.Spec.Get("url").Text(), ctx.RootOf(ctx.Unit.At.Path)
	if s.File != "" {
		own = ctx.RootOf(s.File)
	}
	if root, mapped := s.resolve(ctx); mapped && url != "" {
		if root == own && s.isSideBranch() && (name == "." || !exists(ctx, path.Join(root, name))) {
			return nowhere(graph.Gap{Cause: "path lies on another branch of this repository", Source: formatKey(s.Key)})
		}
		return at(root)
	}
	here := at(own)
	switch found := exists(ctx, here.names[0]); {
	case s.Key.Kind != gitRepository:
		if top, pushed := s.pushedFolder(ctx, own, name); pushed {
			return s.assume(at(top))
		}
	case s.isBootstrapped() && (found || url == ""):
		return here
	case found && name != "." && (url == "" || !ctx.HasRemote(own)):
		return s.assume(here)
	}
	if root, fetched := ctx.Resolve(repositoryRef(s.Spec)); fetched && url != "" {
		return at(root)
	}
	return nowhere(s.missing())
}

// resolve takes the source that a cluster syncs itself from to be the work tree, whichever revision it is at now.
func (s fluxSource) resolve(ctx *load.Context) (string, bool) {
	if s.Key.Name == graph.Literal(systemName) {
		if root, mapped := ctx.Mapped(s.Spec.Get("url").Text()); mapped || s.isBootstrapped() {
			return root, mapped
		}
	}
	return ctx.Resolve(repositoryRef(s.Spec))
}

func (s fluxSource) assume(here location) location {
	here.assumed = true
	here.gaps = []graph.Gap{
		{Cause: "source is taken to be this repository", Source: formatKey(s.Key), Fix: mapIt, ValueOnly: true},
	}
	return here
}

// pushedFolder guesses which folder is published as the artifact that a cluster syncs from. The object
// that asks is in that artifact too, so it is the one folder above the object that holds the path.
func (s fluxSource) pushedFolder(ctx *load.Context, root, name string) (string, bool) {
	if s.Key.Kind != "OCIRepository" || s.Key.Name != graph.Literal(systemName) || name == "." {
		return "", false
	}
	var tops []string
	for dir := ctx.Unit.At.Path; dir != root && dir != "."; {
		dir = path.Dir(dir)
		if ctx.IsDir(path.Join(dir, name)) {
			tops = append(tops, dir)
		}
	}
	if len(tops) != 1 {
		return "", false
	}
	return tops[0], true
}

func exists(ctx *load.Context, name string) bool { return ctx.IsDir(name) || ctx.IsFile(name) }

const mapIt = "map its address to a folder under repositories"

// isBootstrapped recognises the source that flux bootstrap makes for the repository that it writes to.
func (s fluxSource) isBootstrapped() bool {
	return s.Key.Name == graph.Literal(systemName) &&
		(s.File == "" || s.Spec.Get("url").Text() == "" || path.Base(s.File) == "gotk-sync.yaml")
}

// isSideBranch spots a branch that serves as a repository of its own, as a tenant's may.
func (s fluxSource) isSideBranch() bool {
	branch := strings.TrimPrefix(s.Spec.Get("ref", "name").Or(s.Spec.Get("ref", "branch")).Raw(), "refs/heads/")
	return !convention.IsMainBranch(branch) && s.Key.Name != graph.Literal(systemName)
}

// repositoryRef takes the revision that Flux prefers among those that a source's spec names.
func repositoryRef(spec *value.Value) graph.Ref {
	var revision *value.Value
	for _, field := range []string{"commit", "digest", "name", "semver", "tag", "branch"} {
		revision = revision.Or(spec.Get("ref", field))
	}
	return source.NewRef(graph.Repository, spec.Get("url").Text(), load.VersionIn(revision))
}

func (s fluxSource) missing() graph.Gap {
	if s.Spec == nil {
		return graph.Gap{Cause: "nothing declares the Flux source", Source: formatKey(s.Key)}
	}
	if s.Spec.Get("url").Text() != "" {
		return load.RemoteGap(graph.Location{}, "Flux source", repositoryRef(s.Spec))
	}
	return graph.Gap{Cause: "Flux source is not on disk", Source: formatKey(s.Key)}
}

// onlyFit takes a path with an unknown part, such as clusters/${name}, for the one folder that fits it.
func (s fluxSource) onlyFit(ctx *load.Context, field *value.Value) location {
	if known := field.KnownStart(); strings.Contains(inside(known+"x"), "/") {
		parent := path.Dir(inside(known + "x"))
		if above := s.locateInRepository(ctx, parent); len(above.names) == 1 {
			top := strings.TrimSuffix(strings.TrimSuffix(above.names[0], parent), "/")
			if dir, fits := ctx.OnlyFolderLike(path.Join(top, inside(field.Glob()))); fits {
				above.names, above.assumed = []string{dir}, true
				above.gaps = []graph.Gap{load.FolderAssumedGap(graph.Location{}, dir)}
				return above
			}
		}
	}
	return nowhere(graph.Gap{Cause: "path depends on an unknown value"})
}
