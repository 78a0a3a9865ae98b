package argocd

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	files "github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A source is one source of an Application.
type source struct {
	ctx  *load.Context
	app  application
	spec *value.Value
	// dir is the folder or archive, once it is known to be on disk.
	dir string
}

// The tools are named after the blocks that choose them.
const (
	pluginTool    = "plugin"
	kustomizeTool = "kustomize"
	helmTool      = "helm"
	directoryTool = "directory"
)

func toolOf(r *load.Reader, spec *value.Value, dir string) string {
	for _, tool := range []string{pluginTool, kustomizeTool, helmTool, directoryTool} {
		// Argo CD drops empty blocks, but for a plugin's.
		if block := spec.Get(tool); block.IsSet() && (tool == pluginTool || hasContent(block)) {
			return tool
		}
	}
	if _, found := kustomize.FileIn(r, dir); found {
		return kustomizeTool
	}
	if r.IsFile(path.Join(dir, helm.ChartFile)) {
		return helmTool
	}
	return directoryTool
}

func hasContent(v *value.Value) bool {
	for _, item := range v.Fields() {
		if hasContent(item) {
			return true
		}
	}
	return v.IsUnknown() || len(v.Items()) > 0 || v.Raw() != "" && !v.IsFalse()
}

// repositoryOf returns the folder that holds the repository of a source or generator.
func repositoryOf(r *load.Reader, spec *value.Value) (string, bool) {
	return r.Resolve(repositoryRef(spec))
}

func repositoryRef(spec *value.Value) graph.Ref {
	revision := spec.Get("targetRevision").Or(spec.Get("revision"))
	return files.NewRef(graph.Repository, spec.Get("repoURL").Text(), load.VersionIn(revision))
}

// repositoryGap says why repositoryOf found nothing.
func repositoryGap(at graph.Location, spec *value.Value) graph.Gap {
	if spec.Get("repoURL").Text() == "" {
		return graph.Gap{
			At: at, Cause: "the address of a source is unknown",
			Fix: "fill in its repoURL, or add the cluster Secret that it comes from",
		}
	}
	gap := load.RemoteGap(at, "repository", repositoryRef(spec))
	gap.Fix += ", or name its checkout on the command line"
	return gap
}

// isOnlyReference is true for a source that lends its files to others and deploys nothing.
func isOnlyReference(spec *value.Value) bool {
	return spec.Get("ref").Or(nil) != nil && spec.Get("path").Or(spec.Get("chart")).Or(nil) == nil
}

// folderOf returns the folder that a Git source deploys, if it is on disk.
func folderOf(r *load.Reader, spec *value.Value) (string, bool) {
	root, local := repositoryOf(r, spec)
	if !local || isOnlyReference(spec) || spec.Get("chart").Or(nil) != nil {
		return "", false
	}
	if written := spec.Get("path"); written.IsUnknown() {
		if !strings.Contains(strings.TrimPrefix(written.KnownStart(), "./"), "/") {
			return "", false
		}
		return r.OnlyFolderLike(path.Join(root, written.Glob()))
	}
	dir := path.Join(root, spec.Get("path").Text())
	return dir, r.IsDir(dir)
}

func (s source) gap(cause, name string) {
	s.ctx.Gap(graph.Gap{At: s.ctx.Unit.At, Cause: cause, Source: name})
}

func (s source) render() batch {
	if isOnlyReference(s.spec) {
		return batch{}
	}
	if chart := s.spec.Get("chart").Or(nil); chart != nil && !s.spec.IsUnknown() {
		return s.packagedChart(chart)
	}
	var local bool
	s.dir, local = folderOf(s.ctx.Reader, s.spec)
	if !local {
		s.reportUnresolved()
		if s.spec.Get(helmTool).Kind() == value.Map {
			s.claimRelease(
				path.Base(path.Join(files.NormalURL(s.spec.Get("repoURL").Text()), s.spec.Get("path").Text())))
		}
		return batch{}
	}
	if printed, taken := s.wrapped(); taken {
		return printed
	}
	s.spec = s.withOverrides()
	if s.spec.Get("path").IsUnknown() {
		s.ctx.Gap(load.FolderAssumedGap(s.ctx.Unit.At, s.dir))
		return s.renderWith(toolOf(s.ctx.Reader, s.spec, s.dir)).doubted()
	}
	return s.renderWith(toolOf(s.ctx.Reader, s.spec, s.dir))
}

func (s source) renderWith(tool string) batch {
	switch tool {
	case pluginTool:
		return s.plugin()
	case kustomizeTool:
		return s.overlay()
	case helmTool:
		return s.chart(s.claimRelease(helm.ChartName(s.ctx.Reader, s.dir)))
	default:
		return s.directory()
	}
}

