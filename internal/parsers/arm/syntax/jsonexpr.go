package syntax

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// A converter turns JSON values into expressions.
type converter struct {
	// inFunction is true where parameters() means the arguments of a user-defined function.
	inFunction bool
}

func (c converter) convert(v *value.Value) Expr {
	switch {
	case v == nil:
		return nil
	case v.Kind() == value.String:
		return c.convertString(v)
	case v.Kind() == value.List:
		array := &Array{}
		for _, item := range v.Items() {
			array.Items = append(array.Items, c.convert(item))
		}
		return array
	case v.Kind() == value.Map:
		return c.object(v)
	default:
		return &Literal{v}
	}
}

// object leaves out the properties named in without.
func (c converter) object(v *value.Value, without ...string) *Object {
	object := &Object{}
	for key, item := range v.Fields() {
		switch lower := strings.ToLower(key); {
		case slices.Contains(without, lower):
		case lower == "copy" && item.Len() > 0 && item.Kind() == value.List && get(item.Items()[0], "input") != nil:
			for _, loop := range item.Items() {
				object.Fields = append(object.Fields, Field{text(get(loop, "name").Raw()), c.copied(loop)})
			}
		default:
			name := c.convertString(value.NewString(key).Placed(item.Line(), 1))
			object.Fields = append(object.Fields, Field{name, c.convert(item)})
		}
	}
	return object
}

func (c converter) loop(spec *value.Value) Loop {
	count := builtin("range", &Literal{value.NewNumber("0")}, c.convert(get(spec, "count")))
	return Loop{Item: CopyIndex(get(spec, "name").Raw()), In: count}
}

func (c converter) copied(spec *value.Value) *For {
	return &For{c.loop(spec), c.convert(get(spec, "input"))}
}

func (c converter) convertString(v *value.Value) Expr {
	switch raw := v.Raw(); {
	case !strings.HasPrefix(raw, "[") || !strings.HasSuffix(raw, "]"):
		return &Literal{v}
	case strings.HasPrefix(raw, "[["):
		return text(raw[1:])
	default:
		p := &exprParser{scanner: scanner{text: raw[1:]}, converter: c, at: v.Line()}
		e, err := p.parse()
		if err != nil {
			return &Invalid{Error{Pos{Line: v.Line(), Column: 1}, err.Cause}}
		}
		return e
	}
}

// An exprParser reads the expression in one JSON string, which is at the line at.
type exprParser struct {
	scanner
	converter
	at int
}

func (p *exprParser) parse() (e Expr, err *Error) {
	defer catch(&err)
	e = p.expression()
	p.expect("]")
	if p.rest() != "" {
		p.fail("expected the end of the expression")
	}
	return e, nil
}

func (p *exprParser) expression() Expr {
	defer p.nest()()
	e := p.primary()
	for {
		switch {
		case p.acceptBelow("."):
			e = &Index{Of: e, Key: text(p.word())}
		case p.acceptBelow("["):
			e = &Index{Of: e, Key: p.expression()}
			p.expect("]")
		default:
			return e
		}
	}
}

func (p *exprParser) primary() Expr {
	if p.acceptBelow("'") {
		return p.quoted()
	}
	if p.acceptBelow("-") {
		return &Literal{value.NewNumber("-" + p.word())}
	}
	p.skipLines()
	name := p.word()
	if isDigit(name[0]) {
		return &Literal{value.NewNumber(name)}
	}
	for p.accept(".") {
		name += "." + p.word()
	}
	call := &Call{Line: p.at, Name: name}
	p.expect("(")
	p.list(")", func() { call.Args = append(call.Args, p.expression()) })
	return p.lower(call)
}

// quoted reads the rest of a string, in which two quotes stand for one.
func (p *exprParser) quoted() Expr {
	var pieces []string
	for {
		piece, after, closed := strings.Cut(p.rest(), "'")
		if !closed {
			p.fail("a string is not closed")
		}
		pieces = append(pieces, piece)
		p.offset += len(piece) + 1
		if !strings.HasPrefix(after, "'") {
			return text(strings.Join(pieces, "'"))
		}
		p.offset++
	}
}

// lower gives the functions that bind or use local names the nodes that Bicep has for them.
func (p *exprParser) lower(call *Call) Expr {
	if len(call.Args) == 0 {
		return call
	}
	local := func(e Expr) string { return strings.ToLower(Constant(e)) }
	switch name := strings.ToLower(call.Name); {
	case name == "lambda":
		last := len(call.Args) - 1
		lambda := &Lambda{Body: call.Args[last]}
		for _, param := range call.Args[:last] {
			lambda.Params = append(lambda.Params, local(param))
		}
		return lambda
	case name == "lambdavariables":
		return &Name{local(call.Args[0])}
	case name == "parameters" && p.inFunction:
		return &Name{argumentName(Constant(call.Args[0]))}
	default:
		return call
	}
}

func argumentName(name string) string { return "argument " + strings.ToLower(name) }

// get follows keys in any letter case.
func get(v *value.Value, keys ...string) *value.Value {
	for _, key := range keys {
		var found *value.Value
		for name, item := range v.Fields() {
			if strings.EqualFold(name, key) {
				found = item
			}
		}
		v = found
	}
	return v
}
