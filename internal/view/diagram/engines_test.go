//go:build engines

package diagram

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image/png"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/view"
)

// render takes a warning for a failure, since Graphviz only warns when it gives up on a label or a route.
func render(t *testing.T, format, text string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	dot := exec.Command("dot", "-T"+format)
	dot.Stdin, dot.Stderr = strings.NewReader(text), &complaints
	output, err := dot.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("dot: %v\n%s", err, &complaints)
	}
	return output
}

func isBand(name string, level view.Level) bool {
	if level == view.LayerLevel {
		return regexp.MustCompile(`^n\d`).MatchString(name)
	}
	return regexp.MustCompile(`^cluster_\d`).MatchString(name)
}

func TestEngineDotDrawsBandsInOrderAndNamesAsText(t *testing.T) {
	for _, level := range []view.Level{view.LayerLevel, view.UnitLevel, view.ResourceLevel} {
		var drawn struct {
			Objects []struct {
				Name, BB, Pos string
				Label         []struct{ Text string } `json:"_ldraw_"`
			}
		}
		if err := json.Unmarshal(render(t, "json", written(t, DOT, graphtest.Platform(2).WithMarkup(), level)),
			&drawn); err != nil {
			t.Fatal(err)
		}
		var positions []float64
		named := false
		for _, object := range drawn.Objects {
			if corners := strings.Split(cmp.Or(object.BB, object.Pos), ","); isBand(object.Name, level) {
				x, _ := strconv.ParseFloat(corners[0], 64)
				y, _ := strconv.ParseFloat(corners[1], 64)
				positions = append(positions, map[bool]float64{true: x, false: -y}[level == view.ResourceLevel])
			}
			for _, span := range object.Label {
				named = named || strings.Contains(span.Text, graphtest.Markup)
			}
		}
		if len(positions) != 3 || !slices.IsSorted(positions) || !named {
			t.Errorf("at level %s the bands lie at %v, and the name is drawn as it is: %t", level, positions, named)
		}
	}
}

func TestEngineDotFitsAScreen(t *testing.T) {
	for _, services := range []int{0, 40, 2000} {
		size, err := png.DecodeConfig(
			bytes.NewReader(render(t, "png", written(t, DOT, graphtest.Platform(services), view.UnitLevel))))
		if err != nil || size.Width > 1920 || size.Height > 1080 {
			t.Errorf("%d services take %d by %d pixels: %v", services, size.Width, size.Height, err)
		}
	}
}
