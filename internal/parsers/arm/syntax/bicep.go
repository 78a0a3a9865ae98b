package syntax

import (
	"slices"
	"strings"
)

type parser struct {
	scanner
	template *Template
}

// ParseBicep reads a .bicep or .bicepparam file. On an error it also returns the declarations before it.
func ParseBicep(text []byte) (template *Template, err *Error) {
	template = newTemplate()
	p := &parser{scanner: newScanner(string(text)), template: template}
	defer catch(&err)
	for p.skipLines(); p.rest() != ""; p.skipLines() {
		p.statement()
		if !p.sees("\n") && p.rest() != "" {
			p.fail("expected the end of the line")
		}
	}
	return template, nil
}

// A heading is what precedes a declaration's keyword.
type heading struct {
	Pos
	decorators []string
}

func (p *parser) heading() heading {
	var h heading
	p.skipSpace()
	first := p.line()
	for p.accept("@") {
		if call, ok := p.postfix().(*Call); ok {
			h.decorators = append(h.decorators, call.Name)
		}
		p.skipLines()
	}
	h.Line = p.line()
	if first < h.Line {
		h.Top = first
	}
	return h
}

func (h heading) has(decorator string) bool { return slices.Contains(h.decorators, decorator) }

func (p *parser) statement() {
	h, t := p.heading(), p.template
	start := p.offset
	h.Column = p.pos().Column
	keyword := p.peekWord()
	p.offset += len(keyword)
	switch keyword {
	case "targetScope":
		t.TargetScope = Constant(p.assigned())
	case "metadata", "assert":
		p.word()
		p.assigned()
	case "param":
		param := p.param(h)
		t.Params[strings.ToLower(param.Name)] = param
	case "output":
		output := p.param(h)
		t.Outputs[strings.ToLower(output.Name)] = output
	case "var":
		variable := p.param(h)
		t.Variables[variable.Name] = variable.Value
	case "type":
		name := p.word()
		p.expect("=")
		t.Types[name] = p.decoratedType(h)
	case "func":
		p.function()
	case "resource":
		t.Resources = append(t.Resources, p.resource(h))
	case "module":
		t.Resources = append(t.Resources, p.module(h))
	case "test":
		p.module(h)
	case "import":
		p.imports(h.Pos)
	case "using":
		t.Using = p.extension()
	case "extends":
		t.Extends = p.constant()
	case "extension", "provider", "extensionConfig":
		p.extension()
	default:
		p.offset = start
		p.fail("expected a declaration, such as param, var, resource, module or output")
	}
}

func (p *parser) assigned() Expr {
	p.expect("=")
	return p.expression()
}

// param reads NAME [TYPE] [= VALUE].
func (p *parser) param(h heading) *Param {
	param := &Param{Name: p.word()}
	if !p.sees("=") {
		param.Type = p.decoratedType(h)
	}
	if p.accept("=") {
		param.Value = p.expression()
	}
	return param
}

func (p *parser) function() {
	name, function := p.word(), &Lambda{}
	p.expect("(")
	p.list(")", func() {
		p.heading()
		function.Params = append(function.Params, p.word())
		p.unionType()
	})
	p.unionType()
	p.expect("=>")
	function.Body = p.expression()
	p.template.Functions[name] = function
}

// extension reads NAME or 'ADDRESS', with its optional clauses, and returns the address.
func (p *parser) extension() (address string) {
	if p.sees("'") {
		address = p.constant()
	} else {
		p.word()
	}
	for {
		switch {
		case p.acceptWord("with"):
			p.expression()
		case p.acceptWord("as"):
			p.word()
		default:
			return address
		}
	}
}

func (p *parser) imports(at Pos) {
	symbols := map[string]string{}
	switch {
	case p.accept("*"):
		p.expect("as")
		symbols[p.word()] = ""
	case p.accept("{"):
		p.list("}", func() {
			name := Constant(p.key())
			if p.acceptWord("as") {
				symbols[p.word()] = name
			} else {
				symbols[name] = name
			}
		})
	default: // the old spelling of extension
		p.extension()
		return
	}
	p.expect("from")
	path := p.constant()
	for local, name := range symbols {
		p.template.Imports[local] = Import{at, path, name}
	}
}

func (p *parser) resource(h heading) *Resource {
	r := &Resource{Pos: h.Pos, Symbol: p.word(), OnlyIfAbsent: h.has("onlyIfNotExists")}
	kind, version, _ := strings.Cut(p.constant(), "@")
	r.Type, r.Existing = text(kind), p.acceptWord("existing")
	if version != "" {
		r.APIVersion = text(version)
	}
	p.body(r)
	return r
}

func (p *parser) module(h heading) *Resource {
	r := &Resource{Pos: h.Pos, Symbol: p.word(), Type: text(deploymentType)}
	r.Module = &Module{Path: p.constant()}
	p.body(r)
	r.Module.Params = r.Body.Get("params")
	return r
}

// body reads = [for ...: if (...) {...}], where the loop and the condition are optional.
func (p *parser) body(r *Resource) {
	defer p.nest()()
	p.expect("=")
	if p.acceptBelow("[") {
		p.expect("for")
		loop := p.loop()
		r.Loop = &loop
	}
	p.skipLines()
	if p.acceptWord("if") {
		p.expect("(")
		r.Condition = p.expression()
		p.expect(")")
	}
	p.expect("{")
	r.Body = p.object(r)
	if r.Loop != nil {
		p.expect("]")
	}
}

// seesResource tells a nested resource from a property that is called resource.
func (p *parser) seesResource() bool {
	start := p.offset
	found := p.acceptWord("resource") && p.peekWord() != ""
	p.offset = start
	return found
}
