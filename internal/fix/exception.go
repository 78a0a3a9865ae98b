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

func (p *planner) dropException(repair analyzers.DropException) option {
	exception := repair.Exception
	at := graph.Location{Path: exception.File, Line: exception.Line}
	if gap, ok := p.gapUnder(exception); ok && repair.Unmatched && !p.isGuarded(exception) {
		return refuse("it may be about what is not read at %s; run `ownlint fetch` first", gap.At)
	}
	return editAt("remove the exception for "+exception.Rule, at, func(b *edit.Buffer) error {
		if exception.Covers == nil {
			return b.DeleteItem(edit.Field{Path: []string{"exceptions"}}, at.Line)
		}
		b.ReplaceInLine(at.Line, func(line string) (int, int, string) { return withoutRule(line, exception.Rule) })
		return nil
	})
}

// isGuarded is true for an exception that is about one data store, which was read and has a guard.
func (p *planner) isGuarded(exception rules.Exception) bool {
	return exception.Rule == "unguarded-delete" && slices.ContainsFunc(p.Graph.Edges(), func(edge *graph.Edge) bool {
		return len(edge.Guards) > 0 && (edge.Resource() == exception.Resource || edge.Title() == exception.Resource)
	})
}

// gapUnder finds a remote source that is not read, and in which the exception may match where it is.
func (p *planner) gapUnder(exception rules.Exception) (graph.Gap, bool) {
	gaps := p.Graph.Gaps()
	i := slices.IndexFunc(gaps, func(gap graph.Gap) bool {
		unit := p.Graph.Unit(gap.Unit)
		switch {
		case gap.Code != graph.Remote:
			return false
		case exception.Covers != nil:
			return exception.Covers(gap.At)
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
	return span[0], span[1], ""
}
