package rules

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// Parse reads a configuration from UTF-8 text. Its errors begin with the file and line at fault.
func Parse(file string, data []byte) (*Config, error) {
	config := &Config{}
	if err := value.Decode(file, data, config); err != nil {
		return nil, err
	}
	top := value.Position{File: file, Line: 1}
	if config.Version < 0 || config.Version > configVersion {
		return nil, top.Errorf("version %d is not known; this ownlint reads version %d", config.Version, configVersion)
	}
	err := errors.Join(
		config.checkLayers(), config.checkUnits(), config.checkHandoffs(), config.checkLabels(), config.checkLevels(),
		config.checkExceptions(), config.checkRepositories(), catalog.Check(config.Catalog),
		checkGlobs(top, config.Exclude), config.checkPlugins(),
	)
	if err != nil {
		return nil, err
	}
	return config, nil
}

func checkGlobs(at value.Position, patterns []string) error {
	for _, pattern := range patterns {
		if !doublestar.ValidatePattern(cleanPattern(pattern)) {
			return at.Errorf("%q is not a valid path pattern", pattern)
		}
	}
	return nil
}

func (c *Config) layerNames() []string {
	if len(c.Layers) == 0 {
		return UsualLayers()
	}
	names := make([]string, len(c.Layers))
	for i, layer := range c.Layers {
		names[i] = layer.Name
	}
	return names
}

func (c *Config) checkLayers() error {
	var errs []error
	for i, layer := range c.Layers {
		switch {
		case layer.Name == "":
			errs = append(errs, layer.Errorf("a layer needs a name"))
		case len(layer.Paths) == 0:
			errs = append(errs, layer.Errorf("layer %q needs paths", layer.Name))
		case slices.Index(c.layerNames(), layer.Name) < i:
			errs = append(errs, layer.Errorf("layer %q is declared twice", layer.Name))
		}
		errs = append(errs, checkGlobs(layer.Position, layer.Paths))
		for _, engine := range layer.Engines {
			errs = append(errs, layer.CheckChoice("engine", engine, catalog.EngineNames()))
		}
		for _, reserved := range layer.Reserves {
			if looksLikeClass(reserved) {
				errs = append(errs, layer.CheckChoice("class", reserved, catalog.New(c.Catalog).ClassNames()))
			}
		}
	}
	return errors.Join(errs...)
}

// looksLikeClass tells a class from a kind glob, which has a capital, an underscore or a wildcard.
func looksLikeClass(word string) bool {
	return word != catalog.ReleaseKind && word == strings.ToLower(word) && !strings.ContainsAny(word, "_*?/.")
}

func (c *Config) checkUnits() error {
	var errs []error
	for _, unit := range c.Units {
		if unit.Path == "" {
			errs = append(errs, unit.Errorf("an entry of units needs a path"))
		}
		errs = append(errs, checkGlobs(unit.Position, []string{unit.Path}), unit.checkMode(unit.Position))
		for i, variant := range unit.Variants {
			errs = append(errs, variant.checkMode(variant.Position))
			if variant.Name == "" {
				errs = append(errs, variant.Errorf("a variant needs a name"))
			} else if slices.IndexFunc(unit.Variants, func(v Variant) bool { return v.Name == variant.Name }) < i {
				errs = append(errs, variant.Errorf("variant %q is declared twice", variant.Name))
			}
		}
	}
	return errors.Join(errs...)
}

func (i Inputs) checkMode(at value.Position) error {
	modes := []string{"incremental", "complete", "detach-all", "delete-resources", "delete-all"}
	return at.CheckChoice("deployment-mode", cmp.Or(i.DeploymentMode, modes[0]), modes)
}

func (c *Config) checkHandoffs() error {
	var errs []error
	for _, handoff := range c.Handoffs {
		if handoff.From == "" || handoff.To == "" {
			errs = append(errs, handoff.Errorf("a handoff needs both from and to"))
			continue
		}
		errs = append(errs,
			handoff.CheckChoice("layer", handoff.From, c.layerNames()),
			handoff.CheckChoice("layer", handoff.To, c.layerNames()))
	}
	return errors.Join(errs...)
}

func (c *Config) checkLabels() error {
	if c.Labels == nil {
		return nil
	}
	var errs []error
	for _, layer := range slices.Sorted(maps.Keys(c.Labels.Layers)) {
		errs = append(errs, c.Labels.CheckChoice("layer", layer, c.layerNames()))
	}
	return errors.Join(errs...)
}

func (c *Config) checkLevels() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(c.Rules)) {
		level := c.Rules[name]
		if level.File == "" {
			delete(c.Rules, name) // a key with no value
			continue
		}
		level.Text = strings.ToLower(level.Text)
		if level.Text == "false" {
			level.Text = "off" // YAML 1.1 formatters rewrite a bare off
		}
		c.Rules[name] = level
		errs = append(errs, level.CheckChoice("level", level.Text, []string{"error", "warning", "off"}))
	}
	for _, policy := range c.Policies {
		if policy.Name == "" || policy.Assert.Text == "" {
			errs = append(errs, policy.Errorf("a policy needs a name and an assert"))
		}
		errs = append(errs, policy.CheckChoice("severity", cmp.Or(policy.Severity, "error"), []string{
			"error", "warning", "note",
		}))
	}
	return errors.Join(errs...)
}

func (c *Config) checkExceptions() error {
	var errs []error
	for i := range c.Exceptions {
		exception := &c.Exceptions[i]
		if exception.Rule == "" {
			errs = append(errs, exception.Errorf("an exception needs a rule"))
		}
		exception.Expires, _, _ = strings.Cut(exception.Expires, "T") // YAML formatters append a time
		if _, err := time.Parse(time.DateOnly, exception.Expires); exception.Expires != "" && err != nil {
			errs = append(errs, exception.Errorf("expires: %q is not a date; write it as YYYY-MM-DD",
				exception.Expires))
		}
		errs = append(errs, checkGlobs(exception.Position, []string{exception.Path}))
	}
	return errors.Join(errs...)
}

func (c *Config) checkRepositories() error {
	var errs []error
	for _, repository := range c.Repositories {
		if repository.URL == "" || repository.Path == "" {
			errs = append(errs, repository.Errorf("an entry of repositories needs both url and path"))
		}
	}
	return errors.Join(errs...)
}

var pluginTools = []string{"kustomize", "helm", "helmfile", "jsonnet", "directory"}

func (c *Config) checkPlugins() error {
	for _, name := range slices.Sorted(maps.Keys(c.Plugins)) {
		if tool := c.Plugins[name]; !slices.Contains(pluginTools, tool.Text) {
			return tool.Errorf("a plugin wraps one of %s, and not %q", strings.Join(pluginTools, ", "), tool.Text)
		}
	}
	return nil
}
