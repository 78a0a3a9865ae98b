package fetch

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/hubtest"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
)

type files = map[string]string

// A rig is a hub, and a user with an empty home and store. Nothing but loopback is ever dialled.
type rig struct {
	*hubtest.Hub
	t      *testing.T
	env    map[string]string
	dir    string
	update bool
}

func newRig(t *testing.T) *rig {
	r := &rig{Hub: hubtest.New(t), t: t, env: map[string]string{"HOME": t.TempDir()}, dir: t.TempDir()}
	for _, setting := range r.Env {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	return r
}

func (r *rig) options() Options {
	return Options{
		Getenv: func(name string) string { return r.env[name] },
		tls:    r.Client().Transport.(*http.Transport).TLSClientConfig.Clone(),
		lookUp: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if host == "metadata.example.com" {
				return []netip.Addr{netip.MustParseAddr("169.254.169.254")}, nil
			}
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		},
		dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			if !strings.HasPrefix(address, "127.0.0.1:") {
				r.t.Errorf("dialled %s", address)
				return nil, errors.New("not dialled")
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
}

// get fetches a source in a run of its own, and returns the text of one of its files, or else the failure.
func (r *rig) get(ref graph.Ref, file string) string {
	r.t.Helper()
	store := remote.OpenStore(r.dir)
	store.Update = r.update
	fetcher := New(store, r.options())
	if _, err := fetcher.Fetch(r.t.Context(), []graph.Ref{ref}); err != nil {
		r.t.Fatal(err)
	}
	if outcomes := fetcher.Close(); len(outcomes) > 0 && outcomes[0].Failure != "" {
		return outcomes[0].Failure
	}
	return r.stored(ref, file)
}

func (r *rig) stored(ref graph.Ref, file string) string {
	store := remote.OpenStore(r.dir)
	address, _ := remote.Parse(ref)
	top, _ := store.Locate(address)
	tree, _ := source.Open(nil)
	tree.MountFetched(store.Dir)
	text, err := tree.Read(top + "/" + file)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (r *rig) want(ref graph.Ref, file, part string) {
	r.t.Helper()
	if got := r.get(ref, file); !strings.Contains(got, part) {
		r.t.Errorf("%v: got %q, want %q", ref, got, part)
	}
}

func (r *rig) writeHome(name, text string) {
	file := filepath.Join(r.env["HOME"], name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
		r.t.Fatal(err)
	}
}

func module(address, version string) graph.Ref { return source.NewRef(graph.Module, address, version) }

func chart(repository, version string) graph.Ref {
	return graph.Ref{Kind: graph.Chart, URL: repository, Path: "db", Version: version}
}

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func TestGitRevisions(t *testing.T) {
	r := newRig(t)
	first := r.Commit("db", "v1.0.0", files{"a/main.tf": "one", ".gitattributes": "a export-ignore\n"})
	r.Commit("db", "v1.1.0", files{"a/main.tf": "two"})
	r.Commit("db", "", files{"a/main.tf": "three"})
	at := func(revision string) graph.Ref { return module("git::"+r.URL+"/git/db//a", revision) }
	for revision, text := range map[string]string{
		"v1.0.0": "one", first: "one", first[:8]: "one", "1.*": "two", "main": "three", "": "three",
		"v9.0.0": "version v9.0.0 was not found", "--upload-pack": "no valid name",
	} {
		r.want(at(revision), "main.tf", text)
	}
	r.Commit("db", "", files{"a/main.tf": "four"})
	r.Requests()
	r.want(at("main"), "main.tf", "three")
	r.update = true
	r.want(at("v1.0.0"), "main.tf", "one")
	r.want(at(first), "main.tf", "one")
	if asked := r.Requests(); len(asked) > 0 {
		t.Errorf("asked again for %s", asked[0].URL)
	}
	r.want(at("main"), "main.tf", "four")

	r.Handle("/old/info/refs", redirect("/git/db/info/refs?service=git-upload-pack"))
	r.want(module("git::"+r.URL+"/old//a", "v1.1.0"), "main.tf", "two")
	r.want(module("git::"+r.URL+"/git/absent", ""), "", "not found")
	r.Handle("/private/info/refs", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusUnauthorized)
	})
	r.want(module("git::"+r.URL+"/private", ""), "", "needs a login")
}

var versions = []string{"1.0.0", "1.2.0", "1.2.5", "1.10.0", "2.0.0", "2.1.0-rc.1"}

// The engines test puts the same questions to the real programs.
var (
	moduleChoices = map[string]string{
		"1.2.0": "1.2.0", "~> 1.2": "1.10.0", "~> 1.2.0": "1.2.5", ">= 1.0, != 2.0.0": "1.10.0", "": "2.0.0",
		"2.1.0-rc.1": "2.1.0-rc.1", "1.2": "1.2.0",
	}
	chartChoices = map[string]string{
		"1.2.0": "1.2.0", "~1.2": "1.2.5", "^1.0.0": "1.10.0", "*": "2.0.0", ">=2.0.0-0": "2.1.0-rc.1",
		"1.2.x": "1.2.5",
	}
)

func TestVersionsAreChosenAsTheEnginesDo(t *testing.T) {
	r := newRig(t)
	r.Module("acme/db/aws", versions...)
	r.Chart("db", nil, versions...)
	for constraint, version := range moduleChoices {
		r.want(module(r.Host+"/acme/db/aws", constraint), "main.tf", "# "+version)
	}
	for constraint, version := range chartChoices {
		r.want(chart(r.URL+"/charts", constraint), "Chart.yaml", "version: "+version)
	}
	r.want(module(r.Host+"/acme/db/aws", "1.2.1"), "", "version 1.2.1 was not found")
	r.want(chart(r.URL+"/charts", "1.2.1"), "", "version 1.2.1 was not found")
}

func TestFailedUpdateKeepsWhatWasFetched(t *testing.T) {
	r := newRig(t)
	r.Chart("db", nil, "1.0.0")
	ref := chart(r.URL+"/charts", "1.x")
	r.want(ref, "Chart.yaml", "1.0.0")
	r.update = true
	r.Handle("/charts/index.yaml", http.NotFound)
	r.want(ref, "", "not found")
	if got := r.stored(ref, "Chart.yaml"); !strings.Contains(got, "1.0.0") {
		t.Error(got)
	}
}

func TestEachThingIsDownloadedOnce(t *testing.T) {
	r := newRig(t)
	r.Chart("db", nil, "1.0.0")
	url := r.URL + "/charts"
	refs := []graph.Ref{chart(url, "1.0.0"), chart(url+"/", "1.0.0"), chart(url, "1.x"), chart(url, "*")}
	gained, err := New(remote.OpenStore(r.dir), r.options()).Fetch(t.Context(), refs)
	if asked := r.Requests(); !gained || err != nil || len(asked) != 2 {
		t.Errorf("gained %t, %v, with %d requests; want the index and one archive", gained, err, len(asked))
	}
}

func TestRegistryWithTokenChallengeAndPagedTags(t *testing.T) {
	r := newRig(t)
	r.writeHome(".docker/config.json", fmt.Sprintf(`{"auths":{%q:{"username":"me","password":"hunter2"}}}`, r.Host))
	r.Handle("/token", func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password == "hunter2" {
			fmt.Fprint(w, `{"token":"granted"}`)
		}
	})
	r.Handle("/v2/charts/db/tags/list", func(w http.ResponseWriter, request *http.Request) {
		switch {
		case request.Header.Get("Authorization") != "Bearer granted":
			w.Header().Set("WWW-Authenticate", `Bearer realm="`+r.URL+`/token",service="hub"`)
			w.WriteHeader(http.StatusUnauthorized)
		case request.URL.Query().Has("last"):
			fmt.Fprint(w, `{"tags":["1.1.0_b"]}`)
		default:
			w.Header().Set("Link", `</v2/charts/db/tags/list?last=1.0.0>; rel="next"`)
			fmt.Fprint(w, `{"tags":["1.0.0"]}`)
		}
	})
	digest, _ := r.Push("charts/db", "1.1.0_b", chartLayer, hubtest.ChartArchive("db", "1.1.0+b", nil))
	for _, version := range []string{"1.x", "1.1.0+b", digest} {
		r.want(chart("oci://"+r.Host+"/charts", version), "Chart.yaml", "1.1.0+b")
	}
	r.want(chart("oci://"+r.Host+"/charts", "3.0.0"), "", "version 3.0.0 was not found")

	layer := hubtest.Archive(files{"app.yaml": "app"})
	_, layerDigest := r.Push("app", "latest", "application/gzip", layer)
	artifact := graph.Ref{Kind: graph.Repository, URL: "oci://" + r.Host + "/app"}
	r.want(artifact, "app.yaml", "app")
	r.dir = t.TempDir()
	r.Serve("/v2/app/blobs/"+layerDigest, make([]byte, len(layer)))
	r.want(artifact, "", "does not match its digest")
}

