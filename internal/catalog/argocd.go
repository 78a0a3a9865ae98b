package catalog

// ArgoCD holds what depends on the version of Argo CD, and how an installation shows its version.
type ArgoCD struct {
	// Image is the last part of its image's name, and Chart the name of its chart.
	Image string `yaml:"image"`
	Chart string `yaml:"chart"`
	// GuardsAllSince is the first version that takes Prune and Delete from an Application's own sync options.
	GuardsAllSince struct {
		Version string `yaml:"version"`
		Chart   string `yaml:"chart"`
	} `yaml:"guards-all-since"`
}

// OfArgoCD returns those facts.
func OfArgoCD() ArgoCD { return InCluster().ArgoCD }
