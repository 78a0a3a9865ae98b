package value

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
)

const standInPrefix = "ownlintx"

// StandIn returns text that takes an unknown value's place while something is rendered. It is valid
// in a DNS name, and any string that holds it reads as unknown afterwards.
func StandIn(origin string) string {
	sum := sha256.Sum256([]byte(origin))
	return standInPrefix + hex.EncodeToString(sum[:5])
}

// HasStandIn reports whether text holds a stand-in, in any letter case.
func HasStandIn(text string) bool {
	return strings.Contains(text, standInPrefix) || strings.Contains(text, "OWNLINTX") ||
		strings.Contains(text, "Ownlintx")
}

var placeholder = regexp.MustCompile(
	`\$\{[^}]*\}|\$\([A-Za-z_]\w*\)|\$[A-Z_]{2,}|<[A-Za-z][\w .:/-]*>|\{\{.*\}\}|^ENC\[`)

// isPlaceholder recognises text that something else has yet to fill in or decrypt. Text of several
// lines is a script or an embedded file, where such marks are content.
func isPlaceholder(text string) bool {
	if HasStandIn(text) || convention.AsksToBeReplaced(text) {
		return true
	}
	return strings.ContainsAny(text, "$<{[") && !strings.Contains(text, "\n") && placeholder.MatchString(text)
}

// Term returns the value as part of an identity. unit is the ID of the unit that reads it, within
// which equal placeholders are equal. place must be unique within the unit; it names the symbol for
// a value that is absent or equals nothing.
func (v *Value) Term(unit, place string) graph.Term {
	if text, ok := v.Known(); ok && text != "" {
		return graph.Literal(text)
	}
	switch text := v.Raw(); {
	case v.Kind() == Unknown && v.text != "":
		return graph.Symbol(v.text)
	case text == "" || strings.HasPrefix(text, "ENC["):
		return graph.Symbol(unit + " " + place)
	case HasStandIn(text):
		return graph.Symbol(text)
	default:
		return graph.Symbol(unit + " " + text)
	}
}

// FromTerm is the inverse of Term.
func FromTerm(term graph.Term) *Value {
	switch {
	case term.IsZero():
		return nil
	case term.IsLiteral():
		return NewString(term.Text)
	default:
		return NewUnknown(term.Text)
	}
}

// Labels reads a map of labels. open is true when it may hold keys beyond those returned.
func (v *Value) Labels() (labels []graph.Label, open bool) {
	open = v.IsOpen()
	for key, item := range v.Fields() {
		if isPlaceholder(key) {
			open = true
		} else if item.IsSet() {
			labels = append(labels, graph.Label{Key: key, Value: item.Text(), Unknown: item.IsUnknown()})
		}
	}
	return labels, open
}

// Concat joins scalars into a string, with a stand-in for each unknown one, so that equal pieces give equal results.
// With a secret piece the result is secret. It is nil when a piece is no scalar or has no origin, or when it would
// be longer than limit.
func Concat(pieces []*Value, separator string, limit int) *Value {
	var text strings.Builder
	for i, piece := range pieces {
		if i > 0 {
			text.WriteString(separator)
		}
		switch {
		case piece.IsSecret():
			return NewSecret()
		case piece.Kind() == Unknown && piece.text != "":
			text.WriteString(StandIn(piece.text))
		case piece.Kind() != String && piece.Raw() == "":
			return nil
		default:
			text.WriteString(piece.Raw())
		}
		if text.Len() > limit {
			return nil
		}
	}
	return NewString(text.String())
}

// AfterStandIns returns the text that follows the last stand-in, and whether there is one.
func AfterStandIns(text string) (string, bool) {
	last := strings.LastIndex(text, standInPrefix)
	if last < 0 {
		return "", false
	}
	return text[min(len(text), last+len(StandIn(""))):], true
}

var anyStandIn = regexp.MustCompile(standInPrefix + `[0-9a-f]{10}`)

// SplitStandIns returns the text before, between and after the stand-ins.
func SplitStandIns(text string) []string {
	if !HasStandIn(text) {
		return []string{text}
	}
	return anyStandIn.Split(text, -1)
}

// DifferInKnownText reports whether two texts have the same unknown pieces, and other text around them.
func DifferInKnownText(a, b string) bool {
	return a != b && HasStandIn(a) && slices.Equal(anyStandIn.FindAllString(a, -1), anyStandIn.FindAllString(b, -1))
}

var unknownPiece = regexp.MustCompile(standInPrefix + `[0-9a-f]{10}|\$\{[^}]*\}|\{\{.*?\}\}|<[A-Za-z][\w .:-]*>`)

// Glob returns a string with * for each unknown piece.
func (v *Value) Glob() string { return unknownPiece.ReplaceAllString(v.Raw(), "*") }

// KnownStart returns the text of a string before its first unknown piece.
func (v *Value) KnownStart() string {
	start, _, _ := strings.Cut(v.Glob(), "*")
	return start
}

// AreOtherTexts reports whether two unknown names are made of the same unknown pieces with other text around them,
// as NAME and NAME-data are. They differ whatever the pieces are.
func AreOtherTexts(a, b graph.Term) bool {
	if a == b || !a.IsSymbol() || !b.IsSymbol() {
		return false
	}
	draft := func(term graph.Term) string {
		if HasStandIn(term.Text) {
			return term.Text
		}
		return StandIn(term.Text)
	}
	textA, textB := draft(a), draft(b)
	return textA != textB &&
		slices.Equal(unknownPiece.FindAllString(textA, -1), unknownPiece.FindAllString(textB, -1))
}
