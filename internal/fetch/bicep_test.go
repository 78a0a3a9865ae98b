package fetch

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/remote"
)

func TestBicepModuleIsItsTemplateLayer(t *testing.T) {
	template := []byte(`{"resources": []}`)
	layer := content.NewDescriptorFromBytes(bicepLayer, template)
	sources := content.NewDescriptorFromBytes("application/vnd.ms.bicep.module.source.v1.tar+gzip", []byte("sources"))
	image, err := json.Marshal(ocispec.Manifest{Layers: []ocispec.Descriptor{sources, layer}})
	if err != nil {
		t.Fatal(err)
	}
	served := map[string][]byte{
		"/v2/bicep/store/manifests/1.0.0": image, "/v2/bicep/store/blobs/" + layer.Digest.String(): template,
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", ocispec.MediaTypeImageManifest)
		w.Header().Set("Content-Length", strconv.Itoa(len(served[r.URL.Path])))
		_, _ = w.Write(served[r.URL.Path])
	}))
	defer server.Close()

	store := remote.OpenStore(t.TempDir())
	home := t.TempDir()
	fetcher := New(store, Options{
		Getenv: func(name string) string { return map[string]string{"HOME": home}[name] },
		tls:    server.Client().Transport.(*http.Transport).TLSClientConfig,
	})
	ref := graph.Ref{Kind: graph.BicepModule, URL: server.Listener.Addr().String() + "/bicep/store", Version: "1.0.0"}
	if _, err := fetcher.Fetch(t.Context(), []graph.Ref{ref}); err != nil || fetcher.Failures() > 0 {
		t.Fatal(err, fetcher.Close())
	}
	address, _ := remote.Parse(ref)
	pin, _ := store.Lookup(address)
	dir, _ := store.Dir(pin.Name)
	if got, err := os.ReadFile(filepath.Join(dir, "main.json")); string(got) != string(template) {
		t.Errorf("main.json holds %q, %v", got, err)
	}
}
