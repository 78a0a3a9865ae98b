package kustomize

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

func (p *plan) addEdit(s *scope, e entry, edit func(*types.Kustomization, *folder)) *step {
	added := &step{field: e.field, at: e.at, edit: edit, says: e.Value}
	p.add(s.layer, added)
	return added
}

func (p *plan) addLabels(s *scope, e entry, label types.Label) {
	added := p.addEdit(s, e, func(k *types.Kustomization, _ *folder) { k.Labels = append(k.Labels, label) })
	added.local = len(label.FieldSpecs) == 0
	if len(label.FieldSpecs) == 0 {
		added.effect = metadataEffect("labels", label.Pairs)
	}
}

// addEach plans the entries of fields whose type holds no path.
func addEach[T any](p *plan, s *scope, list func(*types.Kustomization) *[]T, fields ...string) (added []*step) {
	for _, e := range s.entries(fields...) {
		if item, ok := decode[T](p, e); ok {
			edit := p.addEdit(s, e, func(k *types.Kustomization, _ *folder) { *list(k) = append(*list(k), item) })
			edit.local, added = true, append(added, edit)
		}
	}
	return added
}

func (p *plan) planConfigurations(s *scope) {
	for _, e := range s.entries("configurations", "crds") {
		_, documents := p.referenced(s, e.Raw(), e.at)
		if len(documents) == 0 {
			continue
		}
		p.wholeInLibrary = true
		p.addEdit(s, e, func(k *types.Kustomization, f *folder) {
			if name := f.write(encode(documents[0])); e.field == "crds" {
				k.Crds = append(k.Crds, name)
			} else {
				k.Configurations = append(k.Configurations, name)
			}
		})
	}
}

// planTransformers rewrites the deprecated fields, about which the library would print warnings.
func (p *plan) planTransformers(s *scope) {
	for _, e := range s.entries("patchesStrategicMerge") {
		p.planPatch(s, e, mergePatch(e.Raw()), asField)
	}
	p.planPatches(s, "patches", asField)
	for _, e := range s.entries("labels") {
		if label, ok := decode[types.Label](p, e); ok {
			p.addLabels(s, e, label)
		}
	}
	if e := s.setting("commonLabels"); e.Len() > 0 {
		p.addLabels(s, e, types.Label{Pairs: pairsOf(e.Value), IncludeSelectors: true})
	}
	if e := s.setting("commonAnnotations"); e.Len() > 0 {
		pairs := pairsOf(e.Value)
		added := p.addEdit(s, e, func(k *types.Kustomization, _ *folder) { k.CommonAnnotations = pairs })
		added.effect, added.local = metadataEffect("annotations", pairs), true
	}
	for _, added := range addEach(p, s, func(k *types.Kustomization) *[]types.Replica { return &k.Replicas },
		"replicas") {
		added.only = fieldOf(added.says, "name").Raw()
	}
	addEach(p, s, func(k *types.Kustomization) *[]types.Image { return &k.Images }, "images", "imageTags")
	for _, e := range s.entries("replacements") {
		p.planReplacements(s, e, func(k *types.Kustomization, _ *folder, r types.ReplacementField) {
			k.Replacements = append(k.Replacements, r)
		})
	}
	p.planPatches(s, "patchesJson6902", asPlugin)
	for _, e := range s.entries("transformers") {
		p.planPlugins(s, e)
	}
	for _, e := range s.entries("vars") {
		declared := variable{entry: e, first: s.firstStep, end: len(p.steps)}
		if s.component {
			declared.first = 0 // it sees the objects of what includes it
		}
		p.vars = append(p.vars, declared)
	}
}

func pairsOf(v *value.Value) map[string]string {
	pairs := map[string]string{}
	for key, item := range v.Fields() {
		pairs[key] = item.Raw()
	}
	return pairs
}

func mergePatch(pathOrText string) types.Patch {
	if isInline(pathOrText) {
		return types.Patch{Patch: pathOrText}
	}
	return types.Patch{Path: pathOrText}
}

