package terraform

import (
	"path"
	"regexp"
	"strconv"

	"github.com/ownlint/ownlint/internal/load"
)

// A flavour tells Terraform from OpenTofu.
type flavour int

const (
	eitherFlavour flavour = iota
	hashiCorp
	openTofu
)

const lockFile = ".terraform.lock.hcl"

// flavourSigns lists the files that name an engine, the surest first. A nil pattern matches any text.
var flavourSigns = []struct {
	file    string
	pattern *regexp.Regexp
	flavour flavour
}{
	{lockFile, regexp.MustCompile(`registry\.opentofu\.org|tofu init`), openTofu},
	{lockFile, regexp.MustCompile(`registry\.terraform\.io`), hashiCorp},
	{".opentofu-version", nil, openTofu},
	{".terraform-version", nil, hashiCorp},
	{".tool-versions", regexp.MustCompile(`(?m)^opentofu\s`), openTofu},
	{".tool-versions", regexp.MustCompile(`(?m)^terraform\s`), hashiCorp},
}

func (ev *evaluator) engineFlavour() flavour {
	if ev.flavour == nil {
		found := ev.findFlavour()
		ev.flavour = &found
	}
	return *ev.flavour
}

func (ev *evaluator) findFlavour() flavour {
	if ev.root.config.Tofu {
		return openTofu
	}
	for dir, top := ev.home, ev.RootOf(ev.home); ; dir = path.Dir(dir) {
		for _, sign := range flavourSigns {
			if file := path.Join(dir, sign.file); ev.IsFile(file) &&
				(sign.pattern == nil || sign.pattern.Match(ev.Head(file, 4096))) {
				return sign.flavour
			}
		}
		if dir == top || dir == path.Dir(dir) {
			return eitherFlavour
		}
	}
}

var (
	lockedProvider = regexp.MustCompile(`provider "[^"]*/([^"/]+)" \{\s*(?:version\s*=\s*"(\d+))?`)
	// oneMajor matches a constraint that allows only one major version.
	oneMajor = regexp.MustCompile(`^(?:=?\s*(\d+)\.\d+\.\d+|~>\s*(\d+)\.[\d.]+)$`)
)

// lockedMajors asks for the providers in the lock file of a folder, with their major versions.
type lockedMajors string

func (dir lockedMajors) Answer(r *load.Reader) map[string]int {
	text, _ := r.Read(path.Join(string(dir), lockFile)) // a root need not have one
	majors := map[string]int{}
	for _, match := range lockedProvider.FindAllSubmatch(text, -1) {
		majors[string(match[1])], _ = strconv.Atoi(string(match[2])) // 0 stands for unknown
	}
	return majors
}

// isLocked reports whether the root's lock file pins a provider.
func (ev *evaluator) isLocked(providerType string) bool {
	_, locked := load.Get(ev.Reader, lockedMajors(ev.home))[providerType]
	return locked
}

// major returns the provider's major version, or 0 when that is unknown.
func (p *provider) major() int {
	if p.version == nil {
		major := load.Get(p.module.ev.Reader, lockedMajors(p.module.ev.home))[p.name]
		if entry := p.module.config.Required[p.name]; major == 0 && entry != nil {
			constraint, _ := p.module.env.Eval(entry.Expr).Field("version").Text()
			if match := oneMajor.FindStringSubmatch(constraint); match != nil {
				major, _ = strconv.Atoi(match[1] + match[2])
			}
		}
		p.version = &major
	}
	return *p.version
}