func TestRetryAfter(t *testing.T) {
	r := newRig(t)
	var calls atomic.Int32
	r.Handle("/a.yaml", func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, "served")
	})
	r.want(graph.Ref{Kind: graph.Base, URL: r.URL + "/a.yaml"}, "", "served")
	if wait := backoff(0, &http.Response{Header: http.Header{"Retry-After": {"7"}}}); wait != 7*time.Second {
		t.Errorf("waits %s", wait)
	}
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	r, other := newRig(t), hubtest.New(t)
	r.writeHome(".terraformrc", fmt.Sprintf("credentials %q {\n token = \"hunter2\"\n}\n", r.Host))
	r.writeHome(".config/helm/repositories.yaml",
		"repositories: [{name: acme, url: '"+r.URL+"/charts', username: me, password: hunter2}]")
	r.env["HELM_CONFIG_HOME"] = filepath.Join(r.env["HOME"], ".config/helm")
	r.writeHome(".netrc", "machine "+r.Host+" login me password hunter2\ndefault login me password hunter2\n")
	r.Module("acme/db/aws", "1.0.0")
	r.Serve("/modules/acme/db/aws/1.0.0/download", []byte(`{"location":"`+other.URL+`/m?archive=tgz&sig=hunter2"}`))
	other.Serve("/m", hubtest.Archive(files{"main.tf": "module"}))
	r.Chart("db", nil, "1.0.0")
	other.Chart("db", nil, "1.0.0")
	other.Serve("/a.yaml", []byte("file"))
	r.Handle("/charts/db-1.0.0.tgz", redirect(other.URL+"/charts/db-1.0.0.tgz"))
	r.Handle("/a.yaml", redirect(other.URL+"/a.yaml"))

	r.want(module(r.Host+"/acme/db/aws", "1.0.0"), "main.tf", "module")
	r.want(chart("alias:acme", "1.0.0"), "Chart.yaml", "1.0.0")
	r.want(graph.Ref{Kind: graph.Base, URL: r.URL + "/a.yaml"}, "", "file")
	for _, request := range r.Requests() {
		if request.Header.Get("Authorization") == "" {
			t.Errorf("%s had no login", request.URL)
		}
	}
	for _, request := range other.Requests() {
		if request.Header.Get("Authorization")+request.Referer() != "" {
			t.Errorf("%s on the other host got %v", request.URL, request.Header)
		}
	}
	_ = filepath.WalkDir(r.dir, func(name string, _ fs.DirEntry, _ error) error {
		if text, _ := os.ReadFile(name); bytes.Contains(text, []byte("hunter2")) {
			t.Errorf("%s holds a secret", name)
		}
		return nil
	})
}

