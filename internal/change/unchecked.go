package change

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// An Unchecked is one thing that the change touches, and that was not read.
type Unchecked struct {
	How Touch
	// Gap is the head's, or the base's for what is Removed. It is zero for a var file that no unit takes.
	Gap graph.Gap
	// Before is the base's gap for what is Reversioned or Renamed.
	Before graph.Gap
	// Unit is nil for a gap of no unit. It belongs to the graph of Gap.
	Unit *graph.Unit
	// Edits lists the edited files in which the change to it is likely to lie.
	Edits []FileEdit
}

// A Touch is a way in which a change concerns something unread.
type Touch int

// The ways.
const (
	Added Touch = iota + 1
	Removed
	Renamed      // with nothing that links its two addresses
	Reversioned  // its source or version changes
	Reconfigured // its inputs or values change
	Edited       // its own files change
	Unreadable   // it was read at the base
	UnusedVars   // it is a var file that no unit is known to take
	StalePlan
)

func (c *Change) unchecked() []Unchecked {
	if c.Base == nil {
		return nil
	}
	var all []Unchecked
	earlier := map[string][]graph.Gap{}
	matters := func(gap graph.Gap) bool {
		return hidesCode(gap) && (!c.isUntouched(gap.Unit) || len(c.editsUnder(gap.Covers)) > 0)
	}
	for _, gap := range lists.Filter(c.Base.Gaps(), matters) {
		unit := ""
		if before := c.Base.Unit(gap.Unit); before != nil {
			unit = cmp.Or(c.pairs[before].head, &graph.Unit{ID: "gone " + before.ID}).ID
		}
		earlier[unit] = append(earlier[unit], gap)
	}
	for _, gaps := range lists.Group(lists.Filter(c.Head.Gaps(), matters), func(g graph.Gap) string {
		return g.Unit
	}) {
		touched, left := c.compareGaps(earlier[gaps[0].Unit], gaps)
		all, earlier[gaps[0].Unit] = append(all, touched...), left
	}
	for _, unit := range slices.Sorted(maps.Keys(earlier)) {
		for _, gap := range lists.Filter(earlier[unit], c.isRemoval) {
			all = append(all, Unchecked{How: Removed, Gap: gap, Unit: c.Base.Unit(gap.Unit)})
		}
	}
	all = lists.Filter(c.withoutRelocated(all), func(u Unchecked) bool { return !c.isReportedAsLoss(u) })
	all = append(c.joinRenames(all), c.unprovenVersions()...)
	for i := range all {
		all[i].Edits = c.editsBehind(all[i])
	}
	return slices.Concat(all, c.unusedVarFiles(), c.idleTemplates(), c.outdatedPreviews())
}

// hidesCode leaves out the gaps that only make some value unknown, as an unsupported function does.
func hidesCode(gap graph.Gap) bool {
	return !gap.ValueOnly || gap.Ref.Kind == graph.Package ||
		slices.Contains([]graph.GapCode{graph.Unparsed, graph.Encrypted, graph.Missing, graph.StalePlan}, gap.Code)
}

// compareGaps pairs the gaps of one unit, the most alike first. It also returns those of the base that are left.
func (c *Change) compareGaps(before, after []graph.Gap) (touched []Unchecked, left []graph.Gap) {
	left, after = slices.Clone(before), slices.Clone(after)
	sameSource := func(a, b graph.Gap) bool { return a.Cause == b.Cause && a.Source == b.Source && a.Ref == b.Ref }
	for _, step := range []struct {
		how   Touch
		alike func(old, now graph.Gap) bool
	}{
		{0, func(a, b graph.Gap) bool { return sameSource(a, b) && c.sameInputs(a, b) && c.carriesOn(a, b) }},
		{Reconfigured, func(a, b graph.Gap) bool { return sameSource(a, b) && c.carriesOn(a, b) }},
		{Reversioned, func(a, b graph.Gap) bool {
			return a.Cause == b.Cause && b.Ref != graph.Ref{} && c.carriesOn(a, b) &&
				(a.Source == b.Source || a.At == b.At || a.Address != "")
		}},
	} {
		after = slices.DeleteFunc(after, func(now graph.Gap) bool {
			i := slices.IndexFunc(left, func(old graph.Gap) bool { return step.alike(old, now) })
			if i < 0 {
				return false
			}
			u := Unchecked{How: step.how, Gap: now, Before: left[i], Unit: c.Head.Unit(now.Unit)}
			if u.How == 0 && len(c.editsUnder(now.Covers)) > 0 {
				u.How = Edited
			}
			if u.How != 0 {
				touched = append(touched, u)
			}
			left = slices.Delete(left, i, i+1)
			return true
		})
	}
	for _, gap := range after {
		if how := c.arrival(gap); how != 0 {
			touched = append(touched, Unchecked{How: how, Gap: gap, Unit: c.Head.Unit(gap.Unit)})
		}
	}
	return touched, left
}

