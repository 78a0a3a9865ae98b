package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// installers each install the chart {chart} with the values {values}, from a repository that is not on disk.
var installers = map[string]files{
	"terraform": {"infra/main.tf": `resource "helm_release" "it" {
  name       = "it"
  namespace  = "kube-system"
  repository = "https://charts.example.com"
  chart      = "{chart}"
  values     = [jsonencode({values})]
}`},
	"argocd": {"apps/it.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: it, namespace: argocd},
 spec: {destination: {name: in-cluster, namespace: kube-system},
  source: {repoURL: "https://charts.example.com", chart: {chart}, helm: {valuesObject: {values}}}}}`},
	"flux": {"apps/it.yaml": `{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository,
 metadata: {name: charts, namespace: kube-system}, spec: {url: "https://charts.example.com"}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: it, namespace: kube-system},
 spec: {chart: {spec: {chart: {chart}, sourceRef: {kind: HelmRepository, name: charts}}}, values: {values}}}`},
	"crossplane": {"apps/it.yaml": `{apiVersion: helm.crossplane.io/v1beta1, kind: Release, metadata: {name: it},
 spec: {forProvider: {namespace: kube-system, values: {values},
  chart: {repository: "https://charts.example.com", name: {chart}}}}}`},
	"kustomize": {"apps/kustomization.yaml": `helmCharts:
  - {repo: "https://charts.example.com", name: {chart}, releaseName: it, namespace: kube-system, valuesInline: {values}}`},
	"helmfile": {"helmfile.yaml": `repositories: [{name: acme, url: "https://charts.example.com"}]
releases: [{name: it, namespace: kube-system, chart: acme/{chart}, values: [{values}]}]`},
	"dependency": {
		".ownlint.yaml": `units: [{path: wrapper, release: it, namespace: kube-system}]`,
		"wrapper/Chart.yaml": `{apiVersion: v2, name: wrapper, version: 1.0.0,
 dependencies: [{name: {chart}, alias: inner, version: 1.0.0, repository: "https://charts.example.com"}]}`,
		"wrapper/values.yaml": `inner: {values}`,
	},
	"pulumi": {"app/Pulumi.yaml": "{name: app, runtime: go}", "app/preview.json": `{"steps": [{"op": "create",
 "urn": "urn:pulumi:prod::app::kubernetes:helm.sh/v3:Release::it", "newState": {"custom": true,
 "urn": "urn:pulumi:prod::app::kubernetes:helm.sh/v3:Release::it", "type": "kubernetes:helm.sh/v3:Release",
 "inputs": {"name": "it", "namespace": "kube-system", "chart": "{chart}", "values": {values},
  "repositoryOpts": {"repo": "https://charts.example.com"}}}}], "changeSummary": {"create": 1}}`},
}

func TestEachKnownChartIsFollowedUnderEachInstaller(t *testing.T) {
	t.Parallel()
	for chart, known := range map[string]struct{ values, want string }{
		"argocd-apps": {`{"applications": {"shop": {"namespace": "argocd"}}}`, `"name": "shop"`},
		"flux-instance": {
			`{"instance": {"sync": {"url": "https://git.example.com/x", "path": "a"}}}`,
			`"engine": "flux",\s+"name": "Kustomization/`,
		},
		"flux2-sync": {
			`{"gitRepository": {"spec": {"url": "https://git.example.com/x"}}}`,
			`"engine": "flux",\s+"name": "Kustomization/`,
		},
		"external-dns":       {`{"domainFilters": ["example.org"]}`, `"name": "example.org"`},
		"aws-ebs-csi-driver": {`{"node": {"tolerateAllTaints": true}}`, `"name": "ebs-csi-`},
	} {
		fill := strings.NewReplacer("{chart}", chart, "{values}", known.values)
		for installer, written := range installers {
			filled := files{}
			for name, text := range written {
				filled[name] = fill.Replace(text)
			}
			snapshot := layOut(t, filled).run("graph", "--format", "json", "--level", "resource")
			if !regexp.MustCompile(known.want).MatchString(snapshot) {
				t.Errorf("%s under %s: the graph lacks %s", chart, installer, known.want)
			}
		}
	}
}
