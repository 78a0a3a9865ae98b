package syntax

import (
	"strings"
	"testing"
)

// everyForm uses each part of Bicep's grammar once.
const everyForm = `#disable-diagnostics no-unused-params
targetScope = 'subscription'
metadata owner = { team: 'a' }
extension 'br:registry.example.com/graph:1.0' with { key: 1 } as graph
import { a, 'b-c' as b } from 'lib.bicep'
import * as lib from 'lib.bicep'
type size =
  | 'small'
  | -1
@sealed()
type shape = {
  @secure()
  'the key': string?
  pair: [int, lib.pair[0]]
  tags: resourceInput<'A.B/c@2020-01-01'>.tags
  *: (size | null)[]
}
@sys.description('''
it's "long"''')
param p shape.*[] = []
var v int = p[?0].?a!.b[^1] != null /* why */ && !false
  ? -1
  : 2 % 3
var w = $$'''${kept} $${v}'''
func twice(n int) int => reduce([...[n], n], 0, (a, b) => a + b)
resource r 'A.B/c@2020-01-01' = [for (x, i) in p: if (i > 0) {
  resource: 'a\u{e9}\'${'${x}'}'
  @onlyIfNotExists()
  resource s 'd' existing = { ...x, name: 's' }
}]
module m 'm.bicep' = { params: { id: r[0]::s.listKeys().key } }
output o resource 'A.B/c@2020-01-01' = r[0]
`

func TestBicepParsesEveryForm(t *testing.T) {
	template, err := ParseBicep([]byte(everyForm))
	if err != nil {
		t.Fatal(err)
	}
	child := template.Resources[0].Children[0]
	if want := (Pos{Line: 29, Column: 3, Top: 28}); child.Pos != want || !child.Existing || !child.OnlyIfAbsent {
		t.Errorf("the nested resource is %+v, want an existing one at %+v", child, want)
	}
	if key := template.Types["shape"].Fields["the key"]; !key.Secure || !key.Nullable {
		t.Errorf("the property has the type %+v, want a secure and nullable one", key)
	}
	if got := Constant(template.Variables["w"].(*Text).Parts[0]); got != "${kept} " {
		t.Errorf("the long string begins with %q", got)
	}
}

func TestErrorsGiveLineAndCauseButNoValue(t *testing.T) {
	for _, c := range []struct {
		parse      func([]byte) (*Template, *Error)
		text, want string
	}{
		{ParseBicep, "\nparam a = 'quince", "line 2: a string is not closed"},
		{ParseBicep, "var a = {\n  b: 'quince'\n", `line 1: the closing "}" is missing`},
		{ParseBicep, "var a = ['quince' 'b']", `line 1: expected a comma, a new line or "]"`},
		{ParseBicep, `var a = 'quince\q'`, "line 1: an escape sequence is not valid"},
		{ParseBicep, "\n\nquince", "line 3: expected a declaration"},
		{ParseBicep, "/* quince", "line 1: a comment is not closed"},
		{ParseBicep, "var a = " + strings.Repeat("!", 5000), "line 1: it nests deeper than the limit"},
		{ParseJSON, "{\n/* a\n*/ \"a\": \"b\nc\",\n\"d\": quince}", "line 5: it is not valid JSON"},
	} {
		_, err := c.parse([]byte(c.text))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) || strings.Contains(err.Error(), "quince") {
			t.Errorf("%.40q gives %v, want %s", c.text, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyForm)
	f.Add(`{"resources": [{"type": "a/b", "name": "[concat('a''', f.g(-1).h[0])]", "copy": {},}] /* c */} // d`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func([]byte) (*Template, *Error){ParseBicep, ParseJSON} {
			template, err := parse([]byte(text))
			if template == nil || err != nil && (err.Line < 1 || err.Line > strings.Count(text, "\n")+1) {
				t.Errorf("%q gives %v and %v", text, template, err)
			}
		}
	})
}
