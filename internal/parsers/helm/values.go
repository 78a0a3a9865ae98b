package helm

import (
	"maps"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
)

// addDefaults gives what chartutil.CoalesceValues would, or with keepNulls MergeValues, in place. Those copy through
// reflection, which takes longer than all else that they do. The tables are still merged by Helm.
func addDefaults(values map[string]any, c *chart.Chart, keepNulls bool) error {
	for key, preset := range c.Values {
		given, isGiven := values[key]
		table, isTable := given.(map[string]any)
		presets, hasPresets := preset.(map[string]any)
		switch {
		case !isGiven:
			values[key] = copyOf(preset)
		case given == nil && !keepNulls:
			delete(values, key)
		case !isTable || !hasPresets:
		case keepNulls || hasSubchart(c, key): // a null must reach the subchart's own defaults
			chartutil.MergeTables(table, copyOf(presets).(map[string]any))
		default:
			chartutil.CoalesceTables(table, copyOf(presets).(map[string]any))
		}
	}
	for _, child := range c.Dependencies() {
		below, isTable := tableAt(values, child.Name())
		if !isTable {
			return errValues
		}
		values[child.Name()] = below
		passGlobals(values, below)
		if err := addDefaults(below, child, keepNulls); err != nil {
			return err
		}
	}
	return nil
}

func hasSubchart(c *chart.Chart, name string) bool {
	return slices.ContainsFunc(c.Dependencies(), func(child *chart.Chart) bool { return child.Name() == name })
}

// liftDefaults adds the defaults of subcharts to those of each chart that lists dependencies, as Helm does while it
// looks for values to import.
func liftDefaults(c *chart.Chart) error {
	for _, child := range c.Dependencies() {
		if err := liftDefaults(child); err != nil {
			return err
		}
	}
	if c.Metadata.Dependencies == nil {
		return nil
	}
	lifted := map[string]any{}
	err := addDefaults(lifted, c, true)
	c.Values = lifted
	return err
}

// tableAt gives a new table for a key that is absent.
func tableAt(values map[string]any, key string) (map[string]any, bool) {
	item, present := values[key]
	if !present {
		return map[string]any{}, true
	}
	table, isTable := item.(map[string]any)
	return table, isTable
}

// passGlobals lays a chart's globals over a subchart's, except where only one of the two is a table.
func passGlobals(above, below map[string]any) {
	passed, passes := tableAt(above, chartutil.GlobalKey)
	globals, takes := tableAt(below, chartutil.GlobalKey)
	if !passes || !takes {
		return
	}
	below[chartutil.GlobalKey] = globals
	for key, item := range passed {
		table, isTable := item.(map[string]any)
		own, isSet := globals[key]
		ownTable, hasTable := own.(map[string]any)
		switch {
		case isSet && isTable != hasTable:
		case isTable:
			globals[key] = chartutil.MergeTables(maps.Clone(table), ownTable)
		default:
			globals[key] = item
		}
	}
}

// switchKeys lists every key that can lie on the way to a value that switches one of a chart's dependencies.
func switchKeys(metadata *chart.Metadata) []string {
	keys := append(strings.Split(metadata.Name, "."), metadata.Name, "tags")
	for _, dependency := range metadata.Dependencies {
		paths := append(strings.Split(strings.TrimSpace(dependency.Condition), ","), dependency.Name, dependency.Alias)
		keys = append(append(keys, dependency.Name, dependency.Alias), dependency.Tags...)
		for _, each := range paths {
			keys = append(keys, strings.Split(each, ".")...)
		}
	}
	return keys
}

// switchesIn cuts values down to what Helm reads when it picks dependencies: of the given keys, which are
// tables, null, true or false.
func switchesIn(table map[string]any, keys map[string]bool) map[string]any {
	switches := map[string]any{}
	for key, item := range table {
		if !keys[key] {
			continue
		}
		switch item := item.(type) {
		case map[string]any:
			switches[key] = switchesIn(item, keys)
		case nil, bool:
			switches[key] = item
		default:
			switches[key] = ""
		}
	}
	return switches
}
