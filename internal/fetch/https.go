package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
)

const (
	userAgent    = "ownlint"
	maxRedirects = 10
)

var retryPolicy = &retry.GenericPolicy{
	Retryable: retry.DefaultPredicate, Backoff: backoff, MaxWait: time.Minute, MaxRetry: 3,
}

// backoff obeys Retry-After, which gives seconds or a date.
func backoff(attempt int, response *http.Response) time.Duration {
	if response != nil {
		after := response.Header.Get("Retry-After")
		if seconds, err := strconv.ParseUint(after, 10, 16); err == nil {
			return time.Duration(seconds) * time.Second
		}
		if date, err := http.ParseTime(after); err == nil {
			return time.Until(date)
		}
	}
	return retry.DefaultBackoff(attempt, nil)
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (f *Fetcher) newClient() *http.Client {
	return &http.Client{
		Transport: &retry.Transport{Base: f.guard, Policy: func() retry.Policy { return retryPolicy }},
		CheckRedirect: func(request *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errRedirects
			}
			request.Header.Del("Referer") // it may hold a signed query
			// Go itself keeps the header for a subdomain, and for another port.
			if request.URL.Host != via[0].URL.Host {
				request.Header.Del("Authorization")
			}
			return nil
		},
	}
}

// A login returns the Authorization header that is kept for an address, or "".
type login func(*url.URL) string

// loggedIn returns a client that looks up the login anew for each hop of a redirect.
func (f *Fetcher) loggedIn(own login) *http.Client {
	client := *f.client
	client.Transport = roundTripper(func(request *http.Request) (*http.Response, error) {
		request = request.Clone(request.Context())
		request.Header.Set("User-Agent", userAgent)
		if header := own(request.URL); header != "" {
			request.Header.Set("Authorization", header)
		}
		return f.client.Transport.RoundTrip(request)
	})
	return &client
}

// An answer is a response that has been read.
type answer struct {
	// url is the address after redirects.
	url    *url.URL
	header http.Header
	body   []byte
}

func (f *Fetcher) read(ctx context.Context, address string, own login) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return answer{}, errAnswer
	}
	response, err := f.loggedIn(own).Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return answer{}, statusFailure(response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limits.DownloadBytes+1))
	if len(body) > limits.DownloadBytes {
		err = errDownloadTooLarge
	}
	return answer{response.Request.URL, response.Header, body}, err
}

var errDownloadTooLarge = failure("a download is over the limit of " + strconv.Itoa(limits.DownloadBytes>>20) + " MiB")

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// shortID is how much of a commit's id or a digest names a tree.
const shortID = 12

var versionInPath = regexp.MustCompile(`\d+\.\d+\.\d+|\b[0-9a-f]{40}\b`)

// floats reports whether what an address serves is likely to change, since it names no version.
func floats(address string) bool {
	parsed, err := url.Parse(address)
	return err != nil || !versionInPath.MatchString(parsed.Path)
}

func (f *Fetcher) getFile(ctx context.Context, address remote.Address) (remote.Pin, error) {
	got, err := f.read(ctx, address.URL, f.logins.netrc)
	if err != nil {
		return remote.Pin{}, err
	}
	file := path.Base(address.URL)
	if !source.Within(".", file) || file == "." {
		return remote.Pin{}, errNotFound
	}
	pin := remote.Pin{Name: address.Named(digestOf(got.body)[:shortID]), Subdir: file, Floats: floats(address.URL)}
	return pin, f.addNamed(pin.Name, func(into *tree) error { return into.write(file, bytes.NewReader(got.body)) })
}

// keepArchive unpacks what an address served. A chart's archive has one folder at its top, which is dropped.
func (f *Fetcher) keepArchive(address remote.Address, data []byte) (remote.Pin, error) {
	pin := remote.Pin{Name: address.Named(digestOf(data)[:shortID]), Floats: floats(address.URL)}
	return pin, f.addNamed(pin.Name, func(into *tree) error {
		into.isChart = address.Protocol == remote.Chart
		return into.unpack(data)
	})
}

var metaSource = regexp.MustCompile(`<meta\s+name="terraform-get"\s+content="([^"]+)"`)

// getArchive gets a module over HTTPS. The address serves an archive, or says where the module is.
func (f *Fetcher) getArchive(ctx context.Context, address remote.Address) (remote.Pin, error) {
	asked := address.URL
	if !archiveName.MatchString(asked) {
		asked += "?terraform-get=1"
	}
	got, err := f.read(ctx, asked, f.logins.netrc)
	if err != nil {
		return remote.Pin{}, err
	}
	location := got.header.Get("X-Terraform-Get")
	if match := metaSource.FindSubmatch(got.body); location == "" && match != nil && !archiveName.MatchString(asked) {
		location = strings.ReplaceAll(string(match[1]), "&amp;", "&")
	}
	if location == "" {
		return f.keepArchive(address, got.body)
	}
	pin, err := f.follow(ctx, got.url, location, address)
	pin.Floats = true
	return pin, err
}

var archiveName = regexp.MustCompile(`\.(zip|tar|tgz|tbz2|txz|gz|bz2|xz)$`)
