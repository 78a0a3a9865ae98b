package argocd

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	files "github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// claimRelease adds the edge for the release's name, under which Argo CD keeps no record.
func (s source) claimRelease(chart string) *graph.Edge {
	ctx := s.ctx
	name := termOf(ctx, s.spec.Get(helmTool, "releaseName").Or(s.app.Name), "release")
	key := kube.ReleaseKey(ctx.Unit.Target.Cluster, ctx.Unit.Target.Namespace.Or(ctx.Symbol("namespace")), name)
	address := key.String()
	if !name.IsLiteral() {
		address = "release of " + chart
	}
	return ctx.Edge(graph.Edge{
		Key: key, Verb: graph.Owns, Address: address, Locations: []graph.Location{ctx.Unit.At}, Untracked: true,
		Source: chart,
	})
}

// packagedChart handles a chart in a chart repository or registry.
func (s source) packagedChart(chart *value.Value) batch {
	name, url := chart.Text(), s.spec.Get("repoURL").Text()
	if name == "" {
		s.gap("the chart of a source is unknown", "")
		s.claimRelease(s.ctx.Unit.Name)
		return batch{}
	}
	release := s.claimRelease(path.Base(name))
	var found bool
	s.dir, found = helm.Install(s.ctx, helm.Installation{
		Chart: helm.Ref(url, name, s.spec.Get("targetRevision")), Release: release, Values: s.valuesOfUnreadChart,
		Unpinned: graph.Violation{Code: graph.UnpinnedApplication, Subject: name},
	})
	if found {
		return s.chart(release)
	}
	if release.Unseen == graph.VolumeInValues {
		s.app.policy(s.ctx).coverUnreadVolume(release)
	}
	return batch{}
}

// valuesOfUnreadChart is unknown when some values lie in the chart itself, or do not resolve.
func (s source) valuesOfUnreadChart() []*value.Value {
	options := s.spec.Get(helmTool)
	if !slices.ContainsFunc(options.Get("valueFiles").Items(), func(file *value.Value) bool {
		return !strings.HasPrefix(file.Raw(), "$")
	}) {
		if values, resolved := s.values(options); resolved {
			return values
		}
	}
	return []*value.Value{value.NewUnknown("")}
}

func (s source) chart(claim *graph.Edge) batch {
	key, options := claim.Key, s.spec.Get(helmTool)
	values, resolved := s.values(options)
	if !resolved {
		return batch{}
	}
	release := helm.Release{
		Chart: s.dir, Name: key.Name, Namespace: key.Namespace, Values: values, At: s.ctx.Unit.At,
		SkipCRDs: options.Get("skipCrds").IsTrue(), KubeVersion: options.Get("kubeVersion").Text(),
		APIVersions: options.Get("apiVersions").Texts(),
	}
	if namespace := options.Get("namespace").Or(nil); namespace != nil {
		release.Namespace = termOf(s.ctx, namespace, "release namespace")
	}
	return batch{objects: helm.Render(s.ctx, release), release: &key, labels: helm.LabelSite(s.ctx.Reader, s.dir)}
}

// values returns the layers of values, weakest first. Without one of its files, Argo CD renders nothing.
func (s source) values(options *value.Value) (layers []*value.Value, resolved bool) {
	resolved = true
	optional := options.Get("ignoreMissingValueFiles").IsTrue()
	for _, written := range options.Get("valueFiles").Items() {
		name, encrypted, mayLack := withoutSecretsScheme(s.withEnvironment(written))
		if optional && isUnknownFile(name) {
			s.gap("the name of a values file is unknown", "")
			layers = append(layers, value.NewUnknown(""))
			continue
		}
		names, found := s.valueFiles(name, optional && !encrypted || mayLack)
		resolved = resolved && found
		for _, file := range names {
			layer := helm.ReadValues(s.ctx, file, s.ctx.Unit.At)
			if encrypted && layer.Kind() == value.Map {
				layer = secretShape(layer.With(nil, "sops"))
			}
			layers = append(layers, layer)
		}
	}
	layers = append(layers, s.inlineValues(options))
	if options.Get("valueFiles").IsOpen() || options.Get("parameters").IsOpen() {
		layers = append(layers, value.NewUnknown(""))
	}
	return s.withParameters(layers, options), resolved
}

func (s source) inlineValues(options *value.Value) *value.Value {
	if object := options.Get("valuesObject"); object.IsSet() {
		return object
	}
	written := options.Get("values")
	if written.Kind() != value.String {
		return written
	}
	values, err := helm.ParseValues([]byte(written.Raw()))
	if err != nil {
		s.gap("the inline values do not parse", err.Cause)
	}
	return values
}

