package load

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// Resolve returns the folder or file that holds a remote source: the work tree for a branch of a root, else what
// has been fetched, else a folder under repositories. It is the only lookup of anything remote, and is recorded
// like a file read.
func (r *Reader) Resolve(ref graph.Ref) (string, bool) {
	r.record("Resolve", recordOf(ref))
	found := r.session.resolve(ref).path
	return found, found != ""
}

// Mapped returns the folder in the work tree that an address leads to, whichever version is named.
func (r *Reader) Mapped(address string) (string, bool) {
	r.record("Mapped", source.PrintableURL(address))
	return r.session.Remotes.Locate(source.PrintableURL(address))
}

// Substitute records that a copy of another version is read for a source that did not resolve.
func (r *Reader) Substitute(ref graph.Ref, dir string) {
	r.record("Substitute", recordOf(ref)+"\x01"+dir)
}

// HasRemote reports whether some address is known to lead to a root.
func (r *Reader) HasRemote(root string) bool {
	r.record("HasRemote", root)
	return r.session.hasRemote(root)
}

// RemoteGap describes a source that did not resolve. what is a noun, such as "remote module".
func RemoteGap(at graph.Location, what string, ref graph.Ref) graph.Gap {
	gap := graph.Gap{
		At: at, Code: graph.Remote, Ref: ref, Cause: what + " is not on disk", Source: ref.Address(),
		Fix: "map it to a folder under repositories",
	}
	if _, err := remote.Parse(ref); err == nil {
		gap.Fix, gap.Fetchable = "run `ownlint fetch`", true
	}
	return gap
}

// VersionIn returns the version that a field names.
func VersionIn(field *value.Value) string {
	if field.IsUnknown() {
		return graph.UnknownVersion
	}
	return field.Text()
}

func recordOf(ref graph.Ref) string {
	return strings.Join([]string{string(ref.Kind), ref.URL, ref.Path, ref.Version}, "\x00")
}

func recordedRef(record string) graph.Ref {
	parts := strings.SplitN(record, "\x00", 4)
	return graph.Ref{Kind: graph.RefKind(parts[0]), URL: parts[1], Path: parts[2], Version: parts[3]}
}

func (s *Session) hasRemote(root string) bool {
	return slices.ContainsFunc(s.Remotes, func(remote source.Remote) bool { return remote.Path == root })
}

// unprovenIn returns the sources that a unit has read from a folder which may hold another version.
func (s *Session) unprovenIn(observations []observation) (sources []graph.UnprovenSource) {
	for _, o := range observations {
		switch o.Op {
		case "Resolve":
			if found := s.resolve(recordedRef(o.Path)); found.unproven {
				sources = append(sources, graph.UnprovenSource{Ref: recordedRef(o.Path), Dir: found.path})
			}
		case "Substitute":
			ref, dir, _ := strings.Cut(o.Path, "\x01")
			sources = append(sources, graph.UnprovenSource{Ref: recordedRef(ref), Dir: dir})
		}
	}
	return sources
}

// A resolution has no path when the source is not on disk.
type resolution struct {
	path     string
	unproven bool
}

func (s *Session) resolve(ref graph.Ref) resolution {
	kept, known := s.resolutions.Load(ref)
	if !known {
		kept, _ = s.resolutions.LoadOrStore(ref, sync.OnceValue(func() resolution { return s.locate(ref) }))
	}
	return kept.(func() resolution)()
}

func (s *Session) locate(ref graph.Ref) resolution {
	mapped, subdir, isMapped := s.Remotes.Find(ref.Address())
	isMapped = isMapped && ref.Kind != graph.Chart
	if isMapped && s.isRoot(mapped) && !isRelease(mapped.Checkout, ref.Version) {
		return resolution{path: path.Join(mapped.Path, subdir)}
	}
	address, err := remote.Parse(ref)
	if err == nil {
		if stored, found := s.Sources.Locate(address); found {
			return resolution{path: stored}
		}
	}
	switch {
	case ref.Kind == graph.Chart:
		return s.mappedChart(ref)
	case isMapped:
		return s.atRevision(mapped, subdir, ref.Version, address.Protocol)
	default:
		return resolution{}
	}
}

func (s *Session) isRoot(mapped source.Remote) bool {
	return mapped.Own || slices.Contains(s.Roots, mapped.Path)
}

