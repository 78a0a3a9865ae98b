package value

import "testing"

func TestUnknownIsNeverMissing(t *testing.T) {
	known := parse(t, "a: {b: 1}")
	for name, v := range map[string]*Value{
		"an unknown value":        NewUnknown(""),
		"an open map":             known.Opened(),
		"a map over an unknown":   NewUnknown("").Merge(known),
		"an unknown over a map":   known.Merge(NewUnknown("")),
		"an edited unknown":       NewUnknown("").With(NewBool(true), "a"),
		"a placeholder for a map": parse(t, "a: {{ values }}").Get("a"),
	} {
		if !v.Get("other", "deeper").IsUnknown() {
			t.Errorf("%s lacks a key for certain", name)
		}
	}
	if known.Get("other", "deeper") != nil {
		t.Error("a known map may hold a key that it lacks")
	}
	if !known.Merge(NewUnknown("")).Get("a", "b").IsUnknown() {
		t.Error("a value stays known under an unknown one")
	}
	if !NewSecret().Get("part").IsSecret() {
		t.Error("a part of a secret is none")
	}
}

func TestPlaceholders(t *testing.T) {
	for text, unknown := range map[string]bool{
		"${NAME}": true, "a-$(NAME)": true, "$NAME": true, "<your bucket>": true, "{{ .name }}": true,
		"ENC[AES256_GCM,data:x]": true,
		"a-" + StandIn("origin"): true, "plain": false, "$5": false, "a < b": false, "echo ${NAME}\nexit": false,
	} {
		if got := NewString(text).IsUnknown(); got != unknown {
			t.Errorf("%q: unknown is %t", text, got)
		}
	}
}

func TestTermsAreEqualOnlyWithProof(t *testing.T) {
	placeholder := NewString("${NAME}")
	switch {
	case placeholder.Term("u", "a") != placeholder.Term("u", "b"):
		t.Error("a placeholder differs from itself in one unit")
	case placeholder.Term("u", "a") == placeholder.Term("v", "a"):
		t.Error("the placeholders of two units are equal")
	case NewUnknown("origin").Term("u", "a") != NewUnknown("origin").Term("v", "b"):
		t.Error("values of one origin differ")
	case NewSecret().Term("u", "a") == NewSecret().Term("u", "b"):
		t.Error("two secrets are equal")
	}
}

func TestEditsLeaveTheOriginal(t *testing.T) {
	const original = `{"a":{"b":1,"c":[1]}}`
	v := parse(t, original)
	for want, got := range map[string]*Value{
		`{"a":{"b":1,"c":[1]},"d":{"e":true}}`: v.With(NewBool(true), "d", "e"),
		`{"a":{"c":[1]}}`:                      v.With(nil, "a", "b"),
		`{"a":{"b":1,"c":[2],"d":3}}`:          v.Merge(parse(t, "a: {c: [2], d: 3}")),
		original:                               FromNative(v.With(nil, "x", "y").Native("")),
	} {
		if asJSON(t, got) != want {
			t.Errorf("got %s, want %s", asJSON(t, got), want)
		}
	}
	if asJSON(t, v) != original {
		t.Errorf("the original became %s", asJSON(t, v))
	}
}

func TestDigestIgnoresOrderAndPlace(t *testing.T) {
	digest := parse(t, "{a: 1, b: [x]}").Digest()
	if parse(t, "\nb:\n- 'x'\na: 1").Digest() != digest {
		t.Error("another layout has another digest")
	}
	if parse(t, "{a: '1', b: [x]}").Digest() == digest {
		t.Error("a string has the digest of a number")
	}
}
