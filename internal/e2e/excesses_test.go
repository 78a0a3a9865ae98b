package e2e

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
)

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"

// bucketNamed is a root whose one bucket has a name that takes work.
func bucketNamed(expression, rest string) func() files {
	return one("infra/main.tf", "resource \"aws_s3_bucket\" \"b\" {\n  bucket = "+expression+"\n}\n"+rest)
}

func tankaWith(program string) func() files {
	return func() files {
		return files{"jsonnetfile.json": "{}", "app/spec.json": "{}", "app/main.jsonnet": program}
	}
}

var terraformExcesses = map[string]excess{
	"HCLNesting": {
		files: bucketNamed(strings.Repeat("(", 50_000)+"1"+strings.Repeat(")", 50_000), ""),
		says:  "HCL nests deeper than the limit",
	},
	"HCLDigits": {files: bucketNamed(strings.Repeat("9", 30_000), ""), says: "more digits than the limit"},
	"TerraformDepth": {
		files: bucketNamed("local.a0", "locals {\n"+numbered(5_000, "a# = local.a#+\n")+"a5000 = 1\n}"),
		says:  "expressions nest deeper than the limit",
	},
	"TerraformSteps": {
		files: bucketNamed("length([for a in local.l : [for b in local.l : length([for c in local.l : [a, b]])]])",
			"locals { l = range(1000) }"),
		says: "more steps than the limit", slow: true,
	},
	"TerraformValueSize": {
		files: bucketNamed("jsonencode(local.a40)",
			"locals {\na0 = 1\n"+numbered(40, "a#+ = [local.a#, local.a#]\n")+"}"),
		says: "a value is larger than the limit",
	},
	"TerraformCount": {
		files: bucketNamed("count.index\ncount = 1000000000", ""), says: "more instances than the limit of 10000",
	},
	"TerraformInstances": {
		files: one("infra/main.tf", numbered(12, "resource \"null_resource\" \"r#\" { count = 9999 }\n")),
		says:  "more instances than the limit of 100000", slow: true,
	},
	"ModuleDepth": {
		files: func() files {
			return numberedFiles(files{"m40/main.tf": ""}, 40, "m#/main.tf", `module "m" { source = "../m#+" }`)
		},
		says: "modules nest deeper than the limit",
	},
	"FunctionItems": {
		files: bucketNamed("length(setproduct(range(1000), range(1000), range(1000)))", ""),
		says:  "limit of 100000 items",
	},
	"FunctionBytes": {files: bucketNamed(`indent(1000000000, "a\nb")`, ""), says: "limit of 16 MiB"},
	"FilesetVisits": {
		files: func() files {
			return numberedFiles(bucketNamed(`length(fileset(path.module, "**"))`, "")(), limits.FilesetVisits+1,
				"infra/files/#.txt", "")
		},
		says: "names for fileset", slow: true,
	},
	"QueryDepth": {
		files: func() files {
			return numberedFiles(files{"r72/main.tf": `output "name" { value = "end" }`}, 72, "r#/main.tf",
				`data "terraform_remote_state" "next" {
  backend = "local"
  config  = { path = "../r#+/terraform.tfstate" }
}
output "name" { value = data.terraform_remote_state.next.outputs.name }
resource "aws_s3_bucket" "b" { bucket = "b#-${data.terraform_remote_state.next.outputs.name}" }`)
		},
		holds: []string{`aws_s3_bucket/b8-end"`, `aws_s3_bucket/<\?b7-`},
	},
	"CatalogParents": {
		files: func() files {
			return files{
				".ownlint.yaml": "version: 1\ncatalog:\n  acme_t20: {identity: [a20], scope: global}\n" +
					numbered(20, "  acme_t#: {identity: [a#+, a#], scope: parent, parent: {type: "+
						"acme_t#+, via: a#+}}\n"),
				"infra/main.tf": "resource \"acme_t0\" \"leaf\" {\n" + numbered(21, "a# = \"p#\"\n") + "}",
			}
		},
		holds: []string{`acme_t0/p13/p12/`}, lacks: "p14",
	},
}

