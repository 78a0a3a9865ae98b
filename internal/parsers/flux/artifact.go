package flux

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// publishArtifacts publishes each ExternalArtifact of an ArtifactGenerator, with the recipe as its spec.
func publishArtifacts(ctx *load.Context, generator load.Object) {
	spec := generator.Body.Get("spec")
	for _, artifact := range spec.Get("artifacts").Items() {
		if name := artifact.Get("name").Text(); name != "" {
			key := graph.Key{Kind: "ExternalArtifact", Name: graph.Literal(name), Scope: generator.Edge.Key.Scope}
			publishMade(ctx, declaration{key, artifact.With(spec.Get("sources"), "sources")}, generator.Edge.Locations)
		}
	}
}

// A copied is one copy operation, reduced to a path in a source and the path that it gets in the artifact.
type copied struct {
	alias, from, to string
	// filtered is true when a glob picks only some of a folder's manifests.
	filtered bool
}

func parseCopy(operation *value.Value) copied {
	var c copied
	var pattern string
	c.alias, pattern, _ = strings.Cut(strings.TrimPrefix(operation.Get("from").Raw(), "@"), "/")
	to := strings.TrimPrefix(operation.Get("to").Raw(), "@artifact")
	c.from, c.to = inside(pattern), inside(to)
	if glob := strings.IndexAny(pattern, "*?[{"); glob >= 0 {
		fixed := strings.LastIndex(pattern[:glob], "/") + 1
		c.from = inside(pattern[:fixed])
		c.filtered = !slices.Contains([]string{"**", "**/*", "**/*.yaml"}, pattern[fixed:])
	} else if strings.HasSuffix(to, "/") {
		c.to = path.Join(c.to, path.Base(c.from))
	}
	return c
}

// locateInArtifact maps a path back to the folders that are copied to it or below it.
func (s fluxSource) locateInArtifact(ctx *load.Context, name string) location {
	var all location
	for _, operation := range s.Spec.Get("copy").Items() {
		c := parseCopy(operation)
		if source.Within(c.to, name) {
			c.from = path.Join(c.from, source.Relative(c.to, name))
		} else if !source.Within(name, c.to) {
			continue
		}
		found := s.aliased(ctx, c.alias).locateInRepository(ctx, c.from)
		all.gaps, all.assumed = append(all.gaps, found.gaps...), all.assumed || found.assumed
		for _, dir := range found.names {
			if ctx.IsFile(dir) || c.filtered && ctx.IsDir(dir) {
				all.gaps = append(all.gaps, graph.Gap{
					Cause: "single files that are copied into an artifact are not read", Source: formatKey(s.Key),
				})
			} else if ctx.IsDir(dir) && !slices.Contains(all.names, dir) {
				all.names, all.ignore = append(all.names, dir), found.ignore
				all.ignore.Patterns += "\n" + strings.Join(operation.Get("exclude").Texts(), "\n")
			}
		}
	}
	if len(all.names)+len(all.gaps) == 0 {
		return nowhere(graph.Gap{Cause: "artifact does not hold the path", Source: formatKey(s.Key)})
	}
	// Folders that are laid over or beside each other are built as one, which this only approximates.
	all.assumed = all.assumed || len(all.names) > 1
	return all
}

func (s fluxSource) aliased(ctx *load.Context, alias string) fluxSource {
	sources := s.Spec.Get("sources").Items()
	if i := slices.IndexFunc(sources, func(v *value.Value) bool { return v.Get("alias").Raw() == alias }); i >= 0 {
		return s.source(ctx, sources[i])
	}
	return fluxSource{declaration: declaration{Key: s.Key}}
}
