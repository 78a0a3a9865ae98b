package fix

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/internal/source"
)

var versionNumber = regexp.MustCompile(`\d+\.\d+(\.\d+)?`)

// tooOld says what pins a folder to a program from before a feature, or returns "". since has the first version of
// each program that has it.
func (p *planner) tooOld(dir string, since map[string]string) string {
	for above := dir; ; above = source.Dir(above) {
		for _, program := range []string{"opentofu", "terraform"} {
			file := path.Join(above, "."+program+"-version")
			pinned := strings.TrimSpace(string(p.Tree.Head(file, headerBytes)))
			if !allows(pinned, since[program]) {
				return fmt.Sprintf("%s pins %s", file, pinned)
			}
		}
		if above == "." {
			break
		}
	}
	for _, file := range p.module(dir).files {
		for _, block := range file.HCL().Blocks {
			required := block.Body.Attributes["required_version"]
			if block.Type != "terraform" || required == nil {
				continue
			}
			constraint, _ := required.Expr.Value(nil)
			if constraint.Type() == cty.String && constraint.IsKnown() && !constraint.IsNull() &&
				!allows(constraint.AsString(), since["terraform"]) {
				return fmt.Sprintf("%s requires version %s", file.Name, constraint.AsString())
			}
		}
	}
	return ""
}

// allows reports whether a constraint admits some version from one on. What is no constraint, such as "latest", does.
func allows(constraint, since string) bool {
	constraints, err := version.NewConstraint(constraint)
	first, sinceErr := version.NewVersion(since)
	if err != nil || sinceErr != nil {
		return true
	}
	candidates := append(versionNumber.FindAllString(constraint, -1), since, since+".99", "1.99.0")
	return slices.ContainsFunc(candidates, func(text string) bool {
		candidate, err := version.NewVersion(text)
		return err == nil && candidate.GreaterThanOrEqual(first) && constraints.Check(candidate)
	})
}