const chartFile = "{apiVersion: v2, name: chart, version: 1.0.0}"

func chartWith(template string) func() files {
	return func() files { return files{"chart/Chart.yaml": chartFile, "chart/templates/a.yaml": template} }
}

func application(name, path string) string {
	return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: '" + name + "'}\nspec: " +
		applicationSpec(path) + "\n"
}

func applicationSpec(path string) string {
	return "{source: {repoURL: 'https://git.example.com/a.git', path: '" + path +
		"'}, destination: {name: in-cluster, namespace: a}}"
}

// applicationSet yields the square of side Applications.
func applicationSet(name string, side int) string {
	return fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: %[1]s}
spec:
  generators: [{matrix: {generators: [{list: {elements: [%[2]s]}}, {list: {elements: [%[3]s]}}]}}]
  template: {metadata: {name: '%[1]s-{{a}}-{{b}}'}, spec: %[4]s}
---
`, name, numbered(side, "{a: a#},"), numbered(side, "{b: b#},"), applicationSpec("elsewhere"))
}

const thisRepository = "version: 1\nrepositories: [{url: 'https://git.example.com/a.git', path: .}]"

func overlay(kustomization, objects string) func() files {
	return func() files {
		return files{"app/kustomization.yaml": "resources: [a.yaml]\n" + kustomization, "app/a.yaml": objects}
	}
}

const numberedMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: m#}}\n---\n"

var deliveryExcesses = map[string]excess{
	"RenderedBytes": {files: chartWith(`{{ repeat 20000000 "text" }}`), says: "prints more than the limit"},
	"RenderTime": {
		files: chartWith(`{{ $text := repeat 10000000 "a" }}{{ range 100000 }}{{ $_ := sha512sum $text }}{{ end }}`),
		says:  "runs longer than the limit of 10s", slow: true,
	},
	"RenderMemory": {files: chartWith(`{{ until 1000000000 }}`), says: "more memory than the limit"},
	"HelmfileEntries": {
		files: func() files {
			top := files{"helmfile.yaml": "helmfiles: [h0.yml]", "h30.yml": "{}"}
			return numberedFiles(top, 30, "h#.yml", "helmfiles: [h#+.yml, h#+.yml]")
		},
		says: "more helmfiles and releases than the limit",
	},
	"JsonnetTime": {
		files: tankaWith(`local f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1); f(100)`),
		says:  "runs longer than the limit of 30s", slow: true,
	},
	"JsonnetMemory": {
		files: tankaWith(`std.length(std.foldl(function(text, i) text + text, std.range(1, 60), 'a')[1:])`),
		says:  "more memory than the limit", slow: true,
	},
	"JsonnetDepth": {files: tankaWith(`local f(n) = 1 + f(n + 1); f(0)`), says: "calls nest deeper than the limit"},
	"TemplateCalls": {
		files: chartWith(`{{ $_ := set . "again" "{{ tpl .again . }}" }}{{ tpl .again . }}`),
		says:  "calls itself without end",
	},
	"ArchiveBytes": {
		files: chartWith(configMap), prepare: packed(30, strconv.Itoa, strings.Repeat("a", 4<<20)),
		says: "unpacks to more than the limit", slow: true,
	},
	"ChartFiles": {
		files: chartWith(configMap), prepare: packed(limits.ChartFiles+1, strconv.Itoa, "a"),
		says: "more files than the limit", slow: true,
	},
	"SubchartDepth": {
		files: chartWith(configMap), says: "subcharts nest deeper than the limit",
		prepare: packed(limits.SubchartDepth+3, func(depth int) string {
			return strings.Repeat("charts/chart/", depth) + "Chart.yaml"
		}, chartFile),
	},
	"GeneratedApplications": {
		files: one("apps/set.yaml", applicationSet("set", 1000)), says: "more Applications than the limit",
	},
	"DeployDepth": {says: "deploy each other deeper than the limit", files: func() files {
		return numberedFiles(files{".ownlint.yaml": thisRepository}, limits.DeployDepth+4, "a#/a.yaml",
			application("a#", "a#+"))
	}},
	"Units": {says: "more units than the limit", slow: true, files: func() files {
		return numberedFiles(files{}, 6, "apps/#.yaml", applicationSet("set#", 140))
	}},
	"Reloads": {holds: []string{`ConfigMap/k7-a;`, `ConfigMap/<\?k8-`}, files: func() files {
		// Each Kustomization learns its variable from a ConfigMap that the one before it fills in.
		all := files{".ownlint.yaml": thisRepository, "cluster/source.yaml": `
{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: repo, namespace: n}, spec: {url: 'https://git.example.com/a.git'}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: m0, namespace: n}, data: {v: a}}`}
		numberedFiles(all, 2*limits.Reloads, "k#/map.yaml",
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: m#+, namespace: n}, data: {v: '${v}'}}")
		numberedFiles(all, 2*limits.Reloads, "k#/named.yaml",
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: 'k#-${v}', namespace: n}}")
		return numberedFiles(all, 2*limits.Reloads, "cluster/k#.yaml", `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: k#, namespace: n}
