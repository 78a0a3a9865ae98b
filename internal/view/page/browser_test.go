//go:build engines

package page

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A browser is one tab of Chromium, with the probes of testdata/probes.js.
type browser struct {
	*testing.T
	tab    context.Context
	probes string
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	probes, err := os.ReadFile("testdata/probes.js")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium has no sandbox for root
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx, string(probes)}
}

// save writes a page, and returns its address.
func (b browser) save(text string) string {
	file := filepath.Join(b.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	return "file://" + file
}

func (b browser) do(action chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.tab, action); err != nil {
		b.Fatal(err)
	}
	b.probe("settle")
}

// open loads an address anew, also when only its fragment differs from the present one.
func (b browser) open(address string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"))
	b.do(chromedp.Navigate(address))
}

func (b browser) evaluate(expression string) string {
	b.Helper()
	text, err := chromedp.Run(b.tab, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression[max(0, len(expression)-100):], err)
	}
	return text
}

func (b browser) probe(name string, args ...any) string {
	b.Helper()
	encoded, _ := json.Marshal(append([]any{}, args...))
	return b.evaluate(fmt.Sprintf("{%s}\nprobes.%s(...%s)", b.probes, name, encoded))
}

func (b browser) click(selector, text string) {
	b.Helper()
	var x, y float64
	_, _ = fmt.Sscan(b.probe("find", selector, text), &x, &y)
	b.do(chromedp.MouseClickXY(x, y))
}

func (b browser) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// search goes to the field by its shortcut. KeyEvent would type the slash although the page prevents that.
func (b browser) search(text string) {
	b.Helper()
	_, err := chromedp.Call(b.tab, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"})
	if err != nil {
		b.Fatal(err)
	}
	b.press(text)
}

// expect looks for texts in what a selector matches, in any letter case. One that begins with ! must be absent.
func (b browser) expect(selector string, wants ...string) {
	b.Helper()
	got := b.probe("text", selector)
	for _, want := range wants {
		text, absent := strings.CutPrefix(want, "!")
		if strings.Contains(strings.ToLower(got), strings.ToLower(text)) == absent {
			b.Errorf("%s should have %q, and has\n%.1500s", selector, want, got)
		}
	}
}
