package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/internal/catalog"
)

const replacementsHeader = "type\targument\ttraits\tdefault\treplacing_edits\n"

// replacementRows holds the lines of a table of replacements, by type.
type replacementRows map[string][]string

func parseReplacements(text string) replacementRows {
	rows := replacementRows{}
	for line := range strings.Lines(strings.TrimPrefix(text, replacementsHeader)) {
		kind, _, _ := strings.Cut(line, "\t")
		rows[kind] = append(rows[kind], line)
	}
	return rows
}

func (r replacementRows) String() string {
	lines := []string{replacementsHeader}
	for _, kind := range slices.Sorted(maps.Keys(r)) {
		lines = append(lines, r[kind]...)
	}
	return strings.Join(lines, "")
}

func (r replacementRows) set(kind string, findings []finding) {
	r[kind] = nil
	for _, f := range findings {
		cells := []string{kind, f.name, strings.Join(f.traits, ","), f.fallback, strings.Join(f.edits, ";")}
		r[kind] = append(r[kind], strings.TrimRight(strings.Join(cells, "\t"), "\t")+"\n")
	}
}

// An interview is the questions put to one provider.
type interview struct {
	setup  setup
	schema *tfjson.ProviderSchema
	// published holds the provider's own lists of the arguments that force a replacement.
	published table
	report    io.Writer
}

// open starts a provider that lies under plugins as `tofu init` leaves it. end stops it.
func (i interview) open(plugins, address string) (p *provider, end func(), err error) {
	pattern := filepath.Join(plugins, address, "*", runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-*")
	binaries, _ := filepath.Glob(pattern) // a bad pattern finds nothing
	if len(binaries) != 1 {
		return nil, nil, fmt.Errorf("%d files match %s, and one must", len(binaries), pattern)
	}
	home, err := os.MkdirTemp("", "recatalog")
	if err != nil {
		return nil, nil, err
	}
	cloud, err := startMock(i.setup.Answers, home)
	settings := map[string]string{}
	for name, text := range i.setup.Settings {
		settings[name] = cloud.fill.Replace(text)
	}
	block := i.schema.ConfigSchema.Block
	p = &provider{binary: binaries[0], environment: cloud.environment(i.setup, home)}
	p.config = bodyOf(block, settings).value(block, typeOf(block), "", 0,
		func(_ string, t cty.Type, _ int) cty.Value { return cty.NullVal(t) })
	end = func() {
		p.stop()
		cloud.stop()
		_ = os.RemoveAll(home) // it is in the system's temporary folder
	}
	if err = errors.Join(err, p.start()); err != nil {
		end()
	}
	return p, end, err
}

// ask returns what forces the replacement of a type. The published list decides where the provider gives no verdict.
func (i interview) ask(p planner, kind string) ([]finding, error) {
	block := i.schema.ResourceSchemas[kind].Block
	pr, err := newProber(p, kind, block, i.setup)
	if err != nil {
		return nil, err
	}
	published := strings.Split(i.published.rows[kind]["force_new_attrs"], ",")
	findings := pr.survey(block, "", pr.base)
	for n := range findings {
		f := &findings[n]
		if f.refusal != nil && slices.Contains(published, f.name) {
			f.edits = append(f.edits, catalog.EditChanged)
		} else if f.refusal != nil {
			fmt.Fprintf(i.report, "  %s: no verdict on %s: %.160q\n", kind, f.name, f.refusal)
		}
		if f.fallback != "" && f.fallback == i.setup.Settings[f.name] {
			f.fallback = "" // it is the mock's region or project, for which a run takes the real provider's
		}
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool {
		return !slices.ContainsFunc(findings, func(inner finding) bool {
			return len(inner.edits) > 0 && strings.HasPrefix(inner.name+".", f.name+".")
		})
	}), nil
}
