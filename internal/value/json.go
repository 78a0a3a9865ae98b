package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/ownlint/ownlint/internal/limits"
)

// ParseJSON reads one or more JSON values that follow each other. On an error it also returns the
// values before it.
func ParseJSON(text []byte) ([]*Value, *SyntaxError) {
	if err := tooMany(text); err != nil {
		return nil, err
	}
	p := jsonParser{text: text, decoder: json.NewDecoder(bytes.NewReader(text)), line: 1, column: 1}
	p.decoder.UseNumber()
	var documents []*Value
	for len(bytes.TrimLeft(text[p.decoder.InputOffset():], " \t\r\n")) > 0 {
		document, err := p.parse(0)
		if err != nil {
			return documents, &SyntaxError{Line: p.line, Cause: jsonCause(err)}
		}
		documents = append(documents, document)
	}
	return documents, nil
}

var errNesting = fmt.Errorf("it nests deeper than the limit of %d levels", limits.Nesting)

// jsonCause avoids the library's messages, which quote the text.
func jsonCause(err error) string {
	switch {
	case errors.Is(err, errNesting):
		return err.Error()
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "the JSON ends too early"
	default:
		return "it is not valid JSON"
	}
}

// A jsonParser adds positions to the library's tokens.
type jsonParser struct {
	text         []byte
	decoder      *json.Decoder
	offset       int
	line, column int
}

// next returns the next token and leaves the position at its start.
func (p *jsonParser) next() (json.Token, error) {
	start := int(p.decoder.InputOffset())
	start = len(p.text) - len(bytes.TrimLeft(p.text[start:], " \t\r\n,:"))
	if start > p.offset {
		passed := p.text[p.offset:start]
		if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
			p.line, p.column, passed = p.line+bytes.Count(passed, []byte("\n")), 1, passed[last+1:]
		}
		p.offset, p.column = start, p.column+utf8.RuneCount(passed)
	}
	return p.decoder.Token()
}

func (p *jsonParser) parse(depth int) (*Value, error) {
	if depth > limits.Nesting {
		return nil, errNesting
	}
	token, err := p.next()
	if err != nil {
		return nil, err
	}
	line, column := int32(p.line), int32(p.column)
	var parsed *Value
	switch token {
	case json.Delim('{'):
		parsed, err = p.parseObject(depth)
	case json.Delim('['):
		parsed, err = p.parseArray(depth)
	default:
		parsed = FromNative(token)
	}
	if err != nil {
		return nil, err
	}
	parsed.line, parsed.column = line, column
	return parsed, nil
}

func (p *jsonParser) parseObject(depth int) (*Value, error) {
	var fields fieldSet
	for p.decoder.More() {
		token, err := p.next()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string) // the decoder accepts no other key
		line, column := int32(p.line), int32(p.column)
		item, err := p.parse(depth + 1)
		if err != nil {
			return nil, err
		}
		item.line, item.column = line, column
		fields.set(key, item, true)
	}
	_, err := p.next()
	return NewMap(fields.list...), err
}

func (p *jsonParser) parseArray(depth int) (*Value, error) {
	var items []*Value
	for p.decoder.More() {
		item, err := p.parse(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := p.next()
	return NewList(items...), err
}
