package helmfile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// An entry is one item of a list, with its place. Lists are merged from several files.
type entry struct {
	*value.Value
	at graph.Location
}

// An environment is one entry of environments.
type environment struct {
	values, secrets []entry
	// settings holds its other keys, such as kubeContext.
	settings *value.Value
}

// A state is what one helmfile says, with its parts and bases merged.
type state struct {
	// settings holds the top-level keys. Of lists and environments, the fields below count.
	settings                                  *value.Value
	releases, helmfiles, repositories, values []entry
	environments                              map[string]environment
}

func stateOf(document *value.Value, part *printed) state {
	s := state{
		settings: document, environments: map[string]environment{},
		releases: part.entries(document.Get("releases")), helmfiles: part.entries(document.Get("helmfiles")),
		repositories: part.entries(document.Get("repositories")), values: part.entries(document.Get("values")),
	}
	for name, spec := range document.Get("environments").Fields() {
		s.environments[name] = environment{
			part.entries(spec.Get("values")), part.entries(spec.Get("secrets")), spec.Or(value.NewMap()),
		}
	}
	return s
}

// extended lays a state over its base. Lists are appended.
func (s state) extended(over state) state {
	merged := s.replaced(over)
	merged.releases = slices.Concat(s.releases, over.releases)
	merged.helmfiles = slices.Concat(s.helmfiles, over.helmfiles)
	merged.repositories = slices.Concat(s.repositories, over.repositories)
	merged.values = slices.Concat(s.values, over.values)
	for name, later := range over.environments {
		earlier := s.environments[name]
		merged.environments[name] = environment{
			slices.Concat(earlier.values, later.values), slices.Concat(earlier.secrets, later.secrets),
			earlier.settings.Merge(later.settings),
		}
	}
	return merged
}

// replaced lays a part over the earlier ones. A list that is not empty replaces theirs.
func (s state) replaced(over state) state {
	last := func(earlier, later []entry) []entry {
		if len(later) > 0 {
			return later
		}
		return earlier
	}
	merged := state{
		settings: s.settings, environments: map[string]environment{},
		releases: last(s.releases, over.releases), helmfiles: last(s.helmfiles, over.helmfiles),
		repositories: last(s.repositories, over.repositories), values: last(s.values, over.values),
	}
	for key, setting := range over.settings.Fields() {
		if setting.IsSet() {
			merged.settings = merged.settings.With(merged.settings.Get(key).Merge(setting), key)
		}
	}
	maps.Copy(merged.environments, s.environments)
	maps.Copy(merged.environments, over.environments)
	return merged
}

// stateValues are the layers of what templates see as .Values, weakest first.
type stateValues struct {
	defaults, environment, overrides *value.Value
	context                          string
}

func (v stateValues) scope(dir string) scope {
	return scope{dir: dir, values: overlay(overlay(v.defaults, v.environment), v.overrides), context: v.context}
}

// overlay keeps what is known under a layer that could not be read, as the likeliest.
func overlay(under, over *value.Value) *value.Value {
	if over.Kind() != value.Map {
		return under
	}
	return under.Merge(over)
}

// load reads a helmfile or a base. Paths in a base start at the folder of the helmfile, dir.
func (g *reading) load(file, dir string, at graph.Location, values stateValues, isBase bool) (state, stateValues) {
	var merged state
	text, err := g.r.Read(file)
	if err != nil {
		g.gaps = append(g.gaps, load.ReadGap(at, file, err))
	}
	templated, parts := isTemplated(file, string(text)), partsOf(file, string(text))
	for i, part := range parts {
		documents, failed := g.parse(part, templated, values.scope(dir))
		if failed != nil && !part.preview {
			g.gaps = append(g.gaps, *failed)
		}
		var current state
		for _, document := range documents {
			g.checkShape(document, part)
			current = current.extended(g.withBases(document, part, dir, values, isBase))
		}
		// The helmfile reads the values of its bases again, as part of its own.
		if !isBase || i < len(parts)-1 {
			values = g.withValuesOf(current, dir, values)
		}
		merged = merged.replaced(current)
	}
	return merged, values
}

// checkShape reports what helmfile would refuse, or what an unknown value hides.
func (g *reading) checkShape(document *value.Value, part *printed) {
	if document.Kind() != value.Map {
		g.gap(part.at(document.Line()), "a helmfile must be a map", "")
	}
	for key, setting := range document.Fields() {
		isList := slices.Contains([]string{"releases", "helmfiles", "bases"}, key)
		if value.HasStandIn(key) || isList && setting.IsSet() && setting.Kind() != value.List {
			g.gap(part.at(setting.Line()), "part of a helmfile is unknown, or is not the list that it should be", "")
		}
	}
}

func (g *reading) withBases(document *value.Value, part *printed, dir string, values stateValues, isBase bool) state {
	var merged state
	for _, base := range part.entries(document.Get("bases")) {
		if isBase {
			g.gap(base.at, "a base of a helmfile cannot have bases", "")
			break
		}
		files, _ := g.locate(base, dir, false)
		for _, file := range files {
			loaded, _ := g.load(file, dir, base.at, values, true)
			merged = merged.extended(loaded)
		}
	}
	return merged.extended(stateOf(document, part))
}

