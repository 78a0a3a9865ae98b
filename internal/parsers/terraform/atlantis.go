package terraform

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// atlantisVariants returns the ways in which atlantis.yaml applies a root, where it passes var files or names a
// workspace.
func atlantisVariants(r *load.Reader, dir string) []variant {
	top := r.RootOf(dir)
	file := path.Join(top, "atlantis.yaml")
	if !r.IsFile(file) {
		return nil
	}
	settings := r.Document(file).Body
	var variants []variant
	for _, project := range settings.Get("projects").Items() {
		if path.Join(top, project.Get("dir").Text()) != dir {
			continue
		}
		v := variant{Workspace: cmp.Or(project.Get("workspace").Text(), "default")}
		steps := settings.Get("workflows", cmp.Or(project.Get("workflow").Text(), "default"), "plan", "steps")
		fill := strings.NewReplacer("$WORKSPACE", v.Workspace, "${WORKSPACE}", v.Workspace,
			"$PROJECT_NAME", project.Get("name").Text(), "${PROJECT_NAME}", project.Get("name").Text())
		// Atlantis passes env/WORKSPACE.tfvars by itself.
		v.VarFiles = filesIn(r, dir, fill.Replace("-var-file env/$WORKSPACE.tfvars "+commandsOf(steps)), "-var-file")
		v.BackendFiles = filesIn(r, dir, fill.Replace(commandsOf(steps)), "-backend-config")
		switch last := len(v.VarFiles) - 1; {
		case last >= 0:
			v.Name = convention.VariantOf(v.VarFiles[last])
		case v.Workspace != "default":
			v.Name = v.Workspace
		default:
			continue
		}
		if slices.ContainsFunc(variants, func(other variant) bool { return other.Name == v.Name }) {
			v.Name = cmp.Or(project.Get("name").Text(), v.Workspace)
		}
		variants = append(variants, v)
	}
	return variants
}

// commandsOf joins the extra arguments and the commands of a workflow's steps.
func commandsOf(steps *value.Value) string {
	var words []string
	for _, step := range steps.Items() {
		for _, settings := range step.Fields() {
			words = append(words, settings.Raw(), settings.Get("command").Raw())
			words = append(words, lists.Map(settings.Get("extra_args").Items(), (*value.Value).Raw)...)
		}
	}
	return strings.Join(words, " ")
}

// filesIn returns the files that follow a flag in a command line, and that exist.
func filesIn(r *load.Reader, dir, command, flag string) (files []string) {
	words := strings.Fields(strings.NewReplacer(flag+"=", flag+" ", `"`, "", "'", "").Replace(command))
	for i := 1; i < len(words); i++ {
		if file := path.Join(dir, words[i]); strings.HasSuffix(words[i-1], flag) && r.IsFile(file) {
			files = lists.AppendNew(files, file)
		}
	}
	return files
}
