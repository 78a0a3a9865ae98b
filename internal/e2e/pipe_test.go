package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestClosedPipeIsQuietAndLeavesFilesWhole(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	defer writer.Close()

	var stderr bytes.Buffer
	report := filepath.Join(t.TempDir(), "report.xml")
	command := exec.Command("ownlint", "check", "--no-cache", "--format", "junit="+report,
		inProject(t, "testdata/demo/faulty"))
	command.Stdout, command.Stderr = writer, &stderr
	if err := command.Run(); err == nil || stderr.Len() > 0 {
		t.Errorf("ended with %v and said %q, want a failure and silence", err, &stderr)
	}
	if written, err := os.ReadFile(report); !strings.HasSuffix(string(written), "</testsuites>\n") {
		t.Errorf("the report is not whole: %v\n%s", err, written)
	}
}
