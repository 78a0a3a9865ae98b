package pulumi

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A stack is the job for one unit.
type stack struct {
	// ProjectFile is empty when the project is not in the repository.
	ProjectFile        string
	Dir, Project, Name string
	// Records lists the saved outputs. Named is true when the first was named on the command line.
	Records []string
	Named   bool
}

func (s *stack) is(other *stack) bool {
	return s.ProjectFile == other.ProjectFile && s.Project == other.Project && s.Name == other.Name
}

func (s *stack) head() load.UnitInfo {
	if s.ProjectFile == "" {
		return load.UnitInfo{
			Engine: engineName, Name: cmp.Or(s.Project, s.Records[0]), Variant: s.Name, Path: s.Dir,
			At: graph.File(s.Records[0]),
		}
	}
	return load.UnitInfo{Engine: engineName, Name: s.Dir, Variant: s.Name, Path: s.Dir, At: graph.File(s.ProjectFile)}
}

// A loader holds what is known while one stack loads.
type loader struct {
	*stack
	ctx       *load.Context
	project   *project
	stackFile string
	// settings is the content of stackFile, and config the stack's effective configuration.
	settings, config *value.Value
	resources        []*resource
	byURN            map[string]*resource
	providers        map[string]*provider
	// keys holds the cloud resources declared so far by URN, and drawn those with a drawn name by that name.
	keys, drawn map[string]graph.Key
}

// Load implements load.Job.
func (s *stack) Load(ctx *load.Context) {
	l := &loader{
		stack: s, ctx: ctx, project: &project{}, byURN: map[string]*resource{}, providers: map[string]*provider{},
		keys: map[string]graph.Key{}, drawn: map[string]graph.Key{},
	}
	l.readSettings()
	l.readRecords()
	l.judgeProject()
	for _, r := range l.resources {
		l.declare(r)
	}
}

func (l *loader) readSettings() {
	if l.ProjectFile == "" {
		return
	}
	l.project = readProject(l.ctx.Reader, l.ProjectFile)
	l.read(l.ProjectFile)
	l.stackFile = l.project.stackFile(l.ctx.Reader, l.Name)
	if l.stackFile != "" {
		l.settings = l.read(l.stackFile)
	}
	l.config = l.project.config()
	for key, item := range l.settings.Get("config").Fields() {
		l.config = l.config.With(item, key)
	}
	if l.settings.Get("environment").IsSet() {
		l.config = l.config.Opened() // the rest lies in Pulumi ESC
	}
}

func (l *loader) read(file string) *value.Value {
	read := l.ctx.Document(file)
	for _, gap := range read.Gaps {
		gap.ValueOnly = true
		l.ctx.Gap(gap)
	}
	return read.Body
}

// readRecords takes the record that says most. An export supplies what a preview leaves out.
func (l *loader) readRecords() {
	records := l.rankedRecords()
	if len(records) == 0 {
		l.ctx.Gap(graph.Gap{
			At: cmp.Or(fileAt(l.stackFile), l.ctx.Unit.At), Cause: "Pulumi stack has no saved preview",
			Covers: l.Dir,
			Fix:    remake + " in the project's folder, or pass it with --plan",
		})
		return
	}
	best := records[0]
	for key, item := range best.config.Fields() {
		l.config = l.config.With(item, key)
	}
	if best.config.IsSet() && l.config.IsOpen() {
		l.config = best.config // it holds what came from Pulumi ESC
	}
	l.addResources(best)
	if !l.Named {
		l.ctx.Unit.Preview = best.file
	}
	complete := !best.omitsSames
	for _, other := range records[1:] {
		switch {
		case other.form == export && !complete:
			l.addResources(other)
			complete = true
		case other.form != export && !l.Named:
			l.ctx.Gap(graph.Gap{
				At: graph.File(other.file), Cause: "Pulumi output was passed over for another of the same stack",
				Source: best.file,
				Fix:    "keep one, or choose with --plan", ValueOnly: true,
			})
		}
	}
	if !complete {
		l.ctx.Gap(graph.Gap{
			At: graph.File(best.file), Cause: "Pulumi preview leaves out unchanged resources",
			Fix: "make it with --show-sames",
		})
	}
}

func (l *loader) rankedRecords() []*record {
	records := make([]*record, len(l.Records))
	for i, file := range l.Records {
		records[i] = load.Get(l.ctx.Reader, recordFile(file))
	}
	rank := func(saved *record) int {
		switch {
		case saved.broken:
			return int(withoutInputs) + 1
		case isNamed(l.ctx.Reader, saved.file) && saved.form != export:
			return 0
		default:
			return int(saved.form)
		}
	}
	slices.SortStableFunc(records, func(a, b *record) int { return rank(a) - rank(b) })
	return records
}

func (l *loader) addResources(saved *record) {
	for _, gap := range saved.gaps {
		l.ctx.Gap(gap)
	}
	taken := maps.Clone(l.byURN)
	for _, r := range l.resources {
		taken[r.old.Get("urn").Raw()] = r // its name before an alias
	}
	for _, r := range resourcesOf(saved.steps) {
		if taken[r.urn] == nil {
			l.resources, l.byURN[r.urn] = append(l.resources, r), r
		}
	}
}

func fileAt(file string) graph.Location {
	if file == "" {
		return graph.Location{}
	}
	return graph.File(file)
}

func (l *loader) declare(r *resource) {
	switch pkg, _, name := splitToken(r.id.token); {
	case pkg == "pulumi" && name == "StackReference":
		l.declareReference(r)
	case pkg == "pulumi": // the stack itself, and providers
	case pkg == kubernetesPackage:
		l.declareKubernetes(r)
	case r.state.Get("custom").IsTrue():
		l.declareCloud(r)
	}
}

// declareReference follows a name of the form [ORGANIZATION/][PROJECT/]STACK.
func (l *loader) declareReference(r *resource) {
	name := clean(r.state.Get("inputs", "name")).Or(r.providerID()).Text()
	parts := strings.Split(name, "/")
	projects := []string{l.Project}
	if len(parts) > 1 {
		projects = []string{parts[len(parts)-2], l.Project}[:max(1, 4-len(parts))]
	}
	stacks := load.Get(l.ctx.Reader, allStacks{})
	for _, project := range projects {
		matches := slices.DeleteFunc(slices.Clone(stacks), func(s *stack) bool {
			return s.Project != project || s.Name != parts[len(parts)-1] && s.Name != ""
		})
		if len(matches) == 1 {
			l.ctx.Unit.Needs = append(l.ctx.Unit.Needs, graph.Dependency{
				Unit: matches[0].head().ID(), Outputs: outputNames(r), At: l.locations(r)[0],
			})
			return
		}
	}
	l.ctx.Gap(graph.Gap{
		At: l.locations(r)[0], Cause: "referenced Pulumi stack is not in the repository", Source: name, ValueOnly: true,
	})
}

// outputNames lists all that a reference offers, since Pulumi does not record which are used.
func outputNames(r *resource) []string {
	names := slices.Sorted(maps.Keys(maps.Collect(clean(r.outputs()).Get("outputs").Fields())))
	if len(names) == 0 {
		return []string{"*"}
	}
	return names
}