// sameInputs cannot compare those of a root whose folder is renamed, since its symbols are named after that.
func (c *Change) sameInputs(old, now graph.Gap) bool {
	return old.Inputs == now.Inputs || old.Unit != now.Unit
}

// carriesOn reports whether two gaps are at one address, or at addresses that a move links.
func (c *Change) carriesOn(old, now graph.Gap) bool {
	if old.Address == now.Address {
		return true
	}
	return old.Address != "" && now.Address != "" && slices.ContainsFunc(c.Kept, func(s Succession) bool {
		return s.Before.Unit == old.Unit && isAt(s.Before, old) && isAt(s.After, now)
	})
}

func isAt(edge *graph.Edge, gap graph.Gap) bool {
	return address.IsUnder(address.Block(edge.Address), address.Block(gap.Address))
}

// arrival says what a gap means that the base did not have, or returns 0 when it only came with a moved file.
func (c *Change) arrival(gap graph.Gap) Touch {
	existed := c.Base.Unit(gap.Unit) != nil
	switch {
	case c.orphans[gap.Unit]:
		return 0
	case gap.Code == graph.StalePlan:
		return StalePlan
	case gap.Unit == "" && gap.Covers != "" && len(c.editsUnder(gap.Covers)) == 0:
		return 0
	case gap.Code == graph.Remote, gap.Code == graph.UnreadFormat:
		return Added
	case gap.ValueOnly && !existed:
		return 0
	case existed && (gap.Address == "" || declaresAt(c.Base, gap.Unit, gap)):
		return Unreadable
	default:
		return Added
	}
}

// declaresAt reports whether a unit has a declaration, read or not, at the address of a gap or in its block.
func declaresAt(g *graph.Graph, unit string, gap graph.Gap) bool {
	return slices.ContainsFunc(g.EdgesOf(g.Unit(unit)), func(edge *graph.Edge) bool { return isAt(edge, gap) }) ||
		slices.ContainsFunc(g.GapsOf(g.Unit(unit)), func(other graph.Gap) bool { return other.Address == gap.Address })
}

// isRemoval tells something unread that is gone from a file that was mended, and is read now.
func (c *Change) isRemoval(gap graph.Gap) bool {
	if gap.Covers != "" && gap.Inputs == "" {
		return slices.ContainsFunc(c.editsUnder(gap.Covers), func(edit FileEdit) bool {
			return edit.Removed || gap.Code == graph.Submodule
		})
	}
	unit := c.Base.Unit(gap.Unit)
	if unit == nil || c.isStillDeployed(unit) {
		return false
	}
	if now := c.pairs[unit].head; gap.Code != graph.Remote {
		isDeclaration := gap.Address != "" && now != nil && !declaresAt(c.Head, now.ID, gap)
		if gap.ValueOnly || !isDeclaration && (gap.Inputs == "" || gap.Address != "" && now != nil) {
			return false
		}
	}
	// A unit that could not be read this time has its own finding.
	return !c.isHidden(unit) && !slices.ContainsFunc(c.pairs[unit].gaps, func(now graph.Gap) bool {
		return now.Address == "" && now.Code != graph.Remote
	})
}

// isStillDeployed recognises a unit that is gone only because its object, such as a claim, can no longer be followed.
func (c *Change) isStillDeployed(unit *graph.Unit) bool {
	deployer := c.Base.Deployer(unit)
	if deployer == nil || c.pairs[unit].head != nil {
		return false
	}
	pair := c.pairs[c.Base.Unit(deployer.Unit)]
	return pair.successorOf(deployer) != nil && pair.hides(deployer)
}

