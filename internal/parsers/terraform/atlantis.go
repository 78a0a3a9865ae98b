package terraform

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

const atlantisFile = "atlantis.yaml"

// atlantisGaps reports a file that does not parse, since its roots then lose their variants.
func atlantisGaps(r *load.Reader) (gaps []graph.Gap) {
	for _, file := range r.Inventory() {
		if path.Base(file) != atlantisFile || path.Dir(file) != path.Clean(r.RootOf(file)) {
			continue
		}
		for _, gap := range r.Document(file).Gaps {
			gap.Covers = file
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// atlantisVariants returns the ways in which atlantis.yaml applies a root, where it passes variables or names a
// workspace.
func atlantisVariants(r *load.Reader, dir string) []variant {
	top := r.RootOf(dir)
	file := path.Join(top, atlantisFile)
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
		known := map[string]string{"WORKSPACE": v.Workspace, "PROJECT_NAME": project.Get("name").Text(), "DIR": "."}
		command := shellVariable.ReplaceAllStringFunc(commandsOf(steps), func(written string) string {
			return cmp.Or(known[strings.Trim(written, "${}")], written)
		})
		// Atlantis passes env/WORKSPACE.tfvars by itself.
		v.VarFiles = lists.Filter([]string{path.Join(dir, "env", v.Workspace+".tfvars")}, r.IsFile)
		v.VarFiles = lists.AppendNew(v.VarFiles, filesAfter(command, "-var-file", dir)...)
		v.BackendFiles = lists.Filter(filesAfter(command, "-backend-config", dir), r.IsFile)
		v.Vars = varsIn(command)
		switch last := len(v.VarFiles) - 1; {
		case last >= 0:
			v.Name = convention.VariantOf(v.VarFiles[last])
		case v.Workspace != "default":
			v.Name = v.Workspace
		case len(v.Vars) > 0:
			v.Name = cmp.Or(project.Get("name").Text(), v.Workspace)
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

var shellVariable = regexp.MustCompile(`\$(\w+|\{\w+\})`)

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

// wordsAfter returns the values of a flag in a command line.
func wordsAfter(command, flag string) (values []string) {
	words := strings.Fields(strings.NewReplacer(flag+"=", flag+" ", `"`, "", "'", "").Replace(command))
	for i := 1; i < len(words); i++ {
		if strings.HasSuffix(words[i-1], flag) {
			values = append(values, words[i])
		}
	}
	return values
}

// filesAfter leaves out what only the server can find, such as $SECRETS/a.tfvars or /etc/a.tfvars.
func filesAfter(command, flag, dir string) (files []string) {
	for _, word := range wordsAfter(command, flag) {
		if !strings.Contains(word, "$") && !path.IsAbs(word) {
			files = lists.AppendNew(files, path.Join(dir, word))
		}
	}
	return files
}

// plainVar matches an assignment that the shell leaves as it is.
var plainVar = regexp.MustCompile(`^([\w-]+)=([\w.:/@-]+)$`)

func varsIn(command string) map[string]string {
	vars := map[string]string{}
	for _, word := range wordsAfter(command, "-var") {
		if match := plainVar.FindStringSubmatch(word); match != nil && !convention.IsCredential(match[1]) {
			vars[match[1]] = match[2]
		}
	}
	return vars
}
