package e2e

import (
	"hash/crc32"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// survives runs a check that must end without a panic, which ownlint would catch and report.
func survives(t *testing.T, all files) {
	t.Helper()
	if said, _ := layOut(t, all).try("check", "--gaps", "--enable", "governance"); panicked.MatchString(said) {
		t.Fatalf("%s\nfrom %q", said, all)
	}
}

var panicked = regexp.MustCompile(`ownlint failed|internal error`)

func FuzzTerragrunt(f *testing.F) {
	f.Add(`include "root" {
  path   = find_in_parent_folders("root.hcl")
  expose = true
}
terraform { source = "../module//.?ref=v1" }
dependency "other" {
  config_path  = "../other"
  mock_outputs = { name = "mock" }
}
dependencies { paths = ["../other"] }
inputs = { name = "${include.root.locals.env}-${dependency.other.outputs.name}" }`, `locals {
  env  = basename(get_terragrunt_dir())
  more = read_terragrunt_config("${get_parent_terragrunt_dir()}/other/terragrunt.hcl", {})
}
remote_state {
  backend = "s3"
  config  = { bucket = "state", key = path_relative_to_include(), region = get_env("REGION", "a") }
}
generate "provider" {
  path     = "provider.tf"
  contents = "provider \"aws\" { region = \"${local.env}\" }"
}`)
	f.Fuzz(func(t *testing.T, unit, included string) {
		survives(t, files{
			"app/terragrunt.hcl": unit, "root.hcl": included,
			"other/terragrunt.hcl": `terraform { source = "../module" }`,
			"module/main.tf": "variable \"name\" { default = \"a\" }\noutput \"name\" { value = var.name " +
				"}\nresource \"aws_s3_bucket\" \"b\" { bucket = var.name }",
		})
	})
}

func FuzzVarAndBackendFiles(f *testing.F) {
	f.Add("names = [\"a\"]\nsettings = { tags = { a = 1 } }", `{"names": ["b"], "settings": null}`,
		"bucket = \"state\"\nkey = \"prod\"\nassume_role = { role_arn = \"a\" }")
	f.Fuzz(func(t *testing.T, vars, jsonVars, backend string) {
		survives(t, files{"prod.tfvars": vars, "dev.tfvars.json": jsonVars, "prod.s3.tfbackend": backend, "main.tf": `
terraform {
  backend "s3" {}
}
variable "names" { type = set(string) }
variable "settings" { type = object({ tags = optional(map(string), {}) }) }
resource "aws_s3_bucket" "b" {
  for_each = var.names
  bucket   = each.key
  tags     = var.settings.tags
}`})
	})
}

func FuzzApplicationSet(f *testing.F) {
	const git = "git: {repoURL: 'https://git.example.com/a.git', "
	f.Add("[{matrix: {generators: [{"+git+
		"directories: [{path: 'apps/*'}]}}, {clusters: {values: {a: '{{name}}'}}}]}}]",
		"{{path.basename}}-{{values.a}}", false)
	f.Add("[{merge: {mergeKeys: [a], generators: [{"+git+
		"files: [{path: '**/c.json'}]}}, {list: {elementsYaml: '[{a: b}]'}}]}}]", "{{ .a | normalize }}", true)
	f.Add("[{list: {elements: [{a: b}], template: {spec: {project: c}}}, selector: {matchExpressions: [{key: a, "+
		"operator: In, values: [b]}]}}]", "{{ index . `a` }}", true)
	f.Fuzz(func(t *testing.T, generators, template string, goTemplate bool) {
		survives(t, files{
			".ownlint.yaml": thisRepository, "apps/shop/map.yaml": configMap,
			"apps/shop/c.json": `{"a": "b", "c": {"d": [1]}}`,
			"argo/set.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: " +
				"set}\nspec:\n  goTemplate: " + strconv.FormatBool(goTemplate) +
				"\n  templatePatch: " + strconv.Quote("spec: {project: '"+template+"'}") +
				"\n  template: {metadata: {name: " + strconv.Quote(template) + "}, spec: " +
				applicationSpec("apps/shop") + "}\n  generators: " + generators,
		})
	})
}

func FuzzChart(f *testing.F) {
	f.Add("dependencies: [{name: db, alias: a, condition: a.on, import-values: [{child: b, parent: c}]}]",
		"a: {on: true}\nlist: [1]", "*.bak\n!keep/",
		`{{ $m := merge (dict) .Values }}{{ range $k, $v := set $m "m" $m }}{{ $k | indent (len $k) }}{{ end }}`)
	f.Fuzz(func(t *testing.T, metadata, values, ignore, template string) {
		survives(t, files{
			"Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n" + metadata, "values.yaml": values,
			".helmignore":          ignore,
			"templates/a.yaml":     configMap + "data: " + template,
			"charts/db/Chart.yaml": "{apiVersion: v2, name: db, version: 1.0.0}", "charts/db/values.yaml": "b: {c: 1}",
		})
	})
}

// setting matches the value of a key in YAML, JSON or HCL, up to the next item.
var setting = regexp.MustCompile(`(?::| =) ("[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[^\s,{}\[\]]+)`)

// oddities are values of the shapes that a reader may not expect.
var oddities = []string{
	"null", "[]", "{}", `""`, "-1", "true", "[null]", `[""]`, "[[]]", "[{}]", `{"a": null}`, `"."`, `"/"`, `"../.."`,
	`"*"`, `"${a}"`, `"{{a}}"`,
}

// FuzzEditedCase changes one value in a case. Unlike random bytes, that gets past the syntax to the readers of all
// engines.
func FuzzEditedCase(f *testing.F) {
	names, err := filepath.Glob(inProject(f, "testdata/cases/*/*.txtar"))
	check(f, err)
	type site struct {
		archive          *txtar.Archive
		file, start, end int
	}
	var sites []site
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		check(f, err)
		for i, file := range archive.Files {
			for _, at := range setting.FindAllSubmatchIndex(file.Data, -1) {
				sites = append(sites, site{archive, i, at[2], at[3]})
			}
		}
	}
	f.Add([]byte("odd"), "")
	f.Add([]byte("text"), "[a, {b: c}]")
	f.Fuzz(func(t *testing.T, choice []byte, text string) {
		// The hash spreads the fuzzer's small steps over all sites.
		chosen := int(crc32.ChecksumIEEE(append(slices.Clone(choice), text...)) >> 1)
		at := sites[chosen%len(sites)]
		all := files{".ownlint.yaml": strings.Replace(thisRepository, "a.git", "acme/platform.git", 1)}
		if len(choice)%4 > 0 {
			text = oddities[chosen/len(sites)%len(oddities)]
		}
		for i, file := range at.archive.Files {
			content := string(file.Data)
			if i == at.file {
				content = content[:at.start] + text + content[at.end:]
			}
			all[strings.TrimPrefix(file.Name, "after/")] = content
		}
		survives(t, all)
	})
}

