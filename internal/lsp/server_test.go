package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/lsptest"
)

const (
	bucket = "resource \"aws_s3_bucket\" \"media\" {\n  bucket = \"acme-media\"\n}\n"
	// ackBucket is the same bucket, owned by a controller.
	ackBucket = "apiVersion: s3.services.k8s.aws/v1alpha1\nkind: Bucket\nmetadata:\n  name: media\nspec:\n  " +
		"name: acme-media\n"
	database = "resource \"aws_db_instance\" \"orders\" {\n  identifier = \"orders\"\n" +
		"  lifecycle {\n    prevent_destroy = true\n  }\n}\n"

	inTerraform = "infra/s3.tf 0:0-0:32 multi-owner"
	inManifest  = "apps/my bucket.yaml 1:0-1:12 multi-owner"
)

var twoOwners = files{"infra/s3.tf": bucket, "apps/my bucket.yaml": ackBucket}

func TestDiagnosticsAppearAndClearInEveryFileConcerned(t *testing.T) {
	e := start(t, files{"infra/s3.tf": "", "apps/my bucket.yaml": ackBucket})
	e.open("infra/s3.tf")
	e.want(e.replace("infra/s3.tf", strings.Replace(bucket, "acme-media", "😀other", 1)))
	name := lsptest.Range{
		Start: lsptest.Position{Line: 1, Character: 12}, End: lsptest.Position{Line: 1, Character: 19},
	}
	must(t, e.Change("infra/s3.tf", &name, "acme-media"))
	state := e.checked("infra/s3.tf")
	e.want(state, inManifest, inTerraform)
	d := state.Diagnostics["infra/s3.tf"][0]
	if other := d.RelatedInformation[0]; d.Severity != 1 || !strings.Contains(d.Message, "acme-media") ||
		e.Name(other.Location.URI) != "apps/my bucket.yaml" || !strings.Contains(other.Message, "owns") {
		t.Errorf("the diagnostic is %+v", d)
	}
	must(t, e.Notify("textDocument/didClose", object{"textDocument": object{"uri": e.URI("infra/s3.tf")}}))
	e.await()
}

func TestRangesCountUTF16Units(t *testing.T) {
	e := start(t, files{"a/main.tf": "\ufeff# one\r\n/* 😀é */ " + bucket, "infra/s3.tf": bucket})
	e.await("a/main.tf 1:10-1:42 multi-owner", inTerraform)
}

func TestUnsavedNewFileIsChecked(t *testing.T) {
	e := start(t, files{"infra/s3.tf": bucket})
	must(t, e.Open("apps/my bucket.yaml", ackBucket))
	e.want(e.checked("apps/my bucket.yaml"), inManifest, inTerraform)
}

func TestChangesAreJudgedAgainstHEAD(t *testing.T) {
	e := start(t, files{"db/main.tf": bucket + database + "# the end\n"})
	e.want(e.open("db/main.tf"))
	renamed := bucket + strings.Replace(database, `"orders" {`, `"sales" {`, 1)
	e.want(e.replace("db/main.tf", renamed), "db/main.tf 3:0-3:34 unsafe-move")
	e.want(e.replace("db/main.tf", "\n"+bucket+"# the end\n"), "db/main.tf 4:0-4:9 destructive-change")

	e.want(e.replace("db/main.tf", renamed), "db/main.tf 3:0-3:34 unsafe-move")
	e.write("db/main.tf", renamed)
	e.commit()
	e.await()
	e.git("switch", "--create", "before", "HEAD~1")
	e.await("db/main.tf 3:0-3:34 unsafe-move")
}

func TestDeletedFileIsMarkedInItsUnit(t *testing.T) {
	e := start(t, files{"db/a.tf": bucket, "db/orders.tf": database})
	e.open("db/a.tf")
	registered, err := e.Await(func(s lsptest.State) bool { return s.Other["client/registerCapability"] != "" })
	if must(t, err); !strings.Contains(registered.Other["client/registerCapability"], `"globPattern":"**/*"`) {
		t.Fatalf("the server asked for %s", registered.Other)
	}
	must(t, os.Remove(filepath.Join(e.Dir, "db/orders.tf")))
	must(t, e.Notify("workspace/didChangeWatchedFiles", object{
		"changes": []object{{"uri": e.URI("db/orders.tf"), "type": 3}},
	}))
	e.await("db/a.tf 0:0-0:32 destructive-change")
}

