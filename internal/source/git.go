package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// gitLocationVariables are set by git for its hooks. They would point every command at the hook's
// repository, whichever folder it runs in.
var gitLocationVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}

// GitEnvironment returns the process's environment without what ties git to one repository.
func GitEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(gitLocationVariables, name)
	})
}

// gitCommand keeps git from running a repository's file monitor, taking locks or fetching objects.
func gitCommand(dir string, args ...string) *exec.Cmd {
	command := exec.Command("git", append([]string{
		"-c", "core.fsmonitor=false", "-c", "protocol.allow=never",
	}, args...)...)
	command.Dir = dir
	command.Env = append(GitEnvironment(), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0",
		"LC_ALL=C")
	return command
}

// errRefused is for a checkout that belongs to another user, as is usual in a container. Going on without git
// would lose the remotes, and with them every error in what Argo CD or Flux deploys.
var errRefused = errors.New("ownlint needs git to read the remotes and what is ignored. If you trust this checkout")

// Git runs a read-only git command in a folder and returns its output.
func Git(dir string, args ...string) ([]byte, error) {
	var output bytes.Buffer
	if err := runGit(&output, dir, args...); err != nil {
		return nil, err
	}
	return output.Bytes(), nil
}

func runGit(output io.Writer, dir string, args ...string) error {
	var complaints strings.Builder
	command := gitCommand(dir, args...)
	command.Stdout, command.Stderr = output, &complaints
	err := command.Run()
	if err == nil || complaints.Len() == 0 {
		return err
	}
	first, _, _ := strings.Cut(complaints.String(), "\n")
	message := "git: " + strings.TrimPrefix(first, "fatal: ")
	if _, folder, refused := strings.Cut(message, "dubious ownership in repository at "); refused {
		return fmt.Errorf("%s\n%w, run `git config --global --add safe.directory %s`", message, errRefused, folder)
	}
	return errors.New(message)
}

// isPlainTop reports whether a folder is the top of a repository whose files lie in its .git, so that git need not be
// asked where they are.
func isPlainTop(dir string) bool {
	info, err := os.Lstat(filepath.Join(dir, ".git", "index"))
	return err == nil && info.Mode().IsRegular()
}
