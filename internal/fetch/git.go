package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
)

// A commit is what a revision led to.
type commit struct {
	id    string
	isTag bool
}

func (c commit) short() string { return c.id[:min(shortID, len(c.id))] }

func (f *Fetcher) getGit(ctx context.Context, address remote.Address) (pin remote.Pin, err error) {
	revision := address.Version
	if remote.IsRange(revision) {
		return f.getNewestTag(ctx, address)
	}
	pin.Name, err = f.add(func(into *tree) (string, error) {
		found, err := f.export(ctx, address, into)
		pin.Floats = !found.isTag && (!remote.IsCommit(revision) || !strings.HasPrefix(found.id, revision))
		if pin.Floats {
			return address.Named(revision + "~" + found.short()), err
		}
		return address.Named(strings.TrimPrefix(revision, "refs/tags/")), err
	})
	return pin, err
}

func (f *Fetcher) getNewestTag(ctx context.Context, address remote.Address) (remote.Pin, error) {
	repository, err := f.newClone(ctx, address)
	if err != nil {
		return remote.Pin{}, err
	}
	defer repository.remove()
	listing, err := repository.ask(ctx, []string{"ls-remote", "--tags", "--refs"})
	if err != nil {
		return remote.Pin{}, err
	}
	var tags []string
	for line := range strings.Lines(listing) {
		if _, tag, _ := strings.Cut(strings.TrimSpace(line), "refs/tags/"); !remote.IsRange(tag) {
			tags = append(tags, tag)
		}
	}
	tag, found := remote.Newest(address.Version, tags)
	if !found {
		return remote.Pin{}, noVersion(address.Version)
	}
	address.Version = tag
	pin := remote.Pin{Name: address.Named(tag)}
	if !f.store.Has(pin.Name) {
		pin, err = f.get(ctx, address)
	}
	pin.Floats = true
	return pin, err
}

// revisionName leaves out what git would take for an option or a refspec.
var revisionName = regexp.MustCompile(`^[\pL\pN_][^\s:^~?*\[\\]*$`)

// export writes the files of one revision. Nothing is checked out, so no hook or filter runs.
func (f *Fetcher) export(ctx context.Context, address remote.Address, into *tree) (commit, error) {
	if !revisionName.MatchString(address.Version) {
		return commit{}, failure("its revision is no valid name")
	}
	repository, err := f.newClone(ctx, address)
	if err != nil {
		return commit{}, err
	}
	defer repository.remove()
	found, err := repository.fetch(ctx, address.Version)
	if err != nil {
		return found, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	command := repository.command(ctx, "archive", "--format=tar", found.id)
	stream, err := command.StdoutPipe()
	if err := cmp.Or(err, command.Start()); err != nil {
		return found, err
	}
	if err = into.untar(stream); err != nil {
		cancel()
	}
	_, _ = io.Copy(io.Discard, stream) // the padding after the last file
	return found, cmp.Or(err, command.Wait())
}

// A clone is a bare repository that lasts for one download.
type clone struct {
	f       *Fetcher
	dir     string
	address remote.Address
}

// asCommitted stops `git archive` from dropping, rewriting or filtering files as their .gitattributes ask.
const asCommitted = "* -export-ignore -export-subst -filter -ident -text -working-tree-encoding\n"

func (f *Fetcher) newClone(ctx context.Context, address remote.Address) (*clone, error) {
	if _, err := f.guard.vet(ctx, address.Host()); err != nil {
		return nil, err
	}
	dir, err := f.store.TempDir()
	if err != nil {
		return nil, err
	}
	c := &clone{f, dir, address}
	if _, err = c.run(ctx, "init", "--bare", "--quiet", "--template="); err == nil {
		err = errors.Join(os.MkdirAll(filepath.Join(dir, "info"), 0o700),
			os.WriteFile(filepath.Join(dir, "info", "attributes"), []byte(asCommitted), 0o600))
	}
	if err != nil {
		c.remove()
	}
	return c, err
}

func (c *clone) remove() { _ = os.RemoveAll(c.dir) } // the store removes what stays

func (c *clone) fetch(ctx context.Context, revision string) (commit, error) {
	_, err := c.ask(ctx, []string{"fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules"}, revision)
	if errors.Is(err, errNoRevision) && remote.IsCommit(revision) {
		return c.search(ctx, revision)
	}
	if errors.Is(err, errNoRevision) {
		err = noVersion(revision)
	}
	if err != nil {
		return commit{}, err
	}
	fetched, _ := os.ReadFile(filepath.Join(c.dir, "FETCH_HEAD")) // without it the next command fails
	id, err := c.run(ctx, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
	return commit{id: id, isTag: bytes.Contains(fetched, []byte("\ttag '"))}, err
}

// search finds a commit that cannot be asked for by name: its id is shortened, or the server does not allow it.
func (c *clone) search(ctx context.Context, revision string) (commit, error) {
	_, err := c.ask(ctx, []string{"fetch", "--quiet", "--no-recurse-submodules"}, "+refs/heads/*:refs/all/heads/*",
		"+refs/tags/*:refs/all/tags/*")
	if err != nil {
		return commit{}, err
	}
	id, err := c.run(ctx, "rev-parse", "--verify", revision+"^{commit}")
	if err != nil || !strings.HasPrefix(id, revision) {
		return commit{}, noVersion(revision)
	}
	return commit{id: id}, nil
}

// ask runs a command that talks to the remote. Git would follow a redirect anywhere, so that is done here.
func (c *clone) ask(ctx context.Context, command []string, refspecs ...string) (string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go c.watchSize(ctx, cancel)
	for range maxRedirects {
		addresses, err := c.f.guard.vet(ctx, c.address.Host())
		// A name server could deny a name to us, and then give git a refused address for it.
		if err == nil && len(addresses) == 0 && c.isDirect(ctx) {
			addresses, err = c.f.guard.resolve(ctx, c.address.Host())
		}
		if err != nil {
			return "", err
		}
		args := slices.Concat(pinHost(c.address.URL, addresses), command, []string{"--", c.address.URL}, refspecs)
		output, err := c.run(ctx, args...)
		if !errors.Is(err, errRedirects) {
			return output, err
		}
		if err := c.followRedirect(ctx); err != nil {
			return "", err
		}
	}
	return "", errRedirects
}

// isDirect reports whether git would itself connect to the host of an HTTPS address.
func (c *clone) isDirect(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.address.URL, nil)
	if err != nil || request.URL.Scheme != "https" || c.f.Getenv("ALL_PROXY")+c.f.Getenv("all_proxy") != "" {
		return false
	}
	if proxyFor := c.f.guard.transport.Proxy; proxyFor != nil {
		if proxy, _ := proxyFor(request); proxy != nil {
			return false
		}
	}
	proxy, _ := c.run(ctx, "config", "--get-urlmatch", "http.proxy", c.address.URL) // it fails when there is none
	rewritten, _ := c.run(ctx, "ls-remote", "--get-url", "--", c.address.URL)
	return proxy == "" && rewritten == c.address.URL
}

// pinHost makes git connect to the addresses that were checked.
func pinHost(repository string, addresses []netip.Addr) []string {
	location, err := url.Parse(repository)
	if err != nil || location.Scheme != "https" || len(addresses) == 0 || strings.Contains(location.Hostname(), ":") {
		return nil
	}
	numbers := lists.Map(addresses, func(address netip.Addr) string {
		return strings.TrimSuffix(net.JoinHostPort(address.Unmap().String(), ""), ":")
	})
	target := location.Hostname() + ":" + cmp.Or(location.Port(), "443")
	return []string{"-c", "http.curloptResolve=" + target + ":" + strings.Join(numbers, ",")}
}

// followRedirect asks where a repository has moved to.
func (c *clone) followRedirect(ctx context.Context) error {
	const refs = "/info/refs"
	from := c.address.URL
	if !strings.HasPrefix(from, "https://") { // the user's insteadOf has rewritten it
		from = "https://" + c.address.Location()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from+refs+"?service=git-upload-pack", nil)
	if err != nil {
		return errAnswer
	}
	response, err := c.f.loggedIn(c.f.logins.netrc).Transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	moved, err := response.Location()
	switch {
	case err != nil, !strings.HasSuffix(moved.Path, refs): // to a page for signing in
		return errLogin
	case moved.Scheme != "https":
		return errNotHTTPS
	}
	c.address.URL = "https://" + moved.Host + strings.TrimSuffix(moved.EscapedPath(), refs)
	return nil
}

func (c *clone) watchSize(ctx context.Context, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			if remote.SizeOf(c.dir) > limits.SourceBytes {
				stop(errTooLarge)
			}
		}
	}
}

