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

var (
	formMarks    = regexp.MustCompile(`\{[a-z0-9_]+(?:\.\.\.)?\}|[*?]`)
	formPatterns sync.Map // Form → *regexp.Regexp
)

// Fill replaces each placeholder. It fails when valueOf knows no text for one.
func (f Form) Fill(valueOf func(placeholder string) string) (text string, ok bool) {
	ok = true
	text = formMarks.ReplaceAllStringFunc(string(f), func(mark string) string {
		filling := valueOf(strings.Trim(mark, "{.}"))
		ok = ok && filling != ""
		return filling
	})
	return text, ok
}

// Bare returns the placeholder, when the form is nothing else.
func (f Form) Bare() (placeholder string, ok bool) {
	return strings.Trim(string(f), "{.}"), f != "" && formMarks.FindString(string(f)) == string(f)
}

// Match returns the text of each placeholder, or nil. The fixed text may be in any letter case.
func (f Form) Match(text string) map[string]string {
	pattern, ok := formPatterns.Load(f)
	if !ok {
		pattern, _ = formPatterns.LoadOrStore(f, f.compile())
	}
	return namedGroups(pattern.(*regexp.Regexp), text)
}

func (f Form) compile() *regexp.Regexp {
	var pattern strings.Builder
	marks := formMarks.FindAllString(string(f), -1)
	for i, fixed := range formMarks.Split(string(f), -1) {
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
