package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// dataSourceOnly lists the types that grants and lookups name although no resource makes them.
var dataSourceOnly = []string{"google_organization", "google_billing_account"}

func hasTable(kind string) bool {
	return slices.Contains([]string{"aws", "google", "azurerm"}, ProviderOf(kind).Name)
}

func curatedKinds() []string { return slices.Sorted(maps.Keys(curatedFacts().exact)) }

func TestCuratedTypesExist(t *testing.T) {
	exists := func(kind string) bool {
		if hasTable(kind) {
			return rowOf(kind, schemas...) != "" || slices.Contains(dataSourceOnly, kind)
		}
		return curatedFacts().exact[kind] != nil
	}
	catalog := New(nil)
	for _, kind := range curatedKinds() {
		facts := catalog.Type(kind)
		named := append(slices.Collect(maps.Values(facts.Refers)), kind)
		targets := slices.Concat(facts.Grants, facts.Protects, facts.KeepsIn, facts.PassesThrough)
		if facts.Parent != nil {
			targets = append(targets, facts.Parent.Target)
		}
		for _, write := range facts.Writes {
			targets, named = append(targets, write.Target), append(named, write.Of)
		}
		for _, target := range targets {
			named = append(append(named, target.Among...), target.Type)
		}
		for _, name := range named {
			if name != "" && !exists(name) {
				t.Errorf("%s: there is no type %s", kind, name)
			}
		}
	}
}

func TestEntriesDecodeAloneAsInTheirFile(t *testing.T) {
	compareEntries[deletionFacts](t, "data/deletes.yaml")
	for _, file := range curatedFiles() {
		if err := Check(compareEntries[TypeFacts](t, file)); err != nil {
			t.Error(err)
		}
	}
}

func compareEntries[T any](t *testing.T, file string) map[string]T {
	t.Helper()
	whole, alone := mustDecode[map[string]T](file), map[string]T{}
	for key, decode := range lazyEntries[T](file) {
		alone[strings.Join(strings.Fields(key), " ")] = *decode()
	}
	if len(alone) != len(whole) {
		t.Errorf("%s splits into %d entries, want %d", file, len(alone), len(whole))
	}
	for key, want := range whole {
		if !value.SameContent(alone[key], want) {
			t.Errorf("%s: %s reads differently alone", file, key)
		}
	}
	return whole
}

func TestSearchFindsEveryRow(t *testing.T) {
	for _, each := range append([]table{
		awsReplacements, googleReplacements, azureReplacements, cloudFormationReplacements, importTable,
	}, schemas...) {
		byType := map[string][]schemaRow{"": nil, "aws_iam_rol": nil, "zz": nil}
		for row := range rowsIn(each.body()) {
			byType[row.cell(columnType)] = append(byType[row.cell(columnType)], row)
		}
		for name, want := range byType {
			if got := rowsOf(name, each); !slices.Equal(got, want) {
				t.Errorf("%q has %d rows, want %d: is its table sorted?", name, len(got), len(want))
			}
		}
	}
}

func TestPatternsMatchSomething(t *testing.T) {
	kinds := slices.Concat(slices.Collect(maps.Keys(maps.Collect(schemaRows))), curatedKinds())
	for _, entry := range curatedFacts().patterns {
		if !slices.ContainsFunc(kinds, func(kind string) bool { return wildcard.Match(entry.pattern, kind) }) {
			t.Errorf("%s matches no type", entry.pattern)
		}
	}
}

func TestCuratedFactsFitTheirTypes(t *testing.T) {
	catalog := New(nil)
	for _, kind := range curatedKinds() {
		facts := catalog.Type(kind)
		for _, decode := range curatedFacts().exact[kind] {
			entry := decode()
			if entry.Name != "" && facts.Name != entry.Name {
				t.Errorf("%s: the name %s is not among %v", kind, entry.Name, facts.Identity)
			}
			if link := entry.Parent; link != nil && link.Via != "" && !facts.Assigned &&
				!slices.Contains(facts.Identity, link.Via) {
				t.Errorf("%s: the parent's attribute %s is not among %v", kind, link.Via, facts.Identity)
			}
			for _, part := range entry.Optional {
				if !slices.Contains(facts.Identity, part) {
					t.Errorf("%s: the optional %s is not among %v", kind, part, facts.Identity)
				}
			}
		}
	}
}

func TestEveryInlineFieldHasAnotherWriter(t *testing.T) {
	catalog := New(nil)
	written := map[string]bool{}
	for _, kind := range curatedKinds() {
		facts := catalog.Type(kind)
		for _, write := range facts.Writes {
			if write.Via == "" {
				write.Target = facts.Parent.Target
			}
			written[write.Type+" "+write.Field] = true
		}
	}
	for _, kind := range curatedKinds() {
		for _, set := range catalog.Type(kind).Sets {
			if !written[kind+" "+set.Field] && !written[" "+set.Field] && set.MovedWhen == nil &&
				set.MovedByTags == nil && set.Field != ClusterAccess().ModeField {
				t.Errorf("%s: nothing else writes %s", kind, set.Field)
			}
		}
	}
}

func TestFormMatch(t *testing.T) {
	for _, c := range []struct {
		form       Form
		text, want string
	}{
		{
			"arn:{partition}:iam::{account}:role{path...}{name}", "arn:aws:iam::1:role/a/b/ci",
			"account=1 name=ci partition=aws path=/a/b/",
		},
		{"arn:*:ec2:*/{id}", "arn:aws:ec2:eu-west-1:1:vpc/vpc-1", "id=vpc-1"},
		{"/subscriptions/{account}/resourceGroups/{name}", "/subscriptions/1/resourcegroups/Hub", "account=1 name=Hub"},
		{"{cluster}/{name}", "a/b/c", ""},
		{"a.b({name})", "aXb(c)", ""},
	} {
		var got []string
		for name, text := range c.form.Match(c.text) {
			got = append(got, name+"="+text)
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s on %s gives %v, want %s", c.form, c.text, got, c.want)
		}
	}
}

func FuzzForm(f *testing.F) {
	f.Add("arn:*:s3:::{bucket}", "arn:aws:s3:::ledger")
	f.Add("{a...}{a}(*", "x")
	f.Fuzz(func(t *testing.T, form, text string) {
		for _, part := range Form(form).Match(text) {
			if !strings.Contains(text, part) {
				t.Errorf("%q is no part of %q", part, text)
			}
		}
	})
}

// A store that `make catalog` has not been run for would be replaced in silence.
func TestCloudStoresHaveGeneratedReplacements(t *testing.T) {
	types := New(nil)
	for name := range schemaRows {
		if facts := types.Type(name); facts.Stateful && !IsGenerated(facts.Kind) {
			t.Errorf("%s has no rows: run make catalog ONLY=%s", name, name)
		}
	}
}
