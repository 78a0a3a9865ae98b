package fix

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/edit"
)

// yieldField says ignore_changes in the owner's own language.
func (p *planner) yieldField(repair analyzers.YieldField) option {
	edge, keys := repair.Edge, strings.Split(repair.Write.Yields, ".")
	switch engine := p.engineOf(edge); {
	case isHCL(edge.At().Path) && engine.Ignores == catalog.IgnoreChanges:
		return p.ignoreChanges(edge, keys, repair.Write.Implied == graph.ByOmission)
	case engine.Ignores == catalog.IgnoreDifferences:
		return p.ignoreDifferences(edge, keys)
	case isManifest(edge.At().Path) && engine.Ignores == catalog.InitProvider:
		return initProvider(edge, keys)
	default:
		return refuse("ownlint knows no setting with which %s ignores %s, and taking it out changes what runs",
			engine.Title, repair.Write.Field)
	}
}

func (p *planner) ignoreChanges(edge *graph.Edge, keys []string, omitted bool) option {
	at := edge.At()
	block := p.file(at.Path).BlockAt(at.Line)
	// In a manifest, the field lies inside another argument.
	if !omitted && len(keys) > 1 && (block == nil || !slices.ContainsFunc(block.Body.Blocks,
		func(inner *hclsyntax.Block) bool { return inner.Type == keys[0] })) {
		return option{err: edit.ErrLayout}
	}
	item := strings.Join(keys, "[0].")
	list := edit.Argument{Line: at.Line, Blocks: []string{"lifecycle"}, Name: "ignore_changes", MakesBlocks: true}
	return editAt("ignore changes to "+item, at, func(b *edit.Buffer) error { return b.AddItem(list, item) })
}

func (p *planner) ignoreDifferences(edge *graph.Edge, keys []string) option {
	unit, key := p.Graph.Unit(edge.Unit), edge.Key
	entries, ok := p.inDeployer(unit, []string{"spec", "ignoreDifferences"})
	options, _ := p.inDeployer(unit, []string{"spec", "syncPolicy", "syncOptions"})
	if !ok || !key.Name.IsLiteral() {
		return option{err: edit.ErrLayout}
	}
	options.Existing = entries.Existing
	entry := edit.Map("group", edit.String(key.Group)).With("kind", edit.String(key.Kind)).
		With("name", edit.String(key.Name.Text)).
		With("jsonPointers", edit.List(edit.String("/"+strings.Join(keys, "/"))))
	title := "ignore differences in " + strings.Join(keys, ".") + " of " + key.Kind + "/" + key.Name.Text
	return editAt(title, unit.At, func(b *edit.Buffer) error {
		if err := b.AppendItem(options, edit.String("RespectIgnoreDifferences=true")); err != nil {
			return err
		}
		return b.AppendItem(entries, entry)
	})
}

func initProvider(edge *graph.Edge, keys []string) option {
	under := func(section string) edit.Field {
		return edit.Field{At: edge.At(), Path: slices.Concat([]string{"spec", section}, keys), Existing: 1}
	}
	return editAt("move "+strings.Join(keys, ".")+" to initProvider", edge.At(), func(b *edit.Buffer) error {
		return b.MoveField(under("forProvider"), under("initProvider"))
	}).noting("if the provider copies the field back, take LateInitialize out of managementPolicies")
}
