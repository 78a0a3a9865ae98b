package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

type operator struct {
	token, function string
	precedence      int
}

// operators lists a token before any other that it begins with.
var operators = []operator{
	{"??", "coalesce", 1}, {"||", "or", 2}, {"&&", "and", 3},
	{"==", "equals", 4}, {"!=", "equals", 4}, {"=~", "equals", 4}, {"!~", "equals", 4},
	{"<=", "lessOrEquals", 5}, {">=", "greaterOrEquals", 5}, {"<", "less", 5}, {">", "greater", 5},
	{"+", "add", 6}, {"-", "sub", 6}, {"*", "mul", 7}, {"/", "div", 7}, {"%", "mod", 7},
}

// Builtin is the receiver of a call that no declaration can shadow.
var Builtin Expr = &Name{"built in"}

func builtin(name string, args ...Expr) *Call {
	return &Call{Receiver: Builtin, Name: name, Args: args}
}

func (p *parser) expression() Expr {
	defer p.nest()()
	condition := p.binary(1)
	if !p.acceptBelow("?") {
		return condition
	}
	then := p.expression()
	p.expect(":")
	return builtin("if", condition, then, p.expression())
}

func (p *parser) binary(least int) Expr {
	left := p.unary()
	for {
		op, found := p.operator(least)
		if !found {
			return left
		}
		right := p.binary(op.precedence + 1)
		if strings.HasSuffix(op.token, "~") {
			left, right = builtin("toLower", left), builtin("toLower", right)
		}
		left = builtin(op.function, left, right)
		if op.token[0] == '!' {
			left = builtin("not", left)
		}
	}
}

// operator accepts the next operator, if it binds tightly enough. One that can begin no item may begin a line.
func (p *parser) operator(least int) (operator, bool) {
	p.skipSpace()
	start := p.offset
	p.skipLines()
	i := slices.IndexFunc(operators, func(op operator) bool { return strings.HasPrefix(p.rest(), op.token) })
	if i < 0 || operators[i].precedence < least || p.offset > start && operators[i].precedence > 3 {
		p.offset = start
		return operator{}, false
	}
	p.offset += len(operators[i].token)
	return operators[i], true
}

func (p *parser) unary() Expr {
	defer p.nest()()
	p.skipLines()
	switch {
	case p.accept("!"):
		return builtin("not", p.unary())
	case p.accept("-"):
		return builtin("sub", &Literal{value.NewNumber("0")}, p.unary())
	default:
		return p.postfix()
	}
}

func (p *parser) postfix() Expr {
	e := p.primary()
	safe := false // a.?b.c is null when a has no b
	for {
		switch {
		case p.accept("::"):
			e = &Child{e, p.word()}
		case p.accept("["):
			safe = p.accept("?") || safe
			e = &Index{Of: e, Safe: safe, FromEnd: p.accept("^"), Key: p.expression()}
			p.expect("]")
		case p.accept("."):
			safe = p.accept("?") || safe
			name := p.word()
			if p.accept("(") {
				e = p.call(e, name)
			} else {
				e = &Index{Of: e, Key: text(name), Safe: safe}
			}
		case p.sees("!=") || p.sees("!~") || !p.accept("!"):
			return e
		}
	}
}

func (p *parser) call(receiver Expr, name string) Expr {
	call := &Call{Line: p.line(), Receiver: receiver, Name: name}
	p.list(")", func() { call.Args = append(call.Args, p.expression()) })
	return call
}

func (p *parser) primary() Expr {
	switch {
	case p.sees("'"), p.sees("$"):
		return p.quoted()
	case p.accept("{"):
		return p.object(nil)
	case p.accept("["):
		return p.array()
	case p.accept("("):
		return p.parenthesised()
	case p.peekWord() == "":
		p.fail("expected an expression")
	}
	switch word := p.word(); {
	case isDigit(word[0]):
		if strings.Trim(word, "0123456789") != "" {
			p.fail("a number is not valid")
		}
		return &Literal{value.NewNumber(word)}
	case word == "true", word == "false":
		return &Literal{value.NewBool(word == "true")}
	case word == "null":
		return &Literal{value.NewNull()}
	case p.accept("("):
		return p.call(nil, word)
	case p.accept("=>"):
		return &Lambda{[]string{word}, p.expression()}
	default:
		return &Name{word}
	}
}

