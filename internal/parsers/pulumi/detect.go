package pulumi

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
)

// IsPreview reports whether text holds a whole preview, event stream or stack export.
func IsPreview(text []byte) bool {
	saved := parseRecord("", text)
	return saved.form != noRecord && saved.form != withoutInputs && !saved.broken
}

// neverRecords lists the extensions of source, documents and binary files.
var neverRecords = strings.Fields(`
	.tf .tofu .tfvars .hcl .yaml .yml .tpl .gotmpl .tmpl .tftpl .j2 .toml .xml .md .mdx .rst .adoc .go .mod .sum .py
	.pyc .js .mjs .cjs .jsx .ts .tsx .cs .fs .java .kt .rb .erb .rs .c .h .php .sh .ps1 .sql .rego .cue .jsonnet
	.libsonnet .proto .html .css .scss .csv .tsv .lock .map .txtar .pem .crt .svg .png .jpg .jpeg .gif .ico .webp
	.pdf .zip .gz .tgz .tar .jar .woff .woff2 .ttf .exe .dll .so`)

// pastState matches the earlier states that a file backend keeps.
var pastState = regexp.MustCompile(`(^|/)\.pulumi/(backups/|history/|.*\.bak$)`)

// likelyRecords returns the files whose first bytes look like those of a record.
func likelyRecords(r *load.Reader, files []string, size int) []string {
	return load.Sift(r, "pulumi records within "+strconv.Itoa(size), files, func(r *load.Reader, file string) bool {
		head := r.Head(file, size)
		return bytes.Contains(head, []byte(`"`+urnPrefix)) || bytes.Contains(head, []byte(`"preludeEvent"`))
	})
}

// allStacks is the query for every stack that has a record or a stack file.
type allStacks struct{}

func (allStacks) Answer(r *load.Reader) []*stack {
	projects := findProjects(r)
	var stacks []*stack
	for _, plan := range findRecords(r, projects) {
		saved := load.Get(r, recordFile(plan.File))
		if saved.form == noRecord {
			continue
		}
		s := &stack{Project: saved.project, Name: saved.stack, Dir: cmp.Or(plan.Unit, path.Dir(plan.File))}
		if home := projects.homeOf(plan, saved.project); home != nil {
			s.ProjectFile, s.Project, s.Dir = home.file, home.name, path.Dir(home.file)
		}
		if i := slices.IndexFunc(stacks, s.is); i >= 0 {
			s = stacks[i]
		} else {
			stacks = append(stacks, s)
		}
		s.Records = append(s.Records, plan.File)
		s.Named = s.Named || isNamed(r, plan.File)
	}
	for _, p := range projects {
		stacks = append(stacks, unrecordedStacks(r, p, stacks)...)
	}
	return stacks
}

func isNamed(r *load.Reader, file string) bool {
	return slices.ContainsFunc(r.Plans(), func(plan load.Plan) bool { return plan.File == file })
}

// findRecords lists the files named on the command line, then those that look like records.
func findRecords(r *load.Reader, projects projects) []load.Plan {
	var inProjects, elsewhere []string
	for _, file := range r.Inventory() {
		switch {
		case load.HasExtension(file, neverRecords...) || pastState.MatchString(file) || isNamed(r, file):
		case len(projects.around(file)) > 0:
			inProjects = append(inProjects, file)
		default:
			elsewhere = append(elsewhere, file)
		}
	}
	likely := slices.Concat(likelyRecords(r, inProjects, limits.ProjectPreviewHeadBytes),
		likelyRecords(r, elsewhere, limits.PreviewHeadBytes))
	plans := slices.Compact(slices.Clone(r.Plans()))
	for _, file := range slices.Sorted(slices.Values(likely)) {
		plans = append(plans, load.Plan{File: file})
	}
	return plans
}

func unrecordedStacks(r *load.Reader, p *project, recorded []*stack) []*stack {
	names := p.stackNames(r)
	if len(names) == 0 && !slices.ContainsFunc(recorded, func(s *stack) bool { return s.ProjectFile == p.file }) {
		names = []string{""}
	}
	var stacks []*stack
	for _, name := range names {
		if s := (&stack{ProjectFile: p.file, Project: p.name, Dir: path.Dir(p.file), Name: name}); !slices.ContainsFunc(
			recorded, s.is) {
			stacks = append(stacks, s)
		}
	}
	return stacks
}
