package kustomize

import (
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// pathlessPlugins are the builtin transformers whose configuration names no file.
var pathlessPlugins = []string{
	"AnnotationsTransformer", "HashTransformer", "ImageTagTransformer", "LabelTransformer", "NamespaceTransformer",
	"PrefixSuffixTransformer", "PrefixTransformer", "ReplicaCountTransformer", "SuffixTransformer",
}

// planPlugins plans an entry of generators or transformers.
func (p *plan) planPlugins(s *scope, e entry) {
	for _, config := range p.pluginConfigs(s, e) {
		if config.Get("apiVersion").Raw() != "builtin" || !p.planBuiltin(s, entry{config, e.field, e.at}) {
			p.lose(graph.Gap{At: e.at, Cause: "Kustomize plugin is not run", Source: config.Get("kind").Text()})
			p.unseenEdits = p.unseenEdits || e.field == "transformers"
		}
	}
}

func (p *plan) pluginConfigs(s *scope, e entry) []*value.Value {
	if isInline(e.Raw()) {
		return p.inline(e.Raw(), e.at)
	}
	if name, ok := locate(p.Reader, s.dir, e.Raw()); !ok || !p.IsDir(name) {
		file, documents := p.referenced(s, e.Raw(), e.at)
		if file != "" {
			p.useFolderOf(file)
		}
		return documents
	}
	inner, holder := &plan{Reader: p.Reader, findings: p.findings, ctx: p.ctx}, &scope{layer: &layer{}, dir: s.dir}
	inner.include(holder, e)
	var configs []*value.Value
	for _, object := range inner.run(holder.layer) {
		configs = append(configs, object.Body)
	}
	return configs
}

// planBuiltin reports whether it knows the plugin.
func (p *plan) planBuiltin(s *scope, e entry) bool {
	switch kind := e.Get("kind").Raw(); kind {
	case "ConfigMapGenerator", "SecretGenerator":
		named := e.With(e.Get("name").Or(e.Get("metadata", "name")), "name").
			With(e.Get("namespace").Or(e.Get("metadata", "namespace")), "namespace")
		p.planGenerator(s, entry{named, e.field, e.at}, kind == "SecretGenerator", nil)
	case "HelmChartInflationGenerator":
		p.planChart(s, e, e.Get("chartHome").Raw())
	case "PatchTransformer", "PatchJson6902Transformer":
		if patch, ok := decode[types.Patch](p,
			entry{e.With(e.Get("patch").Or(e.Get("jsonOp")), "patch"), e.field, e.at}); ok {
			p.planPatch(s, e, patch, asPlugin)
		}
	case "PatchStrategicMergeTransformer":
		for _, item := range e.Get("paths").Items() {
			p.planPatch(s, e, mergePatch(item.Raw()), asPlugin)
		}
		p.planPatch(s, e, types.Patch{Patch: e.Get("patches").Raw()}, asPlugin)
	case "ReplacementTransformer":
		for _, item := range e.Get("replacements").Items() {
			p.planReplacements(s, entry{item, e.field, e.at},
				func(k *types.Kustomization, f *folder, r types.ReplacementField) {
					k.Transformers = append(k.Transformers,
						f.writePlugin(kind, map[string]any{"replacements": []any{r}}))
				})
		}
	default:
		if !slices.Contains(pathlessPlugins, kind) {
			return false
		}
		p.addEdit(s, e, func(k *types.Kustomization, f *folder) {
			k.Transformers = append(k.Transformers, f.write(encode(e.Value)))
		})
	}
	return true
}
