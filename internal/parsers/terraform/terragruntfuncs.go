package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// surroundings lists the prefixes of the functions that ask the machine, a program or a cloud. None is run.
var surroundings = []string{
	"run_cmd", "get_env", "get_aws_", "get_platform", "get_terraform_command", "get_terraform_cli_args",
	"get_working_dir",
	"get_default_retryable_errors", "get_terragrunt_source_cli_flag", "constraint_check",
}

// Special implements lang.Scope with Terragrunt's own functions.
func (c *terragruntConfig) Special(call lang.Call) *lang.Value {
	if dir, ok := c.pathFunction(call); ok {
		return lang.String(dir)
	}
	if call.Name == "get_env" && len(call.Args) > 0 {
		name, _ := call.Args[0].Text()
		if text, stated := c.ev.settings.Env[name]; stated {
			return lang.String(text)
		}
		c.ev.run.Lack("$" + name)
	}
	switch {
	case call.Name == "sops_decrypt_file":
		return lang.Secret()
	case call.Name == "get_terraform_commands_that_need_vars":
		return lang.List(lang.String("apply"), lang.String("plan")).Opened()
	case slices.ContainsFunc(surroundings, func(prefix string) bool { return strings.HasPrefix(call.Name, prefix) }):
		return lang.Ambient(c.ev.id, call)
	case call.Name == "find_in_parent_folders":
		return c.findInParents(call)
	case len(call.Args) == 0:
		return nil
	case call.Name == "mark_as_read":
		return call.Args[0]
	case call.Name == "read_terragrunt_config" || call.Name == "read_tfvars_file":
		return c.readFile(call)
	default:
		return c.absolutePath(call)
	}
}

func (c *terragruntConfig) pathFunction(call lang.Call) (string, bool) {
	top := c.ev.RootOf(c.dir)
	switch call.Name {
	case "get_terragrunt_dir":
		return absolute(c.dir), true
	case "get_original_terragrunt_dir":
		return absolute(c.ev.home), true
	case "get_parent_terragrunt_dir":
		return absolute(c.includedDir(call)), true
	case "get_repo_root":
		return absolute(top), true
	case "get_path_from_repo_root":
		return relativePath(top, c.dir), true
	case "get_path_to_repo_root":
		return relativePath(c.dir, top), true
	case "path_relative_to_include":
		return relativePath(c.includedDir(call), c.dir), true
	case "path_relative_from_include":
		return relativePath(c.dir, c.includedDir(call)), true
	default:
		return "", false
	}
}

// includedDir returns the folder of the included file that a call means, or else the file's own.
func (c *terragruntConfig) includedDir(call lang.Call) string {
	label := ""
	if len(call.Args) > 0 {
		label, _ = call.Args[0].Text()
	}
	for _, included := range c.includes {
		if label == "" || included.label == label {
			return path.Dir(included.file)
		}
	}
	return path.Dir(c.file)
}

func (c *terragruntConfig) findInParents(call lang.Call) *lang.Value {
	name, known := terragruntFile, true
	if len(call.Args) > 0 {
		name, known = call.Args[0].Text()
	}
	if !known {
		return lang.Unknown("")
	}
	for dir, top := c.dir, c.ev.RootOf(c.dir); dir != top && dir != path.Dir(dir); {
		dir = path.Dir(dir)
		if found := path.Join(dir, name); c.ev.IsFile(found) || c.ev.IsDir(found) {
			return lang.String(absolute(found))
		}
	}
	if len(call.Args) > 1 {
		return call.Args[1]
	}
	return c.missing(graph.Gap{At: call.At, Cause: "no parent folder holds the file", Source: name})
}

// missing fails, as Terragrunt does, and is a gap unless the expression expects it.
func (c *terragruntConfig) missing(gap graph.Gap) *lang.Value {
	if c.ev.run.Trying() {
		return lang.Failure()
	}
	c.report(gap)
	return lang.Unknown("")
}

func (c *terragruntConfig) readFile(call lang.Call) *lang.Value {
	name, known := call.Args[0].Text()
	if !known {
		c.report(graph.Gap{At: call.At, Cause: "the name of a file of inputs is unknown", Fix: stateIt})
		return lang.Unknown("")
	}
	file, ok := (&files{ev: c.ev, dirs: []string{c.dir}, at: call.At}).resolve(name) // unlike file(), from the unit
	if ok && c.ev.IsDir(file) {
		file = path.Join(file, terragruntFile)
	}
	switch {
	case !ok:
		return lang.Unknown("")
	case !c.ev.IsFile(file) && len(call.Args) > 1:
		return call.Args[1]
	case !c.ev.IsFile(file):
		return c.missing(graph.Gap{At: call.At, Cause: "file does not exist", Source: file})
	case call.Name == "read_tfvars_file":
		if read := load.Get(c.ev.Reader, config.VarFile(file)); read.Body != nil {
			return c.env.Body(read.Body).Encoded()
		}
		return c.missing(graph.Gap{At: call.At, Code: graph.Unparsed, Cause: "HCL does not parse", Source: file})
	default:
		return c.unit.readConfig(file, call.At)
	}
}

func (u *terragruntUnit) readConfig(file string, at graph.Location) *lang.Value {
	if u.read[file] == nil {
		if u.depth >= limits.ModuleDepth {
			u.ev.gap(graph.Gap{At: at, Cause: "Terragrunt files read each other too deeply", ValueOnly: true})
			return lang.Unknown("")
		}
		u.depth++
		u.read[file] = u.newConfig(file, path.Dir(file))
		u.read[file].withIncludes()
		u.depth--
	}
	return u.read[file].exposed()
}

const stateIt = "state what it depends on under `vars` or `env` in units:"