// withParameters merges the layers first, because a parameter may change one item of a list in them.
func (s source) withParameters(layers []*value.Value, options *value.Value) []*value.Value {
	values, open := helm.MergeValues(layers)
	for _, parameter := range options.Get("parameters").Items() {
		values = helm.Set(values, parameter.Get("name").Text(), s.withEnvironment(parameter.Get("value")),
			parameter.Get("forceString").IsTrue())
	}
	for _, parameter := range options.Get("fileParameters").Items() {
		setting := value.NewUnknown("")
		if names, _ := s.valueFiles(parameter.Get("path"), false); len(names) == 1 {
			if content, err := s.ctx.Read(names[0]); err == nil {
				setting = value.NewString(literally.Replace(string(content)))
			}
		}
		values = helm.Set(values, parameter.Get("name").Text(), setting, true)
	}
	if open {
		values = values.Opened()
	}
	return []*value.Value{values}
}

// withEnvironment fills in the build variables that are known offline.
func (s source) withEnvironment(written *value.Value) *value.Value {
	content := written.Raw()
	if !strings.Contains(content, "ARGOCD_APP_") {
		return written
	}
	// NAMESPACE comes before NAME, which it starts with.
	for _, variable := range []value.Field{
		{Key: "NAMESPACE", Value: s.app.Spec.Get("destination", "namespace")}, {Key: "NAME", Value: s.app.Name},
		{Key: "PROJECT_NAME", Value: s.app.Spec.Get("project")}, {Key: "SOURCE_PATH", Value: s.spec.Get("path")},
		{Key: "SOURCE_REPO_URL", Value: s.spec.Get("repoURL")},
		{Key: "SOURCE_TARGET_REVISION", Value: s.spec.Get("targetRevision")},
	} {
		setting, known := variable.Value.Known()
		if !known {
			setting = value.StandIn(s.ctx.Unit.ID + " " + variable.Key)
		}
		content = strings.NewReplacer("${ARGOCD_APP_"+variable.Key+"}", setting, "$ARGOCD_APP_"+variable.Key,
			setting).Replace(content)
	}
	return value.NewString(content)
}

// splitReference takes the leading $ref off the name of a file.
func splitReference(name *value.Value) (reference, rest string) {
	if written, ok := strings.CutPrefix(name.Raw(), "$"); ok && !strings.HasPrefix(written, "{") {
		reference, rest, _ = strings.Cut(written, "/")
		return reference, rest
	}
	return "", name.Raw()
}

func isUnknownFile(name *value.Value) bool {
	_, rest := splitReference(name)
	return name.Kind() == value.Unknown || value.NewString(rest).IsUnknown()
}

// valueFiles returns the files that one entry names. When it does not resolve, it records a gap.
func (s source) valueFiles(name *value.Value, optional bool) (names []string, resolved bool) {
	reference, rest := splitReference(name)
	base := s.dir
	switch {
	case isUnknownFile(name):
		s.gap("the name of a values file is unknown", "")
		return nil, false
	case strings.Contains(rest, "://"):
		ref := files.NewRef(graph.RawFile, rest, "")
		if file, found := s.ctx.Resolve(ref); found {
			return []string{file}, true
		}
		s.ctx.Gap(load.RemoteGap(s.ctx.Unit.At, "remote values file", ref))
		return nil, false
	case reference != "":
		base, resolved = s.referenced(reference)
		if !resolved {
			return nil, false
		}
	case path.IsAbs(rest) && !s.spec.Get("chart").IsSet():
		base, _ = repositoryOf(s.ctx.Reader, s.spec) // the chart was found in it
	}
	file := path.Join(base, rest)
	names = matchingFiles(s.ctx.Reader, file)
	if len(names) == 0 && !optional {
		s.gap("values file does not exist", file)
		return nil, false
	}
	return names, true
}

func (s source) referenced(reference string) (root string, local bool) {
	for _, other := range s.app.sources() {
		if other.Get("ref").Text() == reference {
			root, local = repositoryOf(s.ctx.Reader, other)
			if !local {
				s.ctx.Gap(repositoryGap(s.ctx.Unit.At, other))
			}
			return root, local
		}
	}
	s.gap("a values file names a ref that no source has", reference)
	return "", false
}

func matchingFiles(r *load.Reader, pattern string) (names []string) {
	if r.IsFile(pattern) {
		return []string{pattern}
	}
	if strings.ContainsAny(pattern, "*?[") {
		for _, file := range r.AllFiles() {
			if doublestar.MatchUnvalidated(pattern, file) {
				names = append(names, file)
			}
		}
	}
	return names
}

// literally keeps a file's content from being read in the syntax of --set.
var literally = strings.NewReplacer(`\`, `\\`, "{", `\{`)