func TestTokenVariables(t *testing.T) {
	l := newLogins(func(name string) string { return map[string]string{"TF_TOKEN_my__hub_example_com": "t"}[name] })
	for host, want := range map[string]string{
		"my-hub.example.com": "Bearer t", "my-hub_example.com": "", "my..hub.example.com": "", "example.com": "",
	} {
		request, _ := http.NewRequest(http.MethodGet, "https://"+host, nil)
		if got := l.terraform(request.URL); got != want {
			t.Errorf("%s gets %q", host, got)
		}
	}
}

// The rig's dialer fails the test if one of these is dialled.
func TestRefusedAddresses(t *testing.T) {
	r := newRig(t)
	for i, host := range []string{
		"169.254.169.254", "[fe80::1]", "[::ffff:169.254.169.254]", "[fd00:ec2::254]", "0.0.0.0", "2852039166",
		"0xa9.0xfe.0xa9.0xfe", "metadata.example.com",
	} {
		hop := fmt.Sprintf("/%d.yaml", i)
		r.Handle(hop, redirect("https://"+host+"/a.yaml"))
		r.want(graph.Ref{Kind: graph.RawFile, URL: "https://" + host + "/a.yaml"}, "", "link-local")
		r.want(graph.Ref{Kind: graph.RawFile, URL: r.URL + hop}, "", "link-local")
	}
	r.Handle("/plain.yaml", redirect("http://"+r.Host+"/a.yaml"))
	r.want(graph.Ref{Kind: graph.RawFile, URL: r.URL + "/plain.yaml"}, "", "refused")
	r.Handle("/loop.yaml", redirect("/loop.yaml"))
	r.want(graph.Ref{Kind: graph.RawFile, URL: r.URL + "/loop.yaml"}, "", "redirects too often")
	r.Module("acme/db/aws", "1.0.0")
	r.Serve("/modules/acme/db/aws/1.0.0/download", nil, "X-Terraform-Get", "git::file://"+r.GitDir)
	r.want(module(r.Host+"/acme/db/aws", "1.0.0"), "", "file:// is refused")
}

