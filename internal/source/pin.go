package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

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
		return slices.ContainsFunc(strings.Split(file, "/"), func(folder string) bool { return slices.Contains(movingRefs, folder) })
	}
	return !NamesVersion(address)
}
