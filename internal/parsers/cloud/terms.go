package cloud

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// Stated returns the literal term of a text, and the zero term when there is none.
func Stated(text string) graph.Term {
	if text == "" {
		return graph.Term{}
	}
	return graph.Literal(text)
}

// join returns several terms as one, which is a literal only when all of them are.
func join(terms ...graph.Term) graph.Term {
	texts := make([]string, 0, 4)
	var last graph.Term
	known := true
	for _, term := range terms {
		if !term.IsZero() {
			texts, last, known = append(texts, term.String()), term, known && term.IsLiteral()
		}
	}
	switch {
	case len(texts) <= 1:
		return last
	case known:
		return graph.Literal(strings.Join(texts, "/"))
	default:
		return graph.Symbol(strings.Join(texts, "/"))
	}
}

// pathOf returns what tells a resource from the others of its kind in its account and region.
func pathOf(key graph.Key) graph.Term { return join(key.Parent, key.Name) }

// joinStated joins those of the attributes that are set.
func (d declaration) joinStated(attributes []string) graph.Term {
	var terms []graph.Term
	for _, attribute := range attributes {
		if d.attribute(attribute) != nil {
			terms = append(terms, d.term(attribute))
		}
	}
	return join(terms...)
}

// collectionTerm stands for a set by its items, and for a block by a digest of its settings. Both
// are the same in every engine's spelling.
func (d declaration) collectionTerm(v *value.Value, attribute string) graph.Term {
	place := d.Origin + " " + attribute
	if v.IsOpen() {
		return graph.Symbol(place)
	}
	if v.Kind() != value.List && v.Kind() != value.Map {
		return v.Term(d.Unit, place)
	}
	var terms []graph.Term
	for _, item := range v.Items() {
		terms = append(terms, d.collectionTerm(item, attribute))
	}
	for name, item := range v.Fields() {
		if item.Or(nil) != nil {
			terms = append(terms, join(graph.Literal(plainName(name)), d.collectionTerm(item, attribute)))
		}
	}
	slices.SortFunc(terms, func(a, b graph.Term) int { return strings.Compare(a.String(), b.String()) })
	term := join(terms...)
	if v.Kind() == value.Map && term.IsLiteral() {
		sum := sha256.Sum256([]byte(term.Text))
		return graph.Literal(attribute + "-" + hex.EncodeToString(sum[:6]))
	}
	return term
}