func (g *reading) withValuesOf(s state, dir string, values stateValues) stateValues {
	own, seen := s.environments[g.Environment], values.scope(dir)
	optional := mayBeMissing(own.settings.Get("missingFileHandler").Or(s.settings.Get("missingFileHandler")))
	var read *value.Value
	g.layers(own.values, &seen, optional, func(layer *value.Value) {
		if own.settings.Get("mergeStrategy").Text() != "fallback" {
			read = overlay(read, layer)
			return
		}
		// The first file wins, and later ones see it.
		read = overlay(overlay(nil, layer), read)
		seen.values = overlay(read, values.scope(dir).values)
	})
	g.secrets(own.secrets, seen, optional, func(layer *value.Value) { read = overlay(read, layer) })
	g.layers(s.values, &seen, false, func(layer *value.Value) { values.defaults = overlay(values.defaults, layer) })
	values.environment = overlay(values.environment, read)
	values.context = cmp.Or(values.context, own.settings.Get("kubeContext").Raw())
	return values
}

// A nesting is what a helmfile gets from the one that lists it.
type nesting struct {
	values    stateValues
	inherited state
	// via leads up to the entry point.
	via []graph.Location
}

// admit counts one more helmfile or release.
func (g *reading) admit() bool {
	g.entries++
	if g.entries == limits.HelmfileEntries+1 {
		cause := fmt.Sprintf("there are more helmfiles and releases than the limit of %d", limits.HelmfileEntries)
		g.gap(graph.File(g.File), cause, "")
	}
	return g.entries <= limits.HelmfileEntries
}

// releasesIn returns the releases of a helmfile and of those below it, and the names of its environments.
func (g *reading) releasesIn(file string, from nesting) (releases []*release, environments []string) {
	dir, at := path.Dir(file), graph.File(file)
	if len(from.via) > 0 {
		at = from.via[0]
	}
	if slices.ContainsFunc(from.via, func(above graph.Location) bool { return above.Path == file }) {
		g.gaps = append(g.gaps, graph.Gap{At: at, Code: graph.Cycle, Cause: "helmfiles list each other", Source: file})
		return nil, nil
	} else if !g.admit() {
		return nil, nil
	}
	gaps := len(g.gaps)
	own, values := g.load(file, dir, at, from.values, false)
	environments = slices.Sorted(maps.Keys(own.environments))
	// helmfile passes over a nested file that does not know the environment.
	isGiven := len(environments) == 0 && (from.values.overrides != nil || from.values.environment != nil)
	if len(from.via) > 0 && g.Environment != defaultEnvironment && !slices.Contains(environments, g.Environment) &&
		!isGiven {
		if len(environments) > 0 {
			g.gaps = g.gaps[:gaps]
		}
		return nil, environments
	}
	own.repositories = slices.Concat(from.inherited.repositories, own.repositories)
	own.settings = from.inherited.settings.Merge(own.settings)
	for _, nested := range own.helmfiles {
		releases = append(releases, g.nestedReleases(nested, own, values, dir, from.via)...)
	}
	for _, written := range own.releases {
		if !g.admit() {
			break
		}
		if resolved := g.resolve(written, own, values.scope(dir)); resolved != nil {
			resolved.file, resolved.via = file, from.via
			releases = append(releases, resolved)
		}
	}
	return releases, environments
}

func (g *reading) nestedReleases(
	e entry, parent state, values stateValues, dir string, via []graph.Location,
) []*release {
	below := nesting{via: append([]graph.Location{e.at}, via...)}
	below.values.overrides = values.overrides
	g.layers(placed(e.Get("values"), e.at), &scope{dir: dir}, false, func(layer *value.Value) {
		below.values.overrides = overlay(value.NewMap().Merge(below.values.overrides), layer)
	})
	for _, key := range e.Get("inherits").Texts() {
		switch key {
		case "environments":
			below.values.defaults, below.values.context = values.defaults, values.context
			below.values.environment = value.NewMap().Merge(values.environment)
		case "repositories":
			below.inherited.repositories = parent.repositories
		default:
			below.inherited.settings = below.inherited.settings.With(parent.settings.Get(key), key)
		}
	}
	name := e
	if e.Kind() == value.Map {
		name.Value = e.Get("path")
	}
	files, _ := g.locate(name, dir, mayBeMissing(parent.settings.Get("missingFileHandler")))
	var releases []*release
	for _, file := range files {
		found, _ := g.releasesIn(file, below)
		releases = append(releases, found...)
	}
	return selected(releases, e.Get("selectors").Texts())
}

// placed gives the items of a list one place.
func placed(list *value.Value, at graph.Location) []entry {
	var all []entry
	for _, item := range list.Items() {
		if item.IsSet() {
			all = append(all, entry{item, at})
		}
	}
	return all
}