spec: {path: k#, sourceRef: {kind: GitRepository, name: repo}, postBuild: {substituteFrom: [{kind: ConfigMap, name: m#}]}}`)
	}},
	"Inclusions": {says: "more kustomizations than the limit", files: func() files {
		return numberedFiles(files{"k30/kustomization.yaml": "resources: []"}, 30, "k#/kustomization.yaml",
			"resources: [../k#+, ../k#+]")
	}},
	"TransformedObjects": {
		files: overlay("namePrefix: a", numbered(limits.TransformedObjects+1, numberedMap)),
		says:  "more objects than the limit",
	},
	"PatchCopies": {
		files: overlay("patches: [{target: {kind: ConfigMap}, patch: '["+
			numbered(40, "{op: copy, from: /metadata, path: /c#},")+"]'}]", configMap),
		says: "more often than the limit",
	},
	"RepairWork": {
		files: overlay("patches:\n"+
			numbered(1000, "- {target: {kind: ConfigMap}, patch: '[{op: remove, path: /absent#}]'}\n"), configMap),
		says: "Kustomize cannot build it", slow: true,
	},
}

// composed is a composite resource with the spec of its Composition.
func composed(spec string) func() files {
	return one("apis/all.yaml", `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: stores.acme.io}
spec: {group: acme.io, names: {kind: Store}, versions: [{name: v1}]}
---
{apiVersion: acme.io/v1, kind: Store, metadata: {name: store}, spec: {text: aaaaaaaaaa}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: store}
spec: {compositeTypeRef: {apiVersion: acme.io/v1, kind: Store}, `+spec+"}")
}

func patched(patch string) func() files {
	return composed("resources: [{name: b, base: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}, patches: [" +
		patch + "]}]")
}

func templated(template string) func() files {
	return composed(fmt.Sprintf("pipeline: [{step: s, functionRef: {name: f}, input: "+
		"{apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: Inline, inline: "+
		"{template: %q}}}]", template))
}

var crossplaneExcesses = map[string]excess{
	"CompositeDepth": {
		files: composed("resources: [{name: again, base: {apiVersion: acme.io/v1, kind: Store}}]"),
		says:  "composites nest deeper than the limit",
	},
	"ComposedResources": {
		files: templated("{{ range 6000 }}\n---\nkind: A\n{{ end }}"), says: "more documents than the limit",
	},
	"CompositionPasses": {
		// Each pass observes one resource more than the last, and so makes one more.
		files: templated(`{{ range until (int (add1 (len (default dict .observed.resources)))) }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: m{{ . }}, annotations: {gotemplating.fn.crossplane.io/composition-resource-name: m{{ . }} }}
{{ end }}`),
		holds: []string{"ConfigMap/m5;"}, lacks: "ConfigMap/m6;",
	},
	"FieldIndex": {
		files: patched("{fromFieldPath: spec.text, toFieldPath: 'spec.list[999999999]'}"), says: "field path",
	},
	"PatchedBytes": {
		files: patched("{fromFieldPath: spec.text, transforms: [" +
			strings.Repeat("{type: string, string: {fmt: '%[1]s%[1]s'}},", 40) + "]}"),
		says: "more text than the limit",
	},
	"TemplateSteps": {files: templated("{{ range 99999999999 }}{{ end }}"), says: "more steps than the limit"},
	"TemplateBytes": {
		files: templated(`{{ $a := "a" }}{{ range 40 }}{{ $a = cat $a $a }}{{ end }}`),
		says:  "more than the limit of 4 MiB",
	},
	"TemplateWork": {
		files: templated(`{{ range 100000 }}{{ $_ := repeat 100000 "aaaaaaaaaa" }}{{ end }}`),
		says:  "functions return more than the limit of 256 MiB",
	},
}

