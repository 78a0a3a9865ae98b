package pulumi

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// lockFiles maps a package manifest to the files that pin it.
var lockFiles = []struct {
	manifest string
	locks    []string
}{
	{
		"package.json",
		[]string{"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"},
	},
	{"go.mod", []string{"go.sum"}},
	{"pyproject.toml", []string{"poetry.lock", "uv.lock", "pdm.lock", "pylock.toml", "requirements.txt"}},
	{"Pipfile", []string{"Pipfile.lock"}},
}

// judgeProject records where the project and the stack's settings fall short for production.
func (l *loader) judgeProject() {
	if l.ProjectFile == "" {
		return
	}
	if url := l.project.body.Get("backend", "url"); strings.HasPrefix(url.Raw(), "file:") {
		l.ctx.Violation(graph.Violation{Code: graph.FileBackend, At: url.In(l.ProjectFile)})
	}
	if secret := firstSecret(l.settings.Get("config")); secret != nil && !l.settings.Get("secretsprovider").IsSet() {
		l.ctx.Violation(graph.Violation{Code: graph.NoSecretsProvider, At: secret.In(l.stackFile)})
	}
	for _, entry := range lockFiles {
		if manifest := path.Join(l.Dir, entry.manifest); l.ctx.IsFile(manifest) && !l.isLocked(entry.locks) {
			l.ctx.Violation(graph.Violation{
				Code: graph.NoPackageLock, Subject: entry.manifest, Setting: entry.locks[0], At: graph.File(manifest),
			})
		}
	}
}

// isLocked also looks above the project, where a workspace keeps its one lock file.
func (l *loader) isLocked(locks []string) bool {
	for dir := l.Dir; ; dir = path.Dir(dir) {
		if slices.ContainsFunc(locks, func(lock string) bool { return l.ctx.IsFile(path.Join(dir, lock)) }) {
			return true
		}
		if dir == path.Dir(dir) || dir == l.ctx.RootOf(l.Dir) {
			return false
		}
	}
}

func firstSecret(v *value.Value) *value.Value {
	if v.Kind() == value.Map && isSealed(v) {
		return v
	}
	children := slices.Clone(v.Items())
	for _, item := range v.Fields() {
		children = append(children, item)
	}
	for _, child := range children {
		if secret := firstSecret(child); secret != nil {
			return secret
		}
	}
	return nil
}
