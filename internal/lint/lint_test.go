package lint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/workspace"
)

const bucket = `resource "aws_s3_bucket" "media" { bucket = "acme-media" }`

func requestFor(t *testing.T) Request {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(bucket), 0o644); err != nil {
		t.Fatal(err)
	}
	return Request{Options: workspace.Options{Dir: dir}, Disable: []string{"labels"}}
}

func TestOverlayAddsAndReplacesFiles(t *testing.T) {
	request := requestFor(t)
	for want, overlay := range []map[string]string{{"main.tf": "", "web/main.tf": bucket}, {"web/main.tf": bucket}} {
		request.Overlay = map[string][]byte{}
		for name, text := range overlay {
			request.Overlay[filepath.Join(request.Dir, name)] = []byte(text)
		}
		result, err := Run(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Findings) != want || result.Summary.Resources != 1 {
			t.Errorf("%v: %d findings and %d resources", overlay, len(result.Findings), result.Summary.Resources)
		}
	}
}

func TestCancelledRunGivesNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, requestFor(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFixesAreNotWrittenOverANewerFile(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const key = `resource "aws_kms_key" "%s" {}`
	write("a.tf", fmt.Sprintf(key, "a"))
	write("b.tf", fmt.Sprintf(key, "b"))
	result, err := Run(t.Context(), Request{Options: workspace.Options{Dir: dir}})
	if err != nil {
		t.Fatal(err)
	}
	defer result.Close()
	repaired, err := result.Repair(t.Context(), analyzers.Warning)
	if err != nil || len(repaired.Fixed) != 2 {
		t.Fatalf("%v, %+v", err, repaired)
	}
	write("b.tf", "# mine")
	err = repaired.Write()
	a, _ := os.ReadFile(filepath.Join(dir, "a.tf"))
	b, _ := os.ReadFile(filepath.Join(dir, "b.tf"))
	if err == nil || string(a) != fmt.Sprintf(key, "a") || string(b) != "# mine" {
		t.Errorf("%v, and the files are:\n%s\n%s", err, a, b)
	}
}
