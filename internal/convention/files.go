package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
)

var (
	unappliedFolder = regexp.MustCompile(`(?i)(^|/)[_.]?(samples?|examples?|demos?|patches|[^/]+[-_]tests?)(/|$)`)
	// leftoverWord marks a file that was forgotten rather than offered.
	leftoverWord = regexp.MustCompile(`(?i)\b(copy|old|new|bak|backup|orig|v?\d+)\b`)
	siteWords    = strings.Fields("north south east west central eu us uk ap emea apac blue green")
)

// AreAlternatives reports whether people choose between files of one folder, and never apply them together.
func AreAlternatives(files []string) bool {
	return areOptions(files) || areForDifferentTargets(files) || unappliedFolder.MatchString(path.Dir(files[0]))
}

// areOptions recognises runner.yaml beside runner-arm.yaml: each file's name extends the shortest.
func areOptions(files []string) bool {
	stems := lists.Map(files, func(file string) string {
		return strings.ReplaceAll(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_", "-")
	})
	slices.Sort(stems)
	return lists.All(stems[1:], func(stem string) bool {
		added, extends := strings.CutPrefix(stem, stems[0])
		return extends && strings.IndexAny(added, "-.") == 0 && !leftoverWord.MatchString(added)
	})
}

// areForDifferentTargets recognises dev.yaml beside prod.yaml, and north-prod.yaml beside south-prod.yaml.
func areForDifferentTargets(files []string) bool {
	targets := lists.Map(files, func(file string) string {
		sites := lists.Filter(wordsOf(path.Base(file)), func(word string) bool {
			return slices.Contains(siteWords, word)
		})
		return EnvironmentIn(path.Base(file)) + strings.Join(sites, " ")
	})
	return !slices.Contains(targets, "") && len(lists.Distinct(targets)) == len(files)
}

var sampleFolders = []string{"examples", "test", "tests", "testdata", "fixtures"}

// IsSampleFolder reports whether a folder holds examples or fixtures. environments lists the folders beside it that
// are named for one and hold infrastructure code: test beside dev or prod is an environment too.
func IsSampleFolder(name string, environments func() []string) bool {
	return slices.Contains(sampleFolders, name) && (name != "test" || len(environments()) == 0)
}

// IsEnvironment reports whether a folder is named for an environment, and for nothing else as demo may be.
func IsEnvironment(name string) bool {
	environment := EnvironmentIn(name)
	return environment != "" && !slices.Contains(topicWords, environment) || IsProduction(name)
}

var (
	// sampleRepository leaves out "templates", which is also what people call the stacks that they run.
	sampleRepository = regexp.MustCompile(
		`(^|[^a-z])((example|sample|demo|workshop|tutorial)s?|template|starter)([^a-z]|$)`)
	// sampleOwner takes plurals only, since "example" is how documents spell any owner.
	sampleOwner = regexp.MustCompile(`(^|[^a-z])(examples|samples)([^a-z]|$)`)
	// teardownScript leaves out makefiles and wrappers, which offer every command whether or not it is ever run.
	teardownScript = regexp.MustCompile(
		`(?i)^(destroy|teardown|tear-down|cleanup|clean-up)[\w-]*\.(sh|ps1)$|\.tm\.hcl$`)
)

// IsSampleRepository reports whether an address, as HOST/OWNER/NAME, is that of something to copy.
func IsSampleRepository(address string) bool {
	return sampleRepository.MatchString(path.Base(address)) || sampleOwner.MatchString(path.Base(path.Dir(address)))
}

// IsTeardownScript recognises a script that may destroy the root beside it, or a file of Terramate's scripts.
func IsTeardownScript(name string) bool { return teardownScript.MatchString(name) }

// IsDocumentation recognises the files in a folder of code that nothing builds from.
func IsDocumentation(file string) bool {
	return slices.Contains([]string{".md", ".png", ".svg", ".jpg"}, strings.ToLower(path.Ext(file))) ||
		slices.Contains([]string{"LICENSE", "CODEOWNERS", ".gitignore", ".ownlint.yaml"}, path.Base(file))
}

// IsAmongEnvironments recognises envs/test, which is an environment even when it is the only one.
func IsAmongEnvironments(dir string) bool {
	parents := []string{"env", "envs", "environments", "clusters", "overlays", "live"}
	return path.Base(dir) == "test" && slices.Contains(parents, path.Base(path.Dir(dir)))
}

var annotationsValue = regexp.MustCompile(`\.Values\.([\w.]*[aA]nnotations)\b`)

// AnnotationValues returns the values from which a chart's template seems to take annotations.
func AnnotationValues(template string) (names []string) {
	for _, match := range annotationsValue.FindAllStringSubmatch(template, -1) {
		if !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}
