package catalog

import "sync"

// Access holds what a managed cluster does beyond its declaration to let roles in.
type Access struct {
	// Cluster is the cluster's type, and ModeField the attribute that says how it lets roles in.
	Cluster   string       `yaml:"cluster"`
	ModeField string       `yaml:"mode-field"`
	AuthMap   AuthMap      `yaml:"auth-map"`
	Creator   CreatorEntry `yaml:"creator"`
}

// An AuthMap is a ConfigMap in which one key lists the roles that may enter the cluster.
type AuthMap struct {
	Namespace string `yaml:"namespace"`
	Name      string `yaml:"name"`
	Key       string `yaml:"key"`
	// Role is the field of an item that holds the role's ARN.
	Role string `yaml:"role"`
	// Enrolled lists the types whose granted role the cloud adds, unless the cluster's mode is UnusedIn.
	Enrolled []string `yaml:"enrolled"`
	UnusedIn string   `yaml:"unused-in"`
	Fix      string   `yaml:"fix"`
}

// Field names the write that lists the auth map's roles.
func (r AuthMap) Field() string { return "data." + r.Key + "." + r.Role }

// A CreatorEntry is the resource that the cloud makes for whoever creates a cluster.
type CreatorEntry struct {
	// When is the cluster's attribute that asks for it, and Modes lists the modes in which it is made.
	When  string   `yaml:"when"`
	Modes []string `yaml:"modes"`
	// Cluster and Principal are the attributes of Type.
	Type      string `yaml:"type"`
	Cluster   string `yaml:"cluster"`
	Principal string `yaml:"principal"`
	LetGo     string `yaml:"let-go"`
}

var access = sync.OnceValue(func() *Access { return mustDecode[*Access]("data/access.yaml") })

// ClusterAccess returns the facts about access to managed clusters. Callers must not modify them.
func ClusterAccess() *Access { return access() }
