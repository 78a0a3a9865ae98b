package helmfile

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// glob returns the files that match a pattern, in which no wildcard matches a slash.
func (g *reading) glob(pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		return lists.Filter([]string{pattern}, g.r.IsFile)
	}
	matches := []string{"."}
	for part := range strings.SplitSeq(pattern, "/") {
		var next []string
		for _, dir := range matches {
			if !strings.ContainsAny(part, "*?[") {
				next = append(next, path.Join(dir, part))
				continue
			}
			for _, entry := range g.r.List(dir) {
				if matched, _ := path.Match(part, entry.Name); matched { // a bad pattern matches nothing
					next = append(next, path.Join(dir, entry.Name))
				}
			}
		}
		matches = next
	}
	return lists.Filter(matches, g.r.IsFile)
}

// locate returns the files that an entry names. complete is false when it has recorded a gap instead.
func (g *reading) locate(e entry, dir string, optional bool) (files []string, complete bool) {
	name := e.Raw()
	pattern := path.Join(dir, name)
	if name == "" || e.IsUnknown() || path.IsAbs(name) {
		g.gap(e.at, "the name of a file is unknown", "")
		return nil, false
	}
	if ref, inside, remote := remoteFile(name); remote {
		root, found := g.r.Resolve(ref)
		if !found {
			g.gaps = append(g.gaps, load.RemoteGap(e.at, "remote file", ref))
			return nil, false
		}
		pattern = path.Join(root, inside)
	}
	files = g.glob(pattern)
	if len(files) == 0 && !optional {
		g.gap(e.at, "file does not exist", pattern)
		return nil, false
	}
	g.used = append(g.used, files...)
	return files, true
}

// remoteFile reads git::https://host/repository.git@folder/file?ref=v1, and the address of one file.
func remoteFile(name string) (ref graph.Ref, inside string, remote bool) {
	scheme, rest, remote := strings.Cut(strings.TrimPrefix(name, "git::"), "://")
	if !remote {
		return graph.Ref{}, "", false
	}
	if !strings.HasPrefix(name, "git::") && !strings.Contains(rest, ".git") {
		return source.NewRef(graph.RawFile, name, ""), "", true
	}
	rest, query, _ := strings.Cut(rest, "?")
	if at := strings.LastIndex(rest, "@"); at > strings.Index(rest, "/") {
		rest, inside = rest[:at], rest[at+1:]
	}
	version := ""
	for setting := range strings.SplitSeq(query, "&") {
		if named, ok := strings.CutPrefix(setting, "ref="); ok {
			version = named
		}
	}
	return source.NewRef(graph.Repository, scheme+"://"+rest, version), inside, true
}

// mayBeMissing takes a missingFileHandler.
func mayBeMissing(handler *value.Value) bool {
	return slices.Contains([]string{"Warn", "Info", "Debug"}, handler.Text())
}

// layers reads a list of maps and of the names of files, and gives each to add. What cannot be read is unknown.
func (g *reading) layers(entries []entry, s *scope, optional bool, add func(*value.Value)) {
	for _, e := range entries {
		if e.Kind() == value.Map {
			add(e.Value)
			continue
		}
		files, complete := g.locate(e, s.dir, optional)
		if !complete {
			add(value.NewUnknown(""))
		}
		for _, file := range files {
			add(g.valuesIn(file, e.at, *s))
		}
	}
}

func (g *reading) valuesIn(file string, at graph.Location, s scope) *value.Value {
	text, err := g.r.Read(file)
	switch {
	case err != nil:
		g.gaps = append(g.gaps, load.ReadGap(at, file, err))
		return value.NewUnknown("")
	case load.HasExtension(file, ".hcl"):
		g.gap(at, "helmfile's values in HCL are not read", file)
		return value.NewUnknown("")
	}
	printed := printed{file: file, text: string(text)}
	if load.HasExtension(file, ".gotmpl") {
		s.dir = path.Dir(file)
		out, failed := g.execute(printed.text, graph.File(file), s)
		if failed != nil {
			g.gaps = append(g.gaps, *failed)
			return value.NewUnknown("")
		}
		printed.text, printed.output = out.Text, &out
	}
	values, syntax := helm.ParseValues([]byte(withoutLoneStandIns(printed.text)))
	if syntax != nil {
		g.gaps = append(g.gaps, printed.syntaxGap(syntax))
	}
	return values
}

// withoutLoneStandIns mends a line such as {{ exec "./labels.sh" list }}, which stands for a block of unknown keys.
func withoutLoneStandIns(text string) string {
	if !value.HasStandIn(text) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if word := strings.TrimSpace(line); gotemplate.IsStandIn(word) {
			lines[i] = strings.TrimRight(line, " \t") + ": " + word
		}
	}
	return strings.Join(lines, "\n")
}

