//go:build engines

package page

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/graphtest"
)

// explored adds to the usual platform an Application with a guarded part, and names that are hard to search for.
func explored(services int) *graphtest.Builder {
	b := graphtest.Platform(services).WithMarkup()
	for _, name := range []string{"dashboards", "dns-records", "rds-proxy", "rds"} {
		b.Edge(b.Unit("terraform", "substrate", "infra/"+name), graph.Owns, "aws_iam_policy", name)
	}
	root, shop := b.Unit("argocd", "control-plane", "root"), b.Unit("argocd", "runtime", "shop")
	shop.Parent, shop.DeployedAs = root.ID, b.Edge(root, graph.Owns, "Application", "shop").Key
	cascade := []graph.DeletePath{{On: graph.Cascade, How: "the finalizer deletes it"}}
	b.Edge(shop, graph.Owns, "PersistentVolumeClaim", "carts").Paths = cascade
	kept := b.Edge(shop, graph.Owns, "Secret", "keys")
	kept.Paths, kept.Guards = cascade, []graph.Guard{{Name: "Delete=false", Stops: []graph.Trigger{graph.Cascade}}}
	b.Edge(shop, graph.Mutates, "aws_s3_bucket", "ledger").Writes = []graph.Write{{Field: "lifecycle_rule"}}
	b.Edge(root, graph.Owns, "aws_iam_role", "rds").Key.Account = graph.Literal("111122223333")
	return b
}

// TestEngineChromium starts one browser for all of its parts, since that takes longer than any of them.
func TestEngineChromium(t *testing.T) {
	b := startBrowser(t)
	address := b.save(pageOf(t, explored(3)))
	b.do(chromedp.EmulateViewport(1280, 800))
	for name, part := range map[string]func(browser, string){
		"history": testHistory, "links": testLinks, "details": testDetails, "search": testSearch,
		"filters": testFilters, "keyboard": testKeyboard, "widths": testWidths, "large": testLarge,
	} {
		t.Run(name, func(t *testing.T) {
			b.T = t
			b.open(address)
			part(b, address)
		})
	}
}

func testHistory(b browser, _ string) {
	steps := []struct {
		act                       func()
		controls, heading, status string
	}{
		{func() {}, ",,,,", "Overview", "!for"},
		{func() { b.click(".card", "infra/storage") }, ",,,,", "infra/storage", "!for"},
		{func() { b.probe("choose", "layer", "runtime") }, ",runtime,,,", "infra/storage", "for layer runtime"},
		{func() { b.search("ledger") }, "ledger,runtime,,,", "Overview", "“ledger” with layer runtime"},
		{func() { b.click(".hits a", "ledger") }, "ledger,runtime,,,", "aws_s3_bucket/ledger", "“ledger”"},
	}
	verify := func(i int) {
		b.Helper()
		if got := b.probe("controls"); got != steps[i].controls {
			b.Errorf("at step %d the controls show %q", i, got)
		}
		b.expect("#details h2", steps[i].heading)
		b.expect("#status", steps[i].status)
	}
	for i, step := range steps {
		step.act()
		verify(i)
	}
	for i := len(steps) - 1; i > 0; i-- {
		b.do(chromedp.Reload())
		verify(i)
		b.probe("travel", -1)
		verify(i - 1)
	}
	for i := 1; i < len(steps); i++ {
		b.probe("travel", 1)
		verify(i)
	}
}

func testLinks(b browser, address string) {
	b.click("#details a", "has two lifecycle owners")
	finding := b.evaluate("location.href")
	b.open(finding)
	b.expect("#details", "error: multi-owner", "Fix")

	b.open(address + "#resource=" + url.QueryEscape("Role/"+url.PathEscape(graphtest.Markup)))
	b.expect("#details h2", "Role/"+graphtest.Markup)
	b.open(address + "#unit=terraform:infra/storage")
	b.expect("#details", "infra/storage/main:1", "team: platform", "aws_s3_bucket/ledger")
	b.expect(".unit.open", "infra/storage", "aws_s3_bucket/ledger")

	b.open(address + "#team=gone&unit=terraform:gone")
	b.expect("#details", "Not on this page", "terraform:gone")
	b.expect("#status", "Nothing matches team gone")
	if got := b.probe("controls"); got != ",,,gone," {
		b.Errorf("the controls show %q", got)
	}
}

