package helm

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A localChart is a chart as it was read. All of its releases share it, so nothing may change it.
type localChart struct {
	*bundle
	// serial is how workers know the chart, with all below it.
	serial uint64
	// metadata is nil when the chart cannot be used.
	metadata *chart.Metadata
	// described is Chart.yaml, with its lines.
	described *value.Value
	values    *value.Value
	// defaults holds the values as JSON, for a worker.
	defaults  string
	templates []*template
	// files is what templates reach through .Files. It is read only when one may.
	files     []*chart.File
	usesFiles bool
	crds      func() kube.Manifests
	children  []*localChart
	// missing holds a gap for each dependency that is not on disk, by its index in the metadata.
	missing map[int]graph.Gap
	// needs holds what each dependency names, by the same index.
	needs      []graph.Artifact
	gaps       []graph.Gap
	violations []graph.Violation
}

var serials atomic.Uint64

// bareBit sets a chart's serial apart when its own values are left out.
const bareBit = 1 << 63

// silenceHelm discards what Helm writes to the global logger, which can quote values.
var silenceHelm = sync.OnceFunc(func() { log.SetOutput(io.Discard) })

// chartAt is the query for the chart in a folder or archive.
type chartAt string

func (c chartAt) Answer(r *load.Reader) *localChart {
	silenceHelm()
	name, reading := string(c), &chartReading{Reader: r, budget: limits.ArchiveBytes}
	if r.IsDir(name) {
		files, err := folderBundle(r, name)
		if err != nil {
			return unusable(name, graph.File(path.Join(name, ChartFile)), err.Error())
		}
		return reading.chart(files, 0)
	}
	data, err := r.ReadRaw(name)
	if err != nil {
		return unusable(name, graph.File(name), err.Error())
	}
	return reading.archive(name, data, 0)
}

func unusable(name string, at graph.Location, reason string) *localChart {
	return &localChart{
		bundle: &bundle{path: name}, gaps: []graph.Gap{{At: at, Cause: "chart was not read, as " + reason}},
	}
}

type chartReading struct {
	*load.Reader
	budget int
}

func (r *chartReading) archive(name string, data []byte, depth int) *localChart {
	files, err := unpack(name, data, &r.budget)
	if err != nil {
		return unusable(name, graph.File(name), err.Error())
	}
	return r.chart(files, depth)
}

func (r *chartReading) chart(files *bundle, depth int) *localChart {
	if depth > limits.SubchartDepth {
		return unusable(files.path, files.at(ChartFile, 1),
			"subcharts nest deeper than the limit of "+strconv.Itoa(limits.SubchartDepth))
	}
	c := &localChart{bundle: files, serial: serials.Add(1), missing: map[int]graph.Gap{}}
	if !r.readMetadata(c) {
		return c
	}
	r.readValues(c)
	r.readTemplates(c)
	r.readDependencies(c, depth)
	c.usesFiles = c.usesFiles ||
		slices.ContainsFunc(c.children, func(child *localChart) bool { return child.usesFiles })
	r.readOtherFiles(c)
	return c
}

func (r *chartReading) file(c *localChart, name string) ([]byte, bool) {
	data, err := c.read(r.Reader, name)
	if err != nil {
		c.gaps = append(c.gaps, load.ReadGap(c.at(name, 1), path.Join(c.path, name), err))
	}
	return data, err == nil
}

func (r *chartReading) readMetadata(c *localChart) bool {
	var files []*loader.BufferedFile
	for _, name := range []string{ChartFile, "requirements.yaml"} {
		if name != ChartFile && !slices.Contains(c.names, name) {
			continue
		}
		text, ok := r.file(c, name)
		if !ok {
			return false
		}
		parsed, err := ParseValues(text)
		if err != nil {
			c.noteSyntax(name, err)
			return false
		}
		if name == ChartFile {
			c.described = parsed
		}
		files = append(files, &loader.BufferedFile{Name: name, Data: text})
	}
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		c.gaps = append(c.gaps, graph.Gap{
			At: c.at(ChartFile, 1), Cause: "Helm rejects Chart.yaml", Source: metadataField.FindString(err.Error()),
		})
		return false
	}
	c.metadata = loaded.Metadata
	return true
}

