// Package backend works out where a Terraform root keeps its state, and which root a read of remote
// state leads to. Credentials never enter an address.
package backend

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A Config is a root's backend, or the one that a data source reads.
type Config struct {
	// Type is "" when there is no backend, and "cloud" for the cloud block.
	Type string
	// Settings is open when more may come from a file that could not be read.
	Settings *value.Value
	// Workspace is zero when the default one is meant.
	Workspace graph.Term
	// Encrypted is true when OpenTofu itself encrypts the state.
	Encrypted bool
	// Unit is the ID of the unit, and Dir its working folder.
	Unit, Dir string
	At        graph.Location
}

// TFEOutputs returns the state that a tfe_outputs data source reads.
func TFEOutputs(unit string, settings *value.Value) Config {
	return Config{Type: "cloud", Unit: unit, Settings: settings.With(settings.Get("workspace"), "workspaces", "name")}
}

const (
	defaultWorkspace = "default"
	// ambientFamily holds the addresses that are one place only if the machines that use them agree.
	ambientFamily = "state at"
)

// State returns where the root keeps its state. The address is a literal when it is proven, a symbol
// when any part is unknown, and otherwise depends on the machine that runs the root.
func (c Config) State() *graph.State {
	state := &graph.State{
		Backend: cmp.Or(c.Type, localType), Address: graph.Symbol(c.Unit + " state"), Workspace: c.workspace(),
		At: c.At,
	}
	address, whole := c.address()
	switch provenBy := c.kind().provenBy; {
	case !whole || c.isLocal() && !c.leavesFolder():
	case c.kind().scheme == managedScheme && !state.Workspace.IsLiteral(): // an organization alone is no address
	// A private server's name may lead elsewhere on each machine, as that of a local cluster does.
	case provenBy != "" && !c.has(provenBy), provenBy == "" && slices.ContainsFunc(c.kind().elsewhere, c.has),
		c.isLocal() && path.IsAbs(c.setting("path").Text()):
		state.Address = graph.Among(ambientFamily, address)
	default:
		state.Address = graph.Literal(address)
	}
	if named := state.Workspace; !state.Address.IsSymbol() && named.IsLiteral() && named.Text != defaultWorkspace &&
		c.kind().object != "" {
		if at := c.place(); at.object != "" && c.kind().named != "" {
			state.Object = graph.Term{Family: state.Address.Family, Text: strings.TrimSuffix(at.store, "/") + at.object}
		}
	}
	return state
}

func (c Config) kind() kind { return kinds[cmp.Or(c.Type, localType)] }

func (c Config) isLocal() bool { return cmp.Or(c.Type, localType) == localType }

// leavesFolder reports whether a local state lies where another root could keep its own.
func (c Config) leavesFolder() bool {
	name := path.Clean(c.setting("path").Text())
	return c.workspace().Text == defaultWorkspace && (strings.HasPrefix(name, "../") || path.IsAbs(name))
}

func (c Config) setting(name string) *value.Value {
	if found := (cloud.Snake{Value: c.Settings}).Attribute(name); found.Kind() != value.List {
		return found.Or(nil)
	}
	return nil
}

func (c Config) has(name string) bool { return c.setting(name) != nil }

// workspace returns the name under which the backend knows the workspace.
func (c Config) workspace() graph.Term {
	if c.kind().scheme != managedScheme {
		return c.Workspace.Or(graph.Literal(defaultWorkspace))
	}
	if name := c.setting("workspaces.name"); name != nil {
		return name.Term(c.Unit, workspaceField)
	}
	if prefix := c.setting("workspaces.prefix"); c.Workspace.IsLiteral() && !prefix.IsUnknown() {
		return graph.Literal(prefix.Text() + c.Workspace.Text)
	}
	return graph.Symbol(c.Unit + " " + workspaceField)
}

// address spells the whole location but for the workspace.
func (c Config) address() (address string, whole bool) {
	k := c.kind()
	store, storeKnown := c.store()
	object, objectKnown := c.fill(k.object)
	address = path.Join(store, object)
	if c.Workspace != graph.Literal(defaultWorkspace) {
		// A setting that only places named workspaces shows that they are in use.
		for _, name := range fieldsOf(k.named) {
			if name != workspaceField && !slices.Contains(fieldsOf(k.object), name) && c.has(name) {
				if text, known := c.field(name); !known || text != k.defaults[name] {
					address, objectKnown = address+" ("+name+" "+text+")", objectKnown && known
				}
			}
		}
	}
	return k.scheme + "://" + address, storeKnown && objectKnown && c.namesObject()
}

