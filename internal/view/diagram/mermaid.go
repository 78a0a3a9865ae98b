package diagram

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
)

// mermaidLinks gives each kind its line, and its words when it is drawn from head to tail.
var mermaidLinks = map[view.Kind]struct{ line, passive string }{
	view.Owns:      {"-->", "owned by"},
	view.Deploys:   {"==>", "deployed by"},
	view.Reads:     {"-.->", "read by"},
	view.Follows:   {"-.-", "goes before"},
	view.Mutates:   {"--o", "mutated by"},
	view.Conflicts: {"x--x", "conflicts with"},
}

// Mermaid writes a picture as a flowchart. Mermaid ranks nodes by their links, so every link is written
// from upstream to downstream, in the passive voice where need be.
func Mermaid(w io.Writer, p *view.Picture) error {
	m := &mermaidWriter{}
	m.WriteString("flowchart LR\n")
	for b, band := range p.Bands {
		fmt.Fprintf(m, "  subgraph band%d[\"%s\"]\n", b, mermaidText(band.Name))
		for _, node := range band.Nodes {
			m.node(node)
		}
		fmt.Fprintf(m, "  end\n  style band%d fill:%s,stroke:%s,color:%s\n", b, bandFill, bandLine, ink)
	}
	bands := bandIndexes(p)
	for i, arrow := range p.Arrows {
		m.arrow(i, arrow, bands[arrow.From]-bands[arrow.To])
	}
	m.order(p)
	m.legend(p)
	m.WriteString(`%%{init: {"flowchart": {"wrappingWidth": 640}}}%%` + "\n")
	_, err := m.WriteTo(w)
	return err
}

type mermaidWriter struct{ bytes.Buffer }

// mermaidText spells as an entity whatever Mermaid, Markdown or HTML could take for markup.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(report.Printable(text))
	plain := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		if plain(i) || strings.ContainsRune(" ,/×…", r) ||
			strings.ContainsRune("_-.", r) && plain(i-1) && plain(i+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return joinerInserter.Replace(out.String())
}

// Mermaid looks for $$formulas$$ and fa:fa-icons after it has decoded entities. A word joiner breaks
// them up, and shows as nothing.
var joinerInserter = strings.NewReplacer("#36;", "#36;#8288;", "#58;fa-", "#58;#8288;fa-")

func mermaidLines(lines ...string) string {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	for i, line := range lines {
		lines[i] = mermaidText(line)
	}
	return strings.Join(lines, "<br>")
}

func (m *mermaidWriter) node(node *view.Node) {
	const maxWords = 3
	caption, shape := times(node.Caption, node.Count), `("%s")`
	if node.Engine == "" {
		shape = `["%s"]`
	}
	label := "<small>" + mermaidText(caption) + "</small><br><b>" + mermaidText(node.Title) + "</b>"
	stores := ""
	if len(node.Stores) > 0 {
		stores = "data: " + prose.List(node.Stores, maxWords)
	}
	detail := mermaidLines(stores, prose.List(node.Detail, maxWords), prose.List(node.Environments, maxWords))
	if detail != "" {
		label += "<br><small>" + detail + "</small>"
	}
	colour, fill := EngineColour(node.Engine), "#ffffff"
	if len(node.Faults) > 0 {
		label += "<br><b>" + mermaidLines(faultText(node.Faults)...) + "</b>"
		colour = faultLine
	}
	if node.Faults.Severe() {
		fill = faultFill
	}
	fmt.Fprintf(m, "    %s"+shape+"\n    style %[1]s fill:%[3]s,stroke:%s,stroke-width:2px,color:%s\n", node.ID, label,
		fill, colour, ink)
}

// arrow takes the number of bands by which the tail lies downstream of the head.
func (m *mermaidWriter) arrow(index int, arrow *view.Arrow, downstream int) {
	from, to, s, link := arrow.From, arrow.To, strokeOf(arrow), mermaidLinks[arrow.Kind]
	passive := downstream > 0 || downstream == 0 && arrow.To.Engine != "" && arrow.Kind != view.Deploys
	if passive {
		from, to = to, from
	}
	words := strings.Join(lists.Map(arrow.Kinds(), func(kind view.Kind) string {
		if passive {
			return mermaidLinks[kind].passive
		}
		return strokes[kind].meaning
	}), ", ")
	fmt.Fprintf(m, "  %s %s|\"%s\"| %s\n", from.ID, link.line,
		mermaidLines(append([]string{words}, arrow.Faults.Names()...)...), to.ID)
	fmt.Fprintf(m, "  linkStyle %d stroke:%s,stroke-width:%gpx\n", index, s.colour, s.width)
}

// order ties each band's nodes to the next band with invisible links.
func (m *mermaidWriter) order(p *view.Picture) {
	for b := 1; b < len(p.Bands); b++ {
		above, below := p.Bands[b-1].Nodes, p.Bands[b].Nodes
		for i := range min(max(len(above), len(below)), view.Columns*view.Rows) {
			fmt.Fprintf(m, "  %s ~~~ %s\n", above[min(i, len(above)-1)].ID, below[min(i, len(below)-1)].ID)
		}
	}
}

func (m *mermaidWriter) legend(p *view.Picture) {
	lines := append([]string{
		p.Summary + ".", legendNote(p),
		"Solid links own or deploy, dotted links read or wait, and links with a ball mutate.",
	}, p.Notes...)
	for _, line := range violationLines(p) {
		lines = append(lines, line[0]+line[1])
	}
	fmt.Fprintf(m, "  legend[\"<b>%s</b><br><small>%s</small>\"]\n", mermaidText("Legend: "+p.Title),
		mermaidLines(lines...))
	fmt.Fprintf(m, "  style legend fill:#ffffff,stroke:%s,color:%s,text-align:left\n", bandLine, ink)
}