var metadataField = regexp.MustCompile(
	`chart\.metadata\.\w+( is required| must be application or library)?|more than one dependency`)

func (c *localChart) noteSyntax(name string, err *value.SyntaxError) {
	if err != nil {
		gap := load.SyntaxGap(name, err)
		gap.At = c.at(name, err.Line)
		c.gaps = append(c.gaps, gap)
	}
}

func (r *chartReading) readValues(c *localChart) {
	const name = "values.yaml"
	if slices.Contains(c.names, name) {
		c.values = value.NewUnknown("")
		if text, ok := r.file(c, name); ok {
			var err *value.SyntaxError
			c.values, err = ParseValues(text)
			c.noteSyntax(name, err)
		}
	}
	text, _ := json.Marshal(c.values.Native(c.path)) // its numbers are finite
	c.defaults = string(text)
}

func (r *chartReading) readTemplates(c *localChart) {
	for _, name := range c.names {
		if !isTemplate(name) {
			continue
		}
		if text, ok := r.file(c, name); ok {
			c.templates = append(c.templates, newTemplate(c.bundle, name, string(text)))
			c.usesFiles = c.usesFiles || bytes.Contains(text, []byte("Files")) || bytes.Contains(text, []byte("tpl "))
		}
	}
}

var specialFiles = []string{
	ChartFile, "Chart.lock", "values.yaml", "values.schema.json", "requirements.yaml", "requirements.lock",
}

func (r *chartReading) readOtherFiles(c *localChart) {
	var crds []*chart.File
	size := 0
	for _, name := range c.names {
		isCRD := strings.HasPrefix(name, "crds/") && load.HasExtension(name, ".yaml", ".yml", ".json")
		if isTemplate(name) || slices.Contains(specialFiles, name) || !isCRD && !c.usesFiles {
			continue
		}
		data, ok := r.file(c, name)
		size += len(data)
		if size > limits.ArchiveBytes {
			c.gaps = append(c.gaps, graph.Gap{
				At:    c.at(name, 1),
				Cause: "chart is larger than the limit of " + strconv.Itoa(limits.ArchiveBytes>>20) + " MiB",
			})
			break
		}
		file := &chart.File{Name: name, Data: data}
		if ok && c.usesFiles {
			c.files = append(c.files, file)
		}
		if ok && isCRD {
			crds = append(crds, file)
		}
	}
	c.crds = sync.OnceValue(func() kube.Manifests { return c.parseCRDs(crds) })
}

func (c *localChart) parseCRDs(files []*chart.File) (all kube.Manifests) {
	for _, file := range files {
		objects, gaps := kube.Parse(c.at(file.Name, 1).Path, file.Data)
		for i := 0; c.packed && i < len(objects); i++ {
			objects[i].Locations[0] = c.at(file.Name, 1)
		}
		all.Objects, all.Gaps = append(all.Objects, objects...), append(all.Gaps, gaps...)
	}
	return all
}

func (c *localChart) withoutDefaults() *localChart {
	bare := *c
	bare.values = value.NewMap()
	bare.serial, bare.defaults = c.serial|bareBit, "{}"
	return &bare
}

// each visits the chart and all charts below it, once each.
func (c *localChart) each(visit func(*localChart)) {
	seen := map[*localChart]bool{c: true}
	for queue := []*localChart{c}; len(queue) > 0; queue = queue[1:] {
		visit(queue[0])
		for _, child := range queue[0].children {
			if !seen[child] {
				seen[child], queue = true, append(queue, child)
			}
		}
	}
}

func (c *localChart) use(ctx *load.Context) {
	c.each(func(used *localChart) { ctx.Use(load.ManifestsIn(used.path)) })
}

func (c *localChart) reportGaps(ctx *load.Context) {
	for _, gap := range c.gaps {
		ctx.Gap(gap)
	}
}
