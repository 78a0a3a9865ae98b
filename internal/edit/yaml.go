package edit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/graph"
)

// A Field names a value in YAML, in JSON or in a template of either.
type Field struct {
	// At is a key of the declaration, or the key that names it. Without a line, it stands for the whole file.
	At   graph.Location
	Path []string
	// Existing counts the first keys of Path, which must be there already. The others are added as needed.
	Existing int
}

// An entry is a key of a map with its value.
type entry struct{ in, key, value *yaml.Node }

// lookUp returns the last entry on a path that is there, and the keys that are not. Without any, the entry holds
// only the declaration, as its value.
func (d *document) lookUp(path []string) (found entry, missing []string, err error) {
	found.value = d.root
	for ; len(path) > 0; path = path[1:] {
		node := found.value
		if node.Kind == yaml.SequenceNode && len(node.Content) == 1 { // as Crossplane writes a block
			node, d.throughList = node.Content[0], true
		}
		if node.Kind == yaml.AliasNode || node.Anchor != "" {
			return found, nil, ErrShared
		}
		if node.Kind != yaml.MappingNode {
			break
		}
		next := entry{in: node}
		for i := 0; i < len(node.Content); i += 2 {
			if key := node.Content[i]; key.Value == path[0] {
				if next.key != nil || d.depthAt(d.start(key)) != d.depth {
					return found, nil, ErrComputed // the key stands in a branch of the template
				}
				next.key, next.value = key, node.Content[i+1]
			}
		}
		if found.value = node; next.key == nil {
			break
		}
		found = next
	}
	return found, path, nil
}

// editField adds a field that is missing, and otherwise hands its entry to update.
func (b *Buffer) editField(at Field, value Value, update func(*document, entry) error) error {
	if at.At.Line == 0 && b.firstContent() == len(b.text) {
		b.Append(value.Under(at.Path...).YAML())
		return nil
	}
	d, err := b.document(at.At)
	if err != nil {
		return err
	}
	found, missing, err := d.lookUp(at.Path)
	switch {
	case err != nil:
		return err
	case len(at.Path)-len(missing) < at.Existing:
		return ErrLayout
	case d.isEmpty(found):
		return d.fill(found, value.Under(missing...))
	case len(missing) == 0:
		return update(d, found)
	case found.value.Kind != yaml.MappingNode || !isUntagged(found.value):
		return ErrComputed
	case isFlow(found.value):
		d.addToFlow(found.value, func(spread bool) string {
			return d.scalar(String(missing[0]), true) + ": " + d.flow(value.Under(missing[1:]...), spread)
		})
		return nil
	default:
		return d.addToBlock(found, value.Under(missing...))
	}
}

func isUntagged(node *yaml.Node) bool { return node.Style&yaml.TaggedStyle == 0 }

// Scalar returns the text that is written at a field, or "".
func (b *Buffer) Scalar(at Field) string {
	d, err := b.document(at.At)
	if err != nil {
		return ""
	}
	found, missing, err := d.lookUp(at.Path)
	if err != nil || len(missing) > 0 || d.checkWritten(found.value) != nil {
		return ""
	}
	return found.value.Value
}

// Has reports whether a field is there, or may be.
func (b *Buffer) Has(at Field) bool {
	d, err := b.document(at.At)
	if err != nil {
		return false
	}
	_, missing, err := d.lookUp(at.Path)
	return err != nil || len(missing) == 0
}

// SetField gives a field a value. It replaces only a scalar, or a list of them, that is written out.
func (b *Buffer) SetField(at Field, value Value) error {
	return b.editField(at, value, func(d *document, old entry) error {
		switch {
		case value.equals(old.value):
			return nil
		case value.isList && old.value.Kind == yaml.SequenceNode:
			return d.replaceList(old.value, value)
		default:
			return d.replaceScalar(old.value, value)
		}
	})
}

// AddField is like SetField, but fails where the field has another value.
func (b *Buffer) AddField(at Field, value Value) error {
	return b.editField(at, value, func(_ *document, old entry) error {
		if !value.equals(old.value) {
			return ErrConflict
		}
		return nil
	})
}

// AppendItem adds an item to the list at a field.
func (b *Buffer) AppendItem(at Field, item Value) error {
	return b.editField(at, List(item), func(d *document, old entry) error {
		list := old.value
		switch {
		case list.Anchor != "" || list.Kind == yaml.AliasNode:
			return ErrShared
		case list.Kind != yaml.SequenceNode || !isUntagged(list):
			return ErrComputed
		case slices.ContainsFunc(list.Content, item.equals):
		case isFlow(list):
			d.addToFlow(list, func(spread bool) string { return d.flow(item, spread) })
		default:
			end := d.itemEnd(list, list.Content[len(list.Content)-1])
			if d.depthAt(end) != d.depth {
				return ErrComputed
			}
			d.swap(end, end, indented("\n"+d.block(List(item)), strings.Repeat(" ", list.Column-1)))
		}
		return nil
	})
}

