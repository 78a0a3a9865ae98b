package eval

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// publicRegistry is what the alias br/public stands for, unless bicepconfig.json says otherwise.
const publicRegistry = "mcr.microsoft.com/bicep"

// IsRemote reports whether a module's path names a registry or a template spec.
func IsRemote(name string) bool {
	return len(name) > 2 && (name[:2] == "br" || name[:2] == "ts") && strings.ContainsAny(name[2:3], ":/") &&
		strings.Contains(name, ":")
}

// locate returns the file of a module or an import, or why there is none.
func (d *deployment) locate(at graph.Location, name string) (string, graph.Gap) {
	if !IsRemote(name) {
		return LocalPath(d.file, name), graph.Gap{}
	}
	if ref, gap := registryRef(d.reader, at, name); gap.Cause == "" && !graph.IsFetched(at.Path) {
		d.Modules = append(d.Modules, graph.Artifact{Ref: ref, At: at})
	}
	return LocateRemote(d.reader, at, name)
}

// LocateRemote returns the file of a registry's module that is named at a place, or why there is none.
func LocateRemote(r *load.Reader, at graph.Location, name string) (string, graph.Gap) {
	ref, gap := registryRef(r, at, name)
	if gap.Cause != "" {
		return "", gap
	}
	if dir, found := r.Resolve(ref); found {
		for _, file := range []string{path.Join(dir, "main.bicep"), path.Join(dir, "main.json"), dir} {
			if r.IsFile(file) {
				return file, graph.Gap{}
			}
		}
	}
	return "", load.RemoteGap(at, "remote module", ref)
}

func registryRef(r *load.Reader, at graph.Location, name string) (graph.Ref, graph.Gap) {
	scheme, address, _ := strings.Cut(name, ":")
	if strings.HasPrefix(scheme, "ts") {
		return graph.Ref{}, graph.Gap{At: at, Cause: "template spec is not read", Source: name}
	}
	if alias, aliased := strings.CutPrefix(scheme, "br/"); aliased {
		registry := registryOf(r, at.Path, alias)
		if registry == "" {
			return graph.Ref{}, graph.Gap{At: at, Cause: "module alias is not in bicepconfig.json", Source: scheme}
		}
		address = registry + "/" + address
	}
	repository, version, pinned := strings.Cut(address, "@")
	if colon := strings.LastIndex(address, ":"); !pinned && colon > strings.LastIndex(address, "/") {
		repository, version = address[:colon], address[colon+1:]
	}
	return source.NewRef(graph.BicepModule, repository, version), graph.Gap{}
}

// registryOf returns the host and path that an alias stands for in the bicepconfig.json nearest to a file, or "".
func registryOf(r *load.Reader, file, alias string) string {
	var entry *value.Value
	for dir, root := path.Dir(file), r.RootOf(file); ; dir = path.Dir(dir) {
		if config := path.Join(dir, "bicepconfig.json"); r.IsFile(config) {
			text, _ := r.Read(config) // what cannot be read defines no alias, which is a gap
			document, _ := syntax.ParseDocument(text)
			entry = document.Get("moduleAliases", "br", alias)
			break
		}
		if dir == root || dir == "." || dir == "/" {
			break
		}
	}
	if entry == nil && alias == "public" {
		return publicRegistry
	}
	return path.Join(entry.Get("registry").Text(), entry.Get("modulePath").Text())
}
