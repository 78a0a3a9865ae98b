package kustomize

import (
	"fmt"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A plan is a build with every reference already resolved and read. The library gets only what the
// plan writes out, under names that the plan makes up, so it never sees an address that it could fetch.
type plan struct {
	*load.Reader
	*findings
	// ctx is nil in a shared build.
	ctx *load.Context
	// steps is in the order in which Kustomize carries them out.
	steps []*step
	vars  []variable
	// partial is true when some objects could not be read, so that a patch may lack its target.
	partial bool
	// unseenEdits is true when something that was left out might have labelled the objects.
	unseenEdits bool
	// editedSchemas holds patterns for the names of the CRDs into whose schema an edit reaches.
	editedSchemas []string
	// wholeInLibrary is true when the build teaches the library about custom resources.
	wholeInLibrary bool
}

// findings is what a plan shares with the plans for its plugin configurations.
type findings struct {
	gaps        []graph.Gap
	violations  []graph.Violation
	folders     []string
	including   []string
	included    map[string]bool
	inclusions  int
	cutShort    bool
	needsCharts bool
}

// A layer is one inclusion of a kustomization.
type layer struct {
	component bool
	// naming holds the namespace, prefix and suffix, which cannot fail.
	naming types.Kustomization
	steps  []*step
}

// A step is one entry of a kustomization, which can be left out if it breaks the build. It is an
// object, a layer, or an edit to the kustomization.
type step struct {
	index int
	field string
	at    graph.Location
	// chain locates the object that the step lists or generates.
	chain []graph.Location

	body  *value.Value
	layer *layer
	edit  func(*types.Kustomization, *folder)
	// effect is set for the edits that are understood without the library.
	effect *effect
	// local is true for an edit that treats each object by itself, and renames none. says holds all text that it
	// may put into one, and only is the name of the object without which it fails.
	local bool
	says  *value.Value
	only  string

	// generates and generatesIn are the name and namespace that a generator is given.
	generates, generatesIn string
	// hiddenHash is set for a generator whose name suffix is secret or cannot be worked out.
	hiddenHash bool
	// incomplete is set for a generator that lacks a file.
	incomplete bool
	// The library sees neither the steps that break it, nor those that are settled without it.
	failed, settled bool
}

func (p *plan) add(to *layer, s *step) {
	if s.body == nil {
		prefetchSchema()
	}
	s.index = len(p.steps)
	p.steps, to.steps = append(p.steps, s), append(to.steps, s)
}

// lose records a gap that may hide objects.
func (p *plan) lose(gap graph.Gap) {
	p.gaps, p.partial = append(p.gaps, gap), true
}

// A scope is a kustomization that is being planned.
type scope struct {
	*layer
	dir, file           string
	document, overrides *value.Value
	// firstStep is the index of the first step whose object the kustomization can see.
	firstStep int
	// via leads from the entry that includes the kustomization up to the top of the build.
	via []graph.Location
	// namespace is the nearest that is set, here or above.
	namespace string
	// mayBeEmpty is true when a deployer writes into the file before Kustomize reads it.
	mayBeEmpty bool
}

func (s *scope) chain(at graph.Location) []graph.Location {
	if at.IsZero() {
		return s.via
	}
	return append([]graph.Location{at}, s.via...)
}

func (p *plan) root(q buildQuery, overrides *value.Value) *layer {
	s := &scope{layer: &layer{}, dir: q.Dir, overrides: overrides, mayBeEmpty: q.Generate || overrides.Len() > 0}
	switch file, written := FileIn(p.Reader, q.Dir); {
	case written:
		s.file = file
	case !p.IsDir(q.Dir):
		p.lose(graph.Gap{Cause: "folder does not exist", Source: q.Dir})
		return s.layer
	case q.Generate:
		s.overrides = overrides.With(value.NewList(p.scan(q.Dir, q.Ignore)...), "resources")
	default:
		p.lose(graph.Gap{Cause: "folder has no kustomization", Source: q.Dir})
		return s.layer
	}
	p.fill(s)
	s.component = false
	return s.layer
}

func (p *plan) fill(s *scope) {
	p.folders = append(p.folders, s.dir)
	p.including = append(p.including, p.Real(s.dir))
	defer func() { p.including = p.including[:len(p.including)-1] }()
	if s.file != "" {
		s.document = p.kustomization(s.file, s.mayBeEmpty)
	}
	s.component = s.document.Get("kind").Text() == types.ComponentKind
	s.naming = types.Kustomization{
		Namespace: s.text("namespace"), NamePrefix: s.text("namePrefix"), NameSuffix: s.text("nameSuffix"),
	}
	if s.naming.Namespace != "" {
		s.namespace = s.naming.Namespace
	}
	for _, e := range s.entries("resources", "bases") {
		p.include(s, e)
	}
	p.planConfigurations(s)
	p.planGenerators(s)
	for _, e := range s.entries("components") {
		before := len(p.gaps)
		p.include(s, e)
		p.unseenEdits = p.unseenEdits || len(p.gaps) > before
	}
	p.planTransformers(s)
}

func (p *plan) kustomization(file string, mayBeEmpty bool) *value.Value {
	documents, ok := p.documents(file, graph.File(file))
	p.partial = p.partial || !ok
	if ok && !mayBeEmpty && (len(documents) == 0 || isEmpty(documents[0])) {
		p.lose(graph.Gap{
			At: graph.File(file), Cause: "kustomization is empty, which Kustomize refuses", Fix: "add `resources: []`",
		})
		return nil
	}
	if len(documents) == 0 {
		return nil
	}
	if group, _ := kube.GroupKind(documents[0]); documents[0].Kind() != value.Map ||
		group != "" && group != "kustomize.config.k8s.io" {
		p.lose(graph.Gap{At: documents[0].In(file), Cause: "file is named like a kustomization but is none"})
		return nil
	}
	return documents[0]
}

// isEmpty reports whether a kustomization sets nothing but its type. An empty list counts as set.
func isEmpty(document *value.Value) bool {
	if document.Kind() != value.Map {
		return !document.IsSet()
	}
	for key, item := range document.Fields() {
		if key != "apiVersion" && key != "kind" && item.IsSet() && (item.Kind() != value.String || item.Raw() != "") {
			return false
		}
	}
	return true
}

// include adds the file or folder that an entry names.
func (p *plan) include(s *scope, e entry) {
	p.checkPinned(s, e)
	name, ok := p.resolve(s, e.Raw(), e.at, "base")
	switch {
	case !ok:
		p.partial = true
	case p.IsDir(name):
		p.includeFolder(s, e, name)
	default:
		p.includeFile(s, e, name)
	}
}

func (p *plan) includeFolder(s *scope, e entry, dir string) {
	prefetchSchema()
	file, written := FileIn(p.Reader, dir)
	switch {
	case !written:
		p.lose(graph.Gap{At: e.at, Cause: "folder has no kustomization", Source: dir})
	case slices.Contains(p.including, p.Real(dir)):
		p.lose(graph.Gap{At: e.at, Cause: "kustomizations include each other", Source: file})
	case p.admits(dir, e.at):
		inner := &scope{
			layer: &layer{}, dir: dir, file: file, via: s.chain(e.at), namespace: s.namespace, firstStep: len(p.steps),
		}
		p.fill(inner)
		if !inner.component && inner.isPlain() {
			s.steps = append(s.steps, inner.steps...)
		} else {
			s.steps = append(s.steps, &step{layer: inner.layer})
		}
	}
}

// admits counts an inclusion. Past a limit, each folder is still read once, or it would be taken for a build of its
// own.
func (p *plan) admits(dir string, at graph.Location) bool {
	p.inclusions++
	var cause string
	switch {
	case p.inclusions > limits.Inclusions:
		cause = fmt.Sprintf("build includes more kustomizations than the limit of %d", limits.Inclusions)
	case len(p.steps) > limits.IncludedObjects:
		cause = fmt.Sprintf("build includes more objects than the limit of %d", limits.IncludedObjects)
	}
	if cause != "" && !p.cutShort {
		p.cutShort = true
		p.lose(graph.Gap{At: at, Cause: cause})
	}
	if p.included == nil {
		p.included = map[string]bool{}
	}
	repeat := p.included[p.Real(dir)]
	p.included[p.Real(dir)] = true
	return !p.cutShort || !repeat
}

func (p *plan) includeFile(s *scope, e entry, file string) {
	p.useFolderOf(file)
	manifests := load.Get(p.Reader, kube.File(file))
	for _, gap := range manifests.Gaps {
		p.lose(gap)
	}
	if len(manifests.Objects) == 0 && hidesItsKind(p.Reader, file) {
		p.lose(graph.Gap{
			At: graph.File(file), Cause: "SOPS encrypts the kinds and names in this file",
			Fix: "encrypt only data and stringData",
		})
	}
	p.addObjects(s, manifests.Objects, e.at)
}

func (p *plan) addObjects(s *scope, objects []kube.Object, at graph.Location) {
	via := s.chain(at)
	for _, object := range objects {
		p.add(s.layer, &step{
			field: "resources", at: object.Locations[0], chain: slices.Concat(object.Locations, via), body: object.Body,
		})
	}
}

// useFolderOf keeps loose resource and patch files from being taken for a folder of manifests.
func (p *plan) useFolderOf(file string) {
	if dir := path.Dir(file); !p.hasKustomization(dir) {
		p.folders = append(p.folders, dir)
	}
}

// isPlain reports whether the layer only lists objects.
func (l *layer) isPlain() bool {
	return l.naming.Namespace+l.naming.NamePrefix+l.naming.NameSuffix == "" &&
		!slices.ContainsFunc(l.steps, func(s *step) bool { return s.body == nil })
}
