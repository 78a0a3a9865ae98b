package graph

import (
	"testing"

	"pgregory.net/rapid"
)

func role(account Term) Key {
	return Key{Kind: "aws_iam_role", Name: Literal("worker"), Scope: Scope{Account: account}}
}

func TestRelate(t *testing.T) {
	object := func(cluster string) Key {
		return Key{Kind: "Namespace", Name: Literal("shop"), Scope: Scope{Cluster: Symbol(cluster)}}
	}
	flag := Condition{Subject: "var.on", Equals: "true"}
	terraform, crossplane := Unit{Engine: "terraform"}, Unit{Engine: "crossplane"}
	chart := Unit{Engine: "helm", Standalone: true, Delivers: true, Target: Scope{Cluster: Symbol("a")}}
	for name, test := range map[string]struct {
		unitA, unitB Unit
		a, b         Edge
		want         Confidence
	}{
		"one account": {
			terraform, terraform, Edge{Key: role(Literal("1"))}, Edge{Key: role(Literal("1"))}, Proven,
		},
		"one symbol": {
			terraform, terraform, Edge{Key: role(Symbol("p"))}, Edge{Key: role(Symbol("p"))}, Proven,
		},
		"two accounts": {
			terraform, crossplane, Edge{Key: role(Literal("1"))}, Edge{Key: role(Literal("2"))}, Unrelated,
		},
		"unknown, engines differ": {
			terraform, crossplane, Edge{Key: role(Symbol("p"))}, Edge{Key: role(Literal("2"))}, Assumed,
		},
		"unknown, one engine": {
			terraform, terraform, Edge{Key: role(Symbol("p"))}, Edge{Key: role(Symbol("q"))}, Possible,
		},
		"equal profiles": {
			terraform, terraform, Edge{Key: role(Symbol("p")), ScopeHint: "x"},
			Edge{Key: role(Symbol("q")), ScopeHint: "x"}, Assumed,
		},
		"one may not exist": {
			terraform, terraform, Edge{Key: role(Literal("1")), Maybe: true}, Edge{Key: role(Literal("1"))}, Assumed,
		},
		"standalone against GitOps": {
			chart, Unit{Engine: "flux", Delivers: true}, Edge{Key: object("a")}, Edge{Key: object("b")}, Unrelated,
		},
		"standalone against Terraform": {chart, terraform, Edge{Key: object("a")}, Edge{Key: object("b")}, Assumed},
		"entry points are all distinct": {
			terraform, crossplane, Edge{Key: role(Among("entry", "a"))}, Edge{Key: role(Among("entry", "b"))},
			Unrelated,
		},
		"unknown, other environments": {
			Unit{Engine: "terraform", Environment: Fact{Value: "dev"}},
			Unit{Engine: "pulumi", Environment: Fact{Value: "prod"}},
			Edge{Key: role(Symbol("p"))}, Edge{Key: role(Symbol("q"))}, Unrelated,
		},
		"opposite conditions": {
			terraform, terraform, Edge{Key: role(Literal("1")), When: []Condition{flag}},
			Edge{
				Key: role(Literal("1")), When: []Condition{{Subject: flag.Subject, Equals: flag.Equals, Negated: true}},
			}, Unrelated,
		},
	} {
		test.unitA.ID, test.a.Unit, test.unitB.ID, test.b.Unit = "a", "a", "b", "b"
		g := New(nil, []*Unit{&test.unitA, &test.unitB}, []*Edge{&test.a, &test.b}, nil)
		if there, back := g.Relate(&test.a, &test.b), g.Relate(&test.b, &test.a); there.Confidence != test.want ||
			back.Confidence != test.want {
			t.Errorf("%s: got %d and %d, want %d", name, there.Confidence, back.Confidence, test.want)
		}
	}
}

func TestOnlyEqualKeysShareAnID(t *testing.T) {
	text := rapid.SampledFrom([]string{"a", "<a>", "a;account=a", "a%3Baccount=a", "<entry a>", "entry a"})
	term := rapid.Custom(func(t *rapid.T) Term {
		member := text.Draw(t, "text")
		return rapid.SampledFrom([]Term{{}, Literal(member), Symbol(member), Among("entry", member)}).Draw(t, "term")
	})
	seen := map[string]Key{}
	for seed := range 3000 {
		key := Key{Kind: "k", Name: term.Example(2 * seed), Scope: Scope{Account: term.Example(2*seed + 1)}}
		if other, taken := seen[key.ID()]; taken && other != key {
			t.Fatalf("%#v and %#v are both %s", key, other, key.ID())
		}
		seen[key.ID()] = key
	}
}

func TestCyclesGivesOneShortestCircleForEachKnot(t *testing.T) {
	units := map[rune]*Unit{}
	var links []Link
	for _, pair := range []string{"bc", "cd", "da", "ab", "ca", "de", "xy", "yx"} {
		for _, name := range pair {
			if units[name] == nil {
				units[name] = &Unit{ID: string(name)}
			}
		}
		links = append(links, Link{From: units[rune(pair[0])], To: units[rune(pair[1])]})
	}
	got := ""
	for _, circle := range Cycles(links) {
		for _, link := range circle {
			got += link.From.ID
		}
		got += " "
	}
	if got != "abc xy " {
		t.Errorf("got %q", got)
	}
}
