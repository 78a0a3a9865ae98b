package pulumivet

import (
	"go/types"
	"path"
	"slices"
)

// A hazard is a set of functions whose result or effect differs between runs.
type hazard struct {
	category, advice string
	// names maps a package's path to patterns of NAME and TYPE.METHOD.
	names map[string][]string
}

var globalRandom = []string{"Int*", "Uint*", "Float*", "ExpFloat64", "NormFloat64", "N", "Perm", "Shuffle", "Read"}

var hazards = []hazard{
	{"clock", "reads the clock, so each run declares something else; take the time from the configuration or a " +
		"pulumiverse/time resource", map[string][]string{
		"time": {"Now", "Since", "Until"},
	}},
	{"random", "is random, so each run declares something else; use a resource of the random or tls provider, " +
		"which keeps its value", map[string][]string{
		"math/rand": globalRandom, "math/rand/v2": globalRandom, "crypto/rand": {"*"},
		"github.com/google/uuid": {"New", "NewString", "NewRandom", "NewUUID", "NewV6", "NewV7"},
	}},
	{"network", "uses the network, so a preview depends on more than the code; use a provider's function or " +
		"the configuration", map[string][]string{
		"net/http": {
			"Get", "Head", "Post", "PostForm", "Client.Do", "Client.Get", "Client.Head", "Client.Post*",
		},
		"net": {
			"Dial", "DialIP", "DialTCP", "DialTimeout", "DialUDP", "Dialer.Dial*", "Lookup*", "Resolver.Lookup*",
		},
		"crypto/tls":             {"Dial", "DialWithDialer", "Dialer.Dial*"},
		"google.golang.org/grpc": {"Dial", "DialContext", "NewClient"},
	}},
	{"subprocess", "starts a process, which also runs during a preview; declare the result as a resource, or run " +
		"it in the pipeline", map[string][]string{
		"os/exec": {"Command", "CommandContext"}, "os": {"StartProcess"}, "syscall": {"Exec", "ForkExec"},
	}},
}

// hazardOf returns the hazard that a function or variable belongs to, with its name, or nil.
func hazardOf(object types.Object) (string, *hazard) {
	if object == nil || object.Pkg() == nil {
		return "", nil
	}
	name := object.Name()
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		receiver := types.TypeString(function.Signature().Recv().Type(), (*types.Package).Name)
		name = path.Ext("." + receiver)[1:] + "." + name
	} else if object.Parent() != object.Pkg().Scope() {
		return "", nil
	}
	for i, h := range hazards {
		if slices.ContainsFunc(h.names[object.Pkg().Path()], func(pattern string) bool {
			matches, _ := path.Match(pattern, name) // the patterns are valid
			return matches
		}) {
			return object.Pkg().Name() + "." + name, &hazards[i]
		}
	}
	return "", nil
}
