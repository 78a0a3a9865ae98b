package analyzers

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

type declaration struct{ unit, address string }

// keepMostSpecific drops a finding when all of its causes are reported under a lower rank. A note
// claims nothing.
func keepMostSpecific(findings []Finding) []Finding {
	lowest := map[declaration]int{}
	for _, finding := range findings {
		for _, cause := range finding.causes {
			key := declaration{cause.Unit, cause.Address}
			if rank, claimed := lowest[key]; finding.Severity > Note && (!claimed || finding.rank < rank) {
				lowest[key] = finding.rank
			}
		}
	}
	return slices.DeleteFunc(findings, func(finding Finding) bool {
		return len(finding.causes) > 0 && !slices.ContainsFunc(finding.causes, func(cause *graph.Edge) bool {
			rank, claimed := lowest[declaration{cause.Unit, cause.Address}]
			return !claimed || rank >= finding.rank
		})
	})
}

// family names a party without what tells the variants and per-cluster copies of a unit apart.
func (p Party) family() string {
	if p.Unit == nil {
		return p.Address
	}
	return p.Unit.Family() + " " + p.Address
}

// mergeVariants makes one finding of a fault that repeats in the variants or copies of its units.
func mergeVariants(findings []Finding) []Finding {
	groups := lists.Group(findings, func(finding Finding) string {
		var key strings.Builder
		fmt.Fprint(&key, finding.Rule, finding.Severity, finding.detail, len(finding.Also))
		for _, party := range finding.Parties {
			if !party.incidental {
				fmt.Fprint(&key, party.family(), party.Chain[0])
			}
		}
		return key.String()
	})
	groups = joinSharedSources(joinOverlapping(groups))
	merged := make([]Finding, len(groups))
	for i, group := range groups {
		merged[i] = mergeGroup(group)
	}
	return merged
}

// joinOverlapping joins the groups that report one declaration of one unit, with other declarations
// beside it from variant to variant.
func joinOverlapping(groups [][]Finding) [][]Finding {
	type place struct {
		rule, detail, party string
		severity            Severity
		at                  graph.Location
	}
	var joined [][]Finding
	holders := map[place]int{}
	for _, group := range groups {
		first, target := group[0], len(joined)
		var places []place
		for _, party := range first.Parties {
			if !party.incidental && soleUnit(first) != nil {
				places = append(places, place{first.Rule, first.detail, party.family(), first.Severity, party.Chain[0]})
			}
		}
		for _, at := range places {
			if i, held := holders[at]; held && !shareUnit(joined[i], group) {
				target = i
				break
			}
		}
		if target == len(joined) {
			joined = append(joined, nil)
		}
		joined[target] = append(joined[target], group...)
		for _, at := range places {
			holders[at] = target
		}
	}
	return joined
}

// joinSharedSources joins the conflicts that lie wholly in one base or module, whichever units use it.
func joinSharedSources(groups [][]Finding) (joined [][]Finding) {
	type source struct {
		// alone is set for a group that joins no other.
		alone  *Finding
		places string
	}
	for _, alike := range lists.Group(groups, func(group []Finding) source {
		first := &group[0]
		if isConflict := first.rank == rankMultiOwner || first.rank == rankFieldConflict; !isConflict || len(first.causes) == 0 || soleUnit(*first) == nil {
			return source{alone: first}
		}
		places := fmt.Sprint(first.Rule, first.Severity, first.Resource, first.detail)
		for _, party := range first.Parties {
			places += fmt.Sprint(party.Chain[0])
		}
		return source{places: places}
	}) {
		joined = append(joined, slices.Concat(alike...))
	}
	return joined
}

// soleUnit returns the unit at fault, or nil when there are several.
func soleUnit(finding Finding) *graph.Unit {
	unit := finding.Parties[0].Unit
	if slices.ContainsFunc(finding.Parties, func(p Party) bool { return !p.incidental && p.Unit != unit }) {
		return nil
	}
	return unit
}

