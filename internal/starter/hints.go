package starter

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// This file proposes settings from files that are no infrastructure code, and which check does not look at.

// rulesSection proposes to switch off what a sample, or a repository of one person, has little use for.
func rulesSection(tree *source.Tree, remotes source.Remotes) string {
	own := lists.Filter(remotes, func(remote source.Remote) bool { return remote.Path == "." })
	// Every remote must say so: a copy that is put to use may keep the original as upstream.
	if len(own) > 0 && lists.All(own, func(remote source.Remote) bool {
		return convention.IsSampleRepository(remote.URL)
	}) {
		return "# The repository is named as a sample. If nothing in it is ever applied for real:\n" +
			commented(`rules: {unguarded-delete: "off", missing-labels: "off"}`)
	}
	if owner := soleCodeOwner(tree); owner != "" {
		return "# CODEOWNERS gives the whole repository to " + owner + ". If resources need not name an owner:\n" +
			commented(`rules: {missing-labels: "off"}`)
	}
	return ""
}

// codeOwnersFiles is in the order in which the forges look.
var codeOwnersFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// soleCodeOwner returns the one user to whom CODEOWNERS gives every file, or "". A team is no such
// owner, since it often reviews what other teams run.
func soleCodeOwner(tree *source.Tree) string {
	for _, name := range codeOwnersFiles {
		if text, err := tree.Read(name); err == nil {
			return soleOwnerIn(string(text))
		}
	}
	return ""
}

var userHandle = regexp.MustCompile(`^@[\w.-]+$`)

func soleOwnerIn(codeOwners string) string {
	owner, coversAll := "", false
	for line := range strings.Lines(codeOwners) {
		rule, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(rule)
		if len(fields) == 0 {
			continue
		}
		if len(fields) != 2 || !userHandle.MatchString(fields[1]) || owner != "" && fields[1] != owner {
			return ""
		}
		owner, coversAll = fields[1], coversAll || fields[0] == "*"
	}
	if !coversAll {
		return ""
	}
	return owner
}

// unattendedDestroy matches the command in a shell line or a list of arguments, unless it is a comment.
var unattendedDestroy = regexp.MustCompile(`(?m)^[^#\n]*\bdestroy\b[^#\n]*-auto-approve.*`)

// teardownLines proposes an environment for each root that a script beside it destroys without asking. Production
// has such scripts too, but does not run them.
func teardownLines(tree *source.Tree, units []*graph.Unit) []string {
	var lines []string
	for _, unit := range units {
		if unit.State == nil || unit.Environment.Value != "" {
			continue
		}
		for _, entry := range tree.List(unit.Path) {
			if script := path.Join(unit.Path, entry.Name); convention.IsTeardownScript(entry.Name) &&
				destroysAll(tree, script) {
				lines = lists.AppendNew(lines,
					fmt.Sprintf("- {path: %q, environment: ephemeral}", globMarks.Replace(unit.Path)))
			}
		}
	}
	return lines
}

func destroysAll(tree *source.Tree, script string) bool {
	text, _ := tree.Read(script) // a script that cannot be read is no evidence
	return slices.ContainsFunc(unattendedDestroy.FindAll(text, -1), func(command []byte) bool {
		return !bytes.Contains(command, []byte("-target"))
	})
}

// teamLines proposes a team for the folders that CODEOWNERS gives to one, where units lie whose team nothing states.
func teamLines(tree *source.Tree, units []*graph.Unit) (lines []string) {
	i := slices.IndexFunc(codeOwnersFiles, tree.IsFile)
	if i < 0 {
		return nil
	}
	text, _ := tree.Read(codeOwnersFiles[i])
	for line := range strings.Lines(string(text)) {
		rule, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(rule)
		if len(fields) != 2 || !strings.Contains(fields[1], "/") {
			continue
		}
		glob := path.Join(strings.TrimRight(strings.TrimPrefix(fields[0], "/"), "/*"), "**")
		lacksTeam := func(unit *graph.Unit) bool { return unit.Team.Value == "" && rules.MatchPath(glob, unit.Path) }
		if slices.ContainsFunc(units, lacksTeam) {
			lines = append(lines, fmt.Sprintf("- {path: %q, team: %q}", glob, path.Base(fields[1])))
		}
	}
	return lines
}
