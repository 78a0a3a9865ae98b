package analyzers

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// evidence answers the questions of the table of downgrades, for one pass. Its indexes are built on first use.
type evidence struct {
	pass     *Pass
	g        *graph.Graph
	router   *graph.Router
	uses     func() storeUses
	labels   func() *labelCensus
	versions func() map[string][]string
}

func newEvidence(pass *Pass) *evidence {
	return &evidence{
		pass: pass, g: pass.Graph, router: pass.Graph.Router(),
		uses:     sync.OnceValue(func() storeUses { return findStoreUses(pass) }),
		labels:   sync.OnceValue(func() *labelCensus { return takeLabelCensus(pass) }),
		versions: sync.OnceValue(func() map[string][]string { return versionsByFolder(pass.Graph) }),
	}
}

func recovers(kind graph.RecoveryKind) func(*evidence, *Finding) bool {
	return func(_ *evidence, f *Finding) bool { return f.Parties[0].Edge.Recovery.Kind == kind }
}

// isNamed tests the name of a store, or else the label of its block.
func isNamed(test func(name string) bool) func(*evidence, *Finding) bool {
	return func(_ *evidence, f *Finding) bool {
		edge := f.Parties[0].Edge
		if edge.Key.Name.IsLiteral() {
			return edge.Stateful && test(edge.Key.Name.Text)
		}
		return edge.Stateful && test(edge.Address[strings.LastIndexByte(edge.Address, '.')+1:])
	}
}

func inUnits(test func(*graph.Unit) bool) func(*evidence, *Finding) bool {
	return func(_ *evidence, f *Finding) bool {
		return lists.All(f.AtFault(), func(party Party) bool { return test(party.Unit) })
	}
}

func ofOwners(test func([]*graph.Edge) bool) func(*evidence, *Finding) bool {
	return func(_ *evidence, f *Finding) bool { return test(edgesOf(f)) }
}

func edgesOf(f *Finding) []*graph.Edge {
	return lists.Map(f.Parties, func(party Party) *graph.Edge { return party.Edge })
}

func isTrial(unit *graph.Unit) bool { return convention.IsTrial(unit.Path + " " + unit.Variant) }

func isPublished(unit *graph.Unit) bool { return unit.Template && !hasController(unit) }

// storeUses says what the graph does with its stores.
type storeUses struct {
	// contents holds the stores, and their replicas and views, that lie in another.
	contents map[store][]*graph.Edge
	// kept and passed hold what some resource keeps data in, or passes data through.
	kept, passed map[graph.Key]bool
	// partlyRead holds the units that call code which was not read, and which may use anything of theirs.
	partlyRead map[string]bool
}

func findStoreUses(pass *Pass) storeUses {
	uses := storeUses{map[store][]*graph.Edge{}, map[graph.Key]bool{}, map[graph.Key]bool{}, map[string]bool{}}
	for _, edge := range pass.Graph.Edges() {
		if edge.Verb != graph.Owns {
			continue
		}
		if parent := parentStore(pass.Catalog, edge); parent != (store{}) && pass.Catalog.Type(edge.Key.Kind).Stateful {
			uses.contents[parent] = append(uses.contents[parent], edge)
		}
		for _, key := range edge.KeepsIn {
			uses.kept[key] = true
		}
		for _, key := range edge.PassesThrough {
			uses.passed[key] = true
		}
		if edge.Opaque {
			uses.partlyRead[edge.Unit] = true
		}
	}
	return uses
}

func (e *evidence) holdsOnlyViews(f *Finding) bool {
	contents := e.uses().contents[storeOf(f.Parties[0].Edge)]
	return len(contents) > 0 && lists.All(contents, func(content *graph.Edge) bool { return !content.Stateful })
}

func (e *evidence) servesOnlyTransit(f *Finding) bool {
	uses, edge := e.uses(), f.Parties[0].Edge
	return uses.passed[edge.Key] && !uses.kept[edge.Key] && !uses.partlyRead[edge.Unit]
}

// hasUnknownApplier is true when every route to a store starts in a standalone unit that deploys others. Such a
// root is as often synced by the controller that it feeds as applied by its own engine.
func (e *evidence) hasUnknownApplier(f *Finding) bool {
	edge := f.Parties[0].Edge
	return edge.Stateful && lists.All(e.router.Routes(edge), func(route graph.Route) bool {
		top := e.g.Unit(route[len(route)-1].Edge.Unit)
		return top.Standalone && top.Delivers &&
			slices.ContainsFunc(e.g.Children(top), func(child *graph.Unit) bool { return child.Delivers })
	})
}

