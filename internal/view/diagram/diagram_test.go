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
		`n1 -.->|"read by"| n3`, `n2 ==>|"deploys"| n3`, `n1 --o|"mutated by<br>reverse-mutation"| n3`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

func TestClipPathKeepsTheEnd(t *testing.T) {
	for text, want := range map[string]string{
		"infra/network": "infra/network",
		"terraform/deployments/publishing/network":           "…/publishing/network",
		"module.platform.module.network.aws_subnet.private":  "…aws_subnet.private",
		"spaces/a-cluster-with-a-very-long-name/*/resources": "…/a-cluster…/*/resources",
	} {
		if got := smallFont.clipPath(text, 110); got != want {
			t.Errorf("%s is clipped to %s, want %s", text, got, want)
		}
	}
}

func TestMermaidText(t *testing.T) {
	if got, want := mermaidText(`aws_vpc/a-b "_c_" $$ fa:fa-car`),
		"aws_vpc/a-b #34;#95;c#95;#34; #36;#8288;#36;#8288; fa#58;#8288;fa-car"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