func (c Config) namesObject() bool {
	fields := fieldsOf(c.kind().object)
	// A connection string names its database, where the defaults are rarely changed.
	return len(fields) == 0 || slices.ContainsFunc(fields, c.has) || c.isLocal() || c.has("conn_str")
}

func (c Config) store() (string, bool) {
	k := c.kind()
	store, known := c.fill(k.store)
	if i := slices.IndexFunc(k.elsewhere, c.has); i >= 0 {
		server, serverKnown := c.field(k.elsewhere[i])
		store, known = server+"/"+store, known && serverKnown
	}
	return store, known && k.scheme != ""
}

var templateField = regexp.MustCompile(`\{(\w+)\}`)

func fieldsOf(template string) []string {
	var names []string
	for _, match := range templateField.FindAllStringSubmatch(template, -1) {
		names = append(names, match[1])
	}
	return names
}

// fill puts the settings into a template, and leaves {workspace} in place.
func (c Config) fill(template string) (filled string, known bool) {
	known = true
	filled = templateField.ReplaceAllStringFunc(template, func(mark string) string {
		name := mark[1 : len(mark)-1]
		if name == workspaceField {
			return mark
		}
		text, ok := c.field(name)
		known = known && ok
		return text
	})
	return strings.Trim(path.Clean("/"+filled), "/"), known
}

func (c Config) field(name string) (string, bool) {
	text, known := c.kind().defaults[name]
	if setting := c.setting(name); setting != nil {
		text, known = setting.Known()
	}
	switch {
	case !known:
		return "", false
	case slices.Contains(serverSettings, name):
		return serverIn(text)
	case c.isLocal() && slices.Contains(pathSettings, name) && !path.IsAbs(text):
		text = path.Join(c.Dir, text)
		return text, !strings.HasPrefix(text, "../")
	default:
		return text, true
	}
}

var (
	keywordSetting = regexp.MustCompile(`(\w+)\s*=\s*('(?:\\.|[^'])*'|\S*)`)
	postgresURL    = regexp.MustCompile(`^postgres(ql)?://`)
)

// serverIn returns the host and path of a URL or a connection string, without its credentials. A
// query may hold either a credential or a part of the address, so it makes the whole unknown.
func serverIn(text string) (string, bool) {
	if !strings.Contains(text, "://") && strings.Contains(text, "=") {
		settings := map[string]string{}
		for _, match := range keywordSetting.FindAllStringSubmatch(text, -1) {
			settings[match[1]] = strings.Trim(match[2], "'")
		}
		server := strings.TrimSuffix(settings["host"]+":"+settings["port"], ":")
		return server + "/" + settings["dbname"], settings["host"] != "" && settings["dbname"] != ""
	}
	server := source.PrintableURL(text)
	if _, rest, ok := strings.Cut(server, "://"); ok {
		server = rest
	}
	hidden := strings.Contains(server, "@") || strings.Contains(text, "?") &&
		(!postgresURL.MatchString(text) || strings.LastIndex(text, "@") > strings.Index(text, "?"))
	if hidden || server == "" || server[0] == '/' {
		return "", false
	}
	return server, true
}

// Violations returns the ways in which the backend falls short of the minimum for production.
func (c Config) Violations() []graph.Violation {
	var violations []graph.Violation
	add := func(code graph.ViolationCode, setting string) {
		violations = append(violations, graph.Violation{Code: code, Subject: c.Type, Setting: setting, At: c.At})
	}
	k := c.kind()
	if c.isLocal() {
		add(graph.LocalBackend, "")
	}
	// A partial backend may get its lock from a flag of init, along with the rest of its address.
	if _, whole := c.address(); whole && len(k.lockedBy) > 0 && !slices.ContainsFunc(k.lockedBy, c.mayBeOn) {
		add(graph.NoStateLock, k.lockSetting)
	}
	if c.isOff(k.lockSwitch) {
		add(graph.NoStateLock, k.lockSwitch+" = true")
	}
	if c.isOff(k.encryptSwitch) && !c.Encrypted {
		add(graph.NoStateEncryption, k.encryptSwitch+" = true")
	}
	return violations
}

func (c Config) mayBeOn(name string) bool { return c.has(name) && !c.isOff(name) }

func (c Config) isOff(name string) bool { return name != "" && c.setting(name).IsFalse() }
