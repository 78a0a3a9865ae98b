package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// parseHCL returns nil for text that is not valid.
func parseHCL(text string) *hclsyntax.Body {
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil
	}
	return file.Body.(*hclsyntax.Body)
}

// HCL returns the file's syntax, which is empty when the file is no valid HCL.
func (f *File) HCL() *hclsyntax.Body { return cmp.Or(f.hcl(), &hclsyntax.Body{}) }

// BlockAt returns the top-level block around a line, or nil.
func (f *File) BlockAt(line int) *hclsyntax.Block {
	blocks := f.HCL().Blocks
	i, _ := slices.BinarySearchFunc(blocks, line, func(block *hclsyntax.Block, line int) int {
		return cmp.Compare(block.Range().End.Line, line)
	})
	if i == len(blocks) || blocks[i].Range().Start.Line > line {
		return nil
	}
	return blocks[i]
}

// Quote spells text as an HCL string.
func Quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }

// An Argument names a value in HCL.
type Argument struct {
	// Line lies in the top-level block that holds it. It is 0 for an argument of the file itself.
	Line int
	// Blocks leads through nested blocks, Name is the argument's, and Keys leads on through its objects.
	Blocks []string
	Name   string
	Keys   []string
	// MakesBlocks is true when a block that is missing may be added.
	MakesBlocks bool
}

// An hclPart is one top-level block of a buffer as it is now, or the whole buffer.
type hclPart struct {
	*Buffer
	offset int
	source string
	// block is nil for the whole buffer.
	block *hclsyntax.Block
	body  *hclsyntax.Body
}

func (b *Buffer) hclPart(line int) (*hclPart, error) {
	p := &hclPart{Buffer: b, source: b.text}
	if line > 0 {
		block := b.BlockAt(line)
		if block == nil {
			return nil, ErrLayout
		}
		p.offset = b.now(block.Range().Start.Byte)
		p.source = b.text[p.offset:b.now(block.Range().End.Byte)]
	}
	if p.body = parseHCL(p.source); p.body == nil {
		return nil, ErrLayout
	}
	if line > 0 {
		p.block = p.body.Blocks[0]
		p.body = p.block.Body
	}
	return p, nil
}

func (p *hclPart) swap(start, end int, text string) { p.replace(p.offset+start, p.offset+end, text) }

func (p *hclPart) indentAt(offset int) string { return indentAt(p.text, p.offset+offset) }

