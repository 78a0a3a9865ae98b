package catalog

import "sync"

// Controllers holds what in-cluster controllers and managed add-ons make of a declaration. Kinds are
// spelled GROUP/Kind. A path has dots between keys, and leads through every item of a list.
type Controllers struct {
	Secrets map[string]SecretMaker `yaml:"secrets"`
	Scalers map[string]Scaler      `yaml:"scalers"`
	// Resizers lists the kinds that move the requests of their spec.targetRef, as a VerticalPodAutoscaler does.
	Resizers []string `yaml:"resizers"`
	// Names holds the kinds that stand for something in a server, under a name that need not be the object's.
	Names map[string]Namer `yaml:"names"`
	// Scalable lists the kinds whose spec.replicas an autoscaler moves.
	Scalable []string `yaml:"scalable"`
	// Bundles maps a kind to the path of its CA bundle, and Injectors lists the annotations that ask
	// a controller to fill it in.
	Bundles   map[string]string `yaml:"bundles"`
	Injectors []string          `yaml:"injectors"`
	// Roles maps a kind to the path of the ARN of the role that its pods assume.
	Roles map[string]string `yaml:"roles"`
	// Restorers lists the kinds of data source that fill a new volume claim from its latest backup.
	Restorers []string `yaml:"restorers"`
	// BuiltIn maps a kind to the names of the objects that every cluster has; * stands for all.
	BuiltIn map[string][]string `yaml:"built-in"`
	// Immutable maps a kind to the paths that the API server refuses to change.
	Immutable map[string][]string `yaml:"immutable"`
	// PassingHook says why little is lost with a hook that is deleted once it has succeeded.
	PassingHook string `yaml:"passing-hook"`
	// Fixes holds the advice for a fight with an autoscaler, a field manager or a CA injector.
	Fixes struct {
		Replicas       string `yaml:"replicas"`
		Requests       string `yaml:"requests"`
		Manager        string `yaml:"manager"`
		Bundle         string `yaml:"bundle"`
		ReplacedBundle string `yaml:"replaced-bundle"`
	} `yaml:"fixes"`
	// ProjectDomains lists the ends of API groups that no XRD defines.
	ProjectDomains []string `yaml:"project-domains"`
	// ToolGroups are read by command-line tools, and never applied.
	ToolGroups []string `yaml:"tool-groups"`
	// EngineAnnotations steer the engine that applies a patch, and are no content.
	EngineAnnotations []string `yaml:"engine-annotations"`
	ArgoCD            ArgoCD   `yaml:"argo-cd"`
	// AddOns is keyed by Terraform type.
	AddOns map[string]AddOnType `yaml:"add-ons"`
}

// A Trait holds when a path leads to one of some values, or to any value when none is listed.
type Trait struct {
	Path string   `yaml:"path"`
	In   []string `yaml:"in"`
}

// A SecretMaker is a kind of object for which a controller writes a Secret. Of each list of traits,
// one must hold.
type SecretMaker struct {
	// Names lists the paths of the Secrets' names. The first that is set counts, as for Keys.
	Names []string `yaml:"names"`
	// Namespaces is the path of the namespaces that get the Secret, for a kind that has none of its own.
	Namespaces string `yaml:"namespaces"`
	// Keys lists paths to maps or names, and FixedKeys the keys that are always written.
	Keys      []string `yaml:"keys"`
	FixedKeys []string `yaml:"fixed-keys"`
	// When must hold for a Secret to be written, and Unless must not.
	When   []Trait `yaml:"when"`
	Unless []Trait `yaml:"unless"`
	// Merges makes the controller write its keys into a Secret that it does not own.
	Merges []Trait `yaml:"merges"`
	// Once makes it write the Secret a single time, which leaves it to any other owner.
	Once []Trait `yaml:"once"`
	// Fills is true when it does so for a Secret that is declared without values for FixedKeys, and Invited
	// lists the traits of other Secrets for which it does.
	Fills   bool    `yaml:"fills"`
	Invited []Trait `yaml:"invited"`
	// Purges is true when the controller removes the keys of other writers, unless Spares holds.
	Purges bool    `yaml:"purges"`
	Spares []Trait `yaml:"spares"`
	// Requests is set when the first object to ask for a Secret gets it, and the others are ignored. List
	// is the path of the entries that name Secrets, and Hosts the path in each of what it asks for.
	Requests struct {
		List  string `yaml:"list"`
		Hosts string `yaml:"hosts"`
	} `yaml:"requests"`
	// LetGo says how to stop owning the Secret.
	LetGo string `yaml:"let-go"`
}

// A Scaler is a kind of object that moves the replicas of its spec.scaleTargetRef.
type Scaler struct {
	// Min and Max are the paths of its bounds.
	Min        string  `yaml:"min"`
	Max        string  `yaml:"max"`
	DefaultMin string  `yaml:"default-min"`
	Unless     []Trait `yaml:"unless"`
	// Metrics is the path of its metrics. In each, Resource is the path of the resource that it measures, and
	// Relative must hold for that to be a share of the requests. DefaultResource is measured when there is no metric.
	Metrics         string   `yaml:"metrics"`
	Resource        []string `yaml:"resource"`
	Relative        []Trait  `yaml:"relative"`
	DefaultResource string   `yaml:"default-resource"`
}

// A Namer is a kind of object for which an operator makes a topic, a user or the like in a server.
type Namer struct {
	// Makes is what people call that. Name lists the paths of its name, of which the first that is set counts.
	Makes string   `yaml:"makes"`
	Name  []string `yaml:"name"`
	// Within lists the paths that tell servers, and their parts, apart. PATH=TEXT gives a default.
	Within []string `yaml:"within"`
	// Namespace is the path of the server's namespace, where that need not be the object's.
	Namespace string `yaml:"namespace"`
	// Type is the Terraform type that makes the same thing, if any.
	Type string `yaml:"type"`
	// Unless holds for an object that manages nothing.
	Unless []Trait `yaml:"unless"`
	LetGo  string  `yaml:"let-go"`
}

// An AddOnType is a cloud resource that installs software in a cluster.
type AddOnType struct {
	// Name and Cluster are the attributes that say what is installed, and where.
	Name    string           `yaml:"name"`
	Cluster string           `yaml:"cluster"`
	LetGo   string           `yaml:"let-go"`
	Known   map[string]AddOn `yaml:"known"`
	// Modules is keyed by the registry address of a module that declares add-ons.
	Modules map[string]AddOnModule `yaml:"modules"`
}

// An AddOnModule makes a cluster with add-ons. It counts when its source is not on disk.
type AddOnModule struct {
	// Inputs lists the maps that are keyed by add-on, and Outputs what stands for the cluster.
	Inputs  []string `yaml:"inputs"`
	Outputs []string `yaml:"outputs"`
}

// An AddOn is the same software as a chart.
type AddOn struct {
	// Chart is the chart's name, which is also the usual name of its release.
	Chart     string `yaml:"chart"`
	Namespace string `yaml:"namespace"`
	// Workloads lists what it runs, as Kind/NAME in the group apps.
	Workloads  []string `yaml:"workloads"`
	ConfigMaps []string `yaml:"config-maps"`
	// FixedNames is true when the chart names its workloads so under any release name.
	FixedNames bool `yaml:"fixed-names"`
}

var controllers = sync.OnceValue(func() *Controllers { return mustDecode[*Controllers]("data/controllers.yaml") })

// InCluster returns the facts about controllers. Callers must not modify them.
func InCluster() *Controllers { return controllers() }
