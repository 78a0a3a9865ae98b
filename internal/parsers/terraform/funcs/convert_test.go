package funcs_test

import (
	"math/rand/v2"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
)

type sampler struct{ *rand.Rand }

func pick[T any](s sampler, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s sampler) constraint(depth int) cty.Type {
	if depth == 0 {
		return pick(s, cty.String, cty.String, cty.Number, cty.Bool, cty.DynamicPseudoType)
	}
	inner := s.constraint(s.IntN(depth))
	attributes := map[string]cty.Type{"a": inner, "b": s.constraint(s.IntN(depth))}
	return pick(s, cty.List(inner), cty.Set(inner), cty.Map(inner), cty.Object(attributes),
		cty.ObjectWithOptionalAttrs(attributes, []string{"b"}))
}

// value mostly has the shape of a type.
func (s sampler) value(like cty.Type) cty.Value {
	var v cty.Value
	switch {
	case s.IntN(20) == 0:
		return pick(s, cty.NullVal(cty.DynamicPseudoType), cty.NullVal(cty.String))
	case s.IntN(19) == 0, like == cty.DynamicPseudoType:
		return s.value(s.constraint(s.IntN(2)))
	case like.IsPrimitiveType():
		return pick(s, cty.StringVal("1"), cty.StringVal("true"), cty.NumberIntVal(2), cty.True)
	case like.IsListType() || like.IsSetType():
		items := make([]cty.Value, s.IntN(4))
		for i := range items {
			items[i] = s.value(like.ElementType())
		}
		v = cty.TupleVal(items)
	default:
		attributes := map[string]cty.Value{}
		for _, name := range []string{"a", "b", "c"}[:s.IntN(4)] {
			switch {
			case like.IsMapType():
				attributes[name] = s.value(like.ElementType())
			case like.HasAttribute(name):
				attributes[name] = s.value(like.AttributeType(name))
			}
		}
		v = cty.ObjectVal(attributes)
	}
	if typed, ok := libraryConvert(v, like); ok && s.IntN(4) == 0 {
		return typed
	}
	return v
}

// libraryConvert takes a panic for a refusal.
func libraryConvert(v cty.Value, want cty.Type) (converted cty.Value, ok bool) {
	defer func() { _ = recover() }()
	converted, err := convert.Convert(v, want)
	return converted, err == nil
}

func TestConvertAgreesWithCty(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(1, 2))}
	for range 5_000 {
		want := s.constraint(1 + s.IntN(3))
		v := s.value(want)
		theirs, converts := libraryConvert(v, want)
		if !converts {
			continue
		}
		if ours, err := funcs.Convert(v, want); err != nil || !ours.RawEquals(theirs) {
			t.Fatalf("%#v\nas %#v\ngives %#v, %v\nwant %#v", v, want, ours, err, theirs)
		}
	}
}

func TestConvertUnifiesObjectsInAMapAsCtyDoes(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(7, 8))}
	for range 2_000 {
		inner := cty.Object(map[string]cty.Type{"a": cty.DynamicPseudoType, "b": s.constraint(s.IntN(2))})
		want := cty.Map(pick(s, inner, cty.Object(map[string]cty.Type{"a": cty.Map(inner)})))
		v := s.value(want)
		theirs, converts := libraryConvert(v, want)
		if accepts(v, want) != converts {
			t.Fatalf("%#v\nas %#v\nconverts in only one of the two", v, want)
		}
		if !converts {
			continue
		}
		if ours, _ := funcs.Convert(v, want); !ours.RawEquals(theirs) {
			t.Fatalf("%#v\nas %#v\ngives %#v\nwant %#v", v, want, ours, theirs)
		}
	}
}

func TestConvertSpellsNumbersAsCtyDoes(t *testing.T) {
	for _, text := range []string{"0", "-0", "7", "-7", "1.5", "1e3", "4294967295", "4294967296", "1e30"} {
		number := cty.MustParseNumberVal(text)
		theirs, _ := libraryConvert(number, cty.String)
		if ours, err := funcs.Convert(number, cty.String); err != nil || !ours.RawEquals(theirs) {
			t.Errorf("%s gives %#v, %v; want %#v", text, ours, err, theirs)
		}
	}
}

func TestConvertRefusesWhatCtyDoes(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(5, 6))}
	for range 5_000 {
		want := s.constraint(1 + s.IntN(3))
		v := s.value(want)
		if _, converts := libraryConvert(v, want); !converts && accepts(v, want) {
			t.Fatalf("%#v\nconverts to %#v", v, want)
		}
	}
}

func accepts(v cty.Value, want cty.Type) bool {
	defer func() { _ = recover() }()
	_, err := funcs.Convert(v, want)
	return err == nil
}

func TestUnifyAgreesWithCty(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(3, 4))}
	for range 5_000 {
		like := s.constraint(s.IntN(3))
		types := make([]cty.Type, 2+s.IntN(3))
		for i := range types {
			types[i] = s.value(like).Type()
		}
		theirs, _ := convert.UnifyUnsafe(types)
		if ours := funcs.Unify(types); !ours.Equals(theirs) {
			t.Fatalf("%#v\ngive %#v\nwant %#v", types, ours, theirs)
		}
	}
}
