package helm

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"helm.sh/helm/v3/pkg/chart"
)

// kept holds the work that a worker has done for charts, and none that it did for a release. A worker runs one
// render at a time.
var kept keptCharts

type keptCharts struct {
	bySerial map[uint64]*keptChart
	trees    map[string]map[string]*parse.Tree
	// size estimates the memory that they take.
	size int
}

// What is kept counts against a render's memory, so all is dropped once it passes maxKeptBytes. Parsed templates and
// decoded values take about parsedFactor times their text, and a set of templates setBytes for its functions.
const (
	maxKeptBytes = 64 << 20
	parsedFactor = 12
	setBytes     = 64 << 10
)

// A keptChart is a chart with all below it.
type keptChart struct {
	charts []sentChart
	// defaults goes with charts. Nothing may change them.
	defaults   []map[string]any
	switchKeys map[string]bool
	// imports is true when one of the charts has import-values.
	imports bool
	// parsed goes by the templates that conditions and failures leave.
	parsed map[string]*parsedChart
}

// chart returns nil when the job's chart is neither kept nor sent.
func (k *keptCharts) chart(job renderJob) *keptChart {
	if k.bySerial == nil || k.size > maxKeptBytes {
		k.clear()
	}
	if held := k.bySerial[job.Chart]; held != nil || job.Charts == nil {
		return held
	}
	held := &keptChart{
		charts: job.Charts, defaults: make([]map[string]any, len(job.Charts)), switchKeys: map[string]bool{},
		parsed: map[string]*parsedChart{},
	}
	for i, sent := range job.Charts {
		_ = json.Unmarshal([]byte(sent.Values), &held.defaults[i]) // unknown values are a string, and give none
		var metadata chart.Metadata
		_ = json.Unmarshal(sent.Metadata, &metadata) // it was written from the same type
		for _, key := range switchKeys(&metadata) {
			held.switchKeys[key] = true
		}
		for _, dependency := range metadata.Dependencies {
			held.imports = held.imports || len(dependency.ImportValues) > 0
		}
		k.size += parsedFactor*len(sent.Values) + sizeOf(sent.Templates) + sizeOf(sent.Files)
	}
	k.bySerial[job.Chart] = held
	return held
}

func (k *keptCharts) clear() {
	*k = keptCharts{bySerial: map[uint64]*keptChart{}, trees: map[string]map[string]*parse.Tree{}}
}

// treesOf is [parseText], once for each text.
func (k *keptCharts) treesOf(text string) map[string]*parse.Tree {
	trees, seen := k.trees[text]
	if !seen {
		trees = parseText(text)
		k.trees[text] = trees
		k.size += parsedFactor * len(text)
	}
	return trees
}

// parsedFor returns the parsed form of an assembly's templates.
func (c *keptChart) parsedFor(a *assembly) *parsedChart {
	// Which files there are settles their text, but for those that have failed.
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(a.Templates)) {
		at := a.Templates[name]
		unparsed, failed := a.job.Failed[name]
		fmt.Fprintln(&key, len(name), name, at.Chart, at.Index, failed, unparsed)
	}
	fmt.Fprint(&key, len(a.Missing) > 0)
	parsed := c.parsed[key.String()]
	if parsed == nil {
		parsed = &parsedChart{}
		c.parsed[key.String()] = parsed
		kept.size += setBytes + parsedFactor*key.Len()
	}
	return parsed
}

func sizeOf(files []*chart.File) (size int) {
	for _, file := range files {
		size += len(file.Name) + len(file.Data)
	}
	return size
}
