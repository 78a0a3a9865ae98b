package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// misspeltConfig stops a run, which would otherwise go on without the user's rules.
const misspeltConfig = ".ownlint.yml"

// readConfig reads the file that was named, or else the configuration of every root.
func (w *Workspace) readConfig(options Options) (*rules.Config, error) {
	if options.Config != "" {
		file, err := absolute(options.Dir, options.Config)
		if err != nil {
			return nil, err
		}
		name, inside := w.inTree(file)
		if !inside {
			name = filepath.ToSlash(options.Config)
		}
		return options.parseConfig(file, name)
	}
	merged := &rules.Config{}
	for _, mount := range w.Mounts {
		file, name := filepath.Join(mount.Dir, rules.ConfigName), path.Join(mount.Path, rules.ConfigName)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			if _, inside := w.inTree(target); !inside {
				return nil, fmt.Errorf("%s is a link that leads out of the root; name its target with --config", name)
			}
		}
		config, err := options.parseConfig(file, name)
		if errors.Is(err, fs.ErrNotExist) {
			if _, err := os.Stat(filepath.Join(mount.Dir, misspeltConfig)); err == nil {
				return nil, fmt.Errorf("%s is not read; rename it to %s", path.Join(mount.Path, misspeltConfig),
					rules.ConfigName)
			}
			continue
		} else if err != nil {
			return nil, err
		}
		if mount.Path == "." {
			return config, nil
		}
		mergeConfig(merged, config, mount.Path)
	}
	return merged, nil
}

// ReadFile reads a file that need not lie in a root, from the overlay or else from disk.
func (o Options) ReadFile(onDisk string) ([]byte, error) {
	if text, overlaid := o.Overlay[onDisk]; overlaid {
		return text, nil
	}
	return source.ReadDiskFile(onDisk, -1)
}

func (o Options) parseConfig(file, name string) (*rules.Config, error) {
	data, err := o.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the configuration: %w", err)
	}
	return rules.Parse(name, source.Decode(data))
}

// mergeConfig adds the configuration of one of several roots. Layers of one name are one layer.
func mergeConfig(into, config *rules.Config, root string) {
	rebase := func(patterns []string) []string {
		for i, pattern := range patterns {
			patterns[i] = path.Join(root, pattern)
		}
		return patterns
	}
	for _, layer := range config.Layers {
		rebase(layer.Paths)
	}
	into.Layers = mergeLayers(into.Layers, config.Layers)
	for _, unit := range config.Units {
		unit.Path = path.Join(root, unit.Path)
		into.Units = append(into.Units, unit)
	}
	for _, exception := range config.Exceptions {
		if exception.Path != "" {
			exception.Path = path.Join(root, exception.Path)
		}
		into.Exceptions = append(into.Exceptions, exception)
	}
	for _, repository := range config.Repositories {
		if !filepath.IsAbs(repository.Path) {
			repository.Path = path.Join(root, repository.Path)
		}
		into.Repositories = append(into.Repositories, repository)
	}
	into.Exclude = append(into.Exclude, rebase(config.Exclude)...)
	into.Handoffs = append(into.Handoffs, config.Handoffs...)
	into.Policies = append(into.Policies, config.Policies...)
	into.Rules, into.Catalog = union(into.Rules, config.Rules), union(into.Catalog, config.Catalog)
	into.Plugins = union(into.Plugins, config.Plugins)
	into.Guesses = cmp.Or(into.Guesses, config.Guesses)
	if into.Labels == nil {
		into.Labels = config.Labels
	}
}

// mergeLayers puts a new layer before the first later layer of its own list that is known already.
func mergeLayers(known, added []rules.Layer) []rules.Layer {
	before := len(known)
	for _, layer := range slices.Backward(added) {
		if i := slices.IndexFunc(known, func(l rules.Layer) bool { return l.Name == layer.Name }); i >= 0 {
			known[i].Paths = append(known[i].Paths, layer.Paths...)
			// A root that lists no engines allows all.
			if len(known[i].Engines) == 0 || len(layer.Engines) == 0 {
				known[i].Engines, layer.Engines = nil, nil
			}
			known[i].Engines = append(known[i].Engines, layer.Engines...)
			known[i].Reserves = append(known[i].Reserves, layer.Reserves...)
			before = i
		} else {
			known = slices.Insert(known, before, layer)
		}
	}
	return known
}

func union[V any](first, second map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, second)
	maps.Copy(all, first)
	return all
}

// mountRepositories makes the configuration's repositories reachable, also those outside the roots.
func (w *Workspace) mountRepositories() (source.Remotes, error) {
	var remotes source.Remotes
	first := w.Mounts[0]
	for _, repository := range w.Config.Repositories {
		name, top := filepath.FromSlash(repository.Path), first.Dir
		if onDisk, inside := w.diskPath(path.Clean(repository.Path)); inside {
			name = onDisk
		} else if first.Path != "." {
			top = filepath.Dir(first.Dir)
		}
		dir, err := absolute(top, name)
		if err != nil {
			continue // what refers to it is a gap, as on a machine that lacks the checkout
		}
		mounted, inside := w.inTree(dir)
		if !inside {
			relative, err := filepath.Rel(top, dir)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", repository.File, repository.Line, err)
			}
			mounted = filepath.ToSlash(relative)
			w.Mounts = append(w.Mounts, source.Mount{Path: mounted, Dir: dir, Library: true})
		}
		remotes = append(remotes, source.Remote{
			URL: source.NormalURL(repository.URL), Path: mounted, Checkout: source.OpenCheckout(dir),
		})
	}
	return remotes, nil
}
