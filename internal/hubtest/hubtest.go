// Package hubtest serves git repositories, modules, charts and artifacts to tests, over HTTPS on loopback.
package hubtest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A Hub is one host. Repositories lie under /git, and its module registry under /modules.
type Hub struct {
	*httptest.Server
	// Host has the port too. GitDir holds the repositories.
	Host, GitDir string
	// Env makes git and programs in Go trust the hub, and ask it directly.
	Env []string

	t        testing.TB
	mutex    sync.Mutex
	handlers map[string]http.HandlerFunc
	requests []*http.Request
}

// New starts a hub that ends with the test.
func New(t testing.TB) *Hub {
	h := &Hub{t: t, GitDir: t.TempDir(), handlers: map[string]http.HandlerFunc{}}
	h.Server = httptest.NewUnstartedServer(h)
	h.Config.ErrorLog = log.New(io.Discard, "", 0)
	h.StartTLS()
	t.Cleanup(h.Close)
	h.Host = h.Listener.Addr().String()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	h.must(os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: h.Certificate().Raw}),
		0o600))
	h.Env = []string{
		"SSL_CERT_FILE=" + authority, "GIT_SSL_CAINFO=" + authority, "CURL_CA_BUNDLE=" + authority,
		"no_proxy=*", "NO_PROXY=*", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
	}
	h.JSON("/.well-known/terraform.json", map[string]string{"modules.v1": "/modules/"})
	return h
}

func (h *Hub) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// ServeHTTP implements http.Handler.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	h.requests = append(h.requests, r)
	handler := h.handlers[r.URL.Path]
	h.mutex.Unlock()
	git, _ := exec.LookPath("git")
	switch {
	case handler != nil:
		handler(w, r)
	case strings.HasPrefix(r.URL.Path, "/git/"):
		(&cgi.Handler{
			Path: git, Args: []string{"http-backend"}, Root: "/git", Stderr: io.Discard,
			Env: []string{"GIT_HTTP_EXPORT_ALL=1", "GIT_PROJECT_ROOT=" + h.GitDir},
		}).ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}

// Requests returns what has been asked since the last call.
func (h *Hub) Requests() []*http.Request {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

// Handle sets the handler of one path.
func (h *Hub) Handle(path string, handler http.HandlerFunc) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.handlers[path] = handler
}

// Serve answers a path with a body. headers holds names and values in turn.
func (h *Hub) Serve(path string, body []byte, headers ...string) {
	h.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		if body == nil {
			w.WriteHeader(http.StatusNoContent)
		}
		_, _ = w.Write(body)
	})
}

// JSON answers a path with a document.
func (h *Hub) JSON(path string, document any) {
	body, err := json.Marshal(document)
	h.must(err)
	h.Serve(path, body, "Content-Type", "application/json")
}

// Git runs a command in a repository, and returns its output.
func (h *Hub) Git(repository string, args ...string) string {
	h.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	command.Dir, command.Env = filepath.Join(h.GitDir, repository), append(os.Environ(), h.Env...)
	output, err := command.Output()
	h.must(err)
	return strings.TrimSpace(string(output))
}

// Commit adds files to the branch main of a repository, tags them unless tag is "", and returns the commit.
func (h *Hub) Commit(repository, tag string, files map[string]string) string {
	for name, text := range files {
		file := filepath.Join(h.GitDir, repository, name)
		h.must(os.MkdirAll(filepath.Dir(file), 0o700))
		h.must(os.WriteFile(file, []byte(text), 0o600))
	}
	h.Git(repository, "init", "-qb", "main")
	h.Git(repository, "add", "-A")
	h.Git(repository, "commit", "-qm", "change")
	if tag != "" {
		h.Git(repository, "tag", "-am", tag, tag)
	}
	return h.Git(repository, "rev-parse", "HEAD")
}

// Archive packs files as a .tar.gz. A text such as "-> target" is a symbolic link.
func Archive(files map[string]string) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: name, Mode: 0o755, Size: int64(len(files[name]))}
		if target, isLink := strings.CutPrefix(files[name], "-> "); isLink {
			header = &tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}
		}
		_ = archive.WriteHeader(header) // a buffer takes everything
		_, _ = archive.Write([]byte(files[name])[:header.Size])
	}
	_, _ = archive.Close(), zipped.Close()
	return packed.Bytes()
}

// Module publishes versions of NAMESPACE/NAME/SYSTEM. Each has a main.tf that holds "# VERSION".
func (h *Hub) Module(name string, versions ...string) {
	var listed []any
	for _, version := range versions {
		listed = append(listed, map[string]string{"version": version})
		top := "/modules/" + name + "/" + version
		h.Serve(top+"/download", nil, "X-Terraform-Get", "./module.tar.gz")
		h.Serve(top+"/module.tar.gz", Archive(map[string]string{"main.tf": "# " + version}))
	}
	h.JSON("/modules/"+name+"/versions", map[string]any{"modules": []any{map[string]any{"versions": listed}}})
}

// ChartArchive packs one version of a chart.
func ChartArchive(name, version string, files map[string]string) []byte {
	all := map[string]string{
		name + "/Chart.yaml": fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n", name, version),
	}
	for file, text := range files {
		all[name+"/"+file] = text
	}
	return Archive(all)
}

// Chart makes /charts a repository of one chart, with the same files in each version.
func (h *Hub) Chart(name string, files map[string]string, versions ...string) {
	index := "apiVersion: v1\nentries:\n  " + name + ":\n"
	for _, version := range versions {
		file := name + "-" + version + ".tgz"
		index += fmt.Sprintf("  - {apiVersion: v2, name: %s, version: %s, urls: [%s]}\n", name, version, file)
		h.Serve("/charts/"+file, ChartArchive(name, version, files))
	}
	h.Serve("/charts/index.yaml", []byte(index))
}

// Push publishes an artifact of one layer, and returns the digests of its manifest and of that layer.
func (h *Hub) Push(repository, tag, mediaType string, layer []byte) (digest, layerDigest string) {
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	layerDigest = fmt.Sprintf("sha256:%x", sha256.Sum256(layer))
	manifest := fmt.Appendf(nil, `{"schemaVersion":2,"layers":[{"mediaType":%q,"digest":%q,"size":%d}]}`, mediaType,
		layerDigest, len(layer))
	digest = fmt.Sprintf("sha256:%x", sha256.Sum256(manifest))
	h.Serve("/v2/"+repository+"/blobs/"+layerDigest, layer)
	for _, name := range []string{tag, digest} {
		h.Serve("/v2/"+repository+"/manifests/"+name, manifest, "Content-Type", manifestType, "Docker-Content-Digest",
			digest)
	}
	return digest, layerDigest
}
