package analyzers

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// areOptions recognises loose files that people choose between.
func areOptions(g *graph.Graph, owners []*graph.Edge) bool {
	return areInLooseFiles(g, owners) &&
		(areNamedAsOptions(owners) || areNamedAsEnvironments(owners) || unappliedFolder.MatchString(g.Unit(owners[0].Unit).Path))
}

var unappliedFolder = regexp.MustCompile(`(?i)(^|/)[_.]?(samples?|examples?|demos?|patches|[^/]+[-_]tests?)(/|$)`)

// areInLooseFiles reports whether the owners are one object, each in another file of a folder that nothing deploys,
// lists or places.
func areInLooseFiles(g *graph.Graph, owners []*graph.Edge) bool {
	unit := g.Unit(owners[0].Unit)
	if !unit.Standalone || unit.Target.Cluster.IsLiteral() || !isRepeatedInOneUnit(owners) {
		return false
	}
	var files []string
	for _, owner := range owners {
		if owner.Unit != unit.ID || len(owner.Locations) > 1 || owner.Release != nil {
			return false
		}
		files = lists.AppendNew(files, owner.At().Path)
	}
	return len(files) == len(owners)
}

// areStartedApart recognises root-dev.yaml beside root-prod.yaml. The owners share a cluster only if one
// folder is applied whole, and yet its files are for different environments or declare the same object.
func areStartedApart(g *graph.Graph, owners []*graph.Edge) bool {
	var starts []*graph.Unit
	for _, owner := range owners {
		start := startedByHand(g, g.Unit(owner.Unit))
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
		if !each.DeployedAs.IsZero() && len(each.Via) == 1 && (each.Parent == "" || by != nil && by.Release == nil && g.Unit(by.Unit).Standalone) {
			return each
		}
	}
	return nil
}

// leftoverWord marks a file that was forgotten rather than offered.
var leftoverWord = regexp.MustCompile(`(?i)\b(copy|old|new|bak|backup|orig|v?\d+)\b`)

// areNamedAsOptions recognises x.yaml beside x-arm.yaml: each file's name extends the shortest.
func areNamedAsOptions(owners []*graph.Edge) bool {
	var stems []string
	for _, owner := range owners {
		file := strings.ReplaceAll(path.Base(owner.At().Path), "_", "-")
		stems = append(stems, strings.TrimSuffix(file, path.Ext(file)))
	}
	slices.Sort(stems)
	return !slices.ContainsFunc(stems[1:], func(stem string) bool {
		added, extends := strings.CutPrefix(stem, stems[0])
		return !extends || strings.IndexAny(added, "-.") != 0 || leftoverWord.MatchString(added)
	})
}

// areNamedAsEnvironments recognises dev.yaml beside prod.yaml.
func areNamedAsEnvironments(owners []*graph.Edge) bool {
	var environments []string
	for _, owner := range owners {
		if environment := convention.EnvironmentIn(path.Base(owner.At().Path)); environment != "" {
			environments = lists.AppendNew(environments, environment)
		}
	}
	return len(environments) == len(owners)
}

// isOneMoreCopy reports whether the object of a standalone unit or unused template has namesakes in several other units that
// are themselves taken for copies. It is then likelier to be one more copy than a rival of any.
func isOneMoreCopy(g *graph.Graph, d dispute) bool {
	if !slices.Contains(d.match.Open, "cluster") {
		return false
	}
	var standalone bool
	var families, engines []string
	for _, owner := range d.owners {
		switch unit := g.Unit(owner.Unit); {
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
