package lint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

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