// withoutRelocated drops what leaves one unit as it arrives in a new one with nothing deleted, as when a root's
// folder is renamed or a standalone chart gains its variants.
func (c *Change) withoutRelocated(all []Unchecked) []Unchecked {
	type thing struct {
		ref             graph.Ref
		address, inputs string
	}
	thingOf := func(u Unchecked) thing { return thing{u.Gap.Ref, u.Gap.Address, u.Gap.Inputs} }
	left, arrived := map[thing]bool{}, map[thing]bool{}
	for _, u := range all {
		switch {
		case u.Unit == nil || u.Gap.Code != graph.Remote:
		case u.How == Removed && c.pairs[u.Unit].head == nil && len(c.lossesOf(u.Unit, "")) == 0:
			left[thingOf(u)] = true
		case u.How == Added && c.Base.Unit(u.Unit.ID) == nil:
			arrived[thingOf(u)] = true
		}
	}
	return slices.DeleteFunc(all, func(u Unchecked) bool {
		return (u.How == Added || u.How == Removed) && left[thingOf(u)] && arrived[thingOf(u)]
	})
}

// joinRenames makes one of a call that goes and a call of the same source that comes in its unit.
func (c *Change) joinRenames(all []Unchecked) []Unchecked {
	for i, now := range all {
		if now.How != Added || now.Gap.Address == "" {
			continue
		}
		old := slices.IndexFunc(all, func(u Unchecked) bool {
			return u.How == Removed && u.Gap.Unit == now.Gap.Unit && u.Gap.Address != "" && u.Gap.Ref == now.Gap.Ref &&
				u.Gap.Source == now.Gap.Source
		})
		if old >= 0 {
			all[i].How, all[i].Before, all[old].How = Renamed, all[old].Gap, 0
		}
	}
	return lists.Filter(all, func(u Unchecked) bool { return u.How != 0 })
}

// unprovenVersions finds the version bumps for which one folder was read on both sides.
func (c *Change) unprovenVersions() (bumps []Unchecked) {
	for _, before := range c.Base.Units() {
		after := c.pairs[before].head
		if after == nil {
			continue
		}
		for _, now := range after.Unproven {
			old := slices.IndexFunc(before.Unproven, func(s graph.UnprovenSource) bool {
				return s.Dir == now.Dir && !slices.Contains(after.Unproven, s)
			})
			if old < 0 || slices.Contains(before.Unproven, now) {
				continue
			}
			gap := graph.Gap{
				At: after.At, Unit: after.ID, Source: now.Ref.Address(), Ref: now.Ref,
				Cause: now.Dir + " was read for both, and does not say which version it holds",
				Fix:   "run the check with --fetch, or map the source to a git repository that has both revisions",
			}
			earlier := graph.Gap{Source: gap.Source, Ref: before.Unproven[old].Ref}
			bumps = append(bumps, Unchecked{How: Reversioned, Gap: gap, Before: earlier, Unit: after})
		}
	}
	return bumps
}

// lossesOf returns those of a unit of the base at an address, or anywhere in it for "".
func (c *Change) lossesOf(unit *graph.Unit, at string) []*Loss {
	return lists.Filter(c.Losses, func(l *Loss) bool {
		return l.In == c.Base && l.Edge.Unit == unit.ID && (at == "" || isAt(l.Edge, graph.Gap{Address: at}))
	})
}

// isReportedAsLoss reports whether the same edit is a warning or an error of the rules about deletes.
func (c *Change) isReportedAsLoss(u Unchecked) bool {
	if u.Unit == nil || u.How == Unreadable || u.How == StalePlan {
		return false
	}
	alarms := func(l *Loss) bool { return l.Matters() || l.IsMove() }
	if u.How == Added {
		return slices.ContainsFunc(c.Losses, func(l *Loss) bool { return alarms(l) && c.comesBackAs(l, u) })
	}
	unit := c.Base.Unit(cmp.Or(u.Before, u.Gap).Unit)
	own := c.lossesOf(unit, u.Gap.Address)
	if u.How == Removed {
		own = append(own, c.fate(c.Base.Deployer(unit)))
	}
	return slices.ContainsFunc(own, func(lost *Loss) bool {
		if lost == nil || u.How != Edited && lost.Edge.Unit == unit.ID && !standsFor(lost.Edge, u.Gap) {
			return false
		}
		return slices.ContainsFunc(c.Losses, func(l *Loss) bool { return l.Origin() == lost.Origin() && alarms(l) })
	})
}

// standsFor reports whether an edge is the call or the release that a gap is about.
func standsFor(edge *graph.Edge, gap graph.Gap) bool {
	return edge.Opaque || edge.Key.Kind == catalog.ReleaseKind && edge.Source == path.Base(gap.Ref.Address())
}

