package cache

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/ownlint/ownlint/graph"
)

type sample struct {
	Unit  *graph.Unit
	Edges []*graph.Edge
	Gaps  []graph.Gap
	Sums  map[string][4]byte
}

func TestTheModelSurvivesARoundTrip(t *testing.T) {
	// An argument holds blocks of arguments, on which the generator would not end.
	blocks := rapid.Just[any]([]graph.Arguments{{"inner": {Digest: "a"}}})
	bounded := rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{reflect.TypeFor[[]graph.Arguments](): blocks}}
	for seed := range 50 {
		want := rapid.MakeCustom[sample](bounded).Example(seed)
		var got sample
		rest, err := Decode(append(Encode(nil, want), 7), &got)
		if err != nil || len(rest) != 1 || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: error %v, rest %v\ngot  %#v\nwant %#v", seed, err, rest, got, want)
		}
	}
}

func FuzzNext(f *testing.F) {
	f.Add(Encode(nil, sample{
		Edges: []*graph.Edge{{Address: "a", Unit: "a", Labels: &graph.Labels{}}}, Sums: map[string][4]byte{"a": {1}},
	}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second sample
		if _, err := Decode(data, &first); err != nil {
			return
		}
		if _, err := Decode(Encode(nil, first), &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("what was read does not survive a round trip: %v", err)
		}
	})
}