// A patchPlace puts a patch among the fields, or among the plugins, which run after all fields.
type patchPlace int

const (
	asField patchPlace = iota
	asPlugin
)

func (p *plan) planPatches(s *scope, field string, place patchPlace) {
	for _, e := range s.entries(field) {
		if e.Kind() == value.String { // as before Kustomize 5
			p.planPatch(s, e, mergePatch(e.Raw()), place)
		} else if patch, ok := decode[types.Patch](p, e); ok {
			p.planPatch(s, e, patch, place)
		}
	}
}

// planPatch makes a step of each of a patch's documents.
func (p *plan) planPatch(s *scope, e entry, patch types.Patch, place patchPlace) {
	documents := p.inline(patch.Patch, e.at)
	if patch.Path != "" {
		var file string
		file, documents = p.referenced(s, patch.Path, e.at)
		if file != "" {
			p.useFolderOf(file)
		}
	}
	for _, document := range documents {
		if copiesTooMuch(document) {
			p.lose(graph.Gap{
				At: e.at,
				Cause: fmt.Sprintf("patch copies a value into itself, or more often than the limit of %d",
					limits.PatchCopies),
			})
			continue
		}
		text := encode(document)
		if bytes.Contains(text, []byte(schemaKey)) {
			p.editedSchemas = append(p.editedSchemas, cmp.Or(patch.Target, &types.Selector{
				ResId: resid.ResId{Name: kube.NameOf(document)},
			}).Name)
		}
		// The marker keeps the library from reading a list as strict JSON.
		text = append([]byte("---\n"), text...)
		added := p.addEdit(s, e, func(k *types.Kustomization, f *folder) {
			staged := types.Patch{Path: f.write(text), Target: patch.Target, Options: patch.Options}
			if place == asField {
				k.Patches = append(k.Patches, staged)
			} else {
				k.Transformers = append(k.Transformers, f.writePlugin("PatchTransformer", staged))
			}
		})
		if place == asField {
			added.effect = patchEffect(document, patch)
		}
		added.says, added.local = document, patch.Options == nil && keepsIdentity(document)
		if patch.Target == nil {
			added.only = kube.NameOf(document)
		}
	}
}

// identityPaths are the parts of an object through which a JSON patch can make it another.
var identityPaths = []string{"", "/", "/apiVersion", "/kind", "/metadata", "/metadata/name", "/metadata/namespace"}

func keepsIdentity(patch *value.Value) bool {
	return !isList(patch) && !slices.ContainsFunc(patch.Items(), func(op *value.Value) bool {
		return slices.Contains(identityPaths, op.Get("path").Raw()) ||
			op.Get("from") != nil && slices.Contains(identityPaths, op.Get("from").Raw())
	})
}

func copiesTooMuch(patch *value.Value) bool {
	copies := slices.DeleteFunc(slices.Clone(patch.Items()), func(op *value.Value) bool {
		return op.Get("op").Raw() != "copy"
	})
	return len(copies) > limits.PatchCopies || slices.ContainsFunc(copies, func(op *value.Value) bool {
		return strings.HasPrefix(op.Get("path").Raw(), op.Get("from").Raw()+"/")
	})
}

func (p *plan) planReplacements(s *scope, e entry, place func(*types.Kustomization, *folder, types.ReplacementField)) {
	items := []*value.Value{e.Value}
	if reference := fieldOf(e.Value, "path").Raw(); reference != "" {
		_, items = p.referenced(s, reference, e.at)
		if len(items) > 0 && items[0].Kind() == value.List {
			items = items[0].Items()
		}
	}
	for _, item := range items {
		if replacement, ok := decode[types.Replacement](p, entry{item, e.field, e.at}); ok {
			if bytes.Contains(encode(item), []byte(schemaKey)) {
				p.editedSchemas = append(p.editedSchemas, "")
			}
			p.addEdit(s, e, func(k *types.Kustomization, f *folder) {
				place(k, f, types.ReplacementField{Replacement: replacement})
			})
		}
	}
}