// isEmpty is true for `key:`, and for `key: {}` and `key: []` in a map without brackets.
func (d *document) isEmpty(e entry) bool {
	if e.key == nil || isFlow(e.in) || e.value.Anchor != "" || !isUntagged(e.value) {
		return false
	}
	return e.value.Tag == "!!null" || isFlow(e.value) && len(e.value.Content) == 0
}

func (d *document) fill(e entry, value Value) error {
	key := d.start(e.key)
	if d.prints(key, d.entryLimit(e), func(column int) bool { return column >= e.key.Column }) {
		return ErrComputed
	}
	end := d.start(e.value) + len(e.value.Value)
	if isFlow(e.value) {
		end = flowEnd(d.mask.text, d.start(e.value))
	}
	colon := key + strings.LastIndexByte(d.mask.text[key:max(d.start(e.value), key+len(e.key.Value)+1)], ':') + 1
	text := indented(d.afterKey(value), strings.Repeat(" ", e.key.Column-1))
	if !value.isScalar() { // a comment stays on its line
		below := lineEnd(d.mask.text, max(end, colon))
		d.swap(below, below, text)
		text = ""
	}
	d.swap(colon, max(end, colon), text)
	return nil
}

// entryLimit returns where the next line with content begins that is no part of an entry.
func (d *document) entryLimit(e entry) int {
	if e.key == nil {
		return len(d.mask.text)
	}
	rest := d.mask.text[d.entryEnd(e.key, e.value):]
	return len(d.mask.text) - len(strings.TrimLeft(rest, " \n"))
}

// entryEnd returns the end of the last line of an entry in a map without brackets.
func (d *document) entryEnd(key, value *yaml.Node) int {
	switch {
	case isFlow(value):
		return lineEnd(d.mask.text, max(flowEnd(d.mask.text, d.start(value)), d.start(value)))
	case value.Kind == yaml.SequenceNode: // whose dashes may stand below the key
		return d.itemEnd(value, value.Content[len(value.Content)-1])
	default:
		return blockEnd(d.mask.text, d.start(key), key.Column-1)
	}
}

func (d *document) itemEnd(list, item *yaml.Node) int {
	return blockEnd(d.mask.text, d.start(item), list.Column-1)
}

// addToBlock follows the last entry that stands in no branch of a template, and is followed by no action.
func (d *document) addToBlock(parent entry, added Value) error {
	node := parent.value
	column := node.Content[0].Column - 1
	if d.prints(d.start(node), d.entryLimit(parent), func(at int) bool { return at == column }) {
		return ErrComputed // the action may write the same key
	}
	for i := 0; i < len(node.Content); i += 2 {
		if node.Content[i].Tag == "!!merge" && !added.items[0].isScalar() {
			return ErrShared // the new key would hide one that is merged in
		}
	}
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		last := entry{node, node.Content[i], node.Content[i+1]}
		end := d.entryEnd(last.key, last.value)
		goesOn := d.prints(end, d.entryLimit(last), func(at int) bool { return at > column })
		if !goesOn && d.depthAt(end) == d.depth && d.depthAt(d.start(last.key)) == d.depth {
			d.swap(end, end, indented("\n"+d.block(added), strings.Repeat(" ", column)))
			return nil
		}
	}
	return ErrComputed
}

// addToFlow puts an entry before the closing bracket, on a line of its own where the others have theirs.
func (d *document) addToFlow(node *yaml.Node, entry func(spread bool) string) {
	text, open := d.mask.text, d.start(node)
	end := len(strings.TrimRight(text[:flowEnd(text, open)-1], " \t\n"))
	if len(node.Content) == 0 {
		d.swap(end, end, entry(false))
		return
	}
	if comment := strings.LastIndex(text[:end], " #"); !d.json && comment > lineStart(text, end) &&
		!strings.ContainsAny(text[comment:end], `"'`) {
		end = len(strings.TrimRight(text[:comment], " "))
	}
	comma := ","
	if text[end-1] == ',' {
		comma = ""
	}
	if first := node.Content[0]; first.Line > node.Line {
		below := end
		if strings.HasPrefix(strings.TrimSpace(restOfLine(text, end)), "#") {
			below = lineEnd(text, end)
		}
		d.swap(below, below, indented("\n"+entry(true), indentAt(text, d.start(first))))
		d.swap(end, end, comma)
	} else {
		d.swap(end, end, comma+" "+entry(false))
	}
}

// scalarEnd is valid for a scalar that passes checkWritten.
func (d *document) scalarEnd(node *yaml.Node) int {
	start := d.start(node)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return start + len(flowToken.FindString(d.mask.text[start:]))
	}
	return start + len(node.Value)
}

