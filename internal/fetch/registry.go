package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	svchost "github.com/hashicorp/terraform-svchost"
	"github.com/hashicorp/terraform-svchost/disco"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
)

// getRegistryModule speaks the module registry protocol of Terraform and OpenTofu.
func (f *Fetcher) getRegistryModule(ctx context.Context, address remote.Address) (remote.Pin, error) {
	host, module, _ := strings.Cut(address.URL, "/")
	service, err := once(f, "discovery", host, func() (*url.URL, error) { return f.discover(ctx, host) })
	if err != nil {
		return remote.Pin{}, err
	}
	base := service.JoinPath(module)
	versions, err := once(f, "versions", address.URL, func() ([]string, error) { return f.moduleVersions(ctx, base) })
	if err != nil {
		return remote.Pin{}, err
	}
	version, found := remote.NewestModule(address.Version, versions)
	if !found {
		return remote.Pin{}, noVersion(address.Version)
	}
	exact := address
	exact.Version = version
	pin, err := once(f, "module", exact.Key(), func() (remote.Pin, error) {
		if pin, there := f.store.Lookup(exact); there {
			return pin, nil
		}
		pin, err := f.downloadModule(ctx, base, exact)
		if err != nil {
			return pin, err
		}
		return pin, f.store.Record(exact, pin)
	})
	pin.Floats = !remote.IsExact(address.Version)
	return pin, err
}

func (f *Fetcher) discover(ctx context.Context, host string) (*url.URL, error) {
	log.SetOutput(io.Discard)                                   // the library logs each request
	var cause error = failure("its host is no module registry") // the library's errors do not say
	services, client := disco.New(), f.loggedIn(f.logins.terraform)
	services.Transport = roundTripper(func(request *http.Request) (*http.Response, error) {
		response, err := client.Transport.RoundTrip(request.WithContext(ctx))
		if err != nil {
			cause = err
		} else if status := response.StatusCode; status >= http.StatusBadRequest && status != http.StatusNotFound {
			cause = statusFailure(status)
		}
		return response, err
	})
	service, err := services.DiscoverServiceURL(svchost.Hostname(host), "modules.v1")
	if err != nil {
		return nil, cause
	}
	return service, nil
}

func (f *Fetcher) moduleVersions(ctx context.Context, base *url.URL) (versions []string, err error) {
	got, err := f.read(ctx, base.JoinPath("versions").String(), f.logins.terraform)
	if err != nil {
		return nil, err
	}
	var listing struct {
		Modules []struct{ Versions []struct{ Version string } }
	}
	if json.Unmarshal(got.body, &listing) != nil || len(listing.Modules) == 0 {
		return nil, errAnswer
	}
	for _, release := range listing.Modules[0].Versions {
		versions = append(versions, release.Version)
	}
	return versions, nil
}

func (f *Fetcher) downloadModule(ctx context.Context, base *url.URL, exact remote.Address) (remote.Pin, error) {
	got, err := f.read(ctx, base.JoinPath(exact.Version, "download").String(), f.logins.terraform)
	if err != nil {
		return remote.Pin{}, err
	}
	var body struct{ Location string }
	_ = json.Unmarshal(got.body, &body) // OpenTofu's registry answers with a body, and Terraform's with a header
	return f.follow(ctx, got.url, cmp.Or(body.Location, got.header.Get("X-Terraform-Get")), exact)
}

var relativeLocation = regexp.MustCompile(`^\.{0,2}/`)

// follow downloads a module from the location that a server gave, and keeps it under the name that was asked for.
// The location may be signed, so it is never kept.
func (f *Fetcher) follow(
	ctx context.Context, from *url.URL, location string, asked remote.Address,
) (remote.Pin, error) {
	if relative, err := from.Parse(location); err == nil && relativeLocation.MatchString(location) {
		location = relative.String()
	}
	ref := source.NewRef(graph.Module, location, "")
	_, query, _ := strings.Cut(location, "?")
	target, err := remote.Parse(graph.Ref{Kind: graph.Module, URL: ref.URL})
	if err != nil && !errors.Is(err, remote.ErrUnknown) {
		return remote.Pin{}, failure("its host points to a source that is not fetched: " + err.Error())
	}
	var pin remote.Pin
	switch target.Protocol {
	case remote.Git:
		target.Version = cmp.Or(ref.Version, target.Version)
		pin.Name, err = f.add(func(into *tree) (string, error) {
			commit, err := f.export(ctx, target, into)
			return asked.Named(cmp.Or(asked.Version, commit.short())), err
		})
	case remote.Archive:
		pin.Name, err = f.add(func(into *tree) (string, error) {
			got, err := f.read(ctx, target.URL+archiveQuery(query), f.logins.netrc)
			if err != nil {
				return "", err
			}
			return asked.Named(cmp.Or(asked.Version, digestOf(got.body)[:shortID])), into.unpack(got.body)
		})
	case remote.OCI:
		target.Version = cmp.Or(ref.Version, target.Version)
		pin, err = f.get(ctx, target)
	default:
		err = errAnswer
	}
	if target.Subdir == "*" {
		target.Subdir = f.store.OnlyFolder(pin)
	}
	pin.Subdir, pin.Floats = target.Subdir, false
	return pin, err
}

// archiveQuery drops the parameters that are meant for Terraform, and leaves a signature as it is.
func archiveQuery(query string) string {
	var kept []string
	for parameter := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(parameter, "="); name != "" && name != "archive" && name != "checksum" {
			kept = append(kept, parameter)
		}
	}
	return strings.TrimSuffix("?"+strings.Join(kept, "&"), "?")
}
