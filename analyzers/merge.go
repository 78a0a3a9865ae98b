package analyzers

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/prose"
)

// A Fault is the finding for one resource in one unit, and so in one environment and cluster.
type Fault struct {
	*Finding
	group *group
	index int
}

// A group holds the faults that a rule reports together.
type group struct {
	analyzer *Analyzer
	faults   []Finding
	// describe words some of the faults as one finding. It is nil where there is only one.
	describe func(indexes []int) Finding
	// merged returns the finding that the group is part of when nothing is left out. It has its fingerprint once
	// identify has been called.
	merged   func() *merged
	identify func()
}

func (g *group) whole() *merged {
	g.identify()
	return g.merged()
}

func (g *group) isNote() bool {
	return !slices.ContainsFunc(g.faults, func(fault Finding) bool { return fault.Severity > Note })
}

// A merged is a whole: all faults of a run that share an identity.
type merged struct {
	Finding
	g           *graph.Graph
	faults      int
	aboutChange bool
	// lead is shared by the wholes that have one cause.
	lead *merged
	// units holds that of the first party of each copy.
	units map[*graph.Unit]bool
}

// faultsOf puts off the merging until someone asks for it, since that words every finding. Only findings of one rule
// and severity merge, and only those of one rule can share an identity.
func faultsOf(g *graph.Graph, groups []*group) []Fault {
	for _, ofRule := range lists.Group(groups, func(each *group) *Analyzer { return each.analyzer }) {
		var mergers []func() []*merged
		identify := sync.OnceFunc(func() {
			all := slices.Concat(lists.Map(mergers, func(merge func() []*merged) []*merged { return merge() })...)
			fingerprint(lists.Map(all, func(m *merged) *Finding { return &m.Finding }))
		})
		for _, alike := range lists.Group(ofRule, (*group).isNote) {
			byGroup := make(map[*group]*merged, len(alike))
			merge := sync.OnceValue(func() []*merged { return mergeAll(g, alike, byGroup) })
			mergers = append(mergers, merge)
			for _, each := range alike {
				each.identify, each.merged = identify, func() *merged {
					merge()
					return byGroup[each]
				}
			}
		}
	}
	return slices.Concat(lists.Map(groups, (*group).all)...)
}

func (g *group) all() []Fault {
	faults := make([]Fault, len(g.faults))
	for i := range faults {
		faults[i] = Fault{&g.faults[i], g, i}
	}
	return faults
}

// AboutChange reports whether the fault lies in a change, and not in the graph as it is.
func (f Fault) AboutChange() bool { return f.group.analyzer.AboutChange }

// Whole returns the finding that the fault is part of when no other is left out.
func (f Fault) Whole() *Finding { return &f.group.whole().Finding }

// ByFinding groups faults by the finding that a reader sees them in. One cause is one finding, such as a line of a
// module that several units call.
func ByFinding(faults []Fault) [][]Fault {
	return lists.Group(faults, func(fault Fault) *merged { return fault.group.merged().lead })
}

// Merge joins faults into findings for a reader, the most severe first.
func Merge(faults []Fault) []Finding {
	findings := lists.Map(ByFinding(faults), func(ofOne []Fault) Finding {
		parts := lists.Map(lists.Group(ofOne, Fault.Whole), mergePart)
		if len(parts) == 1 {
			return parts[0]
		}
		slices.SortStableFunc(parts, func(a, b Finding) int { return compareFindings(&a, &b) })
		copies := slices.Concat(lists.Map(parts, func(part Finding) []Finding { return part.Instances() })...)
		finding := mergeCopies(ofOne[0].group.merged().g, copies)
		finding.Fingerprint = parts[0].Fingerprint
		return finding
	})
	slices.SortStableFunc(findings, func(a, b Finding) int { return compareFindings(&a, &b) })
	return findings
}

