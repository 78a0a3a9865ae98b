package fix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/rules"
)

// ignoreComment matches a whole comment. Its group holds the names of the rules.
var ignoreComment = regexp.MustCompile(
	`[ \t]*(?:\{\{-?\s*)?(?:#|//|/\*)+\s*ownlint:ignore\b[ \t]*([\w,-]*)(?:.*?\*/(?:\s*-?\}\})?|.*$)`)

// otherDirective matches another tool's comment on the same line, such as # tfsec:ignore:aws-s3.
var otherDirective = regexp.MustCompile(`\s(?:#|//)\s*(?:[\w-]+[: -](?:ignore|skip|disable)|no(?:sec|qa|lint))`)

func (p *planner) dropException(repair analyzers.DropException) option {
	exception := repair.Exception
	at := graph.Location{Path: exception.File, Line: exception.Line}
	drop := editAt("remove the exception for "+exception.Rule, at, func(b *edit.Buffer) error {
		if exception.Covers == nil {
			return b.DeleteItem(edit.Field{Path: []string{"exceptions"}}, at.Line)
		}
		b.ReplaceInLine(at.Line, func(line string) (int, int, string) { return withoutRule(line, exception.Rule) })
		return nil
	})
	if !repair.Unmatched || p.isGuarded(exception) {
		return drop
	}
	if gap, found := p.gapUnder(exception); found {
		return refuse("it may be about what is not read at %s", gap.At)
	}
	if edge := p.unnamedLike(exception); edge != nil {
		return refuse("it may be about %s, whose name is not known", edge.Title())
	}
	if repair.Relates {
		return drop.noting("put it back if it is about another repository, which a run with --with sees")
	}
	return drop
}

// unnamedLike finds a resource of the type that an exception names, with a name that may be the one.
func (p *planner) unnamedLike(exception rules.Exception) *graph.Edge {
	kind, _, _ := strings.Cut(exception.Resource, "/")
	for _, edge := range p.Graph.Edges() {
		if edge.Key.Kind == kind && !edge.Key.Name.IsLiteral() && edge.Resource() != exception.Resource {
			return edge
		}
	}
	return nil
}

// isGuarded is true for an exception that is about one data store, which was read and has a guard.
func (p *planner) isGuarded(exception rules.Exception) bool {
	return exception.Rule == "unguarded-delete" && slices.ContainsFunc(p.Graph.Edges(), func(edge *graph.Edge) bool {
		return len(edge.Guards) > 0 && (edge.Resource() == exception.Resource || edge.Title() == exception.Resource)
	})
}

// gapUnder finds something that is not read, and in which the exception might match.
func (p *planner) gapUnder(exception rules.Exception) (graph.Gap, bool) {
	gaps := p.Graph.Gaps()
	i := slices.IndexFunc(gaps, func(gap graph.Gap) bool {
		unit := p.Graph.Unit(gap.Unit)
		switch {
		case gap.ValueOnly && exception.Resource == "":
			return false
		case exception.Covers != nil:
			return exception.Covers(gap.At) || gap.Code != graph.Remote && unit != nil &&
				slices.Contains(unit.Files, exception.File)
		default:
			return exception.Path == "" || rules.MatchPath(exception.Path, gap.At.Path) ||
				unit != nil && rules.MatchPath(exception.Path, unit.Path)
		}
	})
	if i < 0 {
		return graph.Gap{}, false
	}
	return gaps[i], true
}

// withoutRule takes a rule's name out of a comment, and the comment out of the line with its last name.
func withoutRule(line, rule string) (start, end int, text string) {
	span := ignoreComment.FindStringSubmatchIndex(line)
	if span == nil {
		return 0, 0, ""
	}
	others := slices.DeleteFunc(strings.Split(line[span[2]:span[3]], ","), func(name string) bool {
		return name == rule || name == ""
	})
	if len(others) > 0 {
		return span[2], span[3], strings.Join(others, ",")
	}
	if other := otherDirective.FindStringIndex(line[span[3]:span[1]]); other != nil {
		return span[1] - len(strings.TrimLeft(line[span[0]:span[1]], " \t")), span[3] + other[0] + 1, ""
	}
	return span[0], span[1], ""
}
