// Package config reads the files of one Terraform module into its blocks, with overrides applied.
// It evaluates nothing that depends on a variable.
package config

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A Module is the configuration in one folder. It does not change once it is built.
type Module struct {
	Variables map[string]*Variable
	Locals    map[string]*hclsyntax.Attribute
	Outputs   map[string]*Block
	// Blocks holds the resources, data sources and module calls, in the order of their files.
	Blocks    []*Block
	Providers []*Block

	Imports, Moves, Removals []*Block
	// Backend is the backend or cloud block, or nil.
	Backend *Block
	// Required holds the entries of required_providers, by local name.
	Required map[string]*hclsyntax.Attribute
	// Encrypts is true when OpenTofu encrypts the state itself.
	Encrypts bool

	Gaps []graph.Gap
	// Partial is true when a file could not be read, so that anything may be declared in it.
	Partial bool
	// Tofu is true when only OpenTofu can read the module.
	Tofu bool
	// Placeholders lists the marks that a template leaves to be filled in.
	Placeholders []string

	byAddress map[string]*Block
	// references are found on first use, and serve every unit that reads the module.
	references     []*hclsyntax.ScopeTraversalExpr
	findReferences sync.Once
}

// A Mode is the keyword of a block.
type Mode string

// The modes of the blocks that have instances.
const (
	Managed Mode = "resource"
	Data    Mode = "data"
	Call    Mode = "module"
)

// A Block is one top-level block.
type Block struct {
	Mode Mode
	// Type is a resource's, a provider's or a backend's type. Name is a provider's alias.
	Type, Name string
	// Address is spelled as expressions refer to the block.
	Address string
	Body    *hclsyntax.Body
	At      graph.Location
}

