package backend

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/convention"
)

// A Root is a unit whose state others may read.
type Root struct {
	Config
	Variant string
	// Outputs names the outputs that it declares.
	Outputs []string
}

// An Index finds the root that a read of remote state leads to. It is safe for concurrent use.
type Index struct {
	entries  []*entry
	stores   map[string]*store
	variants map[string]string
}

type entry struct {
	Root
	place
	// folders holds the words of each folder on the way to the root, the last first.
	folders []folder
	// environment is what the folder and the variant suggest, or "".
	environment string
}

type folder struct {
	words         string
	isEnvironment bool
}

// A place is what is known of a state's location. Each text is empty when it is not.
type place struct {
	store, object string
	// before and after enclose the workspace's name in the object, when the workspace is left open.
	before, after string
	anyWorkspace  bool
}

// NewIndex returns the index of some roots.
func NewIndex(roots []Root) *Index {
	index := &Index{variants: map[string]string{}, stores: map[string]*store{}}
	for _, root := range roots {
		e := &entry{Root: root, environment: convention.EnvironmentIn(root.Dir + "/" + root.Variant)}
		e.place = root.place()
		if !root.namesObject() {
			e.place = place{store: e.store}
		}
		for _, name := range slices.Backward(strings.Split(root.Dir, "/")) {
			words := wordsOf(name)
			name = strings.TrimSpace(words)
			isEnvironment := name != "" && convention.EnvironmentIn(name) == convention.NormalEnvironment(name)
			e.folders = append(e.folders, folder{words, isEnvironment})
		}
		index.entries = append(index.entries, e)
		if e.store != "" {
			index.stores[e.store] = index.stores[e.store].with(e)
		}
		index.variants[root.Unit] = root.Variant
	}
	return index
}

func (c Config) place() (p place) {
	k, workspace := c.kind(), c.workspace()
	if store, known := c.store(); known {
		p.store = k.scheme + "://" + store
	}
	named, namedKnown := c.fill(k.named)
	before, after, hasWorkspaces := strings.Cut(named, "{"+workspaceField+"}")
	switch {
	case k.scheme == managedScheme && !workspace.IsLiteral():
		p.before = c.setting("workspaces.prefix").Text()
		p.anyWorkspace = p.before != ""
	case workspace.IsLiteral() && workspace.Text != defaultWorkspace || k.scheme == managedScheme:
		if namedKnown {
			p.object = "/" + before + workspace.Text + after
		}
	default:
		if object, known := c.fill(k.object); known {
			p.object = "/" + object
		}
		p.before, p.after, p.anyWorkspace = before, after, hasWorkspaces && namedKnown && !c.Workspace.IsLiteral()
	}
	return p
}

// holds reports whether an object is the place's own, and in which workspace if that was left open.
func (p place) holds(object string) (workspace string, ok bool) {
	if object == "" || object == p.object {
		return "", object != ""
	}
	workspace, hasBefore := strings.CutPrefix(object, "/"+p.before)
	workspace, hasAfter := strings.CutSuffix(workspace, p.after)
	return workspace, p.anyWorkspace && hasBefore && hasAfter && workspace != "" && !strings.Contains(workspace, "/")
}

// Find returns the unit whose state a data source reads. output is one that is read, or "". The match
// is assumed when it rests on names, or on a workspace that one side leaves open.
func (x *Index) Find(read Config, output string) (unit string, assumed, ok bool) {
	wanted := read.place()
	if matches := x.atAddress(read, wanted); len(matches) > 0 {
		return x.best(read, matches)
	}
	return x.best(read, x.byName(read, wanted, output))
}

type match struct {
	*entry
	score   int
	assumed bool
}