// gitSettings keep git from following redirects, prompting, running hooks, and writing each object as a file.
var gitSettings = []string{
	"http.followRedirects=false", "credential.interactive=false", "core.askPass=", "core.fsmonitor=false",
	"core.hooksPath=" + os.DevNull, "gc.auto=0", "maintenance.auto=false", "fetch.unpackLimit=1",
	"transfer.bundleURI=false",
}

var gitEnvironment = []string{
	"GIT_ALLOW_PROTOCOL=https:ssh", "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never", "LC_ALL=C",
	// Whichever command the user runs ssh with, its questions go to a program that answers none.
	"SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force",
}

func (c *clone) command(ctx context.Context, args ...string) *exec.Cmd {
	all := []string{"--git-dir=" + c.dir}
	for _, setting := range gitSettings {
		all = append(all, "-c", setting)
	}
	command := exec.CommandContext(ctx, "git", append(all, args...)...)
	command.Dir, command.Env, command.WaitDelay = c.dir, append(source.GitEnvironment(), gitEnvironment...), time.Second
	return command
}

const errNoRevision failure = "its revision was not found"

// gitFailures tells the cause from what git prints, which itself may hold a token. The first match counts.
var gitFailures = []struct {
	pattern *regexp.Regexp
	cause   failure
}{
	{regexp.MustCompile(`returned error: 30\d`), errRedirects},
	{regexp.MustCompile(`No space left|quota exceeded`), errDiskFull},
	{regexp.MustCompile(`find remote ref|not our ref|unadvertised object|no such remote ref`), errNoRevision},
	{regexp.MustCompile(`transport '.*' not allowed`), errNotHTTPS},
	{regexp.MustCompile(`Host key verification`), "its host is not among SSH's known hosts"},
	{regexp.MustCompile(`Authentication failed|could not read (User|Pass)|unable to get pass|denied|error: 40[13]`),
		errLogin},
	{regexp.MustCompile(`not found|not appear to be a git|not valid: `), errNotFound},
	{regexp.MustCompile(`error: 429`), statusFailure(http.StatusTooManyRequests)},
	{regexp.MustCompile(`certificate`), errCertificate},
	{regexp.MustCompile(`(?i)resolve|connect|timed out|unreachable`), errUnreachable},
}

func (c *clone) run(ctx context.Context, args ...string) (string, error) {
	output, err := c.command(ctx, args...).Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", failure("git is not installed")
	case !failed:
		return strings.TrimSpace(string(output)), err
	}
	for _, known := range gitFailures {
		if known.pattern.Match(exit.Stderr) {
			return "", known.cause
		}
	}
	return "", failure("git could not read it; see what `git ls-remote` says of its address")
}
