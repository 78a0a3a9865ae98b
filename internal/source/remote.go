package source

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Remote is a repository's address, as NormalURL spells it, and the folder that holds its files.
type Remote struct {
	URL  string
	Path string
	// Own is true for a git remote of a root.
	Own bool
	// Checkout is nil when the folder is no git repository.
	Checkout *Checkout
}

// Remotes maps the addresses of repositories to the folders that hold them.
type Remotes []Remote

// GitRemotes returns the remotes of the repository around a mount.
func GitRemotes(mount Mount) Remotes {
	listing, _ := Git(mount.Dir, "config", "--get-regexp", `^remote\..*\.url$`)
	if len(listing) == 0 {
		return nil
	}
	top := ""
	if !isPlainTop(mount.Dir) {
		up, _ := Git(mount.Dir, "rev-parse", "--show-cdup")
		top = strings.TrimSpace(string(up))
	}
	checkout := OpenCheckout(filepath.Join(mount.Dir, top))
	var remotes Remotes
	for line := range strings.Lines(string(listing)) {
		_, url, _ := strings.Cut(line, " ")
		remotes = append(remotes, Remote{
			URL: NormalURL(url), Path: path.Join(mount.Path, top), Own: true, Checkout: checkout,
		})
	}
	return remotes
}

var (
	urlScheme = regexp.MustCompile(`(?i)^([a-z0-9]+::)?([a-z][a-z0-9+.-]*://)?`)
	urlUser   = regexp.MustCompile(`^[^/]*@`)
	urlPort   = regexp.MustCompile(`^([^/:]+):(\d+/|/)?`)
	gitSuffix = regexp.MustCompile(`\.git(/|$)`)
)

// NormalURL reduces any spelling of a repository's address to HOST/PATH in lower case, without
// scheme, credentials, port, query or .git.
func NormalURL(url string) string {
	return strings.ToLower(normalURLKeepingCase(url))
}

func normalURLKeepingCase(url string) string {
	url, _, _ = strings.Cut(strings.TrimSpace(url), "?")
	url = urlUser.ReplaceAllString(urlScheme.ReplaceAllString(url, ""), "")
	url = gitSuffix.ReplaceAllString(urlPort.ReplaceAllString(url, "$1/"), "$1")
	return strings.TrimSuffix(path.Clean(url), "/")
}

// Locate returns the folder for an address. The address may go on into the repository, with / or //.
func (r Remotes) Locate(url string) (string, bool) {
	remote, subdir, found := r.Find(url)
	return path.Join(remote.Path, subdir), found
}

// Find returns the repository that holds an address, and the rest of the address.
func (r Remotes) Find(url string) (remote Remote, subdir string, found bool) {
	// Most addresses name another repository, and that is quicker to tell than their normal form.
	lower := strings.ToLower(url)
	if !slices.ContainsFunc(r, func(remote Remote) bool { return strings.Contains(lower, path.Base(remote.URL)) }) {
		return Remote{}, "", false
	}
	spelled := normalURLKeepingCase(url)
	best := -1
	for i, remote := range r {
		size := len(remote.URL)
		if size <= len(spelled) && Within(remote.URL, strings.ToLower(spelled[:size])+spelled[size:]) &&
			(best < 0 || size > len(r[best].URL)) {
			best = i
		}
	}
	if best < 0 {
		return Remote{}, "", false
	}
	return r[best], spelled[len(r[best].URL):], true
}

// urlPassword also takes a password with marks that should have been escaped. Digits alone are a port.
var urlPassword = regexp.MustCompile(`(?s)^[^/?:]*:\d*[^\d/?].*@`)

// PrintableURL strips what may be a secret from an address: its credentials, query and fragment.
func PrintableURL(url string) string {
	scheme := urlScheme.FindString(url)
	rest := url[len(scheme):]
	if strings.HasSuffix(scheme, "//") {
		rest = urlPassword.ReplaceAllString(rest, "")
	}
	if user := urlUser.FindString(rest); user != "git@" {
		rest = rest[len(user):]
	}
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	return scheme + rest
}