// secrets reads files that SOPS has encrypted. Their keys are in the clear, and their values are never kept.
func (g *reading) secrets(entries []entry, s scope, optional bool, add func(*value.Value)) {
	origin := s.release.Get("name").Raw()
	var hide func(v *value.Value, keys string) *value.Value
	hide = func(v *value.Value, keys string) *value.Value {
		switch v.Kind() {
		case value.Unknown:
			return v
		case value.Map:
			var fields []value.Field
			for key, item := range v.Fields() {
				fields = append(fields, value.Field{Key: key, Value: hide(item, keys+"."+key)})
			}
			return value.NewMap(fields...)
		case value.List:
			items := make([]*value.Value, v.Len())
			for i, item := range v.Items() {
				items[i] = hide(item, keys+"."+strconv.Itoa(i))
			}
			return value.NewList(items...)
		default:
			return value.NewString(g.standIn("secret " + s.dir + " " + origin + keys))
		}
	}
	g.layers(entries, &s, optional, func(layer *value.Value) { add(hide(layer.With(nil, "sops"), "")) })
}

// hideUnknowns marks the references that vals would look up, and the stand-ins that Helm must know for what they are.
func hideUnknowns(values *value.Value) *value.Value {
	return values.MapStrings(func(text *value.Value) *value.Value {
		switch raw := text.Raw(); {
		case isSecretReference(raw):
			return value.NewUnknown(load.Digest(raw))
		case gotemplate.IsStandIn(raw):
			return value.NewUnknown(raw)
		default:
			return text
		}
	})
}

func isSecretReference(text string) bool {
	return strings.Contains(text, "ref+") && strings.Contains(text, "://")
}

// openUnknownKeys turns a key that is a stand-in into a map that may hold anything.
func openUnknownKeys(v *value.Value) *value.Value {
	for key, item := range v.Fields() {
		if gotemplate.IsStandIn(key) {
			v = v.With(nil, key).Opened()
		} else if opened := openUnknownKeys(item); opened != item {
			v = v.With(opened, key)
		}
	}
	return v
}

// agreed returns what two readings of values have in common. The rest is unknown.
func agreed(a, b *value.Value) *value.Value {
	if a.Kind() != value.Map || b.Kind() != value.Map {
		if a != nil && b != nil && a.Digest() == b.Digest() {
			return a
		}
		return value.NewUnknown("")
	}
	var fields []value.Field
	for key := range a.Merge(b).Fields() {
		mine, theirs := a.Get(key), b.Get(key)
		// Where one sets nothing below a key, the chart's defaults hold: only the other's leaves are in doubt.
		if mine == nil && theirs.Kind() == value.Map {
			mine = value.NewMap()
		} else if theirs == nil && mine.Kind() == value.Map {
			theirs = value.NewMap()
		}
		fields = append(fields, value.Field{Key: key, Value: agreed(mine, theirs)})
	}
	if a.IsOpen() || b.IsOpen() {
		return value.NewMap(fields...).Opened()
	}
	return value.NewMap(fields...)
}

// chartValues merges what a release passes to Helm.
func (g *reading) chartValues(of *release) *value.Value {
	s, merged, open := of.scope, value.NewMap(), false
	optional := mayBeMissing(of.spec.Get("missingFileHandler"))
	add := func(layer *value.Value) {
		merged, _ = helm.MergeValues([]*value.Value{merged, layer})
		open = open || layer.IsOpen()
	}
	g.layers(slices.Concat(of.entries("valuesTemplate"), of.entries("values")), &s, optional, add)
	g.secrets(of.entries("secrets"), s, optional, add)
	for _, group := range []string{"setTemplate", "set", "setString"} {
		for _, setting := range of.spec.Get(group).Items() {
			merged = helm.Set(merged, setting.Get("name").Raw(), g.settingOf(setting, of), group == "setString")
		}
	}
	if open {
		merged = merged.Opened()
	}
	return openUnknownKeys(hideUnknowns(merged))
}

func (g *reading) settingOf(setting *value.Value, of *release) *value.Value {
	switch {
	case setting.Get("file").IsSet():
		file := path.Join(of.scope.dir, setting.Get("file").Raw())
		text, err := g.r.Read(file)
		if err != nil {
			g.gaps = append(g.gaps, load.ReadGap(of.at, file, err))
			return value.NewUnknown("")
		}
		return value.NewString(string(text))
	case setting.Get("values").IsSet():
		return setting.Get("values")
	default:
		return value.NewString(setting.Get("value").Raw())
	}
}
