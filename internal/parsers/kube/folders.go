package kube

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

// Engine makes one standalone unit of the manifests directly in each folder, and one of those on standard input. It
// also publishes the scope of custom kinds, and the volumes that outlive their claims.
var Engine = load.Engine{Find: find, OnObject: onObject}

const engineName = "kubectl"

func find(r *load.Reader) []load.Candidate {
	files := plainFiles(r.Inventory())
	looks := load.Scan(r, "manifests", files, look)
	var candidates []load.Candidate
	folders := map[string]int{}
	for i, file := range files {
		if !looks[i].Manifest {
			continue
		}
		dir := source.Dir(file)
		at, seen := folders[dir]
		if !seen {
			at, folders[dir] = len(candidates), len(candidates)
			head := load.UnitInfo{Engine: engineName, Name: dir, Path: dir, At: graph.File(file), Standalone: true}
			candidates = append(candidates, load.Candidate{
				Spec: load.Spec{UnitInfo: head, Job: &folder{}}, Round: load.Manifests, Source: load.ManifestsIn(dir),
			})
		}
		job := candidates[at].Job.(*folder)
		job.Files = append(job.Files, file)
		if head := &candidates[at].UnitInfo; looks[i].HasSetters && r.SettingsFor(*head).Cluster == "" {
			head.Template = true
		}
		if looks[i].Deploys {
			candidates[at].Round = load.Deployers
		}
	}
	return append(candidates, findStream(r)...)
}

var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// plainFiles leaves out what only Kustomize or Helm can make sense of.
func plainFiles(inventory []string) []string {
	claimed := map[string]bool{}
	for _, file := range inventory {
		switch dir, name := source.Dir(file), path.Base(file); {
		case slices.Contains(kustomizationNames, name):
			claimed[dir] = true
		case name == "Chart.yaml":
			for _, part := range []string{"templates", "crds", "charts", "ci", "files"} {
				claimed[path.Join(dir, part)] = true
			}
			claimed[file] = true
		}
	}
	var files []string
	for _, file := range inventory {
		if load.HasExtension(file, ".yaml", ".yml", ".json") && !isClaimed(claimed, file) {
			files = append(files, file)
		}
	}
	return files
}

func isClaimed(claimed map[string]bool, name string) bool {
	for ; !claimed[name]; name = source.Dir(name) {
		if name == "." {
			return false
		}
	}
	return true
}

type appearance struct {
	Manifest, Deploys bool
	// HasSetters marks a kpt package, whose values are samples until someone takes a copy and sets them.
	HasSetters bool
}

// topLevelAPIVersion matches the key at the left margin of YAML, or anywhere in a flow map or JSON.
var topLevelAPIVersion = regexp.MustCompile(`(?m)^(?:--- )?(?:\{.*)?["']?apiVersion["']?\s*:`)

// look judges a file without parsing it, so that broken files of other kinds make no noise.
func look(r *load.Reader, file string) appearance {
	text, err := r.Read(file)
	if errors.Is(err, source.ErrEncrypted) {
		return appearance{Manifest: true} // it may be one, and loading reports that
	}
	if err != nil {
		text = r.Head(file, 4096) // loading will report why the rest cannot be read
	}
	if !bytes.Contains(text, []byte("apiVersion")) || !bytes.Contains(text, []byte("kind")) ||
		IsCrossplaneRender(text) {
		return appearance{}
	}
	manifest := bytes.HasPrefix(text, []byte("apiVersion:")) || topLevelAPIVersion.Match(text)
	if !manifest {
		objects, _ := Parse("", text) // indented, or JSON
		manifest = len(objects) > 0
	}
	return appearance{manifest, manifest && MayDeploy(text), bytes.Contains(text, []byte("# kpt-set:"))}
}

var byKubectl = Delivery{Labels: graph.OwnLabels, Adjust: doubtDump}

// doubtDump marks what was saved from a cluster, which is more often a record than something to apply.
func doubtDump(object Object, edge *graph.Edge) {
	if metadata := object.Body.Get("metadata"); metadata.Get("uid").IsSet() && metadata.Get("resourceVersion").IsSet() {
		edge.Maybe = true
	}
}

type folder struct{ Files []string }

func (f *folder) Load(ctx *load.Context) {
	var objects, templated []Object
	for _, file := range f.Files {
		// Not through the shared query: no other unit needs these objects, so they are not kept.
		read := File(file).Answer(ctx.Reader)
		for _, object := range read.Objects {
			if isTemplate(object.Body) {
				templated = append(templated, processTemplate(ctx, object)...)
			} else {
				objects = append(objects, object)
			}
		}
		for _, gap := range read.Gaps {
			// Nothing says that this folder is applied, and tools such as argo submit name what they are given.
			if gap.Code != graph.UnnamedObject {
				ctx.Gap(gap)
			}
		}
	}
	Apply(ctx, objects, byKubectl)
	ifProcessed := byKubectl
	ifProcessed.Edge.Maybe = true
	Apply(ctx, templated, ifProcessed)
}

// IsChartTemplate reports whether a file lies among a chart's templates, and so means nothing until it is rendered.
func IsChartTemplate(r *load.Reader, file string) bool {
	for dir := path.Dir(file); strings.Contains(dir, "templates"); dir = path.Dir(dir) {
		if path.Base(dir) == "templates" && r.IsFile(path.Join(path.Dir(dir), "Chart.yaml")) {
			return true
		}
	}
	return false
}
