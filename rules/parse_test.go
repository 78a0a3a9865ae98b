package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/catalog"
)

func TestStoredConfigOpensWhole(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("..", "testdata", "stored", "config-v1.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	config, err := Parse(ConfigName, text)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{
		config.LayerOf("infra").Name, config.IndexUnits().SettingsFor("infra/prod/net", "", "", "").Account,
		config.IndexUnits().SettingsFor("infra/db", "", "infra/db", "prod").BackendConfig[0],
		config.Handoffs[0].MayMutate[0],
		config.Labels.Layers["runtime"].Required[0], config.Rules["layer-cycle"].Text, config.Exceptions[0].Expires,
		config.Repositories[0].Path, catalog.New(config.Catalog).Type("acme_vault").Scope,
		config.Policies[0].Match.Text,
	}
	want := []string{
		"substrate", "011122223333", "key=db.tfstate", "aws_security_group/shared-db", "owner-team", "off",
		"2027-03-01",
		"vendor/modules", "global", "resource.stateful",
	}
	if diff := cmp.Diff(want, got); diff != "" || !config.Excludes("legacy/a/main.tf") {
		t.Error(diff)
	}
}

func TestParseNamesLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\nexeptions: []":                  `c:2: unknown key "exeptions" in the file; did you mean "exceptions"?`,
		"units:\n  - path: a\n    environmemt: prod": `c:3: unknown key "environmemt" in an entry of units; did you mean "environment"?`,
		"version: 2":                 "version 2 is not known",
		"layers: {name: a}":          "c:1: layers must be a list",
		"exclude: [a]\nexclude: [b]": `c:2: key "exclude" is already set on line 1`,
		"layers:\n  - {name: a, paths: [a], reserves: [netork]}": `c:2: unknown class "netork"; did you mean "network"?`,
		"handoffs: [{from: substrate, to: runtim}]":              `did you mean "runtime"?`,
		"exceptions: [{rule: a, expires: 01/02/2027}]":           "write it as YYYY-MM-DD",
		"exclude: [a]\n---\nexclude: [b]":                        "c:3: a second YAML document",
		"exclude: [\"a/[\"]":                                     "not a valid path pattern",
		"units:\n  - path: **/prod":                              "c:2:",
	} {
		if _, err := Parse("c", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseKeepsNumbersAsTypedAndFollowsMergeKeys(t *testing.T) {
	config, err := Parse(
		"c",
		[]byte("---\nunits:\n  - &prod {path: a, account: 012345678901, cluster: 1e3}\n  - {<<: *prod, "+
			"path: b}\n...\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := config.IndexUnits().SettingsFor("b", "", "b", ""); got.Account != "012345678901" || got.Cluster != "1e3" {
		t.Errorf("got %+v", got.Placement)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("layers: [{name: a, paths: [a/**]}]\nrules: {x: off}\nunits: [&a {path: a}, {<<: *a}]")
	f.Add("catalog: {a_b: {identity: [name]}}\npolicies: [{name: a, assert: 'true'}]\nlabels: {required: a}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("c", []byte(text)); err != nil && !strings.HasPrefix(err.Error(), "c:") {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
