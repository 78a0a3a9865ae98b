package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/who"
)

// maxHovered bounds the resources in a hover. A block has one for each instance and environment.
const maxHovered = 5

// A declaration is a block or a document of one file, with all the edges that it gives or brings in.
type declaration struct {
	at    graph.Location
	edges []*graph.Edge
}

// declarationAt returns the innermost declaration around a line of the checked text, counted from 1.
func (c *check) declarationAt(f *file, line int) (found declaration) {
	w := c.result.Workspace
	isHere, holds := map[string]bool{}, map[graph.Location]bool{}
	var brought []*graph.Edge
	for _, edge := range c.result.Head.Edges() {
		for i, at := range edge.Locations {
			if _, known := isHere[at.Path]; !known {
				onDisk, _ := w.Tree.OnDisk(at.Path)
				isHere[at.Path] = onDisk == f.path
			}
			if !isHere[at.Path] || at.Line < found.at.Line {
				continue
			}
			if _, known := holds[at]; !known {
				holds[at] = line == at.Line || lint.DeclarationHolds(f.checked, at, line)
			}
			if !holds[at] {
				continue
			}
			if at.Line > found.at.Line {
				found, brought = declaration{at: at}, nil
			}
			if i == 0 {
				found.edges = append(found.edges, edge)
			} else {
				brought = append(brought, edge)
			}
		}
	}
	if len(found.edges) == 0 {
		found.edges = brought // by a module call, or a line of an overlay
	}
	return found
}

func (c *check) resourcesOf(d declaration) []*graph.Resource {
	return lists.Distinct(lists.Map(d.edges, func(edge *graph.Edge) *graph.Resource {
		return c.result.Head.Resource(edge.Key)
	}))
}

// lineAt returns the line of the checked text, counted from 1, that the editor shows at a position.
func (f *file) lineAt(at protocol.Position) int { return follow(f.shown, f.checked, int(at.Line)) + 1 }

// hover answers on a declaration's first lines, and on one with its name. The rest is for the engine's own server.
func (s *server) hover(ctx context.Context, params *protocol.HoverParams) (any, error) {
	c, f, err := s.checkOf(ctx, params.TextDocument.URI)
	if c == nil {
		return nil, err
	}
	line := f.lineAt(params.Position)
	d := c.declarationAt(f, line)
	if !slices.ContainsFunc(d.edges, func(edge *graph.Edge) bool {
		return line <= d.at.Line || edge.Key.Name.IsLiteral() && strings.Contains(f.checked[line-1], edge.Key.Name.Text)
	}) {
		return nil, nil
	}
	resources := c.resourcesOf(d)
	shown := resources[:min(len(resources), maxHovered)]
	var text strings.Builder
	if err := who.About(c.result.Head.Graph, c.result.Faults, shown,
		func(string) bool { return true }).WriteText(&text); err != nil {
		return nil, err
	}
	if more := len(resources) - len(shown); more > 0 {
		fmt.Fprintf(&text, "\nand %s; ownlint who lists them\n", prose.Count(more, "more resource"))
	}
	return &protocol.Hover{
		Range: new(f.rangeOf(graph.Location{Line: line, Column: 1})), Contents: s.verbatim(text.String()),
	}, nil
}

// verbatim keeps the columns of a text, and keeps the names in it from being read as markup.
func (s *server) verbatim(text string) *protocol.MarkupContent {
	if docs := s.editor.TextDocument; docs == nil || docs.Hover == nil ||
		!slices.Contains(docs.Hover.ContentFormat, protocol.MarkupKindMarkdown) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: fence + "text\n" + text + fence}
}

func (s *server) references(ctx context.Context, params *protocol.ReferenceParams) (any, error) {
	c, f, err := s.checkOf(ctx, params.TextDocument.URI)
	if c == nil {
		return nil, err
	}
	d, index := c.declarationAt(f, f.lineAt(params.Position)), who.NewIndex(c.result.Head.Graph)
	own := protocol.Location{URI: f.uri, Range: f.rangeOf(d.at)}
	locations := []protocol.Location{}
	for _, resource := range c.resourcesOf(d) {
		for _, match := range index.Declarations(resource) {
			at := graph.FirstOwn(c.result.Head.Chain(match.Edge), match.Edge.At())
			if there, span := c.locate(at, false); there != nil {
				locations = append(locations, protocol.Location{URI: there.uri, Range: span})
			}
		}
	}
	return lists.Filter(lists.Distinct(locations), func(l protocol.Location) bool {
		return l != own || params.Context.IncludeDeclaration
	}), nil
}
