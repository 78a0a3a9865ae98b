//go:build engines

package views

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var pictures = flag.String("pictures", "", "also check the layout of each .dot file in this `folder`")

func TestEngineDotKeepsLabelsApartAndWhole(t *testing.T) {
	for _, shape := range []struct{ layers, units int }{{4, 25}, {2, 3}, {3, 9}, {4, 12}, {7, 21}} {
		r := terragruntPlatform(t, shape.layers, shape.units)
		for _, flags := range []string{"--level layer", "--level unit", "--no-findings", "--focus live/prod/layer-1"} {
			t.Run(fmt.Sprint(shape, flags), func(t *testing.T) {
				checkLayout(t, r.output(".", strings.Fields("graph "+flags)...), flags == "--level layer")
			})
		}
	}
	demo := &repos{T: t, dir: "../../../testdata/demo"}
	demo.dir, _ = filepath.Abs(demo.dir)
	for _, level := range []string{"layer", "unit", "resource"} {
		t.Run("demo "+level, func(t *testing.T) {
			checkLayout(t, demo.output("faulty", "graph", "--level", level), level == "layer")
		})
	}
	if *pictures == "" {
		return
	}
	files, _ := filepath.Glob(filepath.Join(*pictures, "*.dot"))
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			demo.must(err)
			checkLayout(t, string(text), strings.HasSuffix(file, "layer.dot"))
		})
	}
}

// A drawn is a graph, a node or an edge as Graphviz has laid it out.
type drawn struct {
	Name       string
	Tail, Head int
	Shape      []operation `json:"_draw_"`
	Label      []operation `json:"_ldraw_"`
}

type layout struct {
	drawn
	Objects, Edges []drawn
	BB             string
}

type operation struct {
	Op, Text, Align string
	Size, Width     float64
	Pt              [2]float64
	Points          [][2]float64
}

type area struct {
	name                     string
	left, bottom, right, top float64
}

func (a area) touches(b area) bool {
	return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top
}

func (a area) holds(b area) bool {
	return a.left <= b.left && b.right <= a.right && a.bottom <= b.bottom && b.top <= a.top
}

func (d drawn) texts() (texts []area) {
	size := 0.0
	for _, o := range d.Label {
		if o.Op == "F" {
			size = o.Size
		} else if o.Op == "T" && strings.TrimSpace(o.Text) != "" {
			// Spans of one line abut, and Graphviz rounds their places.
			left := o.Pt[0] - map[string]float64{"c": 0.5, "r": 1}[o.Align]*o.Width + 0.5
			texts = append(texts, area{o.Text, left, o.Pt[1] - 0.2*size, left + o.Width - 1, o.Pt[1] + 0.75*size})
		}
	}
	return texts
}

// outline samples the curves of a box or a line.
func (d drawn) outline() (points [][2]float64) {
	for _, o := range d.Shape {
		if o.Op != "b" && o.Op != "B" {
			points = append(points, o.Points...)
			continue
		}
		for p := o.Points; len(p) > 3; p = p[3:] {
			for t := 0.0; t <= 1; t += 1.0 / 256 {
				at := func(i int) float64 {
					s := 1 - t
					return s*s*s*p[0][i] + 3*s*s*t*p[1][i] + 3*s*t*t*p[2][i] + t*t*t*p[3][i]
				}
				points = append(points, [2]float64{at(0), at(1)})
			}
		}
	}
	return points
}

func (d drawn) box() area {
	box := area{d.Name, math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, p := range d.outline() {
		box = area{d.Name, min(box.left, p[0]), min(box.bottom, p[1]), max(box.right, p[0]), max(box.top, p[1])}
	}
	return box
}

func layOutWithDot(t *testing.T, text string) (picture layout) {
	t.Helper()
	var complaints bytes.Buffer
	dot := exec.Command("dot", "-Tjson")
	dot.Stdin, dot.Stderr = strings.NewReader(text), &complaints
	output, err := dot.Output()
	if err == nil {
		err = json.Unmarshal(output, &picture)
	}
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("dot: %v\n%s", err, &complaints)
	}
	return picture
}

var boxName = regexp.MustCompile(`^n\d+$`)

// checkLayout judges by Graphviz's coordinates. In a picture of layers, no line may run through a text either.
func checkLayout(t *testing.T, text string, layers bool) {
	t.Helper()
	picture := layOutWithDot(t, text)
	var frame area
	_, _ = fmt.Sscanf(picture.BB, "%g,%g,%g,%g", &frame.left, &frame.bottom, &frame.right, &frame.top)
	var boxes, texts []area
	for _, object := range picture.Objects {
		if boxName.MatchString(object.Name) {
			boxes = append(boxes, object.box())
		}
	}
	for _, object := range slices.Concat([]drawn{picture.drawn}, picture.Objects, picture.Edges) {
		for _, label := range object.texts() {
			for _, box := range boxes {
				if own := box.name == object.Name; own && !box.holds(label) || !own && box.touches(label) {
					t.Errorf("%v crosses the edge of box %v", label, box)
				}
			}
			if i := slices.IndexFunc(texts, label.touches); i >= 0 {
				t.Errorf("%v touches %v", label, texts[i])
			}
			if !frame.holds(label) || strings.Contains(label.name, "…") {
				t.Errorf("%v is cut", label)
			}
			texts = append(texts, label)
		}
	}
	if len(boxes) == 0 || len(texts) < 2*len(boxes) {
		t.Fatalf("only %d boxes and %d texts are drawn", len(boxes), len(texts))
	}
	if layers {
		checkLayerArrows(t, picture.Edges, texts)
	}
}

func checkLayerArrows(t *testing.T, edges []drawn, texts []area) {
	t.Helper()
	joined := map[[2]int]bool{}
	for _, edge := range edges {
		if joined[[2]int{edge.Tail, edge.Head}] {
			t.Errorf("two arrows run from object %d to %d", edge.Tail, edge.Head)
		}
		joined[[2]int{edge.Tail, edge.Head}] = true
		for _, p := range edge.outline() {
			if i := slices.IndexFunc(texts, area{"", p[0], p[1], p[0], p[1]}.touches); i >= 0 {
				t.Fatalf("a line runs through %v", texts[i])
			}
		}
	}
}
