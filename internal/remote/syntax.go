package remote

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/ownlint/ownlint/graph"
)

// cutSubdir splits an address at the // that is not its scheme's.
func cutSubdir(address string) (repository, subdir string) {
	start := 0
	if i := strings.Index(address, "://"); i >= 0 {
		start = i + len("://")
	}
	repository, subdir, _ = strings.Cut(address[start:], "//")
	return address[:start] + repository, subdir
}

// cutAfter splits an address after its host and some segments of its path.
func cutAfter(address string, segments int) (repository, subdir string) {
	if strings.Contains(address, "://") {
		segments += 2
	} else if scpAddress.MatchString(address) {
		segments--
	}
	parts := strings.Split(address, "/")
	end := min(segments+1, len(parts))
	return strings.Join(parts[:end], "/"), strings.Join(parts[end:], "/")
}

func gitAt(repository, revision, subdir string) (Address, error) {
	address := Address{Protocol: Git, URL: strings.TrimRight(repository, "/"), Version: revision, Subdir: subdir}
	if revision == "" {
		address.Version = "HEAD"
	}
	// Terraform and Kustomize take ssh://git@example.com:acme/modules, which is neither a URL nor scp's form.
	if rest, isSSH := strings.CutPrefix(address.URL, "ssh://"); isSSH && checkURL(address.URL, "ssh") != nil {
		address.URL = rest
	}
	if scpAddress.MatchString(address.URL) {
		return address, nil
	}
	return address, checkURL(address.URL, "https", "ssh")
}

// withScheme completes github.com/acme/modules, and git@github.com/acme/modules.
func withScheme(address string) string {
	host, _, _ := strings.Cut(address, "/")
	switch {
	case schemeName.MatchString(address), scpAddress.MatchString(address), !strings.Contains(host, "."):
		return address
	case strings.Contains(host, "@"):
		return "ssh://" + address
	default:
		return "https://" + address
	}
}

// shortGitHosts are those on which Terraform takes HOST/OWNER/NAME for a git repository.
var shortGitHosts = []string{"github.com", "bitbucket.org"}

func parseModule(ref graph.Ref) (Address, error) {
	if registry, isTerragrunt := strings.CutPrefix(ref.URL, "tfr://"); isTerragrunt {
		return registryModule(strings.TrimPrefix(registry, "/"), ref.Version)
	}
	written, isGit := strings.CutPrefix(ref.URL, "git::")
	location, subdir := cutSubdir(written)
	host, _, _ := strings.Cut(location, "/")
	switch {
	case slices.Contains(shortGitHosts, host):
		repository, folder := cutAfter(location, 2)
		return gitAt("https://"+repository, ref.Version, path.Join(folder, subdir))
	case isGit, strings.HasPrefix(location, "git@"), strings.HasPrefix(location, "ssh://"):
		return gitAt(withScheme(location), ref.Version, subdir)
	case strings.HasPrefix(location, "oci://"):
		return ociAt(location, cmp.Or(ref.Version, "latest"), subdir)
	case schemeName.MatchString(location):
		location = strings.TrimPrefix(location, "https::")
		if strings.HasSuffix(location, ".git") {
			return gitAt(location, ref.Version, subdir)
		}
		if ref.Version != "" {
			return Address{}, errors.New("its archive is chosen by a query, which is not kept")
		}
		return Address{Protocol: Archive, URL: location, Subdir: subdir}, checkURL(location, "https")
	case strings.HasSuffix(location, ".git"), host == "gitlab.com" && strings.Count(location, "/") == 2:
		return gitAt(withScheme(location), ref.Version, subdir)
	default:
		return registryModule(written, ref.Version)
	}
}

func registryModule(address, constraint string) (Address, error) {
	module, err := tfaddr.ParseModuleSource(address)
	if err != nil {
		return Address{}, errMalformed
	}
	return Address{
		Protocol: Registry, URL: module.Package.Host.String() + "/" + module.Package.ForRegistryProtocol(),
		Version: constraint, Subdir: module.Subdir,
	}, nil
}

