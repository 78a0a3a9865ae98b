package fetch

import (
	"errors"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/remote"
)

// stalled returns a fetcher whose requests reach no network and are never answered, and a source to ask it for.
func stalled(t *testing.T) (*Fetcher, []request) {
	f := New(remote.OpenStore(t.TempDir()), Options{Getenv: func(string) string { return "" }})
	f.client.Transport = roundTripper(func(r *http.Request) (*http.Response, error) {
		<-r.Context().Done()
		return nil, r.Context().Err()
	})
	return f, []request{{address: remote.Address{Protocol: remote.File, URL: "https://example.com/a.yaml"}}}
}

// The clock is synctest's, so nothing waits.
func TestLimitsOfARun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, source := stalled(t)
		start := time.Now()
		if got := f.fetchAny(t.Context(), source, 0); got.Failure != "it took too long" || time.Since(start) != limits.FetchTime {
			t.Errorf("%q after %s", got.Failure, time.Since(start))
		}
		f, source = stalled(t)
		if got := f.fetchAny(t.Context(), source, limits.FetchedSources); !strings.Contains(got.Failure, "at most") {
			t.Error(got.Failure)
		}
		f.added.Store(limits.StoreBytes + 1)
		if got := f.fetchAny(t.Context(), source, 0); !strings.Contains(got.Failure, "GiB") {
			t.Error(got.Failure)
		}
	})
}

func TestLimitsOfASource(t *testing.T) {
	into, err := openTree(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer into.close()
	if err := unpackLayer(t.Context(), nil, ocispec.Descriptor{Size: limits.DownloadBytes + 1}, into); !errors.Is(err, errDownloadTooLarge) {
		t.Error(err)
	}
	for i := range limits.SourceFiles + 1 {
		if err := into.entry("a", fs.ModeDir, 0, "", nil); errors.Is(err, errTooLarge) != (i == limits.SourceFiles) {
			t.Fatalf("entry %d: %v", i, err)
		}
	}
	into.filesLeft = 1
	if err := into.entry("a", 0, limits.SourceBytes+1, "", nil); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
}
