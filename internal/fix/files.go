package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

// A planner finds the options for repairs. It serves one goroutine.
type planner struct {
	Checked
	opened map[string]*edit.File
	// barred says, for each file that has been asked about, why it must not be edited.
	barred map[string]error
	// owners holds the edges of each declaration, and unguarded those that are to get a guard.
	owners    map[graph.Location][]*graph.Edge
	unguarded map[*graph.Edge]bool
	modules   map[string]*module
}

func newPlanner(checked Checked) *planner {
	return &planner{
		Checked: checked, opened: map[string]*edit.File{}, barred: map[string]error{},
		unguarded: map[*graph.Edge]bool{}, modules: map[string]*module{},
	}
}

// instancesOf returns what all units make of an edge's declaration.
func (p *planner) instancesOf(edge *graph.Edge) []*graph.Edge {
	if p.owners == nil {
		p.owners = map[graph.Location][]*graph.Edge{}
		for _, each := range p.Graph.Edges() {
			if each.Verb == graph.Owns {
				p.owners[each.At()] = append(p.owners[each.At()], each)
			}
		}
	}
	return lists.Filter(p.owners[edge.At()], func(other *graph.Edge) bool { return other.Key.Kind == edge.Key.Kind })
}

// file returns an empty file for one that cannot be read.
func (p *planner) file(name string) *edit.File {
	name = p.Tree.Real(name)
	if p.opened[name] == nil {
		saved, err := p.Tree.ReadRaw(name)
		p.opened[name] = edit.NewFile(name, saved)
		p.barred[name] = p.whyBarred(p.opened[name], err)
	}
	return p.opened[name]
}

func (p *planner) mayEdit(name string) bool { return p.barred[p.file(name).Name] == nil }

var (
	// generatedMark matches the comment with which tools sign their output, and the key that Bicep adds to its own.
	generatedMark = regexp.MustCompile(`(?im)^\s*(?:#|//|/?\*|"//").*(?:do not (?:edit|modify)|@generated|` +
		`auto-?generated|automatically generated|generated (?:by|from|with) )|^# Source: \S+/templates/|"_generator":`)
	// SOPS signs the values that it leaves readable too.
	sopsMark = regexp.MustCompile(`(?m)^\s*"?sops"?:`)
	// foreignFolders hold what a tool has installed or written.
	foreignFolders = []string{
		"vendor", "node_modules", ".terraform", ".terragrunt-cache", "cdk.out", "cdktf.out", ".aws-sam",
	}
)

const headerBytes = 600

func (p *planner) whyBarred(file *edit.File, readErr error) error {
	name := file.Name
	checked, _ := p.Tree.Read(name)
	switch {
	case graph.IsFetched(name):
		address, _ := graph.FetchedSource(name)
		return fmt.Errorf("it is declared in %s, which is fetched", address)
	case errors.Is(readErr, fs.ErrNotExist), !p.IsOwn(name):
		return fmt.Errorf("%s is no file of this repository", name)
	case readErr != nil || string(checked) != file.Text:
		return fmt.Errorf("%s has changed since it was checked", name)
	case p.isInstalled(name), generatedMark.MatchString(file.Text[:min(len(file.Text), headerBytes)]):
		return fmt.Errorf("%s is generated or vendored", name)
	case sopsMark.MatchString(file.Text):
		return fmt.Errorf("%s is signed by SOPS", name)
	default:
		return nil
	}
}

func (p *planner) isInstalled(name string) bool {
	for ; name != "." && name != "/"; name = source.Dir(name) {
		if p.Tree.IsIgnored(name) || slices.Contains(foreignFolders, path.Base(name)) || p.isVendoredChart(name) {
			return true
		}
	}
	return false
}

func isHCL(name string) bool { return load.HasExtension(name, ".tf", ".tofu") }

func isTerraformJSON(name string) bool {
	terraform, isJSON := strings.CutSuffix(name, ".json")
	return isJSON && isHCL(terraform)
}

func isManifest(name string) bool {
	return load.HasExtension(name, ".yaml", ".yml", ".json", ".template") && !isTerraformJSON(name)
}

// A stepError says where an edit could not be made.
type stepError struct {
	at    graph.Location
	cause error
}

func (e stepError) Error() string {
	if e.at.Line == 0 {
		return "in " + e.at.Path + ", " + e.cause.Error()
	}
	return "at " + e.at.String() + ", " + e.cause.Error()
}

// A draft is the files with some options applied.
type draft struct {
	*planner
	buffers map[string]*edit.Buffer
	moves   []graph.FileMove
}

func (p *planner) newDraft() *draft { return &draft{planner: p, buffers: map[string]*edit.Buffer{}} }

// apply makes all of the edits, or none.
func (d *draft) apply(options []option) error {
	changed := map[string]*edit.Buffer{}
	var moves []graph.FileMove
	for _, each := range options {
		for _, s := range each.steps {
			file := d.file(s.at.Path)
			if err := d.barred[file.Name]; err != nil {
				return err
			}
			if changed[file.Name] == nil {
				changed[file.Name] = file.Buffer()
				if earlier := d.buffers[file.Name]; earlier != nil {
					changed[file.Name] = earlier.Clone()
				}
			}
			if err := s.apply(changed[file.Name]); err != nil {
				return stepError{s.at, err}
			}
			if move := (graph.FileMove{From: file.Name, To: s.movesTo}); s.movesTo != "" {
				moves = append(moves, move)
			}
		}
	}
	maps.Copy(d.buffers, changed)
	for _, move := range moves {
		if !slices.Contains(d.moves, move) {
			d.moves = append(d.moves, move)
		}
	}
	return nil
}

func (d *draft) edits() (edits []graph.TextEdit) {
	for _, name := range slices.Sorted(maps.Keys(d.buffers)) {
		edits = append(edits, d.buffers[name].Edits()...)
	}
	return edits
}

// files leaves out one that cannot be saved in its encoding, whose faults then stay.
func (d *draft) files() map[string][]byte {
	files := map[string][]byte{}
	for name, buffer := range d.buffers {
		if data, err := buffer.Bytes(); err == nil && buffer.String() != buffer.Text {
			files[name] = data
		}
	}
	for _, move := range d.moves {
		data, edited := files[move.From]
		if !edited {
			data = d.file(move.From).Saved
		}
		files[move.To], files[move.From] = data, nil
	}
	return files
}
