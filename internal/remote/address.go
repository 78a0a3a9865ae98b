// Package remote knows where a remote source lies: it parses each engine's addresses, chooses among versions, and
// keeps the store of what has been fetched. It opens no socket; package fetch does.
package remote

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// A Protocol is a way to download a source. Package fetch has a getter for each.
type Protocol string

// The protocols.
const (
	Git       Protocol = "git"
	Registry  Protocol = "module"  // Terraform's module registry protocol
	Archive   Protocol = "archive" // a module over HTTPS
	Chart     Protocol = "chart"   // a Helm repository with an index, or a chart's own archive
	OCI       Protocol = "oci"     // a chart, a Flux artifact or a module in a container registry
	File      Protocol = "file"
	Xpkg      Protocol = "xpkg" // a Crossplane package
	HelmAlias Protocol = "helm" // a repository that `helm repo add` has named
)

// An Address is a source in one spelling for all engines. It holds no credentials.
type Address struct {
	Protocol Protocol
	// URL is what is asked for. For a registry it has no scheme.
	URL string
	// Name is the chart's, within a repository that has an index.
	Name string
	// Version is as it is named: a version, a range, a git revision, a tag or a digest.
	Version string
	// Subdir is the folder or file that is meant, within what is downloaded.
	Subdir string
}

// ErrUnknown is for a reference whose address or version was not worked out. There is nothing to ask for.
var ErrUnknown = errors.New("its address or version is unknown")

// syntaxes holds the parser of each kind of reference.
var syntaxes = map[graph.RefKind]func(graph.Ref) (Address, error){
	graph.Module:      parseModule,
	graph.Chart:       parseChart,
	graph.Base:        parseBase,
	graph.Repository:  parseRepository,
	graph.RawFile:     func(ref graph.Ref) (Address, error) { return fileAt(ref.URL) },
	graph.Package:     parsePackage,
	graph.BicepModule: func(ref graph.Ref) (Address, error) { return ociAt(ref.URL, ref.Version, "") },
}

var placeholder = regexp.MustCompile(`\$[{(]|\{\{|<[A-Za-z][\w-]*>`)

// Parse returns the address that a reference names. An error completes "it was not fetched, as".
func Parse(ref graph.Ref) (Address, error) {
	if ref.Address() == "" || ref.Version == graph.UnknownVersion ||
		placeholder.MatchString(ref.Address()+ref.Version) {
		return Address{}, ErrUnknown
	}
	parse := syntaxes[ref.Kind]
	if parse == nil {
		return Address{}, errors.New("sources of its kind are not fetched")
	}
	address, err := parse(ref)
	if err != nil {
		return Address{}, err
	}
	address.Version = strings.TrimSpace(address.Version)
	address.Subdir, err = CleanSubdir(address.Subdir)
	return address, err
}

// CleanSubdir returns a path within a source in its shortest form, which is "." for the top.
func CleanSubdir(dir string) (string, error) {
	dir = path.Clean(strings.TrimLeft(dir, "/"))
	if dir == ".." || strings.HasPrefix(dir, "../") {
		return "", errors.New("its folder lies outside the source")
	}
	return dir, nil
}

// Key is equal for addresses that download the same, such as one repository over HTTPS and over SSH.
func (a Address) Key() string { return a.Named(a.Version) }

// Named returns the name under which the store keeps a version of the source. No two sources share one.
func (a Address) Named(version string) string {
	segments := []string{string(a.Protocol)}
	for segment := range strings.SplitSeq(a.Location()+"/"+a.Name, "/") {
		if segment != "" {
			segments = append(segments, escape(segment))
		}
	}
	return strings.Join(segments, "/") + "@" + escape(version)
}

// Location returns the host and the path, without scheme, user or .git.
func (a Address) Location() string {
	location := a.URL
	if _, rest, found := strings.Cut(location, "://"); found {
		location = rest
	} else if match := scpAddress.FindStringSubmatch(location); match != nil && a.Protocol == Git {
		location = match[2] + "/" + match[3]
	}
	host, rest, _ := strings.Cut(location, "/")
	if a.Protocol == Git {
		rest = strings.TrimSuffix(strings.TrimRight(rest, "/"), ".git")
	}
	return strings.ToLower(host[strings.LastIndex(host, "@")+1:]) + "/" + rest
}

func escape(segment string) string {
	if strings.Trim(segment, ".") == "" {
		return strings.ReplaceAll(segment, ".", "%2E")
	}
	return strings.ReplaceAll(url.PathEscape(segment), "@", "%40")
}

// String names the source for people.
func (a Address) String() string {
	return strings.TrimSpace(path.Join(a.Location(), a.Name) + " " + a.Version)
}

// Host returns the name or number of the machine that is asked, without its port.
func (a Address) Host() string {
	host, _, _ := strings.Cut(a.Location(), "/")
	return (&url.URL{Host: host}).Hostname()
}

var (
	errMalformed = errors.New("its address is not understood")
	scpAddress   = regexp.MustCompile(`^(\w[\w.-]*@)?(\w[\w.-]*):([^/:-][^:]*|/[^/:][^:]*)$`)
	hostName     = regexp.MustCompile(`^(\w[\w.-]*|\[[0-9a-fA-F:.]+\])(:\d+)?$`)
	schemeName   = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+]{0,15})(://|::)`)
)

// checkURL accepts an address with a host, and one of the schemes.
func checkURL(address string, schemes ...string) error {
	match := schemeName.FindStringSubmatch(address)
	if match == nil {
		return errMalformed
	}
	for _, scheme := range schemes {
		if match[0] != scheme+"://" {
			continue
		}
		parsed, err := url.Parse(address)
		if err != nil || !hostName.MatchString(parsed.Host) || strings.HasPrefix(parsed.User.Username(), "-") {
			return errMalformed
		}
		return nil
	}
	return fmt.Errorf("%s is refused, and only HTTPS, SSH and OCI are fetched", match[0])
}
