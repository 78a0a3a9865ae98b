package fetch

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/remote"
)

// A chartIndex is what is needed of a repository's index.yaml.
type chartIndex struct {
	Entries map[string][]chartRelease
}

type chartRelease struct {
	Version string
	URLs    []string
}

func (f *Fetcher) readIndex(ctx context.Context, repository string) (*chartIndex, error) {
	got, err := f.read(ctx, repository+"/index.yaml", f.logins.helm)
	if err != nil {
		return nil, err
	}
	// The syntax tree of a large index takes hundreds of megabytes, so one is parsed at a time.
	f.parsing.Lock()
	defer f.parsing.Unlock()
	var index chartIndex
	if json.Unmarshal(got.body, &index) != nil && yaml.Unmarshal(got.body, &index) != nil && len(index.Entries) == 0 {
		return nil, failure("its address serves no index of charts")
	}
	return &index, nil
}

func (f *Fetcher) getChart(ctx context.Context, address remote.Address) (remote.Pin, error) {
	if address.Name == "" {
		got, err := f.read(ctx, address.URL, f.logins.helm)
		if err != nil {
			return remote.Pin{}, err
		}
		return f.keepArchive(address, got.body)
	}
	index, err := once(f, "index", address.URL, func() (*chartIndex, error) { return f.readIndex(ctx, address.URL) })
	if err != nil {
		return remote.Pin{}, err
	}
	releases := lists.Filter(index.Entries[address.Name], func(r chartRelease) bool { return len(r.URLs) > 0 })
	if len(releases) == 0 {
		return remote.Pin{}, failure("its repository has no such chart")
	}
	version, _ := remote.Newest(address.Version, lists.Map(releases, func(r chartRelease) string { return r.Version }))
	for _, release := range releases {
		if version != "" && release.Version == version {
			pin, err := f.getRelease(ctx, address, release)
			pin.Floats = !remote.IsExact(address.Version)
			return pin, err
		}
	}
	return remote.Pin{}, noVersion(address.Version)
}

func (f *Fetcher) getRelease(ctx context.Context, address remote.Address, release chartRelease) (remote.Pin, error) {
	base, err := url.Parse(address.URL + "/")
	if err != nil {
		return remote.Pin{}, errAnswer
	}
	location, err := base.Parse(release.URLs[0])
	if err != nil {
		return remote.Pin{}, errAnswer
	}
	if location.Scheme == "oci" { // as in Bitnami's index
		image, _, _ := strings.Cut(location.Path, ":")
		return f.get(ctx, remote.Address{Protocol: remote.OCI, URL: location.Host + image, Version: release.Version})
	}
	pin := remote.Pin{Name: address.Named(release.Version)}
	return pin, f.addNamed(pin.Name, func(into *tree) error {
		got, err := f.read(ctx, location.String(), f.logins.helm)
		if err != nil {
			return err
		}
		into.isChart = true
		return into.unpack(got.body)
	})
}

// getAliasedChart follows a name such as bitnami/redis through the repositories that Helm knows on this machine.
func (f *Fetcher) getAliasedChart(ctx context.Context, address remote.Address) (remote.Pin, error) {
	for _, repository := range f.logins.helmRepositories() {
		if location, err := url.Parse(repository.URL); err == nil && repository.Name == address.URL {
			location.User, location.RawQuery = nil, ""
			address.Protocol, address.URL = remote.Chart, strings.TrimRight(location.String(), "/")
			return f.get(ctx, address)
		}
	}
	return remote.Pin{}, failure("Helm knows no repository of that name; run `helm repo add`")
}