// lateDelete is a preview that follows a log of some size.
func lateDelete(logBytes int) string {
	const urn = `"urn": "urn:pulumi:prod::app::aws:rds/instance:Instance::db"`
	return strings.Repeat("log line\n", logBytes/8) + `{"steps": [{"op": "delete", ` + urn + `, "oldState": {` + urn +
		`, "custom": true, "type": "aws:rds/instance:Instance"}}]}`
}

var stackExcesses = map[string]excess{
	"NestedStacks": {says: "limit on nested stacks", files: func() files {
		nested := "{Type: 'AWS::CloudFormation::Stack', Properties: {TemplateURL: t#+.yaml}}"
		return numberedFiles(files{"stack/t30.yaml": "Resources:\n  Q: {Type: 'AWS::SNS::Topic'}"}, 30, "stack/t#.yaml",
			"Resources:\n  A: "+nested+"\n  B: "+nested)
	}},
	"TemplateTextBytes": {
		files: one("stack/t.yaml", "Resources:\n  B:\n    Type: AWS::RDS::DBInstance\n    DeletionPolicy: Delete\n "+
			"   Properties:\n      DBInstanceIdentifier: "+
			strings.Repeat("!Sub ['${a}${a}', {a: ", 40)+"a"+strings.Repeat("}]", 40)),
		says: `"resource": "aws_db_instance/B"`,
	},
	"PreviewHeadBytes": {files: one("logs/preview.json", lateDelete(limits.PreviewHeadBytes)), says: `"units": 1,`},
	"ProjectPreviewHeadBytes": {says: "no saved preview", files: func() files {
		return files{
			"app/Pulumi.yaml":  "{name: app, runtime: go}",
			"app/preview.json": lateDelete(limits.ProjectPreviewHeadBytes),
		}
	}},
}

// accountNamed is a template whose one account has a name that takes work.
func accountNamed(expression, rest string) func() files {
	return one("azure/main.bicep",
		"resource a 'Microsoft.Storage/storageAccounts@2023-01-01' = {\n  name: "+expression+"\n}\n"+rest)
}

var armExcesses = map[string]excess{
	"ARMNesting": {
		files: accountNamed(strings.Repeat("(", 50_000)+"1"+strings.Repeat(")", 50_000), ""),
		says:  "nests deeper than the limit of 1000",
	},
	"ARMDepth": {
		files: accountNamed("a0", numbered(5_000, "var a# = a#+\n")+"var a5000 = 1"),
		says:  "limit of 4000 expressions",
	},
	"ARMSteps": {
		files: accountNamed("f40(1)",
			"func f0(n int) int => n\n"+numbered(40, "func f#+(n int) int => f#(n) + f#(n)\n")),
		says: "limit of 5000000 steps", slow: true,
	},
	"ARMValueSize": {
		files: accountNamed("string(a40)", "var a0 = 1\n"+numbered(40, "var a#+ = [a#, a#]\n")),
		says:  "limit of 200000 elements",
	},
	"ARMTextBytes": {
		files: accountNamed("a40", "var a0 = 'a'\n"+numbered(40, "var a#+ = '${a#}${a#}'\n")),
		says:  "azurerm_storage_account/a without",
	},
	"ARMInstances": {
		files: one("azure/main.bicep",
			numbered(3, "resource r# 'A.B/c@2023-01-01' = [for i in range(0, 9999): if (false) {}]\n")),
		says: "limit of 20000 resources",
	},
}
