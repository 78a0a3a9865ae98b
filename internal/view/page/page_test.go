package page

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/view"
)

func pageOf(t *testing.T, b *graphtest.Builder) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, b.Select(t, view.Filter{})); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPageHoldsItsDataAndFetchesNothing(t *testing.T) {
	text := pageOf(t, graphtest.Platform(1).WithMarkup())
	if found := regexp.MustCompile(`\b(src|href)=|@import|innerHTML`).FindString(text); found != "" {
		t.Errorf("the page holds %s", found)
	}
	_, rest, _ := strings.Cut(text, `type="application/json">`)
	embedded, _, _ := strings.Cut(rest, "</script>")
	var got data
	if err := json.Unmarshal([]byte(embedded), &got); err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(got.Resources, func(r resource) bool { return r.Name == "Role/"+graphtest.Markup })
	if i < 0 || len(got.Resources[i].Edges) != 2 ||
		!slices.ContainsFunc(got.Findings, func(f finding) bool { return f.Parties[0].Resource == i }) {
		t.Errorf("the resource with two owners is not tied to them and its finding: %+v", got)
	}
}
