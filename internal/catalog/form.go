package catalog

import (
	"regexp"
	"strings"
	"sync"
)

// A Form is the shape of an id, such as arn:{partition}:sqs:{region}:{account}:{name}. A placeholder
// names an attribute or a part of the scope. It holds no slash or colon, unless it is written {name...}.
// A * stands for any text, and a ? for one character.
type Form string

// formPieces is a form taken apart. A fixed text comes before each mark, and after the last.
type formPieces struct {
	fixed, marks []string
	pattern      func() *regexp.Regexp
}

var (
	formMarks  = regexp.MustCompile(`\{[a-z0-9_]+(?:\.\.\.)?\}|[*?]`)
	splitForms sync.Map // Form → *formPieces
)

func (f Form) pieces() *formPieces {
	known, ok := splitForms.Load(f)
	if !ok {
		pieces := &formPieces{fixed: formMarks.Split(string(f), -1), marks: formMarks.FindAllString(string(f), -1)}
		pieces.pattern = sync.OnceValue(pieces.compile)
		known, _ = splitForms.LoadOrStore(f, pieces)
	}
	return known.(*formPieces)
}

// Fill replaces each placeholder. It fails when valueOf knows no text for one.
func (f Form) Fill(valueOf func(placeholder string) string) (text string, ok bool) {
	var filled strings.Builder
	pieces := f.pieces()
	ok = true
	for i, mark := range pieces.marks {
		filling := valueOf(strings.Trim(mark, "{.}"))
		ok = ok && filling != ""
		filled.WriteString(pieces.fixed[i])
		filled.WriteString(filling)
	}
	filled.WriteString(pieces.fixed[len(pieces.marks)])
	return filled.String(), ok
}

// Bare returns the placeholder, when the form is nothing else.
func (f Form) Bare() (placeholder string, ok bool) {
	marks := f.pieces().marks
	return strings.Trim(string(f), "{.}"), len(marks) == 1 && marks[0] == string(f)
}

// Match returns the text of each placeholder, or nil. The fixed text may be in any letter case.
func (f Form) Match(text string) map[string]string {
	return namedGroups(f.pieces().pattern(), text)
}

func (p *formPieces) compile() *regexp.Regexp {
	var pattern strings.Builder
	marks := p.marks
	for i, fixed := range p.fixed {
		pattern.WriteString(regexp.QuoteMeta(strings.ToValidUTF8(fixed, "")))
		switch {
		case i >= len(marks):
		case marks[i] == "*":
			pattern.WriteString(".*?")
		case marks[i] == "?":
			pattern.WriteString(".")
		case strings.HasSuffix(marks[i], "...}"):
			pattern.WriteString("(?P<" + strings.Trim(marks[i], "{.}") + ">.+?)")
		default:
			pattern.WriteString("(?P<" + strings.Trim(marks[i], "{}") + ">[^/:]+?)")
		}
	}
	return regexp.MustCompile("(?i)^" + pattern.String() + "$")
}

func namedGroups(pattern *regexp.Regexp, text string) map[string]string {
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return nil
	}
	groups := map[string]string{}
	for i, name := range pattern.SubexpNames() {
		if name != "" && found[i] != "" {
			groups[name] = found[i]
		}
	}
	return groups
}