func (x *Index) atAddress(read Config, wanted place) []match {
	var matches []match
	oneWorkspace := read.workspace().IsLiteral()
	for _, e := range x.stores[wanted.store].mayHold(wanted.object, oneWorkspace) {
		workspace, ok := e.holds(wanted.object)
		if !oneWorkspace {
			// Any workspace of the address may be meant.
			own := e.Config
			own.Workspace = read.Workspace
			ok = wanted.object != "" && own.place().object == wanted.object
		}
		switch {
		case !ok || workspace != "" && contradicts(workspace, e.Variant):
		case oneWorkspace && workspace == "" && e.workspace().IsLiteral():
			matches = append(matches, match{e, 2, false})
		case workspace != "" && convention.NormalEnvironment(workspace) == convention.NormalEnvironment(e.Variant):
			matches = append(matches, match{e, 1, true})
		default:
			matches = append(matches, match{e, 0, true})
		}
	}
	return matches
}

// byName scores the roots that the read's key or workspace names, and that are not provably elsewhere.
func (x *Index) byName(read Config, wanted place, output string) []match {
	names := read.names()
	words, environment := wordsOf(names), convention.EnvironmentIn(names)
	var matches []match
	for _, e := range x.entries {
		_, holds := e.holds(wanted.object)
		otherStore := e.store != "" && wanted.store != "" && e.store != wanted.store
		otherObject := wanted.object != "" && (e.object != "" || e.anyWorkspace) && !holds
		if e.Type == "" {
			otherStore, otherObject = read.isLocal(), false // its backend may be generated when it runs
		}
		if otherStore || otherObject || e.Unit == read.Unit || output != "" && !slices.Contains(e.Outputs, output) ||
			environment != "" && e.environment != "" && environment != e.environment {
			continue
		}
		score := e.namedBy(words)
		if holds && e.Type != "" && e.kind().scheme == read.kind().scheme {
			score += len(words) + 1 // an equal key beats any name
		}
		if score > 0 {
			matches = append(matches, match{e, 2*score + e.variantIn(names), true})
		}
	}
	return matches
}

// names returns the texts that may name the root: the object's settings and the workspace.
func (c Config) names() string {
	names := []string{c.setting("workspaces.name").Raw()}
	for _, name := range fieldsOf(c.kind().object) {
		names = append(names, c.setting(name).Raw())
	}
	if c.kind().object == "" {
		server, _ := c.field("address")
		names = append(names, server)
	}
	if workspace := c.workspace(); workspace.IsLiteral() && workspace.Text != defaultWorkspace {
		names = append(names, workspace.Text)
	}
	return strings.ReplaceAll(strings.Join(names, " "), "terraform.tfstate", "")
}

// wordsOf spells a name so that a search for one in another finds whole words only.
func wordsOf(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return " " + strings.Join(words, " ") + " "
}

// namedBy returns how much of the end of the root's path occurs in the words. An environment's name
// alone names nothing, and a last folder that only says "terraform" need not occur.
func (e *entry) namedBy(words string) int {
	score, named := 0, false
	for i, folder := range e.folders {
		name := strings.TrimSpace(folder.words)
		if name != "" && strings.Contains(words, folder.words) {
			score, named = score+len(name), named || !folder.isEnvironment
		} else if !folder.isEnvironment && (i > 0 || name != "terraform") {
			break
		}
	}
	if !named {
		return 0
	}
	return score
}

func (e *entry) variantIn(names string) int {
	environment := convention.EnvironmentIn(e.Variant)
	if e.Variant != "" && (strings.Contains(wordsOf(names), wordsOf(e.Variant)) ||
		environment != "" && environment == convention.EnvironmentIn(names)) {
		return 1
	}
	return 0
}

// contradicts reports whether two names suggest different environments.
func contradicts(a, b string) bool {
	first := convention.EnvironmentIn(a)
	if first == "" {
		return false
	}
	second := convention.EnvironmentIn(b)
	return second != "" && first != second
}

// best returns the only match of the highest score. The reader's own variant breaks a tie.
func (x *Index) best(read Config, matches []match) (unit string, assumed, ok bool) {
	top := 0
	for _, m := range matches {
		top = max(top, m.score)
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.score < top })
	tied := len(matches) > 1
	if variant := x.variants[read.Unit]; tied && variant != "" {
		matches = slices.DeleteFunc(matches, func(m match) bool { return m.Variant != variant })
	}
	if len(matches) != 1 {
		return "", false, false
	}
	return matches[0].Unit, matches[0].assumed || tied, true
}
