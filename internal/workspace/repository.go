package workspace

import (
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

// describeRepositories gives each unit what its repository as a whole tells about it.
func describeRepositories(inputs load.Inputs, results []*load.Result) {
	for _, root := range inputs.Roots {
		sample, maintainer := isSample(inputs.Remotes, root), soleCodeOwner(inputs.Tree, root)
		for _, result := range results {
			if unit := result.Unit; source.Within(root, unit.At.Path) {
				unit.Sample, unit.Maintainer = sample, maintainer
			}
		}
	}
}

var (
	// sampleName leaves out "templates", which is also what people call the stacks that they run.
	sampleName = regexp.MustCompile(`(^|[^a-z])((example|sample|demo|workshop|tutorial)s?|template|starter)([^a-z]|$)`)
	// sampleOwner takes plurals only, since "example" is how documents spell any owner.
	sampleOwner = regexp.MustCompile(`(^|[^a-z])(examples|samples)([^a-z]|$)`)
)

// isSample reports whether a repository is named as something to copy. Every remote must say so: a
// copy that is put to use gets a name of its own, and may keep the original as upstream.
func isSample(remotes source.Remotes, root string) (named bool) {
	for _, remote := range remotes {
		if remote.Path != root {
			continue
		}
		if named = sampleName.MatchString(path.Base(remote.URL)) || sampleOwner.MatchString(path.Base(path.Dir(remote.URL))); !named {
			return false
		}
	}
	return named
}

// codeOwnersFiles is in the order in which the forges look.
var codeOwnersFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// soleCodeOwner returns the one user to whom CODEOWNERS gives every file, or "". A team is no such
// owner, since it often reviews what other teams run.
func soleCodeOwner(tree *source.Tree, root string) string {
	for _, name := range codeOwnersFiles {
		if text, err := tree.Read(path.Join(root, name)); err == nil {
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