// mergePart takes the faults that are left of one whole.
func mergePart(part []Fault) Finding {
	whole := part[0].group.whole()
	if len(part) == whole.faults {
		return whole.Finding
	}
	copies := lists.Map(lists.Group(part, func(f Fault) *group { return f.group }), describe)
	slices.SortStableFunc(copies, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	finding := mergeCopies(whole.g, copies)
	finding.Fingerprint = whole.Fingerprint
	if finding.Identity != whole.Identity {
		finding.Fingerprint = hashOf(whole.Fingerprint, finding.Identity)
	}
	return finding
}

// joinCauses leads the wholes that lie in the same lines, in other units, to one of them. Baselines know each whole
// by its own identity, so they stay apart until a reader sees them.
func joinCauses(all []*merged) {
	byCause, units := map[string]*merged{}, map[*merged]map[*graph.Unit]bool{}
	for _, each := range all {
		each.lead = each
		unit := each.Parties[0].Unit
		if unit == nil || each.Resource == "" || len(each.AtFault()) == 0 {
			continue
		}
		cause := fmt.Sprintf("%q", []string{each.Rule, each.Severity.String(), each.Detail, each.Downgrade})
		places := lists.Map(each.AtFault(), func(p Party) string { return fmt.Sprint(p.Chain[0], p.AtBase) })
		if len(lists.Distinct(places)) < len(places) {
			continue // one declaration that is deployed twice is the fault of those who deploy it
		}
		cause += fmt.Sprint(places, each.At().Column)
		if each.aboutChange {
			cause += each.Fix.String() // two calls that go are two edits
		}
		if lead := byCause[cause]; lead == nil {
			byCause[cause], units[each] = each, map[*graph.Unit]bool{unit: true}
		} else if !units[lead][unit] {
			each.lead, units[lead][unit] = lead, true
		}
	}
}

// compareFindings orders findings by severity, then place, rule and message.
func compareFindings(a, b *Finding) int {
	return cmp.Or(
		cmp.Compare(b.Severity, a.Severity), a.At().Compare(b.At()), cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Message, b.Message),
	)
}

// describe words faults of one group. The most severe leads, and decides for all.
func describe(faults []Fault) Finding {
	faults = slices.Clone(faults)
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(b.Severity, a.Severity) })
	lead, finding := faults[0], *faults[0].Finding
	if lead.group.describe != nil {
		finding = lead.group.describe(lists.Map(faults, func(f Fault) int { return f.index }))
		finding.Rule, finding.Severity, finding.Downgrade = lead.Rule, lead.Severity, lead.Downgrade
	}
	if lead.Downgrade != "" {
		finding.Why = joinClauses(finding.Why, lead.because)
	}
	finding.Why = joinClauses(finding.Why, lead.caveat)
	leadWithCallers(&finding)
	finding.Identity = identityOf(&finding)
	return finding
}

// mergeAll joins the groups that share a key, and fills in byGroup.
func mergeAll(g *graph.Graph, groups []*group, byGroup map[*group]*merged) (all []*merged) {
	byKey := map[string]*merged{}
	for i, finding := range parallel.Map(groups, func(each *group) Finding { return describe(each.all()) }) {
		each := groups[i]
		own, loose := keysOf(&finding)
		if cause := sharedCause(&finding, each.analyzer); cause != "" {
			own, loose = cause, nil
		}
		into := byKey[own]
		for _, key := range loose {
			if other := byKey[key]; into == nil && other != nil && !other.units[finding.Parties[0].Unit] {
				into = other
			}
		}
		if into == nil {
			into = &merged{g: g, aboutChange: each.analyzer.AboutChange, units: map[*graph.Unit]bool{}}
			all = append(all, into)
		}
		into.Copies, into.faults = append(into.Copies, finding), into.faults+len(each.faults)
		byGroup[each], into.units[finding.Parties[0].Unit] = into, true
		for _, key := range append(loose, own) {
			byKey[key] = into
		}
	}
	for _, each := range all {
		each.Finding = mergeCopies(g, each.Copies)
	}
	slices.SortStableFunc(all, func(a, b *merged) int { return compareFindings(&a.Finding, &b.Finding) })
	joinCauses(all)
	return all
}

// keysOf returns the key of the same declarations in other variants and copies of the finding's units. The
// loose keys join findings of different units only: the rule's own key, and for a finding within one unit each
// declaration, since the others beside it may differ from variant to variant.
func keysOf(f *Finding) (own string, loose []string) {
	kind := f.Rule + "\x00" + f.Severity.String() + "\x00" + f.Detail + "\x00"
	places := lists.Map(f.AtFault(), func(party Party) string {
		return fmt.Sprint(party.family(), party.Chain[0], party.Chain[0].Column)
	})
	own = kind + strconv.Itoa(len(f.Also)) + strings.Join(places, "")
	if f.soleUnit() != nil {
		loose = lists.Map(places, func(place string) string { return kind + "at " + place })
	}
	if f.Key != "" {
		loose = append(loose, kind+"key "+f.Key)
	}
	return own, loose
}

// family names a party without what tells the variants and per-cluster copies of a unit apart.
func (p Party) family() string {
	if p.Unit == nil {
		return p.Address
	}
	return p.Unit.Family() + " " + p.Address
}

