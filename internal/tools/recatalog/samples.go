package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// marker is a value that no list of choices holds, and that is easy to find in an error.
const marker = "qqq"

// maxChoices bounds the values of one argument that are tried against each other.
const maxChoices = 16

var (
	choiceList = regexp.MustCompile(`(?:to be one of|must be one of:?|Valid Values:)\s*\[([^\]]*)\]`)
	choice     = regexp.MustCompile(`"[^"]*"|[^\s",]+`)
	exampleID  = regexp.MustCompile(`/subscriptions/12345678\S+`)
)

// textForms lists pairs of values in the forms that providers insist on. The first that is accepted is used.
var textForms = [][]string{
	{"alpha", "bravo"},
	{"arn:aws:kms:eu-north-1:111122223333:key/alpha", "arn:aws:kms:eu-north-1:111122223333:key/bravo"},
	{"10", "20"},
	{"6.2", "7.1"},
	{"600s", "1200s"},
	{"10.1.0.0/16", "10.2.0.0/16"},
	{`{"alpha":1}`, `{"bravo":1}`},
	{"2030-01-01T00:00:00Z", "2031-01-01T00:00:00Z"},
}

// A sampling is the values to try for one argument.
type sampling struct {
	// choices lists all that the argument may be, where the provider says so.
	choices []string
	// forms lists pairs, each with the smaller value first.
	forms [][]string
}

func (s sampling) nth(n int) string {
	if len(s.choices) > 0 {
		return s.choices[n%len(s.choices)]
	}
	return s.forms[0][n%2]
}

// samplingFrom reads what a provider said about the marker.
func samplingFrom(name string, refusals []string) sampling {
	for _, refusal := range refusals {
		if !strings.Contains(refusal, marker) {
			continue
		}
		if list := choiceList.FindStringSubmatch(refusal); list != nil {
			if choices := choicesIn(list[1]); len(choices) > 0 {
				return sampling{choices: choices}
			}
		}
		if id := exampleID.FindString(refusal); id != "" {
			return sampling{forms: [][]string{{id + "a", id + "b"}}}
		}
		if strings.Contains(refusal, "ARN") {
			return sampling{forms: textForms[1:]}
		}
	}
	if strings.HasSuffix(name, "version") {
		// Downgrades often replace where upgrades do not, which words would not show.
		return sampling{forms: slices.Concat(textForms[3:4], textForms)}
	}
	return sampling{forms: textForms}
}

func choicesIn(list string) []string {
	var choices []string
	for _, word := range choice.FindAllString(list, -1) {
		word = strings.Trim(word, `"`)
		// These marks part the values in the table.
		if word != "" && !strings.ContainsAny(word, "|>;*\t") && !slices.Contains(choices, word) {
			choices = append(choices, word)
		}
	}
	slices.Sort(choices) // some providers list them from a map
	if len(choices) <= maxChoices {
		return choices
	}
	spread := make([]string, maxChoices)
	for i := range spread {
		spread[i] = choices[i*len(choices)/maxChoices]
	}
	return spread
}

func elementOf(t cty.Type) cty.Type {
	for t.IsCollectionType() {
		t = t.ElementType()
	}
	return t
}

// sampleOf makes a value of any type from one text.
func sampleOf(t cty.Type, text string) cty.Value {
	switch {
	case t.IsMapType():
		return cty.MapVal(map[string]cty.Value{"key": sampleOf(t.ElementType(), text)})
	case t.IsCollectionType():
		return collect(t, []cty.Value{sampleOf(t.ElementType(), text)})
	case t.IsObjectType():
		fields := map[string]cty.Value{}
		for name, field := range t.AttributeTypes() {
			fields[name] = sampleOf(field, text)
		}
		return cty.ObjectVal(fields)
	case t == cty.DynamicPseudoType:
		return cty.NullVal(t)
	}
	if v := parse(text, t); !v.IsNull() {
		return v
	}
	return parse(strconv.Itoa(int(text[0])%2), t)
}