func (p *parser) parenthesised() Expr {
	var items []Expr
	p.list(")", func() { items = append(items, p.expression()) })
	if !p.accept("=>") {
		if len(items) != 1 {
			p.fail("expected one expression in parentheses")
		}
		return items[0]
	}
	lambda := &Lambda{}
	for _, item := range items {
		name, ok := item.(*Name)
		if !ok {
			p.fail("expected names before =>")
		}
		lambda.Params = append(lambda.Params, name.Name)
	}
	lambda.Body = p.expression()
	return lambda
}

// object reads up to the closing brace. Nested resources go to owner, which is nil where there can be none.
func (p *parser) object(owner *Resource) *Object {
	object := &Object{}
	p.list("}", func() {
		h := p.heading()
		switch {
		case owner != nil && p.seesResource():
			h.Column = p.pos().Column
			p.word()
			owner.Children = append(owner.Children, p.resource(h))
		case p.accept("..."):
			object.Fields = append(object.Fields, Field{Value: p.expression()})
		default:
			key := p.key()
			p.expect(":")
			object.Fields = append(object.Fields, Field{key, p.expression()})
		}
	})
	return object
}

func (p *parser) key() Expr {
	if p.sees("'") {
		return p.quoted()
	}
	return text(p.word())
}

func (p *parser) array() Expr {
	p.skipLines()
	if p.acceptWord("for") {
		loop := &For{p.loop(), p.expression()}
		p.expect("]")
		return loop
	}
	array := &Array{}
	p.list("]", func() {
		if p.accept("...") {
			array.Items = append(array.Items, &Spread{p.expression()})
		} else {
			array.Items = append(array.Items, p.expression())
		}
	})
	return array
}

// loop reads what follows for, up to the colon.
func (p *parser) loop() (loop Loop) {
	if p.accept("(") {
		p.skipLines()
		loop.Item = p.word()
		p.expect(",")
		p.skipLines()
		loop.Index = p.word()
		p.expect(")")
	} else {
		loop.Item = p.word()
	}
	p.expect("in")
	loop.In = p.expression()
	p.expect(":")
	return loop
}

// constant reads a string without interpolation.
func (p *parser) constant() string {
	if !p.sees("'") {
		p.fail("expected a string")
	}
	literal, ok := p.quoted().(*Literal)
	if !ok {
		p.fail("this string cannot be interpolated")
	}
	return literal.Value.Raw()
}

const longQuote = "'''"

// quoted reads a string. In one of several lines, as many dollar signs as precede it begin an interpolation.
func (p *parser) quoted() Expr {
	start := p.offset
	dollars := len(p.rest()) - len(strings.TrimLeft(p.rest(), "$"))
	p.offset += dollars
	quote, opening := "'", "${"
	if strings.HasPrefix(p.rest(), longQuote) {
		quote, opening = longQuote, strings.Repeat("$", dollars)+"{"
	} else if dollars > 0 {
		p.fail("expected an expression")
	}
	p.offset += len(quote)
	if quote == longQuote && strings.HasPrefix(p.rest(), "\n") {
		p.offset++
	}
	var parts []Expr
	var piece strings.Builder
	for {
		switch rest := p.rest(); {
		case rest == "", rest[0] == '\n' && quote != longQuote:
			p.offset = start
			p.fail("a string is not closed")
		case strings.HasPrefix(rest, quote) && (quote != longQuote || !strings.HasPrefix(rest[1:], quote)):
			p.offset += len(quote)
			if parts == nil {
				return text(piece.String())
			}
			return &Text{append(parts, text(piece.String()))}
		case opening != "{" && strings.HasPrefix(rest, opening):
			p.offset += len(opening)
			parts = append(parts, text(piece.String()), p.expression())
			piece.Reset()
			p.expect("}")
		case rest[0] == '\\' && quote != longQuote:
			piece.WriteRune(p.escape())
		default:
			piece.WriteByte(rest[0])
			p.offset++
		}
	}
}

var escapes = map[byte]rune{'n': '\n', 'r': '\r', 't': '\t', '\\': '\\', '\'': '\'', '$': '$'}

func (p *parser) escape() rune {
	rest := p.rest()[1:]
	if rest != "" && escapes[rest[0]] != 0 {
		p.offset += 2
		return escapes[rest[0]]
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(rest, "u{"), "}")
	code, err := strconv.ParseUint(digits, 16, 21)
	if err != nil || !strings.HasPrefix(rest, "u{"+digits+"}") {
		p.fail("an escape sequence is not valid")
	}
	p.offset += len(`\u{}`) + len(digits)
	return rune(code)
}