// soleUnit returns the unit at fault, or nil when there are several.
func (f *Finding) soleUnit() *graph.Unit {
	unit := f.Parties[0].Unit
	if !lists.All(f.Parties, func(p Party) bool { return p.incidental || p.Unit == unit }) {
		return nil
	}
	return unit
}

// sourceKey is the key of a conflict that lies wholly in one base or module, whichever units use it.
func (f *Finding) sourceKey() string {
	if f.soleUnit() == nil {
		return ""
	}
	return fmt.Sprint(f.Resource, lists.Map(f.Parties, func(party Party) graph.Location { return party.Chain[0] }))
}

// mergeCopies makes one finding of what repeats in variants, clusters or units.
func mergeCopies(g *graph.Graph, copies []Finding) Finding {
	merged := copies[0]
	if len(copies) == 1 {
		return merged
	}
	if hasSeveralCallers(copies) {
		return mergeCallers(copies)
	}
	var places, resources []string
	shown := map[graph.Location]bool{}
	for _, party := range merged.Parties {
		shown[party.Chain[0]] = true
	}
	merged.Parties = slices.Clip(merged.Parties)
	for _, finding := range copies {
		resources = append(resources, finding.resources()...)
		for _, party := range finding.AtFault() {
			if !shown[party.Chain[0]] {
				merged.Parties, shown[party.Chain[0]] = append(merged.Parties, party), true
			}
		}
		if unit := differingUnit(finding, copies); unit != nil {
			places = append(places, copyName(g, unit))
		}
	}
	if places := lists.Distinct(places); len(places) > 1 {
		merged.Message += " (in " + prose.Series(places, 4) + ")"
	}
	if others := lists.Distinct(resources)[len(lists.Distinct(merged.resources())):]; len(others) > 0 {
		merged.Message += "; likewise " + titles(others, 4)
		merged.Also = slices.Concat(merged.Also, others)
	}
	merged.Copies, merged.Identity = copies, identityOf(&merged)
	return merged
}

// differingUnit returns a unit of the finding that some other finding of the copies lacks.
func differingUnit(finding Finding, copies []Finding) *graph.Unit {
	for i, party := range finding.Parties {
		differs := func(other Finding) bool { return i < len(other.Parties) && other.Parties[i].Unit != party.Unit }
		if !party.incidental && slices.ContainsFunc(copies, differs) {
			return party.Unit
		}
	}
	return nil
}

// copyName tells a unit from its copies: by its variant, or by the cluster that holds its deploying object.
func copyName(g *graph.Graph, unit *graph.Unit) string {
	cluster := unit.DeployedAs.Cluster
	for _, above := range g.Lineage(unit) {
		if cluster == graph.OwnCluster(above.ID) {
			return cmp.Or(unit.Variant, above.Variant, above.Name)
		}
	}
	return cmp.Or(unit.Variant, cluster.Text, unit.Name)
}

// identityOf is part of the stored baseline's format, so what goes into it must not change.
func identityOf(f *Finding) string {
	parties := lists.Map(f.AtFault(), func(party Party) string {
		if f.Resource != "" { // which a move to another address leaves as it is
			return party.engine()
		}
		return party.engine() + " " + party.Address
	})
	slices.Sort(parties)
	return hashOf(f.Rule, slices.Sorted(slices.Values(f.resources())), f.Detail, parties)
}

// fingerprint counts findings in the order of the report. A fingerprint names units only where it must in order to be
// unique, so that it survives a renamed folder.
func fingerprint(findings []*Finding) {
	slices.SortStableFunc(findings, compareFindings)
	alike, seen := map[string]int{}, map[string]int{}
	for _, finding := range findings {
		alike[finding.Identity]++
	}
	for _, finding := range findings {
		finding.Fingerprint = finding.Identity
		if finding.Resource == "" || alike[finding.Identity] > 1 {
			inUnits := hashOf(finding.Identity, finding.Units())
			seen[inUnits]++
			finding.Fingerprint = hashOf(inUnits, strconv.Itoa(seen[inUnits]))
		}
	}
}

func (p Party) engine() string {
	if p.Unit == nil {
		return ""
	}
	return p.Unit.Engine
}

func hashOf(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:16])
}

// IdentityByAddress returns the identity that the finding had while the names of its resources were unknown.
func (f *Finding) IdentityByAddress() string {
	unnamed := *f
	unnamed.name(lists.Map(f.resources(), func(resource string) string {
		for _, party := range f.Parties {
			if party.Edge != nil && party.Edge.Resource() == resource {
				return party.Edge.Key.Kind + "/" + party.Edge.Address
			}
		}
		return resource
	}))
	return identityOf(&unnamed)
}
