package kustomize

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/value"
)

func (p *plan) planGenerators(s *scope) {
	var shared *types.GeneratorOptions
	if e := s.setting("generatorOptions"); e.IsSet() {
		shared, _ = decode[*types.GeneratorOptions](p, e)
	}
	for _, e := range s.entries("configMapGenerator", "secretGenerator") {
		p.planGenerator(s, e, e.field == "secretGenerator", shared)
	}
	for _, e := range s.entries("helmCharts") {
		p.planChart(s, e, s.setting("helmGlobals").Get("chartHome").Raw())
	}
	for _, e := range s.entries("helmChartInflationGenerator") {
		p.lose(graph.Gap{At: e.at, Cause: "helmChartInflationGenerator is not read", Fix: "use helmCharts"})
	}
	for _, e := range s.entries("generators") {
		p.planPlugins(s, e)
	}
}

// An input is a file that a generator reads, whole under a key or else as lines of settings.
type input struct {
	key  string
	text []byte
}

func (p *plan) planGenerator(s *scope, e entry, secret bool, shared *types.GeneratorOptions) {
	args, ok := decode[types.SecretArgs](p, e)
	if !ok {
		return
	}
	inputs, whole := p.readInputs(s, e, args.KvPairSources)
	for i, in := range inputs {
		if secret && in.key == "" {
			inputs[i].text = withoutContinuations(in.text)
		}
	}
	options := *cmp.Or(types.MergeGlobalOptionsIntoLocal(args.Options, shared), &types.GeneratorOptions{})
	annotations := map[string]string{}
	maps.Copy(annotations, options.Annotations)
	options.Annotations = annotations
	generator := &step{
		field: e.field, at: e.at, chain: s.chain(e.at), generates: args.Name, generatesIn: args.Namespace,
		hiddenHash: !options.DisableNameSuffixHash && (secret || !whole), incomplete: !whole,
	}
	generator.edit = func(k *types.Kustomization, f *folder) {
		annotations[stepAnnotation] = f.mark(generator)
		staged := args
		staged.Options, staged.KvPairSources = &options, types.KvPairSources{LiteralSources: args.LiteralSources}
		for _, in := range inputs {
			if name := f.write(in.text); in.key == "" {
				staged.EnvSources = append(staged.EnvSources, name)
			} else {
				staged.FileSources = append(staged.FileSources, in.key+"="+name)
			}
		}
		if secret {
			k.SecretGenerator = append(k.SecretGenerator, staged)
		} else {
			k.ConfigMapGenerator = append(k.ConfigMapGenerator,
				types.ConfigMapArgs{GeneratorArgs: staged.GeneratorArgs})
		}
	}
	p.add(s.layer, generator)
}

func (p *plan) readInputs(s *scope, e entry, sources types.KvPairSources) (inputs []input, whole bool) {
	gapsBefore := len(p.gaps)
	read := func(key, reference string) {
		file, ok := p.resolve(s, reference, e.at, "file")
		if !ok {
			return
		}
		if text, err := p.Read(file); err != nil {
			p.gaps = append(p.gaps, load.ReadGap(e.at, file, err))
		} else {
			inputs = append(inputs, input{key, text})
		}
	}
	for _, reference := range append(slices.Clip(sources.EnvSources), sources.EnvSource) {
		if reference != "" {
			read("", reference)
		}
	}
	for _, source := range sources.FileSources {
		key, reference, keyed := strings.Cut(source, "=")
		if !keyed || strings.Contains(key, "/") {
			key, reference = path.Base(source), source
		}
		read(key, reference)
	}
	for i := gapsBefore; i < len(p.gaps); i++ {
		p.gaps[i].ValueOnly = true
	}
	return inputs, len(p.gaps) == gapsBefore
}