func FuzzHelmfile(f *testing.F) {
	f.Add(`environments: {prod: {values: [values.yaml.gotmpl], secrets: [values.yaml.gotmpl]}}
---
templates: {t: {chart: ./chart, values: [values.yaml.gotmpl]}}
helmfiles: [{path: "*.gotmpl", selectors: [a=b], values: [{a: 1}]}]
releases:
{{- if and (env "A") (.Values | get "a.b" 1) }}
  - {name: a, inherit: [{template: t}], needs: [b/c], set: [{name: "a[0]", values: [1]}]}
{{- end }}`, `a: {b: {{ tpl "{{ .Environment.Name }}" . | quote }} }`)
	f.Fuzz(func(t *testing.T, helmfile, values string) {
		survives(t, files{
			"helmfile.yaml.gotmpl": helmfile, "values.yaml.gotmpl": values, "chart/Chart.yaml": "name: a",
		})
	})
}

func FuzzTanka(f *testing.F) {
	f.Add(`{ a: std.native('helmTemplate')('a', '../chart', { calledFrom: std.thisFile }), b: (import 'tk').env }`,
		`{"spec": {"contextNames": ["a"], "resourceDefaults": {"labels": {"a": "b"}}}}`)
	f.Fuzz(func(t *testing.T, program, spec string) {
		survives(t, files{
			"jsonnetfile.json": "{}", "static/main.jsonnet": program, "static/spec.json": spec,
			"environments/main.jsonnet": program, "chart/Chart.yaml": "name: a",
		})
	})
}

func FuzzAtlantis(f *testing.F) {
	f.Add(`version: 3
projects:
  - {name: prod, dir: infra, workspace: prod, workflow: prod}
  - {dir: ./infra/, workflow: other}
workflows:
  prod:
    plan:
      steps: [{init: {extra_args: [-backend-config=prod.hcl]}}, {plan: {extra_args: [-var-file, prod.tfvars, -var, a=b]}}]
`)
	f.Fuzz(func(t *testing.T, text string) {
		survives(t, files{
			"atlantis.yaml": text, "infra/prod.tfvars": `a = "c"`, "infra/prod.hcl": `key = "prod"`,
			"infra/main.tf": "variable \"a\" {}\nresource \"aws_s3_bucket\" \"b\" { bucket = var.a }",
		})
	})
}