// comesBackAs recognises the new half of a rename.
func (c *Change) comesBackAs(l *Loss, added Unchecked) bool {
	if to := l.MovedTo.Edge; to != nil {
		return to.Unit == added.Unit.ID && (standsFor(to, added.Gap) || to.Key.Kind == catalog.ReleaseKind) ||
			to.Key == added.Unit.DeployedAs
	}
	return l.In == c.Base && l.Edge.At().Path == added.Gap.At.Path && standsFor(l.Edge, added.Gap) &&
		(!l.Edge.Opaque || l.Edge.Source == added.Gap.Source)
}

func (c *Change) editsUnder(dir string) []FileEdit {
	if dir == "" {
		return nil
	}
	return lists.Filter(c.Edits, func(edit FileEdit) bool {
		return dir == "." || edit.Path == dir || strings.HasPrefix(edit.Path, dir+"/")
	})
}

// editsBehind looks at what the gap covers, then at its own file, and then at the nearest unit above that was read
// from an edited file, as when an overlay patches a HelmRelease.
func (c *Change) editsBehind(u Unchecked) []FileEdit {
	if edits := c.editsUnder(u.Gap.Covers); len(edits) > 0 {
		return edits
	}
	if own := c.editsUnder(u.Gap.At.Path); len(own) > 0 || u.Unit == nil {
		return own
	}
	g := c.Head
	if u.How == Removed {
		g = c.Base
	}
	for unit := u.Unit; unit != nil; unit = g.Unit(unit.Parent) {
		edits := lists.Filter(c.Edits, func(edit FileEdit) bool { return slices.Contains(unit.Files, edit.Path) })
		if len(edits) > 0 {
			return edits
		}
	}
	return nil
}

func (c *Change) unusedVarFiles() (unused []Unchecked) {
	for _, edit := range c.Edits {
		takes := func(unit *graph.Unit) bool { return slices.Contains(unit.Files, edit.Path) }
		if convention.IsVarFile(edit.Path) && !slices.ContainsFunc(c.Head.Units(), takes) &&
			!slices.ContainsFunc(c.Base.Units(), takes) {
			unused = append(unused, Unchecked{How: UnusedVars, Edits: []FileEdit{edit}})
		}
	}
	return unused
}

// idleTemplates finds the edited templates that render nothing, in a chart whose only values are its defaults.
// Whoever installs it may switch them on.
func (c *Change) idleTemplates() (idle []Unchecked) {
	for _, edit := range c.Edits {
		if !convention.IsChartTemplate(edit.Path) {
			continue
		}
		readers := lists.Filter(c.Head.Units(), func(unit *graph.Unit) bool {
			return slices.Contains(unit.Files, edit.Path)
		})
		if len(readers) != 1 || !readers[0].Standalone || readers[0].Variant != "" ||
			readers[0].Template || len(c.Head.GapsOf(readers[0])) > 0 {
			continue
		}
		rendered := func(edge *graph.Edge) bool { return edge.At().Path == edit.Path }
		if before := c.Base.Unit(readers[0].ID); before != nil &&
			!slices.ContainsFunc(c.Base.EdgesOf(before), rendered) &&
			!slices.ContainsFunc(c.Head.EdgesOf(readers[0]), rendered) {
			idle = append(idle, Unchecked{How: Edited, Unit: readers[0], Edits: []FileEdit{edit}, Gap: graph.Gap{
				At: graph.File(edit.Path), Cause: "the template renders nothing with the chart's default values",
				Fix: "name the values that it is installed with under `values` in units: of the configuration",
			}})
		}
	}
	return idle
}

// outdatedPreviews finds the programs that change while the preview that stands for them does not.
func (c *Change) outdatedPreviews() (outdated []Unchecked) {
	for _, unit := range c.Head.Units() {
		if unit.Preview == "" || len(c.editsUnder(unit.Preview)) > 0 {
			continue
		}
		isProgram := func(edit FileEdit) bool { return !c.isReadByAnother(unit, edit.Path) }
		if edits := lists.Filter(c.editsUnder(unit.Path), isProgram); len(edits) > 0 {
			gap := graph.Gap{
				At: graph.File(unit.Preview), Code: graph.StalePlan,
				Cause: "the program has changed, and its preview has not",
				Fix:   "save a new preview, or name one with --plan",
			}
			outdated = append(outdated, Unchecked{How: StalePlan, Gap: gap, Unit: unit, Edits: edits})
		}
	}
	return outdated
}

func (c *Change) isReadByAnother(unit *graph.Unit, file string) bool {
	return slices.ContainsFunc(c.Head.Units(), func(other *graph.Unit) bool {
		return other != unit && slices.Contains(other.Files, file)
	})
}