// checkWritten fails unless a node is a scalar on one line that no template, tag or variable computes.
func (d *document) checkWritten(node *yaml.Node) error {
	switch {
	case node.Kind == yaml.AliasNode || node.Anchor != "":
		return ErrShared
	case node.Kind != yaml.ScalarNode || !isUntagged(node) || strings.Contains(node.Value, "${"):
		return ErrComputed
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || d.scalarEnd(node) > len(d.mask.text):
		return ErrLayout
	}
	written := d.written(d.start(node), d.scalarEnd(node))
	if strings.Contains(written, "{{") {
		return ErrComputed
	}
	if node.Style == 0 && written != node.Value {
		return ErrLayout
	}
	return nil
}

func (d *document) replaceScalar(old *yaml.Node, value Value) error {
	if err := d.checkWritten(old); err != nil {
		return err
	}
	start := d.start(old)
	text := d.scalar(value, strings.ContainsAny(d.mask.text[lineStart(d.mask.text, start):start], "{["))
	switch {
	case !value.isScalar():
		return ErrLayout
	case old.Style&yaml.DoubleQuotedStyle != 0:
		text = quoteJSON(value.text)
	case old.Style&yaml.SingleQuotedStyle != 0:
		text = "'" + strings.ReplaceAll(value.text, "'", "''") + "'"
	}
	d.swap(start, d.scalarEnd(old), text)
	return nil
}

// replaceList keeps the lines of the items that stay.
func (d *document) replaceList(old *yaml.Node, value Value) error {
	for _, item := range old.Content {
		if err := d.checkWritten(item); err != nil {
			return err
		}
	}
	if old.Anchor != "" {
		return ErrShared
	}
	if isFlow(old) {
		s := d.style
		s.json = s.json || len(old.Content) > 0 && old.Content[0].Style == yaml.DoubleQuotedStyle
		d.swap(d.start(old), flowEnd(d.mask.text, d.start(old)), s.flow(value, false))
		return nil
	}
	added := slices.DeleteFunc(slices.Clone(value.items), func(item Value) bool {
		return slices.ContainsFunc(old.Content, item.equals)
	})
	if end := d.itemEnd(old, old.Content[len(old.Content)-1]); len(added) > 0 {
		d.swap(end, end, indented("\n"+d.block(List(added...)), strings.Repeat(" ", old.Column-1)))
	}
	for _, item := range slices.Backward(old.Content) {
		if !slices.ContainsFunc(value.items, func(v Value) bool { return v.equals(item) }) {
			d.deleteLines(d.offset+d.start(item), d.offset+d.start(item))
		}
	}
	return nil
}

// MoveField takes a scalar that is written out from one field of a declaration to another.
func (b *Buffer) MoveField(from, to Field) error {
	if !b.Has(from) && b.Has(to) {
		return nil
	}
	text := b.Scalar(from)
	if text == "" {
		return ErrComputed
	}
	if err := b.AddField(to, Literal(text)); err != nil {
		return err
	}
	d, err := b.document(from.At)
	if err != nil {
		return err
	}
	found, missing, err := d.lookUp(from.Path)
	if err != nil || len(missing) > 0 || d.throughList || isFlow(found.in) || len(found.in.Content) == 2 ||
		strings.TrimSpace(d.written(lineStart(d.mask.text, d.start(found.key)), d.start(found.key))) != "" {
		return ErrLayout
	}
	d.deleteLines(d.offset+d.start(found.key), d.offset+d.scalarEnd(found.value))
	return nil
}

// DeleteItem takes the item that begins at a line out of the list at a field, and with the last item the field,
// unless that must exist.
func (b *Buffer) DeleteItem(at Field, line int) error {
	d, err := b.document(at.At)
	if err != nil {
		return err
	}
	found, missing, err := d.lookUp(at.Path)
	if err != nil || len(missing) > 0 || isFlow(found.in) || found.value.Kind != yaml.SequenceNode {
		return ErrLayout
	}
	list, top := found.value, b.now(b.offsetOf(graph.Location{Line: line}))-d.offset
	beginsThere := func(item *yaml.Node) bool { return lineStart(d.mask.text, d.start(item)) == top }
	i := slices.IndexFunc(list.Content, beginsThere)
	switch {
	case i < 0, slices.ContainsFunc(list.Content[i+1:], beginsThere):
		return ErrLayout
	case list.Content[i].Anchor != "":
		return ErrShared
	case len(list.Content) == 1 && at.Existing == len(at.Path) && !isFlow(list):
		d.deleteLines(d.offset+top, d.offset+d.itemEnd(list, list.Content[0]))
		colon := d.start(found.key) + len(found.key.Value) + 1
		d.swap(colon, colon, " []")
	case len(list.Content) == 1:
		d.deleteLines(d.offset+d.start(found.key), d.offset+d.entryEnd(found.key, list))
	case isFlow(list) && list.Content[i].Line == list.Line:
		return ErrLayout
	case isFlow(list):
		d.deleteLines(d.offset+top, d.offset+flowEnd(d.mask.text, d.start(list.Content[i])))
	default:
		d.deleteLines(d.offset+top, d.offset+d.itemEnd(list, list.Content[i]))
	}
	return nil
}