func testDetails(b browser, address string) {
	b.open(address + "#resource=aws_s3_bucket/ledger")
	b.expect("#details", "Owned by (2)", "an ordinary change can delete it: Terraform destroys it",
		"writes lifecycle_rule")
	b.open(address + "#resource=Application/shop")
	b.expect("#details", "takes along (1)\nPersistentVolumeClaim/carts", "the finalizer deletes it",
		"leaves (1)\nSecret/keys", "guarded by Delete=false")
	b.click("#details h3 + ul a", "shop")
	b.expect("#details", "Declared by Application/shop", "Owns (2)")
}

func testSearch(b browser, address string) {
	for text, first := range map[string]string{
		"rds": "infra/rds", "rds role": "aws_iam_role/rds", "runtime": "runtime", "multi-owner": "multi-owner",
		"arn:aws:iam::111122223333:role/ci/rds": "aws_iam_role/rds", "arn:aws:iam::1:policy/rds": "aws_iam_policy/rds",
		"arn:aws:iam::999999999999:role/rds": "", "arn:aws:s3:::ledger/*": "aws_s3_bucket/ledger",
		"s3://ledger/2024/01.csv": "aws_s3_bucket/ledger", "storage/main": "infra/storage/main",
	} {
		b.evaluate(fmt.Sprintf("location.hash = %q", "q="+url.QueryEscape(text)))
		b.probe("settle")
		if got := b.evaluate(`document.querySelector(".hits a")?.innerText ?? ""`); got != first {
			b.Errorf("%s finds %q first, want %q", text, got, first)
		}
	}
	b.open(address + "#q=ledger")
	b.expect("#details", "aws_s3_bucket/ledger has two", "!Role/")
}

func testFilters(b browser, _ string) {
	b.expect("#summary", "16 units, 45 resources", "2 errors, 2 warnings")
	b.probe("choose", "environment", "prod")
	b.expect("#status", "1 unit, 1 resource for environment prod", "14 units with no known environment")
	b.expect("#details", "Errors (0 of 2)", "Warnings (1 of 2)", "aws_vpc/prod", "!ledger")
	b.click("#status a", "no known environment")
	b.expect("#status", "14 units")
	b.expect("#tree", "infra/storage", "!infra/prod/network")
}

func testKeyboard(b browser, _ string) {
	b.search("rds")
	b.evaluate(`document.querySelector(".hits a").focus(), ""`)
	b.press(kb.Enter)
	b.expect("#details h2:focus", "infra/rds")
	b.press(kb.Escape)
	b.expect(".hits a:focus", "infra/rds")
}

func testWidths(b browser, address string) {
	for _, width := range []int64{960, 1600, 1280} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.expect(".arrow-label", "multi-owner", "reverse-mutation")
		if faults := b.probe("mapFaults"); faults != "" {
			b.Errorf("at %d pixels:\n%s", width, faults)
		}
	}
	for _, fragment := range []string{"", "#resource=aws_s3_bucket/ledger", "#q=o&unit=flux:clusters/main"} {
		b.open(address + fragment)
		if faint := b.probe("faintTexts"); faint != "" {
			b.Errorf("too faint at %q:\n%s", fragment, faint)
		}
	}
}

func testLarge(b browser, _ string) {
	b.open(b.save(pageOf(b.T, explored(2000))))
	b.click(".card", "services/*")
	b.expect("#details", "Units (2,000)")
	b.search("configmap")
	b.expect("#status", "20,000 resources")
	if b.evaluate(`String(document.querySelectorAll("*").length < 5000)`) != "true" {
		b.Error("the document holds more than a page of each list")
	}
}
