package rules

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// UsualLayers returns the layers that are inferred when none are declared, upstream first.
func UsualLayers() []string { return []string{"substrate", "control-plane", "product-api", "runtime"} }

func cleanPattern(pattern string) string { return path.Clean(strings.TrimPrefix(pattern, "/")) }

// MatchPath reports whether a path matches a pattern. DIR/** matches DIR too.
func MatchPath(pattern, name string) bool {
	pattern = cleanPattern(pattern)
	return pattern == name || doublestar.MatchUnvalidated(pattern, name)
}

// MatchTree is like MatchPath, and also accepts what lies below a folder that the pattern names.
func MatchTree(pattern, name string) bool {
	return MatchPath(pattern, name) || strings.HasPrefix(name, cleanPattern(pattern)+"/")
}

// LayerOf returns the first declared layer that matches a path, or nil.
func (c *Config) LayerOf(name string) *Layer {
	for i := range c.Layers {
		if slices.ContainsFunc(c.Layers[i].Paths, func(pattern string) bool { return MatchTree(pattern, name) }) {
			return &c.Layers[i]
		}
	}
	return nil
}

// Excludes reports whether a path is left out of the run.
func (c *Config) Excludes(name string) bool {
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool { return MatchTree(pattern, name) })
}

// Settings is the sum of the entries of units that match one unit.
type Settings struct {
	Placement
	Inputs
	Variants []Variant
	// ClusterByDeclaration is true when the cluster comes from an entry that matched only the file
	// that declares the unit.
	ClusterByDeclaration bool
}

// SettingsFor sums the entries that match a unit's path or declaring file, and then its variant.
// The path and the file are equal for a unit whose source is not in the repository.
func (x *UnitIndex) SettingsFor(unitPath, declaredIn, name, variant string) Settings {
	var settings Settings
	for _, i := range x.Matching(unitPath, declaredIn, name, variant) {
		entry := &x.entries[i]
		byPath := unitPath != declaredIn && MatchPath(entry.Path, unitPath)
		if entry.Cluster != "" {
			settings.ClusterByDeclaration = !byPath && entry.Name == ""
		}
		settings.override(entry.Placement, entry.Inputs)
		if entry.Variants != nil {
			settings.Variants = entry.Variants
		}
	}
	for _, v := range settings.Variants {
		if v.Name == variant {
			settings.override(v.Placement, v.Inputs)
		}
	}
	return settings
}

func (u *UnitFacts) matches(unitPath, declaredIn, name, variant string) bool {
	byPath := unitPath != declaredIn && MatchPath(u.Path, unitPath)
	byFile := declaredIn != "" && (MatchPath(u.Path, declaredIn) || MatchPath(u.Path, path.Dir(declaredIn)))
	return (byPath || byFile) &&
		(u.Name == "" || u.Name == variant || u.Name == name || strings.HasSuffix(name, "/"+u.Name))
}

func (s *Settings) override(place Placement, inputs Inputs) {
	s.Placement = Placement{
		Environment: cmp.Or(place.Environment, s.Environment),
		Cluster:     cmp.Or(place.Cluster, s.Cluster),
		Account:     cmp.Or(place.Account, s.Account),
		Region:      cmp.Or(place.Region, s.Region),
		Team:        cmp.Or(place.Team, s.Team),
	}
	s.Inputs = Inputs{
		Release:        cmp.Or(inputs.Release, s.Release),
		Namespace:      cmp.Or(inputs.Namespace, s.Namespace),
		Workspace:      cmp.Or(inputs.Workspace, s.Workspace),
		ResourceGroup:  cmp.Or(inputs.ResourceGroup, s.ResourceGroup),
		DeploymentMode: cmp.Or(inputs.DeploymentMode, s.DeploymentMode),
		Values:         orList(inputs.Values, s.Values),
		VarFiles:       orList(inputs.VarFiles, s.VarFiles),
		BackendConfig:  orList(inputs.BackendConfig, s.BackendConfig),
		Vars:           overlaid(s.Vars, inputs.Vars),
		Env:            overlaid(s.Env, inputs.Env),
	}
}

func orList[L ~[]E, E any](list, fallback L) L {
	if list != nil {
		return list
	}
	return fallback
}

func overlaid(under, over map[string]string) map[string]string {
	if len(over) == 0 {
		return under
	}
	merged := map[string]string{}
	maps.Copy(merged, under)
	maps.Copy(merged, over)
	return merged
}