func TestTextThatDoesNotParseKeepsItsDiagnosticsAndDeletesNothing(t *testing.T) {
	e := start(t, files{"infra/s3.tf": bucket + database, "apps/my bucket.yaml": ackBucket})
	e.open("infra/s3.tf")
	e.want(e.replace("infra/s3.tf", "resource \"\n\n"+bucket+database),
		inManifest, "infra/s3.tf 2:0-2:32 multi-owner", "infra/s3.tf 0:0-0:10 syntax")
	e.want(e.replace("infra/s3.tf", bucket+database), inManifest, inTerraform)

	e.open("apps/my bucket.yaml")
	// Without apiVersion, the check would take this for no manifest at all.
	e.want(e.replace("apps/my bucket.yaml", strings.Replace(ackBucket, "apiVersion:", "a: b:", 1)),
		inManifest, "apps/my bucket.yaml 0:0-0:5 syntax", inTerraform)
}

func TestTemplateThatDoesNotParseKeepsItsDiagnostics(t *testing.T) {
	const name = "chart/templates/bucket.yaml"
	e := start(t, files{
		"infra/s3.tf": bucket, "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n", name: ackBucket,
	})
	before := summary(e.open(name))
	got := summary(e.replace(name, ackBucket+"{{ if .Values"))
	if !strings.Contains(before, "multi-owner") || !lists.All(strings.Split(before, "\n"), func(line string) bool {
		return strings.Contains(got, line)
	}) {
		t.Errorf("the diagnostics went from\n%s\nto\n%s", before, got)
	}
	e.want(e.replace(name, "{{- if .Values.on }}\n"+ackBucket+"{{- end }}\n"))
}

func TestFileThatOpensBrokenIsAGap(t *testing.T) {
	e := start(t, files{"a/main.tf": "", "infra/s3.tf": bucket})
	e.write("a/main.tf", "resource {{\n")
	e.open("a/main.tf")
	e.want(e.replace("a/main.tf", "\nresource {{\n"), "a/main.tf 1:10-1:11 unchecked-change", "a/main.tf 1:10-1:11 gap")
	e.want(e.replace("a/main.tf", bucket), "a/main.tf 0:0-0:32 multi-owner", inTerraform)
}

func TestConfigurationAndBaselineArePickedUp(t *testing.T) {
	e := start(t, twoOwners)
	e.await(inManifest, inTerraform)
	result, err := lint.Run(t.Context(), requestIn(e.Dir))
	must(t, err)
	defer result.Close()
	e.write(lint.BaselineName, fmt.Sprintf(
		`{"version": 1, "findings": [{"rule": "multi-owner", "severity": "error", "identity": %q, "units": %s}]}`,
		result.Findings[0].Identity, strings.ReplaceAll(fmt.Sprintf("%q", result.Findings[0].Units()), " ", ",")))
	e.await(lint.BaselineName + " 0:0-0:" + fmt.Sprint(len(e.read(lint.BaselineName))) + " unchecked-change")
	must(t, os.Remove(filepath.Join(e.Dir, lint.BaselineName)))
	e.await(inManifest, inTerraform)

	const exception = "exceptions:\n  - {rule: multi-owner, reason: Handing over.}\n"
	e.write(".ownlint.yaml", exception)
	e.await()
	e.open(".ownlint.yaml")
	e.want(e.replace(".ownlint.yaml", exception+"layrs: []\n"), ".ownlint.yaml 2:0-2:5 syntax")
	e.want(e.replace(".ownlint.yaml", "version: 1\n"), inManifest, inTerraform)
}

func requestIn(dir string) (request lint.Request) {
	request.Dir, request.Disable = dir, []string{"labels"}
	return request
}

func TestBrokenConfigurationOnDiskIsSaid(t *testing.T) {
	e := start(t, twoOwners)
	e.await(inManifest, inTerraform)
	e.write(".ownlint.yaml", "layrs: []\n")
	e.await(".ownlint.yaml 0:0-0:5 syntax", inManifest, inTerraform)
	_, err := e.Await(func(s lsptest.State) bool { return strings.Contains(s.Other["window/showMessage"], "layrs") })
	must(t, err)
}

