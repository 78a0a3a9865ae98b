package source

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// NewRef returns the reference for an address as it is written, without what may be a secret in it. A version in
// the address's query, as in ?ref=v1.2.0, counts unless another is given.
func NewRef(kind graph.RefKind, address, version string) graph.Ref {
	if match := sourceVersion.FindStringSubmatch(address); match != nil && version == "" {
		version, _ = url.PathUnescape(match[1])
		version = cmp.Or(version, match[1])
	}
	return graph.Ref{Kind: kind, URL: PrintableURL(address), Version: version}
}

var (
	sourceVersion = regexp.MustCompile(`[?&](?:ref|rev|version|tag|digest)=([^&]+)`)
	movingRefs    = []string{"main", "master", "HEAD", "develop", "trunk", "latest"}
)

// NamesVersion reports whether an address's query asks for a revision that is no moving branch.
func NamesVersion(address string) bool {
	version := sourceVersion.FindStringSubmatch(address)
	return version != nil && !slices.Contains(movingRefs, version[1])
}

// Floats reports whether what a remote address leads to changes with time: a repository with no
// version, or a file whose path names a moving branch.
func Floats(address string) bool {
	file, _, _ := strings.Cut(address, "?")
	if slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file)) {
		return slices.ContainsFunc(strings.Split(file, "/"), func(folder string) bool {
			return slices.Contains(movingRefs, folder)
		})
	}
	return !NamesVersion(address)
}
