package kustomize

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

func layOut(t *testing.T, archive string) string {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	dir := t.TempDir()
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func fixtures(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/builds.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return layOut(t, string(archive))
}

func sessionOf(root string) *load.Session {
	config := &rules.Config{}
	tree, _ := source.Open([]source.Mount{{Path: ".", Dir: root}})
	inputs := load.Inputs{Tree: tree, Config: config, Catalog: catalog.New(config.Catalog), Roots: []string{"."}}
	return load.NewSession(context.Background(), inputs)
}

type jobFunc func(*load.Context)

func (f jobFunc) Load(ctx *load.Context) { f(ctx) }

func build(session *load.Session, request Request) (objects []kube.Object, gaps []graph.Gap) {
	request.At = graph.File("request")
	spec := load.Spec{
		UnitInfo: load.UnitInfo{Engine: "kustomize", At: request.At},
		Job:      jobFunc(func(ctx *load.Context) { objects = Build(ctx, request) }),
	}
	gaps = session.Load("test", &spec, &load.Parent{}, load.NewRegistry(nil)).Gaps
	return objects, gaps
}

func describe(objects []kube.Object) []string {
	var lines []string
	for _, object := range objects {
		metadata := object.Body.Get("metadata")
		lines = append(lines, fmt.Sprintf("%s/%s/%s %v", object.Body.Get("kind").Raw(), metadata.Get("namespace").Raw(),
			metadata.Get("name").Raw(), object.Locations))
	}
	return lines
}

func TestObjectsKeepTheirPlaces(t *testing.T) {
	objects, gaps := build(sessionOf(fixtures(t)), Request{Dir: "overlays/renamed"})
	lines := describe(objects)
	for _, want := range []string{
		"Service/shop/eu-till-v2 [base/workload.yaml:20 base/kustomization.yaml:1 " +
			"overlays/renamed/kustomization.yaml:4]",
		"Deployment/shop/eu-till-v2 [base/workload.yaml:2 base/kustomization.yaml:1 " +
			"overlays/renamed/kustomization.yaml:4]",
		"Service/shop/eu-cache-v2 [components/cache/cache.yaml:2 components/cache/kustomization.yaml:3 " +
			"overlays/renamed/kustomization.yaml:5]",
	} {
		if !slices.Contains(lines, want) || len(gaps) > 0 {
			t.Fatalf("want %s in\n%s\ngaps: %v", want, strings.Join(lines, "\n"), gaps)
		}
	}
	if replicas := objects[0].Body.Get("spec", "replicas"); replicas.Raw() != "3" || replicas.Line() != 7 {
		t.Errorf("replicas is %s on line %d", replicas.Raw(), replicas.Line())
	}
}

func TestBuildsRunInParallel(t *testing.T) {
	root := fixtures(t)
	dirs := []string{"overlays/renamed", "overlays/deprecated", "overlays/plugins", "overlays/listed"}
	built := make([][]string, 4*len(dirs))
	var group sync.WaitGroup
	for i := range built {
		group.Go(func() {
			objects, _ := build(sessionOf(root), Request{Dir: dirs[i%len(dirs)]})
			built[i] = describe(objects)
		})
	}
	group.Wait()
	for i, lines := range built {
		if diff := cmp.Diff(built[i%len(dirs)], lines); diff != "" || len(lines) == 0 {
			t.Errorf("%s gives %d objects, and differs by\n%s", dirs[i%len(dirs)], len(lines), diff)
		}
	}
}

const remoteEverywhere = `
-- kustomization.yaml --
namespace: shop
resources: [URL/a.yaml, "URL/org/repo.git//base?ref=v1", "git::URL/org/repo", "file://REPO", local.yaml]
Bases: [URL/org/repo]
components: [URL/org/repo//component]
crds: [URL/crd.json]
configurations: [URL/config.yaml]
openapi: {path: URL/schema.json}
patches: [{path: URL/patch.yaml}, {PATH: URL/upper.yaml}]
patchesStrategicMerge: [URL/merge.yaml]
patchesJson6902: [{path: URL/ops.yaml, target: {kind: ConfigMap}}]
replacements: [{path: URL/replace.yaml}, {path: replace.yaml}]
configMapGenerator: [{name: a, files: [URL/file, key=URL/file], envs: [URL/env], env: URL/env}]
secretGenerator: [{name: b, files: [URL/file]}]
helmCharts: [{name: chart, repo: URL, valuesFile: URL/values.yaml}]
generators: [URL/generator.yaml, generators.yaml]
transformers: [URL/transformer.yaml, transformers.yaml, plugins]
validators: [URL/validator.yaml, transformers.yaml]
vars: [{name: A, objref: {kind: ConfigMap, name: local, apiVersion: v1}}]
commonLabels: {a: b}
-- local.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: local}}
-- replace.yaml --
- {path: URL/nested.yaml}
-- generators.yaml --
{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, Files: [URL/file]}
---
{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: d}, name: chart, repo: URL}
---
apiVersion: example.com/v1
kind: Exec
metadata: {name: e, annotations: {config.kubernetes.io/function: "exec: {path: git}"}}
-- transformers.yaml --
{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, Path: URL/patch.yaml}
---
{apiVersion: builtin, kind: PatchJson6902Transformer, metadata: {name: b}, path: URL/patch.yaml, target: {name: local}}
---
{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: c}, paths: [URL/patch.yaml]}
---
{apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: d}, replacements: [{path: URL/replace.yaml}]}
---
{apiVersion: builtin, kind: ValueAddTransformer, metadata: {name: e}, targetFilePath: URL/targets.yaml}
-- plugins/kustomization.yaml --
resources: [URL/plugin.yaml, ../transformers.yaml]
`

func TestNothingIsFetchedRunOrPrinted(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	tools := t.TempDir()
	trace := filepath.Join(tools, "trace")
	for _, name := range []string{"git", "helm"} {
		if err := os.WriteFile(filepath.Join(tools, name), []byte("#!/bin/sh\necho ran >> "+trace+"\n"),
			0o755); err != nil {
			t.Fatal(err)
		}
	}
	session := sessionOf(layOut(t,
		strings.NewReplacer("URL", server.URL, "REPO", t.TempDir()).Replace(remoteEverywhere)))
	session.Tree.Files()
	t.Setenv("PATH", tools)
	traced, err := os.Create(trace)
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr = traced
	objects, gaps := build(session, Request{Dir: "."})
	os.Stderr = stderr
	if err := traced.Close(); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(trace); len(text) > 0 || requests.Load() > 0 {
		t.Errorf("%d requests, and this was run or printed: %s", requests.Load(), text)
	}
	if lines := describe(objects); len(lines) != 4 || !strings.HasPrefix(lines[0], "ConfigMap/shop/local ") ||
		len(gaps) < 20 {
		t.Errorf("built %v with the gaps %v", lines, gaps)
	}
}

func TestLimits(t *testing.T) {
	const object = "-- a.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}\n"
	var diamond, aliases strings.Builder
	aliases.WriteString("-- kustomization.yaml --\nnamespace: a\nresources: [a.yaml]\n-- a.yaml --\nx0: &x0 [a, a]\n")
	diamond.WriteString("-- kustomization.yaml --\nresources: [d0]\n-- d30/kustomization.yaml --\nresources: []\n")
	for i := range 30 {
		fmt.Fprintf(&diamond, "-- d%d/kustomization.yaml --\nresources: [../d%d, ../d%[2]d]\n", i, i+1)
		fmt.Fprintf(&aliases, "x%d: &x%[1]d [*x%d, *x%[2]d]\n", i+1, i)
	}
	long := "-- a.yaml --\n{apiVersion: v1, kind: A, metadata: {name: a}, a: &a " + strings.Repeat("x", 1<<20) +
		", b: [" + strings.Repeat("*a, ", 100) + "]}\n"
	for want, archive := range map[string]string{
		"more kustomizations than the limit": diamond.String(),
		"aliases expand past the limit":      aliases.String(),
		"larger than the limit":              "-- kustomization.yaml --\nnamespace: a\nresources: [a.yaml]\n" + long,
		"more objects than the limit": "-- kustomization.yaml --\nnamespace: a\nresources: [" +
			strings.Repeat("a.yaml, ", limits.TransformedObjects+1) + "]\n" + object,
		"copies a value into itself": "-- kustomization.yaml --\nresources: [a.yaml]\npatches: [{target: " +
			"{name: a}, patch: '[{op: copy, from: /data, path: /data/x}]'}]\n" + object,
		"empty key": "-- kustomization.yaml --\nresources: [a.yaml]\nconfigMapGenerator: [{name: a, behavior: " +
			"merge, literals: [c=d]}]\n" +
			strings.Replace(object, "{a: b}", `{"": b}`, 1),
	} {
		if _, gaps := build(sessionOf(layOut(t, archive)), Request{Dir: "."}); len(gaps) != 1 ||
			!strings.Contains(gaps[0].Reason(), want) {
			t.Errorf("want one gap that says %q, got %v", want, gaps)
		}
	}
}

func FuzzBuild(f *testing.F) {
	f.Add("resources: [a.yaml]\nnamespace: shop\npatches: [{patch: '[]', target: {}}]",
		"{apiVersion: v1, kind: A, metadata: {name: a}}")
	f.Add("resources: [a.yaml, a.yaml, .]\nconfigMapGenerator: [{name: a, behavior: merge}]",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: [b]}")
	f.Fuzz(func(t *testing.T, kustomization, manifest string) {
		session := sessionOf(t.TempDir())
		session.Tree.Attach("kustomization.yaml", []byte(kustomization))
		session.Tree.Attach("a.yaml", []byte(manifest))
		_, gaps := build(session, Request{Dir: "."})
		for _, gap := range gaps {
			if strings.Contains(gap.Cause, "ownlint failed") {
				t.Fatal(gap.Reason())
			}
		}
	})
}
