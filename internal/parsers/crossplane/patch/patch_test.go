package patch

import (
	"testing"

	"github.com/ownlint/ownlint/internal/value"
)

func parse(t *testing.T, text string) *value.Value {
	t.Helper()
	documents, errs := value.ParseYAML([]byte("v: " + text))
	if len(errs) > 0 {
		t.Fatal(errs[0])
	}
	return documents[0].Get("v")
}

func TestTransforms(t *testing.T) {
	const fails = ""
	for _, c := range [][3]string{
		{"eu", "{type: map, map: {eu: eu-west-1}}", "eu-west-1"},
		{"us", "{type: map, map: {eu: eu-west-1}}", fails},
		{
			"large",
			"{type: match, match: {patterns: [{literal: small, result: 1}, {type: regexp, regexp: ^l, result: 8}]}}",
			"8",
		},
		{"tiny", "{type: match, match: {patterns: [], fallbackValue: 2}}", "2"},
		{"tiny", "{type: match, match: {patterns: [], fallbackTo: Input}}", "tiny"},
		{"3", "{type: math, math: {multiply: 1024}}", "3072"},
		{"3", "{type: math, math: {type: ClampMin, clampMin: 20}}", "20"},
		{"30", "{type: math, math: {type: ClampMax, clampMax: 20}}", "20"},
		{"many", "{type: math, math: {multiply: 2}}", fails},
		{"7", "{type: convert, convert: {toType: string}}", `"7"`},
		{`"7"`, "{type: convert, convert: {toType: int}}", "7"},
		{`"True"`, "{type: convert, convert: {toType: bool}}", "true"},
		{"2Ki", "{type: convert, convert: {toType: float64, format: quantity}}", "2048"},
		{`'{"a": "b"}'`, "{type: convert, convert: {toType: object, format: json}}", "{a: b}"},
		{"7", "{type: string, string: {fmt: db-%03d}}", "db-007"},
		{"Shop", "{type: string, string: {type: Convert, convert: ToUpper}}", "SHOP"},
		{"[a]", "{type: string, string: {type: Convert, convert: ToJson}}", `'["a"]'`},
		{"hi", "{type: string, string: {type: Convert, convert: ToBase64}}", "aGk="},
		{"aGk=", "{type: string, string: {type: Convert, convert: FromBase64}}", "hi"},
		{"abc", "{type: string, string: {type: Convert, convert: ToSha1}}", "a9993e364706816aba3e25717850c26c9cd0d89d"},
		{"Wikipedia", "{type: string, string: {type: Convert, convert: ToAdler32}}", `"300286872"`},
		{"https://x", "{type: string, string: {type: TrimPrefix, trim: 'https://'}}", "x"},
		{"x.", "{type: string, string: {type: TrimSuffix, trim: .}}", "x"},
		{"team-shop", "{type: string, string: {type: Regexp, regexp: {match: 'team-(.*)', group: 1}}}", "shop"},
		{"shop", "{type: string, string: {type: Regexp, regexp: {match: 'team-(.*)'}}}", fails},
		{"[a, b]", "{type: string, string: {type: Join, join: {separator: '-'}}}", "a-b"},
		{"a.b", "{type: string, string: {type: Replace, replace: {search: ., replace: '-'}}}", "a-b"},
	} {
		scene := &Scene{}
		got := scene.transform(parse(t, c[1]), parse(t, c[0]))
		if c[2] == fails && (len(scene.Problems) != 1 || !got.IsUnknown()) ||
			c[2] != fails && got.Digest() != parse(t, c[2]).Digest() {
			t.Errorf("%s of %s gives %v with problems %q, want %q", c[1], c[0], got.Native(""), scene.Problems, c[2])
		}
		if unknown := scene.transform(parse(t, c[1]), value.NewUnknown("")); !unknown.IsUnknown() {
			t.Errorf("%s makes an unknown input known", c[1])
		}
	}
}

func TestPatches(t *testing.T) {
	const composite = "{name: shop, tags: {a: new, b: new}, ports: [2, 3]}"
	for _, c := range [][3]string{
		{"{}", "{fromFieldPath: name}", "{name: shop}"},
		{"{x: 1}", "{fromFieldPath: absent, toFieldPath: x}", "{x: 1}"},
		{"{l: [{}, {}]}", "{fromFieldPath: name, toFieldPath: 'l[*].n'}", "{l: [{n: shop}, {n: shop}]}"},
		{"{tags: {c: old}}", "{fromFieldPath: tags}", "{tags: {a: new, b: new}}"},
		{"{tags: {a: old}}", "{fromFieldPath: tags, policy: {toFieldPath: MergeObjects}}", "{tags: {a: old, b: new}}"},
		{
			"{tags: {a: old, c: old}}", "{fromFieldPath: tags, policy: {toFieldPath: ForceMergeObjects}}",
			"{tags: {a: new, b: new, c: old}}",
		},
		{
			"{tags: {a: old}}", "{fromFieldPath: tags, policy: {mergeOptions: {keepMapValues: true}}}",
			"{tags: {a: old, b: new}}",
		},
		{
			"{ports: [1, 2]}", "{fromFieldPath: ports, policy: {mergeOptions: {appendSlice: true}}}",
			"{ports: [1, 2, 3]}",
		},
		{"{}", "{type: FromEnvironmentFieldPath, fromFieldPath: region}", "{region: eu}"},
		{
			"{}",
			"{type: CombineFromComposite, toFieldPath: x, combine: {variables: [{fromFieldPath: name}, " +
				"{fromFieldPath: 'ports[0]'}], string: {fmt: '%s-%d'}}}", "{x: shop-2}",
		},
		{
			"{}",
			"{type: CombineFromComposite, toFieldPath: x, combine: {variables: [{fromFieldPath: name}, " +
				"{fromFieldPath: absent}], string: {fmt: '%s-%s'}}}", "{}",
		},
		{"{}", "{type: PatchSet, patchSetName: common}", "{name: shop}"},
	} {
		scene := &Scene{Composite: parse(t, composite), Environment: parse(t, "{region: eu}"), Resource: parse(t, c[0])}
		scene.Apply(value.NewList(parse(t, c[1])), parse(t, "[{name: common, patches: [{fromFieldPath: name}]}]"))
		if scene.Resource.Digest() != parse(t, c[2]).Digest() || len(scene.Problems) > 0 {
			t.Errorf("%s on %s gives %v with problems %q, want %s", c[1], c[0], scene.Resource.Native(""),
				scene.Problems, c[2])
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add("[{fromFieldPath: a, toFieldPath: 'b[2].c', transforms: [{type: string, string: {fmt: '%s-%s'}}]}]")
	f.Add("[{type: PatchSet, patchSetName: x, name: x, patches: [{type: PatchSet, patchSetName: x}]}]")
	f.Fuzz(func(t *testing.T, text string) {
		documents, _ := value.ParseYAML([]byte(text))
		for _, patches := range documents {
			composite := value.NewMap().With(value.NewString("x"), "a")
			before := composite.Digest()
			(&Scene{Composite: composite}).Apply(patches, patches)
			if composite.Digest() != before {
				t.Error("a patch changed its input in place")
			}
		}
	})
}
