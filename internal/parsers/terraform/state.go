package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/backend"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/value"
)

// backend returns where the root keeps its state.
func (ev *evaluator) backend(j *root) backend.Config {
	state := backend.Config{
		Workspace: ev.workspace, Encrypted: ev.root.config.Encrypts, Unit: ev.id, Dir: ev.home, At: j.Info.At,
	}
	if block := ev.root.config.Backend; block != nil {
		state.Type, state.Settings = block.Type, ev.root.env.Body(block.Body).Export(ev.origin("backend"))
		if !j.Terragrunt {
			state.At = block.At
		}
	}
	if j.Terragrunt {
		ev.terragrunt.completeBackend(&state)
	}
	for _, file := range j.Variant.BackendFiles {
		state.Settings = state.Settings.Merge(ev.backendFile(file))
	}
	for _, setting := range ev.settings.BackendConfig {
		if key, text, isPair := strings.Cut(setting, "="); isPair {
			state.Settings = state.Settings.With(value.NewString(text), key)
		} else {
			state.Settings = state.Settings.Merge(ev.backendFile(path.Join(ev.home, setting)))
		}
	}
	return state
}

func (ev *evaluator) backendFile(name string) *value.Value {
	body := ev.assignments(name)
	if body == nil {
		return value.NewUnknown("")
	}
	return ev.root.env.Body(body).Export(ev.origin(name))
}

// describeState says nothing of a root whose backend may be in a file that could not be read.
func (d *declarer) describeState(state backend.Config) {
	if state.Type == "" && d.ev.root.config.Partial {
		return
	}
	d.ctx.Unit.State = state.State()
	for _, violation := range state.Violations() {
		d.ctx.Violation(violation)
	}
}

// stateIndex asks for the index of all roots' states.
type stateIndex struct{}

func (stateIndex) Answer(r *load.Reader) *backend.Index {
	return backend.NewIndex(load.Map(r, rootsWithState(r), func(r *load.Reader, j *root) backend.Root {
		return load.Get(r, stateOf{j})
	}))
}

func rootsWithState(r *load.Reader) []*root {
	return slices.DeleteFunc(slices.Clone(load.Get(r, allRoots{}).list), func(j *root) bool { return j.PlanOnly })
}

// A scannedRoot names a root with all that its entry in the index depends on, besides files.
type scannedRoot struct {
	Digest string
	Scan   *folderScan
}

// digestOfStates does without the index, whose settings may be secret and so cannot be remembered.
func digestOfStates(r *load.Reader) string {
	return load.Digest(load.Map(r, rootsWithState(r), func(r *load.Reader, j *root) string {
		return load.Remember(r, "state", scannedRoot{load.Digest(j), j.scan},
			func(r *load.Reader, _ scannedRoot) string {
				entry := load.Get(r, stateOf{j})
				entry.Outputs = slices.Sorted(slices.Values(entry.Outputs))
				// The index goes by no place, so a backend block may move.
				settings := entry.Settings.Digest()
				entry.Settings, entry.At = nil, graph.Location{}
				return load.Digest(entry, settings)
			})
	}))
}

// stateOf asks for a root's entry in the index.
type stateOf struct{ root *root }

func (q stateOf) Answer(r *load.Reader) backend.Root {
	j := q.root
	ev := evaluatorOf(r, j)
	ev.isolated = true
	entry := backend.Root{Variant: j.Info.Variant}
	if j.Terragrunt || !ev.openBackendOnly(j) {
		ev.open(j)
		for name := range ev.root.config.Outputs {
			entry.Outputs = append(entry.Outputs, name)
		}
	} else {
		entry.Outputs = j.scan.Outputs
	}
	entry.Config = ev.backend(j)
	return entry
}

// backendFile asks for the module that is only the file with the backend block.
type backendFile string

func (f backendFile) Answer(r *load.Reader) *config.Module {
	return config.Build(config.Read(r, string(f)))
}

// openBackendOnly parses only the file with the backend block, and reports whether that is enough.
func (ev *evaluator) openBackendOnly(j *root) bool {
	parsed := config.Build(nil)
	if file := backendFile(j.scan.At.Path); j.scan.HasBackend && j.HasSiblings {
		parsed = load.Get(ev.Reader, file)
	} else if j.scan.HasBackend {
		parsed = file.Answer(ev.Reader) // not kept, as there may be thousands
	}
	ev.place(j)
	ev.start(ev.home, parsed)
	block := ev.root.config.Backend
	return !j.scan.Overrides && (block == nil || len(config.ReferencesIn(block.Body)) == 0)
}
