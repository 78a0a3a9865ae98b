package graph

import "strings"

// FetchedDir is the folder under which remote sources appear among the files. Each lies at PROTOCOL/ADDRESS@VERSION
// below it, as in <remote>/git/example.com/acme/modules@v1.2.0.
const FetchedDir = "<remote>/"

// IsFetched reports whether a path lies in a remote source, which the user cannot edit.
func IsFetched(path string) bool { return strings.HasPrefix(path, FetchedDir) }

// FetchedTop returns the top folder of the remote source that holds a path, or "".
func FetchedTop(path string) string {
	if !IsFetched(path) {
		return ""
	}
	address, rest, versioned := strings.Cut(path, "@")
	if !versioned {
		return ""
	}
	version, _, _ := strings.Cut(rest, "/")
	return path[:len(address)+1+len(version)]
}

// FetchedSource returns the address and the version of the remote source that holds a path.
func FetchedSource(path string) (address, version string) {
	_, name, _ := strings.Cut(strings.TrimPrefix(FetchedTop(path), FetchedDir), "/")
	address, version, _ = strings.Cut(name, "@")
	return address, version
}

// An UnprovenSource is a folder that was read for a remote source, and may hold another version of it.
type UnprovenSource struct {
	Ref Ref
	Dir string
}

// An Artifact is a chart, or a remote module, at the version that a unit runs.
type Artifact struct {
	// Ref has a folder for its path, and no URL, for a chart that lies in the tree.
	Ref
	// Dir is where it was read. It is empty for one that is not on disk.
	Dir string
	At  Location
}

// Resolved returns the version that was fetched for a range or a branch, or "".
func (p Artifact) Resolved() string {
	if _, version := FetchedSource(p.Dir); strings.TrimPrefix(version, "v") != strings.TrimPrefix(p.Version, "v") {
		return version
	}
	return ""
}

// FirstOwn returns the first place of a chain that is not in a remote source, or else the fallback.
func FirstOwn(chain []Location, fallback Location) Location {
	for _, at := range chain {
		if !IsFetched(at.Path) {
			return at
		}
	}
	return fallback
}

// An Input is what a caller gives to fetched code: a module's variable, or a chart's value.
type Input struct {
	// Of is where it is given, such as "the module's call".
	Name, Of string
	// Derived is true when the setting is worked out from the input, and is not the input itself.
	Derived bool
}
