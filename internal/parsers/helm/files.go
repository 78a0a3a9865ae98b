package helm

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/ignore"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
)

// A bundle is the files of one chart, in a folder or in an archive. Names are relative to the chart.
type bundle struct {
	// path is the folder, or the outermost archive.
	path   string
	packed bool
	// names leaves out the charts folder, and subcharts lists that folder's entries.
	names, subcharts []string
	// content holds the files of an archive.
	content map[string][]byte
}

// at places a line of one of the files. What is inside an archive is placed at the archive.
func (b *bundle) at(name string, line int) graph.Location {
	if b.packed {
		return graph.File(b.path)
	}
	return graph.Location{Path: path.Join(b.path, name), Line: max(line, 1), Column: 1}
}

func (b *bundle) read(r *load.Reader, name string) ([]byte, error) {
	if b.packed {
		return b.content[name], nil
	}
	if isTemplate(name) || load.HasExtension(name, ".yaml", ".yml", ".json") {
		return r.Read(path.Join(b.path, name))
	}
	return r.ReadRaw(path.Join(b.path, name))
}

func isTemplate(name string) bool { return strings.HasPrefix(name, "templates/") }

// isSubchartEntry tells which entries of a charts folder Helm loads.
func isSubchartEntry(name string, dir bool) bool {
	return strings.IndexAny(name, "_.") != 0 && (dir || path.Ext(name) == ".tgz")
}

var errTooManyFiles = fmt.Errorf("it has more files than the limit of %d", limits.ChartFiles)

func folderBundle(r *load.Reader, dir string) (*bundle, error) {
	ignored := ignore.Empty()
	if text, err := r.Read(path.Join(dir, ignore.HelmIgnore)); err == nil {
		if ignored, err = ignore.Parse(bytes.NewReader(text)); err != nil {
			return nil, errors.New("its .helmignore has a pattern that Helm rejects")
		}
	}
	ignored.AddDefaults()
	b := &bundle{path: dir}
	visited := 0
	var walk func(folder string, above []string)
	walk = func(folder string, above []string) {
		actual := r.Real(path.Join(dir, folder))
		if slices.Contains(above, actual) {
			return
		}
		for _, entry := range r.ListAll(path.Join(dir, folder)) {
			name := path.Join(folder, entry.Name)
			visited++
			switch {
			case visited > limits.ChartFiles || ignored.Ignore(name, entryInfo{dir: entry.Dir}):
			case folder == "charts":
				if isSubchartEntry(entry.Name, entry.Dir) {
					b.subcharts = append(b.subcharts, name)
				}
			case entry.Ignored && name != "charts":
			case entry.Dir:
				walk(name, append(slices.Clip(above), actual))
			default:
				b.names = append(b.names, name)
			}
		}
	}
	if walk("", nil); visited > limits.ChartFiles {
		return nil, errTooManyFiles
	}
	return b, nil
}

// entryInfo tells Helm's ignore rules the one thing that they ask about a file.
type entryInfo struct {
	fs.FileInfo
	dir bool
}

func (e entryInfo) IsDir() bool { return e.dir }

// unpack reads an archive. budget is what is left of the limit, which nested archives share.
func unpack(archive string, data []byte, budget *int) (*bundle, error) {
	tooLarge := fmt.Errorf("it unpacks to more than the limit of %d MiB, or holds a file of more than %d MiB",
		limits.ArchiveBytes>>20, loader.MaxDecompressedFileSize>>20)
	if *budget < 0 {
		return nil, tooLarge
	}
	files, err := loader.LoadArchiveFiles(bytes.NewReader(data))
	switch {
	case err != nil && strings.Contains(err.Error(), "larger than the maximum"):
		*budget = -1
		return nil, tooLarge
	case err != nil:
		return nil, errors.New("it is not a valid chart archive")
	case len(files) > limits.ChartFiles:
		return nil, errTooManyFiles
	}
	content := make(map[string][]byte, len(files))
	for _, file := range files {
		content[file.Name] = file.Data
		*budget -= len(file.Data)
	}
	if *budget < 0 {
		return nil, tooLarge
	}
	return packedBundle(archive, content, ""), nil
}

// packedBundle takes the files below prefix.
func packedBundle(archive string, files map[string][]byte, prefix string) *bundle {
	b := &bundle{path: archive, packed: true, content: map[string][]byte{}}
	for name, data := range files {
		name, below := strings.CutPrefix(name, prefix)
		if !below {
			continue
		}
		b.content[name] = data
		rest, inCharts := strings.CutPrefix(name, "charts/")
		if entry, _, dir := strings.Cut(rest, "/"); !inCharts {
			b.names = append(b.names, name)
		} else if isSubchartEntry(entry, dir) {
			b.subcharts = append(b.subcharts, "charts/"+entry)
		}
	}
	slices.Sort(b.names)
	slices.Sort(b.subcharts)
	b.subcharts = slices.Compact(b.subcharts)
	return b
}