var ociVersion = regexp.MustCompile(`(?::([\w][\w.+-]*))?(?:@(sha\d+:[0-9a-f]+))?$`)

// ociAt takes a tag or digest at the end of the address before the version that is given.
func ociAt(address, version, subdir string) (Address, error) {
	address = strings.TrimRight(strings.TrimPrefix(address, "oci://"), "/")
	match := ociVersion.FindStringSubmatch(address)
	address, version = strings.TrimSuffix(address, match[0]), cmp.Or(match[2], match[1], version)
	if _, digest, found := strings.Cut(version, "@"); found {
		version = digest
	}
	return Address{Protocol: OCI, URL: address, Version: version, Subdir: subdir}, checkURL("oci://"+address, "oci")
}

func parseChart(ref graph.Ref) (Address, error) {
	version, whole := ref.Version, ref.Address()
	if schemeName.MatchString(ref.Path) {
		whole = ref.Path
	}
	if version == "" || version == "HEAD" {
		version = "*"
	}
	host, _, _ := strings.Cut(whole, "/")
	switch {
	case strings.HasPrefix(whole, "oci://"):
		return ociAt(whole, version, "")
	case schemeName.MatchString(whole) && (ref.URL == "" || whole == ref.Path):
		return Address{Protocol: Chart, URL: whole}, checkURL(whole, "https")
	case schemeName.MatchString(whole):
		return Address{Protocol: Chart, URL: strings.TrimRight(ref.URL, "/"), Name: ref.Path, Version: version},
			checkURL(ref.URL, "https")
	case strings.Contains(host, "."): // Argo CD names a registry without a scheme
		return ociAt(whole, version, "")
	case strings.Count(whole, "/") == 1:
		alias := strings.TrimPrefix(strings.TrimPrefix(host, "@"), "alias:")
		return Address{Protocol: HelmAlias, URL: alias, Name: path.Base(whole), Version: version}, nil
	default:
		return Address{}, ErrUnknown
	}
}

var (
	gitMarker  = regexp.MustCompile(`^(.*?(?:/_git/[^/]+|\.git))(?:/|$)(.*)`)
	servedFile = regexp.MustCompile(
		`\.(ya?ml|json)$|^https://(raw|gist)\.githubusercontent\.com/|/releases/.*download/`)
)

func parseBase(ref graph.Ref) (Address, error) {
	written, isGit := strings.CutPrefix(ref.URL, "git::")
	repository, subdir := cutSubdir(withScheme(written))
	marked := gitMarker.FindStringSubmatch(repository)
	switch {
	case subdir != "":
	case marked != nil:
		repository, subdir = marked[1], marked[2]
	case !isGit && ref.Version == "" && strings.HasPrefix(written, "http") && servedFile.MatchString(written):
		return fileAt(written)
	default:
		repository, subdir = cutAfter(repository, 2)
	}
	return gitAt(repository, ref.Version, subdir)
}

func fileAt(address string) (Address, error) {
	return Address{Protocol: File, URL: address}, checkURL(address, "https")
}

func parseRepository(ref graph.Ref) (Address, error) {
	if strings.HasPrefix(ref.URL, "oci://") {
		return ociAt(ref.URL, cmp.Or(ref.Version, "latest"), ref.Path)
	}
	return gitAt(withScheme(ref.URL), ref.Version, ref.Path)
}

// defaultPackageRegistry is where Crossplane 1 looks for a package whose name has no host. Crossplane 2 has none.
const defaultPackageRegistry = "xpkg.upbound.io"

func parsePackage(ref graph.Ref) (Address, error) {
	image := ref.URL
	if host, _, _ := strings.Cut(image, "/"); !strings.ContainsAny(host, ".:") {
		image = defaultPackageRegistry + "/" + image
	}
	address, err := ociAt(image, cmp.Or(ref.Version, "latest"), "")
	address.Protocol = Xpkg
	return address, err
}
