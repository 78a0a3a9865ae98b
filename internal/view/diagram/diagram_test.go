package diagram

import (
	"io"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/view"
)

func written(t *testing.T, write func(io.Writer, *view.Picture) error, b *graphtest.Builder, level view.Level) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, b.Select(t, view.Filter{}).Picture(level, false)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOneGraphGivesOneTextWithoutMarkup(t *testing.T) {
	for name, write := range map[string]func(io.Writer, *view.Picture) error{"dot": DOT, "mermaid": Mermaid} {
		for _, level := range []view.Level{view.LayerLevel, view.UnitLevel, view.ResourceLevel} {
			text := written(t, write, graphtest.Platform(20).WithMarkup(), level)
			if text != written(t, write, graphtest.Platform(20).WithMarkup(), level) {
				t.Errorf("%s at level %s differs between runs", name, level)
			}
			if strings.Contains(text, `<b>"x"`) {
				t.Errorf("%s at level %s holds a name as markup", name, level)
			}
			for _, want := range []string{"substrate", "reverse-mutation", "multi-owner", faultLine} {
				if !strings.Contains(text, want) {
					t.Errorf("%s at level %s lacks %q", name, level, want)
				}
			}
		}
	}
}

func TestMermaidLinksRunDownstream(t *testing.T) {
	text := written(t, Mermaid, graphtest.Platform(1), view.LayerLevel)
	for _, want := range []string{
		`n2 ==>|"deploys"| n3`, `n1 --o|"mutated by, read by, conflicts with<br>`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

func TestWrapLosesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"infra/network": "infra/network",
		"terraform/deployments/publishing/network": "terraform/deployments/|publishing/network",
		"data: aws_s3_bucket_name ×3, +1":          "data: aws_s3_bucket_|name ×3, +1",
		"kubernetes/apps/plexes/****":              "kubernetes/apps/|plexes/****",
		strings.Repeat("x", 25):                    strings.Repeat("x", 20) + "|xxxxx",
	} {
		if got := strings.Join(smallFont.wrap(text, 110), "|"); got != want {
			t.Errorf("%s is wrapped as %s, want %s", text, got, want)
		}
	}
}

func TestMermaidText(t *testing.T) {
	if got, want := mermaidText(`aws_vpc/a-b "_c_" $$ fa:fa-car`),
		"aws_vpc/a-b #34;#95;c#95;#34; #36;#8288;#36;#8288; fa#58;#8288;fa-car"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