func (s source) reportUnresolved() {
	switch root, local := repositoryOf(s.ctx.Reader, s.spec); {
	case !local:
		gap := repositoryGap(s.ctx.Unit.At, s.spec)
		gap.Inputs = load.Digest(s.spec.Digest(), s.ctx.Unit.Target.Namespace)
		s.ctx.Gap(gap)
	case s.spec.Get("path").IsUnknown():
		s.gap("the path of a source is unknown", "")
	default:
		s.gap("the path of a source does not exist", path.Join(root, s.spec.Get("path").Text()))
	}
}

// withOverrides applies the files in which a folder overrides the parameters of its Applications.
func (s source) withOverrides() *value.Value {
	spec := s.spec
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + s.app.Name.Text() + ".yaml"} {
		if file := path.Join(s.dir, name); s.ctx.IsFile(file) {
			overrides := helm.ReadValues(s.ctx, file, s.ctx.Unit.At)
			for _, tool := range []string{pluginTool, kustomizeTool, helmTool, directoryTool} {
				if block := overrides.Get(tool); block.Kind() == value.Map {
					spec = spec.With(spec.Get(tool).Merge(block), tool)
				}
			}
		}
	}
	return spec
}

func (s source) overlay() batch {
	options, overrides := s.spec.Get(kustomizeTool), value.NewMap()
	for _, field := range []string{
		"namePrefix", "nameSuffix", "namespace", "commonAnnotations", "replicas", "patches", "components",
	} {
		overrides = overrides.With(options.Get(field).Or(nil), field)
	}
	if labels := options.Get("commonLabels"); labels.Len() > 0 {
		overrides = overrides.With(value.NewList(value.NewMap(value.Field{Key: "pairs", Value: labels})), "labels")
	}
	if components := options.Get("components"); options.Get("ignoreMissingComponents").IsTrue() {
		overrides = overrides.With(
			value.NewList(slices.DeleteFunc(slices.Clone(components.Items()), func(component *value.Value) bool {
				return !s.ctx.IsDir(path.Join(s.dir, component.Text()))
			})...), "components")
	}
	objects := kustomize.Build(s.ctx, kustomize.Request{Dir: s.dir, Overrides: overrides, At: s.ctx.Unit.At})
	site := graph.LabelSite{Where: "`labels:` of the kustomization"}
	if file, found := kustomize.FileIn(s.ctx.Reader, s.dir); found {
		site.At, site.Form = graph.File(file), graph.LabelEntry
	}
	return plainBatch(objects, site)
}

func (s source) directory() batch {
	names, folders := listDirectory(s.ctx.Reader, s.dir, s.spec.Get(directoryTool))
	for _, folder := range folders {
		s.ctx.Use(load.ManifestsIn(folder))
	}
	all := batch{labels: graph.OwnLabels}
	for _, file := range names {
		content, err := s.ctx.Read(file)
		switch {
		case load.HasExtension(file, ".jsonnet"):
			all.objects = append(all.objects, s.jsonnetFile(file)...)
		case err != nil, isManifestText(content):
			all.objects = append(all.objects, plainBatch(kube.ReadFile(s.ctx, file), all.labels).objects...)
		}
	}
	return all
}

func isManifestText(content []byte) bool {
	has := func(word string) bool { return bytes.Contains(content, []byte(word)) }
	return has("apiVersion") && has("kind") && !has("+argocd:skip-file-rendering")
}

// listDirectory returns the files that a directory source reads, and the folders that it looks in.
func listDirectory(r *load.Reader, dir string, options *value.Value) (names, folders []string) {
	include, exclude := matcher(options.Get("include").Text()), matcher(options.Get("exclude").Text())
	var walk func(folder string)
	walk = func(folder string) {
		folders = append(folders, path.Join(dir, folder))
		for _, entry := range r.List(path.Join(dir, folder)) {
			switch name := path.Join(folder, entry.Name); {
			case entry.Dir:
				if options.Get("recurse").IsTrue() && !entry.Link {
					walk(name)
				}
			case !load.HasExtension(name, ".yaml", ".yml", ".json", ".jsonnet"):
			case exclude != nil && exclude(name), include != nil && !include(name):
			default:
				names = append(names, path.Join(dir, name))
			}
		}
	}
	walk("")
	return names, folders
}

// matcher compiles a pattern in which * also matches slashes. It is nil for an empty one.
func matcher(pattern string) func(string) bool {
	if pattern == "" {
		return nil
	}
	compiled, err := glob.Compile(pattern)
	if err != nil {
		return func(string) bool { return false }
	}
	return compiled.Match
}