func TestEditCancelsTheRunningCheck(t *testing.T) {
	t.Parallel()
	const roots = 200
	all := files{}
	for i := range roots {
		all[fmt.Sprintf("root%d/main.tf", i)] = strings.Replace(bucket, "acme-media", fmt.Sprint("acme-", i), 1)
	}
	var loads atomic.Int32
	loading, edited := make(chan bool, roots*4), make(chan bool)
	request := requestIn("")
	request.Progress = func() {
		loads.Add(1)
		loading <- true
		<-edited
	}
	e := connect(t, t.TempDir(), request) // no repository, so nothing is checked before a file opens
	for name, text := range all {
		e.write(name, text)
	}
	must(t, e.Initialize(object{}))
	must(t, e.Open("root0/main.tf", all["root0/main.tf"]))
	<-loading
	must(t, e.Change("root0/main.tf", nil, all["root1/main.tf"]))
	_ = e.Call("no/method", nil, nil) // the edit has arrived once this is refused
	hovered := make(chan error)
	go func() { hovered <- e.Call("textDocument/hover", e.at("root0/main.tf", 0, 0), nil) }()
	for waiting := true; waiting; {
		must(t, e.Notify("$/cancelRequest", object{"id": 3}))
		select {
		case err := <-hovered:
			if waiting = false; err == nil || !strings.Contains(err.Error(), "cancelled") {
				t.Errorf("a hover that was cancelled while it waited gives %v", err)
			}
		default:
		}
	}
	close(edited)
	e.want(e.checked("root0/main.tf"), "root0/main.tf 0:0-0:32 multi-owner", "root1/main.tf 0:0-0:32 multi-owner")
	if loads.Load() >= 2*roots {
		t.Errorf("%d units were loaded, as for two whole checks", loads.Load())
	}
}

func TestFolderBehindALinkKeepsItsSpelling(t *testing.T) {
	t.Parallel()
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(repository(t, files{"infra/s3.tf": "", "apps/my bucket.yaml": ackBucket}), link))
	e := connect(t, link, requestIn(""))
	must(t, e.Initialize(object{}))
	must(t, e.Open("infra/s3.tf", bucket))
	e.want(e.checked("infra/s3.tf"), inManifest, inTerraform)
}

func TestHoverAndReferencesCrossEngines(t *testing.T) {
	e := start(t, files{
		"infra/s3.tf": bucket + "\n", "apps/my bucket.yaml": ackBucket,
		"web/main.tf": "data \"aws_s3_bucket\" \"shared\" {\n  bucket = \"acme-media\"\n}\n",
	})
	e.open("infra/s3.tf")
	e.replace("infra/s3.tf", "\n"+bucket+"\n")
	for line, answers := range []bool{false, true, true, false, false} {
		var hover *struct{ Contents struct{ Kind, Value string } }
		must(t, e.Call("textDocument/hover", e.at("infra/s3.tf", line, 4), &hover))
		if (hover != nil) != answers || answers && !lists.All(
			[]string{
				"```text\naws_s3_bucket/acme-media", "at infra/s3.tf:2", "at apps/my bucket.yaml:2", "at web/main.tf:1",
			},
			func(part string) bool { return strings.Contains(hover.Contents.Value, part) }) {
			t.Errorf("line %d gives %+v", line, hover)
		}
	}
	for _, own := range []bool{false, true} {
		params, want := e.at("apps/my bucket.yaml", 5, 3), []string{"infra/s3.tf 1:0-1:32", "web/main.tf 0:0-0:29"}
		params["context"] = object{"includeDeclaration": own}
		if own {
			want = slices.Insert(want, 0, "apps/my bucket.yaml 1:0-1:12")
		}
		var found []lsptest.Location
		must(t, e.Call("textDocument/references", params, &found))
		got := lists.Map(found, func(l lsptest.Location) string { return fmt.Sprint(e.Name(l.URI), " ", l.Range) })
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("the references are %q, want %q", got, want)
		}
	}
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	e := connect(t, t.TempDir(), lint.Request{})
	refuses := func(method string, params any, want string) {
		t.Helper()
		if err := e.Call(method, params, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", method, err, want)
		}
	}
	refuses("textDocument/hover", e.at("a.tf", 0, 0), "not initialized")
	must(t, e.Initialize(object{}))
	refuses("textDocument/rename", nil, "method not found")
	refuses("textDocument/hover", object{"position": "here"}, "invalid params")
	must(t, e.Notify("textDocument/didOpen", object{"textDocument": 1}))
	must(t, e.Change("never-opened.tf", nil, ""))
	must(t, e.Open("notes.yaml", "a: b\n"))
	e.want(e.checked("notes.yaml"))
	must(t, e.Call("textDocument/hover", e.at("notes.yaml", 99, 99), nil))
	must(t, e.Quit())
	must(t, <-e.ended)

	e = connect(t, t.TempDir(), lint.Request{})
	must(t, e.Notify("exit", nil))
	if err := <-e.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("exit without shutdown gives %v", err)
	}
}