// indentUnit returns the file's unit of indentation.
func (f *File) indentUnit() string {
	for line := range strings.Lines(f.Text) {
		if rest := strings.TrimLeft(line, " \t"); rest != line && strings.TrimSpace(rest) != "" && rest[0] != '*' {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}

// SetArgument gives an argument a value, which is HCL source. It replaces only a value that is written out.
func (b *Buffer) SetArgument(at Argument, value string) error {
	return b.editArgument(at, value, func(p *hclPart, old hclsyntax.Expression) error {
		if !IsLiteral(old) {
			return ErrComputed
		}
		p.swap(old.Range().Start.Byte, old.Range().End.Byte, value)
		return nil
	})
}

// AddArgument is like SetArgument, but fails where the argument has another value.
func (b *Buffer) AddArgument(at Argument, value string) error {
	return b.editArgument(at, value, func(p *hclPart, old hclsyntax.Expression) error {
		if p.sourceOf(old) != value {
			return ErrConflict
		}
		return nil
	})
}

// AddItem adds an item, which is HCL source, to the list that an argument holds.
func (b *Buffer) AddItem(at Argument, item string) error {
	return b.editArgument(at, "["+item+"]", func(p *hclPart, old hclsyntax.Expression) error {
		list, ok := old.(*hclsyntax.TupleConsExpr)
		switch {
		case !ok:
			return ErrComputed
		case slices.ContainsFunc(list.Exprs, func(e hclsyntax.Expression) bool { return p.sourceOf(e) == item }):
		case len(list.Exprs) == 0:
			p.swap(list.Range().Start.Byte+1, list.Range().Start.Byte+1, item)
		default:
			p.appendItem(list.Exprs[len(list.Exprs)-1].Range(), list.Range(), item)
		}
		return nil
	})
}

// IsLiteral reports whether an expression is one value that is written out.
func IsLiteral(expr hclsyntax.Expression) bool {
	template, quoted := expr.(*hclsyntax.TemplateExpr)
	_, bare := expr.(*hclsyntax.LiteralValueExpr)
	return bare || quoted && template.IsStringLiteral()
}

func (p *hclPart) sourceOf(node hclsyntax.Node) string {
	return p.source[node.Range().Start.Byte:node.Range().End.Byte]
}

// appendItem follows the last item of a list or a call, on its line or below it as the others are.
func (p *hclPart) appendItem(last, whole hcl.Range, item string) {
	end := last.End.Byte
	if last.End.Line == whole.End.Line {
		p.swap(end, end, ", "+item)
		return
	}
	hasComma := strings.HasPrefix(strings.TrimSpace(restOfLine(p.source, end)), ",")
	if hasComma {
		item += ","
	}
	below := lineEnd(p.source, end)
	p.swap(below, below, "\n"+p.indentAt(last.Start.Byte)+item)
	if !hasComma {
		p.swap(end, end, ",")
	}
}

// editArgument adds an argument that is missing, and otherwise hands its expression to update.
func (b *Buffer) editArgument(at Argument, value string, update func(*hclPart, hclsyntax.Expression) error) error {
	return b.KeepingFormat(at.Line, func() error { return b.findArgument(at, value, update) })
}

// KeepingFormat edits the top-level block around a line. If fmt had accepted it, the signs and comments beside the
// edit are then lined up again.
func (b *Buffer) KeepingFormat(line int, edit func() error) error {
	before, err := b.hclPart(line)
	if err != nil {
		return err
	}
	if err := edit(); err != nil || string(hclwrite.Format([]byte(before.source))) != before.source {
		return err
	}
	p, err := b.hclPart(line)
	if err != nil {
		return err
	}
	lines, end := strings.Split(p.source, "\n"), len(p.source)
	for i, wanted := range slices.Backward(strings.Split(string(hclwrite.Format([]byte(p.source))), "\n")) {
		start := end - len(lines[i])
		p.respace(start, lines[i], wanted)
		end = start - 1
	}
	return nil
}

// respace changes only the runs of blanks in a line, so that no edit holds the values between them.
func (p *hclPart) respace(start int, line, wanted string) {
	for line != wanted {
		had, needs := strings.TrimRight(line, " \t"), strings.TrimRight(wanted, " \t")
		p.swap(start+len(had), start+len(line), wanted[len(needs):])
		if had == "" || needs == "" {
			return
		}
		line, wanted = had[:len(had)-1], needs[:len(needs)-1]
	}
}

func (b *Buffer) findArgument(at Argument, value string, update func(*hclPart, hclsyntax.Expression) error) error {
	p, err := b.hclPart(at.Line)
	if err != nil {
		return err
	}
	block, body, missing := p.block, p.body, at.Blocks
	for ; len(missing) > 0; missing = missing[1:] {
		inner, err := innerBlock(body, missing[0])
		if err != nil {
			return err
		}
		if inner == nil {
			break
		}
		block, body = inner, inner.Body
	}
	attribute := body.Attributes[at.Name]
	switch {
	case len(missing) == 0 && attribute != nil:
		return p.editObject(attribute.Expr, at.Keys, value, update)
	case len(missing) > 0 && (!at.MakesBlocks || block == nil):
		return ErrLayout
	case block != nil && block.OpenBraceRange.Start.Line == block.CloseBraceRange.Start.Line:
		p.unfold(block)
		return b.findArgument(at, value, update)
	case len(missing) > 0:
		p.addBlock(block, missing, at.Name+" = "+p.nested(at.Keys, value))
	default:
		p.addAttribute(block, body, at.Name, p.nested(at.Keys, value))
	}
	return nil
}

// innerBlock returns nil when there is no block of a type, and fails when there may be several.
func innerBlock(body *hclsyntax.Body, name string) (found *hclsyntax.Block, err error) {
	for _, block := range body.Blocks {
		if block.Type == "dynamic" && slices.Contains(block.Labels, name) || block.Type == name && found != nil {
			return nil, ErrComputed
		}
		if block.Type == name {
			found = block
		}
	}
	return found, nil
}

// unfold spreads `lifecycle { a = 1 }` over lines, since a block on one line can hold no more.
func (p *hclPart) unfold(block *hclsyntax.Block) {
	start, end := block.OpenBraceRange.End.Byte, block.CloseBraceRange.Start.Byte
	indent, inner := p.indentAt(start), p.source[start:end]
	p.swap(start+len(strings.TrimRight(inner, " \t")), end, "\n"+indent)
	if strings.TrimSpace(inner) != "" {
		p.swap(start, end-len(strings.TrimLeft(inner, " \t")), "\n"+indent+p.indentUnit())
	}
}

// nested wraps a value in an object for each key.
func (p *hclPart) nested(keys []string, value string) string {
	for _, key := range slices.Backward(keys) {
		value = indented("{\n"+objectKey(key)+" = "+value, p.indentUnit()) + "\n}"
	}
	return value
}

func objectKey(key string) string {
	if hclsyntax.ValidIdentifier(key) && key != "for" {
		return key
	}
	return Quote(key)
}

func (p *hclPart) addBlock(into *hclsyntax.Block, types []string, content string) {
	for _, name := range slices.Backward(types) {
		content = indented(name+" {\n"+content, p.indentUnit()) + "\n}"
	}
	inner := p.source[:into.CloseBraceRange.Start.Byte]
	end, gap := len(strings.TrimRight(inner, " \t\n")), "\n\n"
	if end == into.OpenBraceRange.End.Byte {
		gap = "\n"
	}
	p.swap(end, end, indented(gap+content, p.indentAt(into.TypeRange.Start.Byte)+p.indentUnit()))
}

// addAttribute follows the attributes that stand above the nested blocks.
func (p *hclPart) addAttribute(block *hclsyntax.Block, body *hclsyntax.Body, name, value string) {
	var last *hclsyntax.Attribute
	for _, attribute := range body.Attributes {
		start := attribute.Range().Start.Byte
		isAbove := block == nil || len(body.Blocks) == 0 || start < body.Blocks[0].Range().Start.Byte
		if isAbove && (last == nil || start > last.Range().Start.Byte) {
			last = attribute
		}
	}
	switch {
	case last != nil:
		p.addPair(last.Range(), name, value)
	case block == nil:
		p.Append(name + " = " + value)
	default:
		text := indented("\n"+name+" = "+value, p.indentAt(block.TypeRange.Start.Byte)+p.indentUnit())
		if len(body.Blocks) > 0 {
			text += "\n"
		}
		top := lineEnd(p.source, block.OpenBraceRange.End.Byte)
		p.swap(top, top, text)
	}
}

// addPair puts `name = value` below another. fmt lines up the signs of neighbours, so a pair that would push the
// others' signs along keeps a blank line between.
func (p *hclPart) addPair(last hcl.Range, name, value string) {
	above, _, hasSign := strings.Cut(p.source[last.Start.Byte:last.End.Byte], "= ")
	padding, gap := len([]rune(above))-len([]rune(name)), "\n"
	if !hasSign || padding < 1 || last.Start.Line != last.End.Line || strings.Contains(value, "\n") {
		padding, gap = 1, "\n\n"
	}
	if strings.HasPrefix(strings.TrimSpace(restOfLine(p.source, last.End.Byte)), ",") {
		value += ","
	}
	end := lineEnd(p.source, last.End.Byte)
	p.swap(end, end, indented(gap+name+strings.Repeat(" ", padding)+"= "+value, p.indentAt(last.Start.Byte)))
}

// editObject follows keys into an expression. What is no object is merged with one.
func (p *hclPart) editObject(expr hclsyntax.Expression, keys []string, value string,
	update func(*hclPart, hclsyntax.Expression) error,
) error {
	if len(keys) == 0 {
		return update(p, expr)
	}
	inline := value
	for _, key := range slices.Backward(keys) {
		inline = "{ " + objectKey(key) + " = " + inline + " }"
	}
	switch expr := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		for _, item := range slices.Backward(expr.Items) {
			if key, _ := item.KeyExpr.Value(nil); key.RawEquals(cty.StringVal(keys[0])) {
				return p.editObject(item.ValueExpr, keys[1:], value, update)
			}
		}
		p.addKey(expr, keys, value)
		return nil
	case *hclsyntax.FunctionCallExpr:
		if expr.Name != "merge" || len(expr.Args) == 0 || expr.ExpandFinal {
			break
		}
		last := expr.Args[len(expr.Args)-1]
		if _, isObject := last.(*hclsyntax.ObjectConsExpr); isObject {
			return p.editObject(last, keys, value, update)
		}
		p.appendItem(last.Range(), expr.Range(), inline)
		return nil
	}
	start, end := expr.Range().Start.Byte, expr.Range().End.Byte
	p.swap(end, end, ", "+inline+")")
	p.swap(start, start, "merge(")
	return nil
}

func (p *hclPart) addKey(object *hclsyntax.ObjectConsExpr, keys []string, value string) {
	whole := object.Range()
	if len(object.Items) == 0 {
		indent, end := p.indentAt(whole.Start.Byte), whole.End.Byte-1
		start := len(strings.TrimRight(p.source[:end], " \t\n"))
		p.swap(start, end+1, indented(strings.TrimPrefix(p.nested(keys, value), "{"), indent))
		return
	}
	item := object.Items[len(object.Items)-1]
	last, pair := hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()), p.nested(keys[1:], value)
	if last.End.Line == whole.End.Line {
		p.swap(last.End.Byte, last.End.Byte, ", "+objectKey(keys[0])+" = "+pair)
	} else {
		p.addPair(last, objectKey(keys[0]), pair)
	}
}

// InsertAfterBlock adds a paragraph below the top-level block around a line, unless the file holds it.
func (b *Buffer) InsertAfterBlock(line int, paragraph string) error {
	block := b.BlockAt(line)
	if block == nil {
		return ErrLayout
	}
	if paragraph = b.Reindented(paragraph); !strings.Contains(b.text, paragraph) {
		b.insert(b.now(lineEnd(b.Text, block.Range().End.Byte)), "\n\n"+paragraph)
	}
	return nil
}

// Reindented gives code that is indented by two spaces the file's own indentation.
func (f *File) Reindented(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, " ")
		lines[i] = strings.Repeat(f.indentUnit(), (len(line)-len(rest))/2) + rest
	}
	return strings.Join(lines, "\n")
}

// ReplaceRange puts text in the place of a stretch of the file's syntax.
func (b *Buffer) ReplaceRange(stretch hcl.Range, text string) {
	end := b.now(stretch.End.Byte)
	if !strings.HasSuffix(b.text[:end], text) {
		b.replace(b.now(stretch.Start.Byte), end, text)
	}
}