func shareUnit(a, b []Finding) bool {
	return slices.ContainsFunc(a, func(mine Finding) bool {
		return slices.ContainsFunc(b, func(theirs Finding) bool { return mine.Parties[0].Unit == theirs.Parties[0].Unit })
	})
}

func mergeGroup(group []Finding) Finding {
	merged := group[0]
	if len(group) == 1 {
		return merged
	}
	var copies, resources []string
	for _, finding := range group {
		for _, resource := range append([]string{finding.Resource}, finding.Also...) {
			if resource != merged.Resource && !slices.Contains(merged.Also, resource) {
				resources = lists.AppendNew(resources, resource)
			}
		}
		for _, party := range finding.Parties {
			if !party.incidental && !slices.ContainsFunc(merged.Parties, func(p Party) bool { return p.Chain[0] == party.Chain[0] }) {
				merged.Parties = append(slices.Clip(merged.Parties), party)
			}
		}
		if unit := differingUnit(finding, group); unit != nil {
			copies = lists.AppendNew(copies, copyName(unit))
		}
	}
	merged.Repeats = repeatsOf(merged.Parties, group)
	if len(copies) > 1 {
		merged.Message += " (in " + prose.Series(copies, 6) + ")"
	}
	if len(resources) > 0 {
		merged.Message += "; likewise " + prose.Series(resources, 6)
		merged.Also = lists.AppendNew(slices.Clone(merged.Also), resources...)
	}
	return merged
}

// repeatsOf returns the parties of a group that bring a file or a unit's folder which the shown ones lack.
// Without them, a check of that path would miss the fault.
func repeatsOf(shown []Party, group []Finding) (repeats []Party) {
	covered := map[string]bool{}
	cover := func(party Party) bool {
		before := len(covered)
		for _, at := range party.Chain {
			covered[at.Path] = true
		}
		if party.Unit != nil {
			covered[party.Unit.Path] = true
		}
		return len(covered) > before
	}
	for _, party := range shown {
		cover(party)
	}
	for _, finding := range group {
		for _, party := range finding.Parties {
			if !party.incidental && cover(party) {
				repeats = append(repeats, party)
			}
		}
	}
	return repeats
}

// differingUnit returns a unit of the finding that some other finding of the group lacks.
func differingUnit(finding Finding, group []Finding) *graph.Unit {
	for i, party := range finding.Parties {
		differs := func(other Finding) bool { return i < len(other.Parties) && other.Parties[i].Unit != party.Unit }
		if !party.incidental && slices.ContainsFunc(group, differs) {
			return party.Unit
		}
	}
	return nil
}

func copyName(unit *graph.Unit) string {
	_, host, _ := strings.Cut(unit.ID, "@")
	if _, variant, ok := strings.Cut(host, "#"); ok {
		host = variant
	} else if _, name, ok := strings.Cut(host, ":"); ok && strings.HasPrefix(host, "cluster of ") {
		host = name
	}
	return cmp.Or(unit.Variant, host, unit.Name)
}

// fingerprint takes sorted findings. A fingerprint names units only where it must in order to be
// unique, so that it survives a renamed folder.
func fingerprint(findings []Finding) {
	alike := map[string]int{}
	for i := range findings {
		finding := &findings[i]
		var parties []string
		for _, party := range finding.Parties {
			switch {
			case party.incidental:
			case finding.Resource != "": // which a move to another address leaves as it is
				parties = append(parties, party.engine())
			default:
				parties = append(parties, party.engine()+" "+party.Address)
			}
		}
		slices.Sort(parties)
		finding.Identity = hashOf(finding.Rule, slices.Sorted(slices.Values(slices.Concat(finding.Also, []string{finding.Resource}))), finding.detail, parties)
		alike[finding.Identity]++
	}
	seen := map[string]int{}
	for i := range findings {
		finding := &findings[i]
		if finding.Fingerprint = finding.Identity; finding.Resource == "" || alike[finding.Identity] > 1 {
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