// Git dials by itself, so here the refused name is one that would lead to the hub if git were let through.
func TestGitIsNotSentToRefusedAddresses(t *testing.T) {
	r := newRig(t)
	r.Commit("db", "v1", files{"main.tf": "one"})
	byName := "https://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
	r.Handle("/moved/info/refs", redirect(byName+"/git/db/info/refs?service=git-upload-pack"))
	options := r.options()
	options.lookUp = func(context.Context, string, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, errLinkLocal
	}
	for _, url := range []string{byName + "/git/db", r.URL + "/moved"} {
		_, err := New(remote.OpenStore(r.dir), options).get(t.Context(), remote.Address{
			Protocol: remote.Git, URL: url, Version: "v1",
		})
		if !errors.Is(err, errLinkLocal) {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestGitIsNotLeftToResolveAName(t *testing.T) {
	r := newRig(t)
	options := r.options()
	options.lookUp = func(context.Context, string, string) ([]netip.Addr, error) { return nil, errUnreachable }
	url := "https://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1) + "/git/db"
	_, err := New(remote.OpenStore(r.dir), options).get(t.Context(), remote.Address{
		Protocol: remote.Git, URL: url, Version: "v1",
	})
	if !errors.Is(err, errUnreachable) {
		t.Error(err)
	}
}

func TestNameThatChangesItsAddressIsNotDialled(t *testing.T) {
	g := newGuard(newRig(t).options())
	if _, err := g.connect(t.Context(), "tcp", "metadata.example.com:443"); !errors.Is(err, errLinkLocal) {
		t.Error(err)
	}
}

func TestArchivesStayInTheirFolder(t *testing.T) {
	r := newRig(t)
	r.Serve("/up.tgz", hubtest.Archive(files{"../evil.tf": "x"}))
	r.want(module(r.URL+"/up.tgz", ""), "", "leaves its folder")
	r.Serve("/links.tgz", hubtest.Archive(files{
		"top/main.tf": "kept", "top/in.tf": "-> main.tf", "top/out": "-> ../../size", "top/abs": "-> /etc/hostname",
		"top/a": "-> ..", "top/b": "-> a/../size", "top/.git/config": "x",
	}))
	ref := module(r.URL+"/links.tgz//*", "")
	r.want(ref, "in.tf", "kept")
	for _, name := range []string{"out", "abs", "b", ".git/config"} {
		r.want(ref, name, "does not exist")
	}
	var bomb bytes.Buffer
	_ = tar.NewWriter(&bomb).WriteHeader(&tar.Header{Name: "big", Size: limits.SourceBytes + 1})
	r.Serve("/bomb.tar", bomb.Bytes())
	r.want(module(r.URL+"/bomb.tar", ""), "", "over the limit")
	r.Serve("/page.zip", []byte("<html>"))
	r.want(module(r.URL+"/page.zip", ""), "", "no whole zip or tar")
}
