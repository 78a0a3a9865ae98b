package graph

import "testing"

func TestLabelTestsThatExcludeEachOther(t *testing.T) {
	in := func(values ...string) LabelTest { return LabelTest{Key: "size", Values: values} }
	notIn := func(values ...string) LabelTest { return LabelTest{Key: "size", Values: values, Negated: true} }
	for _, test := range []struct {
		a, b LabelTest
		want bool
	}{
		{in("s"), in("m"), true},
		{in("s", "m"), in("m"), false},
		{in("s"), in(), false},
		{in("s"), notIn("s", "m"), true},
		{in("s", "l"), notIn("s"), false},
		{in(), notIn(), true},
		{in(), notIn("s"), false},
		{notIn("s"), notIn(), false},
		{in("s"), LabelTest{Key: "region", Values: []string{"m"}}, false},
	} {
		if test.a.excludes(test.b) != test.want || test.b.excludes(test.a) != test.want {
			t.Errorf("%v and %v: want excludes = %t both ways", test.a, test.b, test.want)
		}
	}
}
