package lang

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Setting evaluates an argument of a body, or its nested blocks of one type as a list of maps. It
// returns nil when the body sets nothing of that name, as is so of an empty dynamic block.
func (e *Env) Setting(body *hclsyntax.Body, name string) *Value {
	if attribute := body.Attributes[name]; attribute != nil {
		return e.Eval(attribute.Expr)
	}
	var blocks []*Value
	open := false
	for _, block := range body.Blocks {
		switch {
		case SettingName(block) != name:
		case block.Type == "dynamic":
			made, more := e.dynamic(block)
			blocks, open = append(blocks, made...), open || more
		default:
			blocks = append(blocks, e.Body(block.Body))
		}
	}
	switch {
	case len(blocks) > 0:
		return List(blocks...).openedIf(open)
	case open:
		return Unknown("")
	default:
		return nil
	}
}

// Body evaluates all settings of a body. One that fails is unknown, and leaves the others alone.
func (e *Env) Body(body *hclsyntax.Body) *Value {
	e.run.afford(collectionSteps, Place(body.SrcRange))
	names := SettingNames(body)
	keys, items := names[:0], make([]*Value, 0, len(names))
	for _, name := range names {
		if v := e.Setting(body, name); v != nil {
			keys, items = append(keys, name), append(items, v.tolerated())
		}
	}
	return collect(mapKind, keys, items)
}

// SettingNames lists the arguments and the types of the nested blocks of a body, sorted.
func SettingNames(body *hclsyntax.Body) []string {
	names := slices.AppendSeq(make([]string, 0, len(body.Attributes)+len(body.Blocks)), maps.Keys(body.Attributes))
	for _, block := range body.Blocks {
		names = append(names, SettingName(block))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SettingName returns the type of a block, or of the blocks that a dynamic one makes.
func SettingName(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) > 0 {
		return block.Labels[0]
	}
	return block.Type
}

// dynamic returns the blocks that surely exist, and whether there may be more.
func (e *Env) dynamic(block *hclsyntax.Block) (blocks []*Value, open bool) {
	forEach := block.Body.Attributes["for_each"]
	content := slices.IndexFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || content < 0 {
		return nil, true
	}
	iterator := SettingName(block)
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	elements := e.Eval(forEach.Expr).Elements()
	if !e.run.afford(collectionSteps*len(elements), Place(block.TypeRange)) {
		return nil, true
	}
	for _, element := range elements {
		if element.Maybe || e.run.exhausted() {
			open = true
			continue
		}
		blocks = append(blocks, e.With(iterator, element.Pair()).Body(block.Body.Blocks[content].Body))
	}
	return blocks, open
}

var pairKeys = []string{"key", "value"}

// Pair returns the element as each, or the iterator of a dynamic block, shows it.
func (el Element) Pair() *Value {
	return collect(mapKind, pairKeys, []*Value{el.Key, el.Value})
}

// Attributed returns the nested blocks of a resource as other expressions see them: the provider adds
// attributes of its own to each.
func (v *Value) Attributed() *Value {
	if v.kind != listKind {
		return v
	}
	return v.mapped(func(_ int, block *Value) *Value {
		return block.mapped(func(_ int, item *Value) *Value {
			if item.IsNull() {
				return Unknown("")
			}
			return item
		}).Opened()
	})
}

// Sets reports whether a body has an argument or a nested block of a name.
func Sets(body *hclsyntax.Body, name string) bool {
	return body.Attributes[name] != nil ||
		slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool { return SettingName(b) == name })
}
