package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
)

// doubledBases is an overlay that includes the next twice, and so on down to some objects.
func doubledBases(levels int, objects string) func() files {
	return func() files {
		last := "k" + strconv.Itoa(levels)
		all := files{last + "/kustomization.yaml": "resources: [a.yaml]", last + "/a.yaml": objects}
		for _, side := range []string{"a", "b"} {
			numberedFiles(all, levels, "k#/"+side+"/kustomization.yaml", "resources: [../../k#+]\nnameSuffix: "+side)
		}
		return numberedFiles(all, levels, "k#/kustomization.yaml", "resources: [a, b]")
	}
}

func doubledModules() files {
	all := files{"infra/main.tf": `module "m" { source = "../modules/m0" }`, "modules/m30/main.tf": ""}
	return numberedFiles(all, 30, "modules/m#/main.tf", `resource "aws_iam_role" "r" {}
module "a" { source = "../m#+" }
module "b" { source = "../m#+" }`)
}

func fluxKustomization(name string) string {
	return strings.ReplaceAll(`---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: 'NAME', namespace: n}
spec: {path: apps, sourceRef: {kind: GitRepository, name: repo}, postBuild: {substitute: {name: 'NAME'}}}
`, "NAME", name)
}

func linkedCharts(r *repo) {
	check(r.t, os.Mkdir(filepath.Join(r.dir, "chart", "charts"), 0o755))
	for _, name := range []string{"a", "b", "c"} {
		check(r.t, os.Symlink("..", filepath.Join(r.dir, "chart", "charts", name)))
	}
}

// manyStrings writes two million of them, one to a line, between two texts.
func manyStrings(name, before, each, after string) func() files {
	return func() files { return files{name: before + strings.Repeat(each+"\n", 2_000_000) + after} }
}

// runaways are small inputs that grow without end, and large ones that lie within the limit on a file's size. One
// that bears a limit's name is its test.
var runaways = map[string]excess{
	"RecursiveUnits": {says: "a source deploys itself", files: func() files {
		return files{
			".ownlint.yaml": thisRepository, "apps/all.yaml": numbered(3, fluxKustomization("${name}-#")),
			"cluster/all.yaml": "{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: " +
				"{name: repo, namespace: n}, spec: {url: 'https://git.example.com/a.git'}}\n" +
				fluxKustomization("root"),
		}
	}},
	"app of apps that deploys itself": {says: "a source deploys itself", slow: true, files: func() files {
		return files{
			".ownlint.yaml": thisRepository, "root.yaml": application("root", "apps"), "apps/Chart.yaml": chartFile,
			"apps/templates/all.yaml": numbered(3, "---\n"+application("{{ .Release.Name }}-#", "apps")),
		}
	}},
	"modules that call the next twice":  {files: doubledModules, says: "more steps than the limit", slow: true},
	"bases that include the next twice": {files: doubledBases(30, configMap), says: "more kustomizations than the"},
	"IncludedObjects": {
		files: doubledBases(30, numbered(200, numberedMap)), says: "includes more objects than the limit",
	},
	"KustomizeWork": {
		files: doubledBases(11, configMap+"---\n{apiVersion: v1, kind: Pod, metadata: {name: p}, "+
			"spec: {volumes: [{name: v, configMap: {name: settings}}]}}"),
		says: "build takes more steps than the limit",
	},
	"Subcharts": {files: chartWith(configMap), prepare: linkedCharts, says: "more subcharts than the limit"},
	"dynamic blocks in many instances": {
		files: one("infra/main.tf", `resource "aws_security_group" "g" {
  count = 9000
  dynamic "ingress" {
    for_each = range(1000)
    content { from_port = ingress.value }
  }
}`),
		says: "more steps than the limit", slow: true,
	},
	"chart that doubles a text": {
		files: chartWith(`{{ $a := "text" }}` + strings.Repeat("{{ $a = print $a $a }}", 40)),
		says:  "more memory than the limit", slow: true,
	},
	"HCLTokens": {
		files: manyStrings("infra/main.tf", "locals {\nl = [\n", `"a",`, "]\n}"), says: "more tokens than the limit",
	},
	"strings in JSON syntax": {
		files: manyStrings("infra/main.tf.json", `{"locals": {"l": [`, `"a",`, `"a"]}}`),
		says:  "more tokens than the limit",
	},
	"strings to decode": {says: "limit of 1000000 values", files: func() files {
		all := manyStrings("infra/list.txt", "", "- a", "")()
		all["infra/main.tf"] = `resource "aws_s3_bucket" "b" { bucket = yamldecode(file("list.txt"))[0] }`
		return all
	}},
	"strings in a manifest": {
		files: manyStrings("app/a.yaml", configMap+"list:\n", "- a", ""), says: `"resources": 2\b`, slow: true,
	},
	"WrittenValues": {says: "more values than the limit", files: func() files {
		return files{"app/a.yaml": configMap + "list: [" + strings.Repeat("a,", limits.WrittenValues+1) + "]"}
	}},
}
