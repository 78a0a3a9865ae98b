package change

import (
	"path"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// A unitPair is a unit at the base with what it has become. head is nil when the unit is gone.
type unitPair struct {
	base, head *graph.Unit
	// untouched is true when the two own the same.
	untouched bool
	owners    func() *headOwners
	// blocks is filled by byBlock.
	blocks     map[string][]*graph.Edge
	findBlocks sync.Once
	// gaps are those of the head that could hide something that was readable at the base.
	gaps []graph.Gap
	// hasGaps is true when the head has any gap, old or new.
	hasGaps bool
	// wasUnread holds the places at which the base stood for all of the unit's code without showing it.
	wasUnread []graph.Location
	// doubt is set when it is only likely that the two are one unit.
	doubt Doubt
	// otherInputs is true when the head may run with other values than the base did, so that only its code compares.
	otherInputs bool

	index        func() *headIndex
	findArrivals sync.Once
	arrivals     map[arrivalKey][]*graph.Edge
}

// headOwners holds the owners in the head of a pair.
type headOwners struct {
	all []*graph.Edge
	// byAddress holds them under their addresses, present and former.
	byAddress map[string][]*graph.Edge
	// byIdentity is nil for an engine that goes by address.
	byIdentity *identityPair
	// handedOn lists the addresses that moved and removed blocks name.
	handedOn []string
}

// pairUnits goes by ID, and for a root that has moved, by where it keeps its state.
func pairUnits(base, head *graph.Graph, variants map[rootName][]*graph.Unit) map[*graph.Unit]*unitPair {
	byState := map[[2]graph.Term]*graph.Unit{}
	for _, unit := range head.Units() {
		if unit.State != nil && unit.State.Address.IsLiteral() && base.Unit(unit.ID) == nil {
			byState[[2]graph.Term{unit.State.Address, unit.State.Workspace}] = unit
		}
	}
	pairs, renamed := map[*graph.Unit]*unitPair{}, renamedUnits(base, head)
	for _, unit := range base.Units() {
		now, doubt := head.Unit(unit.ID), Doubt{}
		if now == nil && unit.State != nil {
			now = byState[[2]graph.Term{unit.State.Address, unit.State.Workspace}]
		}
		if now != nil && changesCluster(unit, now) {
			now = nil
		} else if now == nil && renamed[unit] != nil {
			now, doubt = renamed[unit], Doubt{Kind: RenamedUnit, Subject: unit.String()}
		}
		if now == nil && unit.State != nil {
			now = nearestVariant(base, head, unit, variants[rootName{unit.Engine, unit.Name}])
			if now != nil {
				doubt = Doubt{Kind: NewVariant, Subject: now.String(), Other: unit.String()}
			}
		}
		pair := newPair(unit, now, base, head)
		pair.doubt, pair.otherInputs = doubt, doubt.Kind == NewVariant
		pair.untouched = ownsTheSame(unit, now, base, head)
		pair.compareGaps(base, head)
		pairs[unit] = pair
	}
	return pairs
}

func (p *unitPair) compareGaps(base, head *graph.Graph) {
	earlier := base.GapsOf(p.base)
	if p.head != nil {
		p.hasGaps = len(head.GapsOf(p.head)) > 0
		p.gaps = lists.Filter(head.GapsOf(p.head), func(gap graph.Gap) bool {
			return !p.untouched && mayHide(gap, earlier)
		})
	}
	for _, gap := range earlier {
		if gap.Address == "" && !gap.ValueOnly {
			p.wasUnread = append(p.wasUnread, gap.At)
		}
	}
}

// renamedUnits pairs a unit that is gone with the one new unit that differs from it only in what
// folders are called: a namesake on a cluster that only a path identifies, or a root that declares
// the same addresses.
func renamedUnits(base, head *graph.Graph) map[*graph.Unit]*graph.Unit {
	gone, arrived := unitsOnlyIn(base, head), unitsOnlyIn(head, base)
	renamed := map[*graph.Unit]*graph.Unit{}
	for likeness, units := range gone {
		if len(units) == 1 && len(arrived[likeness]) == 1 {
			renamed[units[0]] = arrived[likeness][0]
		}
	}
	return renamed
}

func unitsOnlyIn(g, other *graph.Graph) map[string][]*graph.Unit {
	clusters := map[graph.Term]bool{}
	for _, unit := range other.Units() {
		clusters[unit.Target.Cluster] = true
	}
	units := map[string][]*graph.Unit{}
	for _, unit := range g.Units() {
		cluster, likeness := unit.Target.Cluster, unit.Family()
		switch {
		case other.Unit(unit.ID) != nil:
			continue
		case unit.State != nil && unit.State.Backend != "local" && unit.State.Address.IsLiteral():
			continue
		case unit.State != nil:
			likeness = unit.Engine
			for _, edge := range g.EdgesOf(unit) {
				likeness += " " + edge.Address
			}
		case cluster.IsZero() || cluster.IsLiteral() || clusters[cluster]:
			continue
		}
		likeness += "#" + unit.Variant
		units[likeness] = append(units[likeness], unit)
	}
	return units
}

// changesCluster is true for a unit that moves to another cluster: what it leaves there is abandoned.
func changesCluster(before, after *graph.Unit) bool {
	return before.Delivers && before.Target.Cluster.Compare(after.Target.Cluster) == graph.Different
}

// mayHide is false for a gap that the base had too, since what was seen then lay outside it.
func mayHide(gap graph.Gap, earlier []graph.Gap) bool {
	return !gap.ValueOnly && !slices.ContainsFunc(earlier, func(old graph.Gap) bool {
		return old.Identity() == gap.Identity() && old.Address == gap.Address
	})
}

func newPair(before, now *graph.Unit, base, head *graph.Graph) *unitPair {
	p := &unitPair{base: before, head: now}
	p.index = sync.OnceValue(p.indexHead)
	p.owners = sync.OnceValue(func() *headOwners { return p.indexOwners(base, head) })
	return p
}

func (p *unitPair) indexOwners(base, head *graph.Graph) *headOwners {
	if p.head == nil {
		return &headOwners{}
	}
	x := &headOwners{all: ownersIn(head, p.head)}
	x.byAddress = make(map[string][]*graph.Edge, len(x.all))
	if catalog.EngineNamed(p.head.Engine).TracksIdentity {
		x.byIdentity = newIdentityPair(base.EdgesOf(p.base), x.all)
	}
	x.handedOn = lists.Map(p.head.Forgets, func(forget graph.Forget) string { return forget.Address })
	// A move takes an address's state away before a new declaration at that address can claim it.
	for _, edge := range x.all {
		x.handedOn = append(x.handedOn, edge.Formerly...)
		for _, addr := range edge.Formerly {
			x.byAddress[addr] = append(x.byAddress[addr], edge)
		}
	}
	for _, edge := range x.all {
		for _, addr := range append([]string{edge.Address}, edge.PerhapsFormerly...) {
			x.byAddress[addr] = append(x.byAddress[addr], edge)
		}
	}
	return x
}

// byBlock returns the head's owners under their blocks. Only a unit that loses something is asked.
func (p *unitPair) byBlock() map[string][]*graph.Edge {
	p.findBlocks.Do(func() {
		p.blocks = map[string][]*graph.Edge{}
		for _, edge := range p.owners().all {
			block := address.Block(edge.Address)
			p.blocks[block] = append(p.blocks[block], edge)
		}
	})
	return p.blocks
}

// declares reports whether the head has a block at or under an address without instance keys.
func (p *unitPair) declares(addr string) bool {
	if p.index().declared[addr] {
		return true
	}
	return p.head != nil && slices.ContainsFunc(p.head.Dormant, func(d graph.Dormant) bool {
		return address.IsUnder(address.Block(d.Address), addr) || address.IsUnder(addr, address.Block(d.Address))
	})
}

// successorOf returns the declaration that holds a base edge's state now, or nil.
func (p *unitPair) successorOf(edge *graph.Edge) *graph.Edge {
	if byIdentity := p.owners().byIdentity; byIdentity != nil {
		return byIdentity.successorOf(edge)
	}
	var moved *graph.Edge
	for _, candidate := range p.owners().byAddress[edge.Address] {
		if candidate.Address == edge.Address && candidate.Key == edge.Key {
			return candidate // any move to or from here was made before the base
		}
		if p.base.Delivers && value.AreOtherTexts(edge.Key.Name, candidate.Key.Name) {
			continue // it only shares the place of its template
		}
		sameKind := candidate.Key.Kind == edge.Key.Kind && candidate.Key.Group == edge.Key.Group
		if moved == nil && (sameKind || slices.Contains(candidate.Formerly, edge.Address)) {
			moved = candidate
		}
	}
	return moved
}

// hides reports whether the head may still hold a declaration that it does not show. Unread is never deleted.
func (p *unitPair) hides(edge *graph.Edge) bool {
	if p.head == nil {
		return false
	}
	if p.otherInputs && p.declares(address.Block(edge.Address)) || p.staysBound(edge) ||
		len(p.owners().byIdentity.namesakes(edge)) > 0 {
		return true
	}
	if slices.ContainsFunc(p.gaps, func(gap graph.Gap) bool {
		return gap.Address == "" || address.IsUnder(edge.Address, gap.Address) ||
			address.IsUnder(address.Block(edge.Address), gap.Address)
	}) {
		return true
	}
	return p.mayStandFor(edge)
}

// mayStandFor recognises instances that became unknown or known, names that became unknown, and
// modules that became readable or took the resource in.
func (p *unitPair) mayStandFor(before *graph.Edge) bool {
	x, block := p.index(), address.Block(before.Address)
	if len(p.byBlock()[block]) > 0 && (before.Maybe || x.doubtful[block]) {
		return true
	}
	elsewhere := func(edges []*graph.Edge, test func(now *graph.Edge) bool) bool {
		return slices.ContainsFunc(edges, func(now *graph.Edge) bool {
			return test(now) && address.Block(now.Address) != block
		})
	}
	if before.Opaque {
		wasUnread := slices.Contains(p.wasUnread, before.At())
		return elsewhere(p.owners().all, func(now *graph.Edge) bool {
			return wasUnread || address.IsUnder(now.Address, before.Address)
		})
	}
	return elsewhere(x.opaque, func(now *graph.Edge) bool {
		return slices.ContainsFunc(now.Formerly, func(former string) bool {
			return address.IsUnder(before.Address, former)
		})
	}) || elsewhere(x.inFile[kindInFile{before.Key.Kind, before.At().Path}], func(now *graph.Edge) bool {
		verdict, _ := now.Key.Compare(before.Key)
		return verdict == graph.Unknown && !value.AreOtherTexts(before.Key.Name, now.Key.Name)
	})
}

// removal says whether the engine deletes what has left the unit, and what doubt there is about that.
// perhaps is the declaration that might take its state over.
func (p *unitPair) removal(edge, perhaps *graph.Edge) (doubt Doubt, deleted bool) {
	for _, forget := range p.head.Forgets {
		// Argo CD does not prune an Application that renders nothing, unless allowEmpty is set. With a gap we
		// cannot tell whether it renders nothing.
		isEmpty := forget.Address == "" && !p.hasGaps
		if isEmpty || address.IsUnder(edge.Address, forget.Address) ||
			address.IsUnder(address.Block(edge.Address), forget.Address) {
			return Doubt{Kind: MayForget, Forget: forget.Doubt}, forget.Doubt != ""
		}
	}
	if perhaps != nil {
		return Doubt{Kind: ImpliedMove, Subject: perhaps.Address}, true
	}
	return Doubt{}, true
}

// keepsBlockGuard reports whether the block, and so its guard, stays although this instance goes.
func (p *unitPair) keepsBlockGuard(edge *graph.Edge) bool {
	block := address.Block(edge.Address)
	return p.index().guarded[block] || slices.ContainsFunc(p.head.Dormant, func(d graph.Dormant) bool {
		dormant := address.Block(d.Address)
		// What a dormant call holds is not looked at, and is taken to be unchanged.
		return address.IsUnder(block, dormant) && (block != dormant || len(d.Guards) > 0)
	})
}

// weighUnitGuards leaves out the guards of the whole unit that the change lifts. A controller reads
// its own new settings before it looks for what has left.
func (p *unitPair) weighUnitGuards(guards []graph.Guard) []graph.Guard {
	return slices.DeleteFunc(slices.Clone(guards), func(guard graph.Guard) bool {
		if !p.base.Delivers || guard.At != p.base.At || len(p.byBlock()) == 0 {
			return false
		}
		for _, edges := range p.byBlock() {
			if edges[0].HasGuard(guard.Name) {
				return false
			}
		}
		return true
	})
}

// nearestVariant returns the variant that is most like a root whose variants are all new, as when it
// gains its first var files. It is nil when any variant stays, since that one shows what the code does.
func nearestVariant(base, head *graph.Graph, root *graph.Unit, variants []*graph.Unit) *graph.Unit {
	before := map[string]*graph.Edge{}
	for _, edge := range base.EdgesOf(root) {
		if edge.Verb == graph.Owns {
			before[edge.Address] = edge
		}
	}
	var nearest *graph.Unit
	best := -1
	for _, variant := range variants {
		if base.Unit(variant.ID) != nil {
			return nil
		}
		likeness := 0
		for _, edge := range head.EdgesOf(variant) {
			if old := before[edge.Address]; old != nil && edge.Verb == graph.Owns {
				likeness += 1 + min(len(old.Guards), len(edge.Guards))
				if old.Key.Name == edge.Key.Name {
					likeness++
				}
			}
		}
		if likeness > best {
			nearest, best = variant, likeness
		}
	}
	return nearest
}

// orphans returns the units of the head that are only what the change leaves behind: a module that loses its last
// call, or a base that loses its last overlay, with all below it. Each looks like a root, but nobody applies it.
func orphans(base, head *graph.Graph) map[string]bool {
	var material map[string]bool
	isOrphan := func(top *graph.Unit) bool {
		if base.Unit(top.ID) != nil || !top.Standalone && (top.State == nil || top.State.Backend != "local") {
			return false
		}
		if material == nil {
			material = map[string]bool{}
			for _, unit := range base.Units() {
				for _, file := range unit.Files {
					material[file] = material[file] || unit.Parent != "" || path.Dir(file) != unit.Path
				}
			}
		}
		return material[top.At.Path]
	}
	found := map[string]bool{}
	for _, unit := range head.Units() {
		top := unit
		for top.Parent != "" && head.Unit(top.Parent) != nil {
			top = head.Unit(top.Parent)
		}
		if isOrphan(top) {
			found[unit.ID] = true
		}
	}
	return found
}