// isRelease tells a tag or a commit of a root from a branch. A range counts as a branch, since the work tree is
// the next release in it.
func isRelease(checkout *source.Checkout, revision string) bool {
	switch {
	case revision == "", revision == "HEAD", remote.IsRange(revision), convention.IsMainBranch(revision):
		return false
	case checkout.Ref("refs/tags/"+revision) != "":
		return true
	default:
		return remote.LooksPinned(revision) && branchIn(checkout, revision) == ""
	}
}

func branchIn(checkout *source.Checkout, name string) string {
	name = strings.TrimPrefix(name, "refs/heads/")
	return cmp.Or(checkout.Ref("refs/heads/"+name), checkout.Ref("refs/remotes/origin/"+name))
}

// atRevision reads the named revision of a mapped folder that is a git repository, and any other as it is.
func (s *Session) atRevision(mapped source.Remote, subdir, version string, protocol remote.Protocol) resolution {
	asItIs, checkout := resolution{path: path.Join(mapped.Path, subdir)}, mapped.Checkout
	if version == "" || version == "HEAD" {
		return asItIs
	}
	name := strings.TrimPrefix(version, "refs/tags/")
	if protocol == remote.Registry {
		name, _ = remote.NewestModule(version, checkout.Tags())
	} else if remote.IsRange(version) || remote.IsExact(version) {
		name, _ = remote.Newest(version, checkout.Tags())
	}
	commit := checkout.Ref("refs/tags/" + name)
	if commit == "" && remote.IsCommit(version) {
		name, commit = version, checkout.Commit(version)
	}
	if branch := branchIn(checkout, version); commit == "" && branch != "" {
		name, commit = version+"~"+branch[:12], branch
	}
	top := graph.FetchedDir + remote.Address{Protocol: "checkout", URL: mapped.URL}.Named(name)
	switch {
	// Inside a root, the folder is another commit at the base.
	case commit != "" && commit == checkout.Ref("HEAD") && !s.inRoots(mapped.Path) && !s.isRoot(mapped):
		return asItIs
	case commit != "" && s.Tree.MountCommit(top, checkout, commit):
		return resolution{path: path.Join(top, subdir)}
	}
	asItIs.unproven = version != "latest" && !convention.IsMainBranch(version)
	return asItIs
}

func (s *Session) inRoots(name string) bool {
	return slices.ContainsFunc(s.Roots, func(root string) bool { return source.Within(root, name) })
}

const chartFile = "Chart.yaml"

// mappedChart takes the folder when its Chart.yaml has the version, and else a tag at which it had.
func (s *Session) mappedChart(ref graph.Ref) resolution {
	dir := s.chartFolder(ref)
	fits := func(dir string) bool {
		return remote.Fits(ref.Version, s.NewReader().Document(path.Join(dir, chartFile)).Body.Get("version").Raw())
	}
	if dir == "" || fits(dir) {
		return resolution{path: dir}
	}
	if mapped, _, _ := s.Remotes.Find(ref.Address()); source.Within(mapped.Path, dir) {
		for _, prefix := range []string{path.Base(ref.Address()) + "-", ""} {
			var versions []string
			for _, tag := range mapped.Checkout.Tags() {
				if version, has := strings.CutPrefix(tag, prefix); has {
					versions = append(versions, version)
				}
			}
			if version, found := remote.Newest(ref.Version, versions); found {
				tagged := s.atRevision(mapped, source.Relative(mapped.Path, dir), "refs/tags/"+prefix+version,
					remote.Git)
				if fits(tagged.path) {
					return tagged
				}
			}
		}
	}
	return resolution{path: dir, unproven: true}
}

// chartFolder accepts a mapping of the chart's own address, of its repository to a folder of charts, or of its
// repository to the chart itself.
func (s *Session) chartFolder(ref graph.Ref) string {
	found, mapped := s.Remotes.Locate(ref.Address())
	if mapped && (s.Tree.IsFile(path.Join(found, chartFile)) || s.Tree.IsFile(found)) {
		return found
	}
	dir, mapped := s.Remotes.Locate(ref.URL)
	if !mapped || ref.Path == "" {
		return ""
	}
	if nested := path.Join(dir, "charts", ref.Path); s.Tree.IsFile(path.Join(nested, chartFile)) {
		return nested
	}
	if s.NewReader().Document(path.Join(dir, chartFile)).Body.Get("name").Text() == ref.Path {
		return dir
	}
	return ""
}
