package helmfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// renderFolder returns what helmfile template would print in a folder.
func renderFolder(ctx *load.Context, request load.RenderRequest) ([]load.Manifest, bool) {
	given := inputsOf(ctx.Settings)
	given.Env = request.Env
	environment := environmentIn(request.Env)
	files := entryFiles(ctx.Reader, request.Dir)
	var manifests []load.Manifest
	for _, file := range files {
		ctx.Use(sourceOf(file))
		of := newRun(file, cmp.Or(environment, defaultEnvironment), given)
		p := load.Get(ctx.Reader, of)
		isNamed := environment != "" || len(p.environments) == 0 || slices.Contains(p.environments, defaultEnvironment)
		if !isNamed || value.HasStandIn(environment) {
			ctx.Gap(graph.Gap{
				At: ctx.Unit.At, Cause: "it is not known which environment of a helmfile the plugin takes",
				Source: file,
				Fix:    "set HELMFILE_ENVIRONMENT under `env` in `units:`",
			})
			continue
		}
		for _, gap := range p.gaps {
			ctx.Gap(gap)
		}
		for _, each := range p.releases {
			if !each.uninstalls() {
				manifests = append(manifests, each.manifests(ctx, of)...)
			}
		}
	}
	return manifests, len(files) > 0
}

func entryFiles(r *load.Reader, dir string) []string {
	for _, name := range usualNames {
		if file := path.Join(dir, name); r.IsFile(file) {
			return []string{file}
		}
	}
	var files []string
	for _, entry := range r.List(path.Join(dir, splitDir)) {
		if !entry.Dir && load.HasExtension(entry.Name, ".yaml", ".yml", ".gotmpl") {
			files = append(files, path.Join(dir, splitDir, entry.Name))
		}
	}
	return files
}

// environmentIn reads helmfile's own variable, and the flags that plugins pass on from another.
func environmentIn(env map[string]string) string {
	flags := strings.Fields(strings.ReplaceAll(env["HELMFILE_GLOBAL_OPTIONS"], "=", " "))
	at := slices.IndexFunc(flags, func(flag string) bool { return flag == "-e" || flag == "--environment" })
	if at >= 0 && at+1 < len(flags) {
		return flags[at+1]
	}
	return env["HELMFILE_ENVIRONMENT"]
}

// manifests leaves no release behind, so the edge for one only tells the installer what is meant.
func (p planned) manifests(ctx *load.Context, of run) []load.Manifest {
	r, target := p.either(), ctx.Unit.Target
	if r.text("namespace") != "" {
		target.Namespace = r.term(ctx, "namespace")
	}
	dir, ref := r.locateChart(ctx)
	release := &graph.Edge{
		Key:     kube.ReleaseKey(target.Cluster, target.Namespace.Or(ctx.Symbol("namespace")), r.term(ctx, "name")),
		Address: "release " + r.label(), Locations: r.chain(), Source: chartName(ctx.Reader, dir, ref),
	}
	_, rendered := p.render(ctx, of, helm.Installation{Dir: dir, Chart: ref, Release: release})
	return lists.Map(rendered, func(object helm.Rendered) load.Manifest {
		return load.Manifest{
			Body: object.Body, Locations: slices.Concat(object.Locations, r.chain()),
			Maybe: object.Maybe || !p.isCertain(),
		}
	})
}
