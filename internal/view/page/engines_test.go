//go:build engines

package page

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ownlint/ownlint/internal/graphtest"
)

// drive opens a page in Chromium with the driver as one more script, and returns what that saw.
func drive(t *testing.T, text string) map[string]string {
	t.Helper()
	driver, err := os.ReadFile("testdata/driver.js")
	if err != nil {
		t.Fatal(err)
	}
	text = strings.Replace(text, "script-src ", "script-src "+hashSource(string(driver))+" ", 1)
	text = strings.Replace(text, "</body>", `<script type="module">`+string(driver)+"</script></body>", 1)
	file := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--window-size=1920,1080",
		"--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium has no sandbox for root
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, "chromium", append(args, "file://"+file)...).Output()
	match := regexp.MustCompile(`seen:(%7B[^<]*)`).FindSubmatch(dom)
	if err != nil || match == nil {
		t.Fatalf("chromium did not run the driver: %v", err)
	}
	var seen map[string]string
	unescaped, _ := url.PathUnescape(string(match[1]))
	if err := json.Unmarshal([]byte(unescaped), &seen); err != nil || seen["error"] != "" {
		t.Fatal(err, seen["error"])
	}
	return seen
}

func TestEngineChromiumSearchesOpensAndClicks(t *testing.T) {
	seen := drive(t, pageOf(t, graphtest.Platform(2000).WithMarkup()))
	for step, wants := range map[string][]string{
		"arrows":   {"multi-owner,multi-owner,reverse-mutation"},
		"card":     {"Units (2,000)"},
		"unit":     {"infra/storage/main:1", "team: platform", "aws_s3_bucket/ledger"},
		"resource": {"Owned by (2)", "apps/billing", "infra/storage/main:3", "multi-owner"},
		"finding":  {"error: multi-owner", "Fix"},
		"many":     {"2,000 units and 20,000 resources match."},
		"size":     {"small"},
		"one":      {"services/service-1999", "ConfigMap/service-1999-part-9"},
		"none":     {"No unit or resource matches “1999-part-9” with engine terraform."},
		"markup":   {"Role/" + graphtest.Markup},
	} {
		for _, want := range wants {
			if !strings.Contains(seen[step], want) {
				t.Errorf("step %s shows %q, without %q", step, seen[step], want)
			}
		}
	}
}
