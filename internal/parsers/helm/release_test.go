package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// chartsWith lays out the fixtures, with some files added or replaced.
func chartsWith(t *testing.T, changed map[string]string) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/charts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	for name, text := range changed {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root
}

type loadFunc func(*load.Context)

func (f loadFunc) Load(ctx *load.Context) { f(ctx) }

// renderShop returns the objects of the release shop, by KIND/NAME.
func renderShop(root string, values ...*value.Value) (map[string]Rendered, []graph.Gap) {
	return renderChart(root, "shop", values...)
}

func renderChart(root, chart string, values ...*value.Value) (map[string]Rendered, []graph.Gap) {
	config := &rules.Config{}
	tree, _ := source.Open([]source.Mount{{Path: ".", Dir: root}})
	inputs := load.Inputs{Tree: tree, Config: config, Catalog: catalog.New(config.Catalog)}
	objects := map[string]Rendered{}
	job := loadFunc(func(ctx *load.Context) {
		for _, object := range Render(ctx, Release{
			Chart: chart, Name: graph.Literal("shop"), Namespace: graph.Literal("shop"), Values: values,
		}) {
			objects[object.Body.Get("kind").Text()+"/"+kube.NameOf(object.Body)] = object
		}
	})
	result := load.NewSession(context.Background(), inputs).Load("test",
		&load.Spec{UnitInfo: load.UnitInfo{Engine: engineName}, Job: job}, &load.Parent{}, load.NewRegistry(nil))
	return objects, result.Gaps
}

func TestUnknownInputs(t *testing.T) {
	var values *value.Value
	for _, path := range []string{"host", "rbac.create", "annotations", "cold.enabled"} {
		values = Set(values, path, value.NewUnknown(""), false)
	}
	objects, gaps := renderShop(chartsWith(t, nil), Set(values, "global.team", value.NewUnknown("the team"), false))
	config := objects["ConfigMap/shop"].Body
	if len(gaps) > 0 || !config.Get("data", "host").IsUnknown() || config.Get("data", "banner").Text() != "shop x01" {
		t.Errorf("only what comes from an unknown input should be unknown; gaps: %v", gaps)
	}
	if team := config.Get("metadata", "labels", "team").Term("", ""); team != graph.Symbol("the team") {
		t.Errorf("an input that passes through became %v", team)
	}
	if _, open := config.Get("metadata", "annotations").Labels(); !open {
		t.Error("unknown annotations are closed")
	}
	for name, maybe := range map[string]bool{
		"ConfigMap/shop": false, "Service/hot-0": false, "ClusterRole/reader": true, "Service/cold-1": true,
	} {
		if object, found := objects[name]; !found || object.Maybe != maybe {
			t.Errorf("%s: found %t, maybe %t", name, found, object.Maybe)
		}
	}
}

func TestUnknownValuesFileLeavesOnlyFixedObjectsSure(t *testing.T) {
	objects, _ := renderShop(chartsWith(t, nil), value.NewUnknown(""))
	if !objects["ClusterRole/reader"].Maybe || objects["Job/migrate"].Maybe || !objects["Job/migrate"].Hook {
		t.Errorf("got %v", objects)
	}
}

func packed(t *testing.T, name, template string) string {
	t.Helper()
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	err := archive.AddFS(fstest.MapFS{
		name + "/Chart.yaml":       {Data: []byte("{apiVersion: v2, version: 1.0.0, name: " + name + "}")},
		name + "/templates/a.yaml": {Data: []byte(template)},
	})
	if err = errors.Join(err, archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPackagedDependencies(t *testing.T) {
	objects, gaps := renderShop(chartsWith(t, map[string]string{
		"shop/charts/broken.tgz": "no archive",
		"shop/charts/huge.tgz":   packed(t, "huge", strings.Repeat(" ", 6<<20)),
		"shop/charts/queue.tgz":  packed(t, "queue", "{apiVersion: v1, kind: Service, metadata: {name: queue}}"),
	}))
	if at := objects["Service/queue"].Locations; len(at) != 1 || at[0].Path != "shop/charts/queue.tgz" {
		t.Errorf("the packaged object is at %v", at)
	}
	if len(gaps) != 2 || !strings.Contains(gaps[0].Cause, "not a valid") || !strings.Contains(gaps[1].Cause, "limit") {
		t.Errorf("gaps: %v", gaps)
	}
}

func TestNothingIsFetched(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	schema := `{"$schema": "` + server.URL + `/meta", "$ref": "` + server.URL + `/schema.json"}`
	objects, gaps := renderShop(chartsWith(t, map[string]string{
		"shop/Chart.yaml": `{apiVersion: v2, name: shop, version: 1.0.0, icon: "` + server.URL +
			`", dependencies: [{name: db, repository: "` + server.URL + `"}]}`,
		"shop/values.schema.json":              schema,
		"shop/charts/cache/values.schema.json": schema,
	}))
	if requests.Load() != 0 || len(gaps) != 1 || gaps[0].Source != server.URL+"/db" ||
		objects["ConfigMap/shop"].Body == nil {
		t.Errorf("%d requests, %d objects, gaps %v", requests.Load(), len(objects), gaps)
	}
}
