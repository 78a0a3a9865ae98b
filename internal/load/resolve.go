package load

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// Resolve returns the folder or archive that holds a remote source. It is the only lookup of anything remote, and
// is recorded like a file read.
func (r *Reader) Resolve(ref graph.Ref) (string, bool) {
	r.record("Resolve", strings.Join([]string{string(ref.Kind), ref.URL, ref.Path, ref.Version}, "\x00"))
	found := r.session.resolve(ref)
	return found, found != ""
}

// HasRemote reports whether some address is known to lead to a root.
func (r *Reader) HasRemote(root string) bool {
	r.record("HasRemote", root)
	return r.session.hasRemote(root)
}

// RemoteGap describes a source that did not resolve. what is a noun, such as "remote module".
func RemoteGap(at graph.Location, what string, ref graph.Ref) graph.Gap {
	return graph.Gap{
		At: at, Code: graph.Remote, Ref: ref, Cause: what + " is not on disk", Source: ref.Address(),
		Fix: "map it to a folder under repositories",
	}
}

// VersionIn returns the version that a field names.
func VersionIn(field *value.Value) string {
	if field.IsUnknown() {
		return graph.UnknownVersion
	}
	return field.Text()
}

func recordedRef(record string) graph.Ref {
	parts := strings.SplitN(record, "\x00", 4)
	return graph.Ref{Kind: graph.RefKind(parts[0]), URL: parts[1], Path: parts[2], Version: parts[3]}
}

func (s *Session) hasRemote(root string) bool {
	return slices.ContainsFunc(s.Remotes, func(remote source.Remote) bool { return remote.Path == root })
}

// resolve returns "" for a source that is not on disk.
func (s *Session) resolve(ref graph.Ref) string {
	if ref.Kind == graph.Chart {
		return s.mappedChart(ref)
	}
	dir, _ := s.Remotes.Locate(ref.Address())
	return dir
}

// mappedChart accepts a mapping of the chart's own address, of its repository to a folder of charts, or of its
// repository to the chart itself.
func (s *Session) mappedChart(ref graph.Ref) string {
	const chartFile = "Chart.yaml"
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