func (e *evidence) areInLooseFiles(f *Finding) bool { return areInLooseFiles(e.g, edgesOf(f)) }

func (e *evidence) areInAlternativeFiles(f *Finding) bool {
	files := lists.Map(f.Parties, func(party Party) string { return party.Chain[0].Path })
	return e.areInLooseFiles(f) && convention.AreAlternatives(files)
}

// areStartedApart recognises root-dev.yaml beside root-prod.yaml. The owners share a cluster only if one
// folder is applied whole, and yet its files are for different environments or declare the same object.
func (e *evidence) areStartedApart(f *Finding) bool {
	var starts []*graph.Unit
	for _, owner := range edgesOf(f) {
		start := startedByHand(e.g, e.g.Unit(owner.Unit))
		if start == nil || owner.Key.Cluster != start.DeployedAs.Cluster || !owner.Key.Cluster.IsSymbol() ||
			slices.ContainsFunc(starts, func(other *graph.Unit) bool { return !areAlternatives(start, other) }) {
			return false
		}
		starts = append(starts, start)
	}
	return true
}

func areAlternatives(a, b *graph.Unit) bool {
	mine, theirs := a.Environment.Value, b.Environment.Value
	return a.At.Path != b.At.Path && path.Dir(a.At.Path) == path.Dir(b.At.Path) &&
		(a.DeployedAs == b.DeployedAs || mine != "" && theirs != "" && mine != theirs)
}

// startedByHand returns the unit at or above one that is declared in a loose file, or nil.
func startedByHand(g *graph.Graph, unit *graph.Unit) *graph.Unit {
	for _, each := range g.Lineage(unit) {
		by := g.Deployer(each)
		if !each.DeployedAs.IsZero() && len(each.Via) == 1 &&
			(each.Parent == "" || by != nil && by.Release == nil && g.Unit(by.Unit).Standalone) {
			return each
		}
	}
	return nil
}

// isOneMoreCopy reports whether the object of a standalone unit or unused template has namesakes in several other units
// that are themselves taken for copies. It is then likelier to be one more copy than a rival of any.
func (e *evidence) isOneMoreCopy(f *Finding) bool {
	if !slices.Contains(f.Unproven, "cluster") {
		return false
	}
	var standalone bool
	var families, engines []string
	for _, owner := range edgesOf(f) {
		unit := e.g.Unit(owner.Unit)
		switch {
		case unit.Standalone || unit.Template:
			standalone = true
		case unit.Environment.Value != "" || owner.Key.Cluster.IsLiteral():
			return false
		default:
			families, engines = lists.AppendNew(families, unit.Family()), lists.AppendNew(engines, unit.Engine)
		}
	}
	return standalone && len(families) > 1 && len(engines) == 1
}

func areIdenticalCopies(owners []*graph.Edge) bool {
	return isRepeatedInOneUnit(owners) && lists.All(owners, func(e *graph.Edge) bool {
		return e.Digest == owners[0].Digest && e.Source == owners[0].Source
	})
}

// askForTheSame recognises declarations for which a controller would write equal, known values.
func askForTheSame(owners []*graph.Edge) bool {
	equal := func(a, b graph.Write) bool { return a.Field == b.Field && a.Value != "" && a.Value == b.Value }
	return !slices.ContainsFunc(owners, func(e *graph.Edge) bool {
		return !e.Indirect || len(e.Writes) == 0 || !slices.EqualFunc(e.Writes, owners[0].Writes, equal)
	})
}

func (e *evidence) labelsTemplate(f *Finding) bool {
	return e.pass.Config.Labels == nil && f.Resource != "" && e.labels().isTemplate(f.Parties[0].Unit)
}

func (e *evidence) isLabelledElsewhere(f *Finding) bool {
	return e.pass.Config.Labels == nil && f.Resource != "" && f.Parties[0].Edge.Labels.Elsewhere != ""
}

func (e *evidence) lacksConvention(f *Finding) bool {
	return f.Resource != "" && e.labels().unconventional[f.Parties[0].Unit.Delivers]
}
