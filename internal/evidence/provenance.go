package evidence

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/snapshot"
	"github.com/ownlint/ownlint/internal/source"
)

// Provenance says where a change comes from, and who stands behind it.
type Provenance struct {
	Source Source  `json:"source"`
	Actor  *string `json:"actor"`
	// Approvers is null when nothing names any. ActorFrom and ApproversFrom say how each is known.
	Approvers     []string `json:"approvers"`
	ActorFrom     *string  `json:"actorFrom"`
	ApproversFrom *string  `json:"approversFrom"`
	Logs          []string `json:"logs"`
}

// A Source is the commit that was checked.
type Source struct {
	Repository  *string `json:"repository"`
	Commit      *string `json:"commit"`
	Author      *string `json:"author"`
	CommittedAt *string `json:"committedAt"`
	// Modified is true when tracked files differ from the commit.
	Modified *bool `json:"modified"`
}

// Given holds what flags state. It outweighs the environment and git.
type Given struct {
	Actor           string
	Approvers, Logs []string
}

// A system is a CI system, with templates over its environment variables. One that refers to an unset
// variable gives nothing.
type system struct {
	name, marker string
	actor, log   string
	commit       string
	bases        []string
}

var systems = []system{
	{
		"GitHub Actions", "GITHUB_ACTIONS", "$GITHUB_ACTOR",
		"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID",
		"$GITHUB_SHA", []string{"origin/$GITHUB_BASE_REF"},
	},
	{
		"GitLab CI", "GITLAB_CI", "$GITLAB_USER_LOGIN", "$CI_JOB_URL", "$CI_COMMIT_SHA",
		[]string{"$CI_MERGE_REQUEST_DIFF_BASE_SHA", "$CI_COMMIT_BEFORE_SHA"},
	},
	{
		"Buildkite", "BUILDKITE", "$BUILDKITE_BUILD_CREATOR", "$BUILDKITE_BUILD_URL", "$BUILDKITE_COMMIT",
		[]string{"origin/$BUILDKITE_PULL_REQUEST_BASE_BRANCH"},
	},
	{"CircleCI", "CIRCLECI", "$CIRCLE_USERNAME", "$CIRCLE_BUILD_URL", "$CIRCLE_SHA1", nil},
	{"Jenkins", "JENKINS_URL", "$CHANGE_AUTHOR", "$BUILD_URL", "$GIT_COMMIT", []string{"origin/$CHANGE_TARGET"}},
}

// An Environment returns the value of a variable.
type Environment func(name string) string

func (env Environment) system() system {
	for _, s := range systems {
		if env(s.marker) != "" || env.expand(s.actor) != "" {
			return s
		}
	}
	return system{}
}

func (env Environment) expand(template string) string {
	complete := true
	text := os.Expand(template, func(name string) string {
		complete = complete && env(name) != ""
		return env(name)
	})
	if !complete {
		return ""
	}
	return text
}

// Base returns the revision that the CI system compares the change with, if the clone in a folder has it.
func (env Environment) Base(dir string) string {
	for _, template := range env.system().bases {
		if revision := env.expand(template); revision != "" &&
			git(dir, "merge-base", "--end-of-options", revision, "HEAD") != "" {
			return revision
		}
	}
	return ""
}

// git gives nothing where there is no repository or no commit, which the record shows as null.
func git(dir string, args ...string) string {
	output, err := source.Git(dir, args...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

func lastCommit(dir, format string) string {
	return git(dir, "log", "-1", "--no-show-signature", "--format="+format)
}

// Gather works out the provenance of the checkout in a folder.
func Gather(dir string, env Environment, given Given) Provenance {
	ci := env.system()
	commit, author := lastCommit(dir, "%H"), lastCommit(dir, "%an <%ae>")
	p := Provenance{Logs: []string{}, Source: Source{
		Repository: orNull(snapshot.RepositoryAt(dir).URL), Commit: orNull(cmp.Or(commit, env.expand(ci.commit))),
		Author: orNull(author), CommittedAt: orNull(lastCommit(dir, "%cI")),
	}}
	if commit != "" {
		p.Source.Modified = isModified(dir)
	}
	for _, actor := range [][2]string{
		{given.Actor, "flag"}, {env.expand(ci.actor), ci.name}, {author, "commit author"},
	} {
		if p.Actor == nil && actor[0] != "" {
			p.Actor, p.ActorFrom = &actor[0], &actor[1]
		}
	}
	if trailers := lastCommit(dir,
		"%(trailers:key=Approved-by,key=Reviewed-by,valueonly,unfold)"); len(given.Approvers) > 0 {
		p.Approvers, p.ApproversFrom = given.Approvers, orNull("flag")
	} else if trailers != "" {
		p.Approvers, p.ApproversFrom = strings.Split(trailers, "\n"), orNull("commit trailers")
	}
	for _, link := range append([]string{env.expand(ci.log)}, given.Logs...) {
		link = source.PrintableURL(link)
		if link != "" && !slices.Contains(p.Logs, link) {
			p.Logs = append(p.Logs, link)
		}
	}
	return p
}

// isModified switches off the filters that git would otherwise run to compare files with the index.
func isModified(dir string) *bool {
	var args []string
	for setting := range strings.Lines(git(dir, "config", "--name-only", "--get-regexp",
		`^filter\..*\.(clean|process|required)$`)) {
		args = append(args, "-c", strings.TrimSpace(setting)+"=")
	}
	status, err := source.Git(dir,
		append(args, "status", "--porcelain", "--untracked-files=no", "--ignore-submodules", "--", ".")...)
	if err != nil {
		return nil
	}
	return new(len(status) > 0)
}