// planChart renders an entry of helmCharts, as helm template would.
func (p *plan) planChart(s *scope, e entry, home string) {
	if p.ctx == nil {
		p.needsCharts = true
		return
	}
	chart, ok := decode[types.HelmChart](p, e)
	if !ok {
		return
	}
	at := cmp.Or(e.at, p.ctx.Unit.At)
	release := helm.Release{
		SkipCRDs: !chart.IncludeCRDs, At: at,
		Name:      graph.Literal(cmp.Or(chart.ReleaseName, "release-name")),
		Namespace: graph.Literal(cmp.Or(chart.Namespace, s.namespace, "default")),
	}
	name := path.Base(chart.Name)
	installation := helm.Installation{
		// Kustomize keeps no release, so the edge is not added.
		Release: &graph.Edge{
			Key:    kube.ReleaseKey(p.ctx.Unit.Target.Cluster, release.Namespace, release.Name),
			Source: name, Address: "chart " + name, Locations: []graph.Location{at},
		},
		Values:   func() []*value.Value { return p.chartValues(s, e, chart) },
		Unpinned: graph.Violation{Code: graph.UnpinnedHelmCharts, Subject: name},
	}
	installation.Dir, installation.Chart = p.locateChart(path.Join(s.dir, cmp.Or(home, types.HelmDefaultHome)), chart,
		at)
	var found bool
	release.Chart, found = helm.Install(p.ctx, installation)
	if !found {
		p.partial = true
		return
	}
	release.Values = installation.Values()
	var objects []kube.Object
	for _, rendered := range helm.Render(p.ctx, release) {
		if !rendered.Hook || !chart.SkipHooks {
			objects = append(objects, rendered.Object)
		}
	}
	p.addObjects(s, objects, e.at)
}

// locateChart returns the chart's copy in the chart home, or else its reference.
func (p *plan) locateChart(home string, chart types.HelmChart, at graph.Location) (string, graph.Ref) {
	ref := helm.Ref(chart.Repo, chart.Name, value.NewString(chart.Version))
	pulled := path.Join(home, chart.Name+"-"+chart.Version, chart.Name)
	for _, dir := range []string{pulled, path.Join(home, chart.Name)} {
		described := path.Join(dir, helm.ChartFile)
		if !p.IsFile(described) {
			continue
		}
		if chart.Repo != "" && !remote.Fits(chart.Version, p.Document(described).Body.Get("version").Raw()) {
			if _, found := p.Resolve(ref); found {
				break
			}
			p.Substitute(ref, dir)
		}
		return dir, graph.Ref{}
	}
	if chart.Repo == "" {
		p.lose(graph.Gap{At: at, Cause: "chart does not exist", Source: path.Join(home, chart.Name)})
		return "", graph.Ref{}
	}
	return "", ref
}

func (p *plan) chartValues(s *scope, e entry, chart types.HelmChart) []*value.Value {
	read := func(reference string) []*value.Value {
		if reference == "" {
			return nil
		}
		gapsBefore := len(p.gaps)
		if _, documents := p.referenced(s, reference, e.at); len(p.gaps) == gapsBefore {
			return documents
		}
		return []*value.Value{value.NewMap().Opened()}
	}
	values := slices.Clip(read(chart.ValuesFile))
	switch inline := e.Get("valuesInline"); {
	case inline.Len() == 0:
	case chart.ValuesMerge == "replace":
		values = []*value.Value{inline}
	case chart.ValuesMerge == "merge":
		values = append([]*value.Value{inline}, values...)
	default:
		values = append(values, inline)
	}
	for _, reference := range chart.AdditionalValuesFiles {
		values = append(values, read(reference)...)
	}
	return values
}

// envSetting matches NAME=value, where the name is written as people write names: API_KEY, api-key or apiKey.
var envSetting = regexp.MustCompile(
	`^\s*(?:[A-Z_][A-Z\d_.-]*|[a-z_.][a-z\d_.-]*|[A-Z]?(?:[a-z]{2,}\d*(?:[A-Z]{1,3}|[_.-]+[A-Z]?)?)+)=([^=\n].*)`)

// withoutContinuations keeps the lines of a Secret's env file that surely begin a setting. Kustomize takes the tail of
// a wrapped value, such as "c2VjcmV0==", for one more key, and keys are printed.
func withoutContinuations(text []byte) []byte {
	var kept []byte
	var closer []byte // ends the quoted value that the line lies in
	for line := range bytes.Lines(text) {
		setting := envSetting.FindSubmatch(line)
		switch {
		case closer != nil:
			if bytes.Contains(line, closer) {
				closer = nil
			}
		case setting != nil:
			kept = append(kept, line...)
			if first := setting[1][:1]; bytes.ContainsAny(first, `"'`) && bytes.Count(setting[1], first) == 1 {
				closer = first
			}
		}
	}
	return kept
}
