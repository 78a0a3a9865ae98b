package syntax

func (p *parser) decoratedType(h heading) *Type {
	t := p.unionType()
	t.Secure = t.Secure || h.has("secure")
	return t
}

func (p *parser) unionType() *Type {
	defer p.nest()()
	p.acceptBelow("|")
	members := []*Type{p.postfixType()}
	for p.acceptBelow("|") {
		members = append(members, p.postfixType())
	}
	if len(members) == 1 {
		return members[0]
	}
	return &Type{AnyOf: members}
}

func (p *parser) postfixType() *Type {
	t := p.primaryType()
	for {
		switch {
		case p.accept("?"):
			t.Nullable = true
		case p.accept("!"):
			t.Nullable = false
		case p.accept("[]"):
			t = &Type{Rest: t}
		case p.accept(".*"), p.accept("[*]"):
			t.Name = append(t.Name, "*")
		case p.accept("."):
			t.Name = append(t.Name, p.word())
		case p.accept("["):
			t.Name = append(t.Name, Constant(p.expression()))
			p.expect("]")
		default:
			return t
		}
	}
}

func (p *parser) primaryType() *Type {
	p.skipLines()
	t := &Type{}
	switch {
	case p.sees("'"), p.sees("-"):
		t.Text = !p.accept("-")
		p.primary()
	case p.accept("("):
		t = p.unionType()
		p.expect(")")
	case p.accept("["):
		t.Rest = &Type{}
		p.list("]", func() { t.Rest.AnyOf = append(t.Rest.AnyOf, p.decoratedType(p.heading())) })
	case p.accept("{"):
		t.Fields = map[string]*Type{}
		p.list("}", func() { p.propertyType(t) })
	case p.peekWord() == "":
		p.fail("expected a type")
	default:
		t.Name = []string{p.word()}
		t.Nullable, t.Text = t.Name[0] == "null", t.Name[0] == "string"
		if t.Name[0] == "resource" && p.sees("'") {
			p.constant()
		}
	}
	// As in resourceInput<'Microsoft.Storage/storageAccounts@2024-01-01'>, also after sys and a dot.
	if len(t.Name) == 1 && t.Name[0] == "sys" && p.accept(".") {
		p.word()
	}
	if p.accept("<") {
		p.list(">", func() { p.unionType() })
	}
	return t
}

func (p *parser) propertyType(object *Type) {
	h := p.heading()
	if p.accept("*") {
		p.expect(":")
		object.Rest = p.decoratedType(h)
		return
	}
	key := Constant(p.key())
	p.expect(":")
	object.Fields[key] = p.decoratedType(h)
}
