package value

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/limits"
)

func parse(t *testing.T, text string) *Value {
	t.Helper()
	documents, errs := ParseYAML([]byte(text))
	if len(errs) > 0 || len(documents) != 1 {
		t.Fatalf("%q gives %d documents and the errors %v", text, len(documents), errs)
	}
	return documents[0]
}

func asJSON(t *testing.T, v *Value) string {
	t.Helper()
	text, err := json.Marshal(v.Native(""))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestParseYAML(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: [x, true, ~]":                     `{"a":1,"b":["x",true,null]}`,
		"---\n# nothing\n---\na: 1\n...\n":          `{"a":1}`,
		"a: 1\na: 2":                                `{"a":2}`,
		"a: yes\nb: 'yes'":                          `{"a":true,"b":"yes"}`,
		"a: 2027-03-01":                             `{"a":"2027-03-01"}`,
		"a: !Ref b":                                 `{"a":{"!Ref":"b"}}`,
		"a: &a {x: 1, y: 1}\nb: {x: 2, <<: *a}":     `{"a":{"x":1,"y":1},"b":{"x":2,"y":1}}`,
		"a: &a {x: 1}\nb: {<<: [*a, {x: 2, y: 2}]}": `{"a":{"x":1},"b":{"x":1,"y":2}}`,
		"{\n\t\"a\": \"\\ud83d\\ude00\\/\"\n}":      `{"a":"😀/"}`,
	} {
		if got := asJSON(t, parse(t, text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestNumbersKeepTheirSpelling(t *testing.T) {
	for _, number := range []string{"012345678901", "1.10", "1e3", "0x1F", "123456789012345678901234567890"} {
		if got := parse(t, "a: "+number).Get("a").Text(); got != number {
			t.Errorf("%s reads as %s", number, got)
		}
	}
}

func TestValuesLieAtTheirKeys(t *testing.T) {
	for _, text := range []string{"é:\n\n  b:\n    1", "{\"é\":\n\n {\"b\":\n 1}}"} {
		if at := parse(t, text).Get("é", "b").In("f"); at.Line != 3 || at.Column != 3 {
			t.Errorf("%q: b is at %d:%d, want 3:3", text, at.Line, at.Column)
		}
	}
}

func TestBrokenDocumentHidesNoOther(t *testing.T) {
	documents, errs := ParseYAML([]byte("a: 1\n---\nb: *hunter2\n---\nc:\n\td: 1\n---\ne: 1\n"))
	var got []string
	for _, document := range documents {
		got = append(got, fmt.Sprintf("line %d: %s", document.Line(), asJSON(t, document)))
	}
	for _, err := range errs {
		got = append(got, err.Error())
	}
	want := []string{
		`line 1: {"a":1}`, `line 8: {"e":1}`, "line 2: unknown anchor referenced",
		"line 6: found character that cannot start any token; indent with spaces, not tabs",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestParseJSONErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": hunter2}":                  "line 2: it is not valid JSON",
		"{\"a\": [1,\n":                       "line 2: the JSON ends too early",
		"{}\n]":                               "line 2: it is not valid JSON",
		strings.Repeat("[", limits.Nesting+2): "line 1: it nests deeper than the limit of 200 levels",
	} {
		if _, err := ParseJSON([]byte(text)); err == nil || err.Error() != want {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

func TestAliasesCannotNestPastTheLimit(t *testing.T) {
	deep := func(inner string) string { return strings.Repeat("[", 150) + inner + strings.Repeat("]", 150) }
	for _, text := range []string{"a: &a [*a]", "a: &a " + deep("1") + "\nb: " + deep("*a")} {
		if _, errs := ParseYAML([]byte(text)); len(errs) != 1 || !strings.Contains(errs[0].Cause, "nests deeper") {
			t.Errorf("%.20q gives %v", text, errs)
		}
	}
}

func FuzzParseYAML(f *testing.F) {
	for _, seed := range []string{
		"a: &a {b: [1, 2.5]}\nc: {<<: *a}\n---\n- !T x\n", "{\"a\": [null]}\n{}", "? [a]\n: b\n---\na: |\n  b\n...\n",
		"a: &a [*a]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, errs := ParseYAML([]byte(text))
		for _, err := range errs {
			if err.Line < 1 || err.Cause == "" {
				t.Errorf("an error lacks its line or cause: %v", err)
			}
		}
		for _, document := range documents {
			if same := document.MapStrings(func(v *Value) *Value { return v }); same.Digest() != document.Digest() {
				t.Error("a copy has another digest")
			}
		}
	})
}

func FuzzParseJSON(f *testing.F) {
	for _, seed := range []string{`{"a": [1, "b", null], "a": {}}`, "[1,\n2]", `{"a" 1}`, "1e999", "0\v"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		documents, err := ParseJSON(text)
		tooDeep := err != nil && err.Cause == errNesting.Error()
		if whole := err == nil && len(documents) == 1; whole != json.Valid(text) && !tooDeep {
			t.Errorf("%d documents and the error %v, but json.Valid says %t", len(documents), err, json.Valid(text))
		}
	})
}