// Argument returns the expression of an argument, or nil. All names but the last are nested blocks.
func (b *Block) Argument(names ...string) hclsyntax.Expression {
	body := b.Body
	for _, name := range names[:len(names)-1] {
		nested := Nested(body, name)
		if nested == nil {
			return nil
		}
		body = nested.Body
	}
	if attribute := body.Attributes[names[len(names)-1]]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// Nested returns the first nested block of a type, or nil.
func Nested(body *hclsyntax.Body, blockType string) *hclsyntax.Block {
	for _, block := range body.Blocks {
		if block.Type == blockType {
			return block
		}
	}
	return nil
}

// Find returns the resource, data source or module call with an address, or nil.
func (m *Module) Find(address string) *Block { return m.byAddress[address] }

// Build parses the sources of a module. A broken one is a gap, and does not hide the others.
func Build(sources []Source) *Module {
	m := &Module{
		Variables: map[string]*Variable{}, Locals: map[string]*hclsyntax.Attribute{}, Outputs: map[string]*Block{},
		Required: map[string]*hclsyntax.Attribute{}, byAddress: map[string]*Block{},
	}
	parsed := parseAll(sources)
	for _, overriding := range []bool{false, true} {
		for i, source := range sources {
			if IsOverride(source.Name) == overriding {
				m.addSource(source, parsed[i], overriding)
			}
		}
	}
	for _, variable := range m.Variables {
		variable.readType()
	}
	return m
}

func (m *Module) addSource(source Source, parsed parsedFile, overriding bool) {
	if parsed.gap != nil {
		m.Gaps, m.Partial = append(m.Gaps, *parsed.gap), true
		return
	}
	if source.Omitted != nil {
		m.Gaps, m.Partial = append(m.Gaps, *source.Omitted), true
	}
	m.Tofu = m.Tofu || strings.HasSuffix(strings.TrimSuffix(source.Name, ".json"), ".tofu")
	m.Placeholders = appendPlaceholders(m.Placeholders, source.Text)
	for _, block := range parsed.body.Blocks {
		m.addBlock(block, overriding)
	}
}

func (m *Module) addBlock(syntax *hclsyntax.Block, overriding bool) {
	labels := syntax.Labels
	if want, known := topLevel[syntax.Type]; !known {
		return
	} else if want.labels != len(labels) {
		m.Gaps = append(m.Gaps, graph.Gap{
			At: lang.Place(syntax.TypeRange), Cause: "block has the wrong number of labels", Source: syntax.Type,
		})
		return
	}
	block := &Block{Mode: Mode(syntax.Type), Body: syntax.Body, At: lang.Place(syntax.TypeRange)}
	switch syntax.Type {
	case "resource":
		block.Type, block.Name, block.Address = labels[0], labels[1], labels[0]+"."+labels[1]
		m.addAddressed(block, overriding)
	case "data":
		block.Type, block.Name, block.Address = labels[0], labels[1], "data."+labels[0]+"."+labels[1]
		m.addAddressed(block, overriding)
	case "module":
		block.Name, block.Address = labels[0], "module."+labels[0]
		m.addAddressed(block, overriding)
	case "provider":
		block.Type, block.Name = labels[0], Literal(block.Argument("alias"))
		m.addProvider(block, overriding)
	case "variable":
		if earlier := m.Variables[labels[0]]; earlier != nil {
			block = earlier.overridden(block)
		}
		m.Variables[labels[0]] = &Variable{Block: block}
	case "output":
		m.Outputs[labels[0]] = m.Outputs[labels[0]].overridden(block)
	default:
		m.addUnlabelled(block)
	}
}

func (m *Module) addUnlabelled(block *Block) {
	switch block.Mode {
	case "locals":
		for name, attribute := range block.Body.Attributes {
			m.Locals[name] = attribute
		}
	case "import":
		m.Imports = append(m.Imports, block)
	case "moved":
		m.Moves = append(m.Moves, block)
	case "removed":
		m.Removals = append(m.Removals, block)
	default:
		m.addSettings(block.Body)
	}
}

func (m *Module) addAddressed(block *Block, overriding bool) {
	switch earlier := m.byAddress[block.Address]; {
	case earlier == nil:
		m.Blocks, m.byAddress[block.Address] = append(m.Blocks, block), block
	case overriding:
		*earlier = *earlier.overridden(block)
	default:
		m.Gaps = append(m.Gaps, graph.Gap{
			At: block.At, Cause: "address is declared twice in one module", Source: block.Address,
			Address: block.Address,
		})
	}
}

func (m *Module) addProvider(block *Block, overriding bool) {
	block.Address = block.Type
	if block.Name != "" {
		block.Address += "." + block.Name
	}
	switch i := slices.IndexFunc(m.Providers, func(other *Block) bool { return other.Address == block.Address }); {
	case i < 0:
		m.Providers = append(m.Providers, block)
	case overriding:
		m.Providers[i] = m.Providers[i].overridden(block)
	}
}

func (m *Module) addSettings(body *hclsyntax.Body) {
	for _, nested := range body.Blocks {
		switch {
		case nested.Type == "backend" && len(nested.Labels) == 1:
			m.Backend = &Block{Type: nested.Labels[0], Body: nested.Body, At: lang.Place(nested.TypeRange)}
		case nested.Type == "cloud":
			m.Backend = &Block{Type: nested.Type, Body: nested.Body, At: lang.Place(nested.TypeRange)}
		case nested.Type == "encryption":
			m.Encrypts, m.Tofu = Nested(nested.Body, "state") != nil, true
		case nested.Type == "required_providers":
			for name, attribute := range nested.Body.Attributes {
				m.Required[name] = attribute
			}
		}
	}
}

var (
	placeholder = regexp.MustCompile(`^<[A-Z][A-Z0-9]*(_[A-Z0-9]+)+>`)
	// mentionsOnly matches the start of a line that documents a placeholder, or fills it in itself.
	mentionsOnly = regexp.MustCompile(`#|(^|\s)//|^\s*/?\*|description|error_message|template|replace\(`)
)

// appendPlaceholders adds the marks, such as <CLUSTER_NAME>, that a file's strings leave for a
// generator or a person to fill in. It gives up on text with more candidates than any template has.
func appendPlaceholders(found []string, text []byte) []string {
	const maxCandidates, maxLineBytes = 64, 400
	for at, candidates := 0, 0; candidates < maxCandidates; at++ {
		next := bytes.IndexByte(text[at:], '<')
		at += next
		if next < 0 {
			break
		}
		if at+1 == len(text) || text[at+1] < 'A' || text[at+1] > 'Z' {
			continue
		}
		candidates++
		line := text[max(0, at-maxLineBytes):at]
		line = line[bytes.LastIndexByte(line, '\n')+1:]
		if mark := placeholder.Find(text[at:min(len(text), at+maxLineBytes)]); mark != nil &&
			bytes.ContainsRune(line, '"') && !mentionsOnly.Match(line) {
			found = lists.AppendNew(found, string(mark))
		}
	}
	return found
}
