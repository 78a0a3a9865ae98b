package fetch

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/source"
)

const (
	errArchive failure = "it is no whole zip or tar archive"
	errEscapes failure = "its archive has a path that leaves its folder"
)

// A tree is a folder of the store that is being filled. Nothing is written outside it, and nothing is executable.
type tree struct {
	root *os.Root
	// bytesLeft and filesLeft count down from the limits.
	bytesLeft int64
	filesLeft int
	// links are made last, so that no file is written through one.
	links [][2]string
	// isChart drops the folder at the archive's top. only, when set, is the one file to keep.
	isChart bool
	only    string
}

func openTree(dir string) (*tree, error) {
	root, err := os.OpenRoot(dir)
	return &tree{root: root, bytesLeft: limits.SourceBytes, filesLeft: limits.SourceFiles}, err
}

func (t *tree) close() { _ = t.root.Close() } // the files are closed already

// unpack tells the format by the content, since an address need not show it.
func (t *tree) unpack(data []byte) error {
	switch stream := bytes.NewReader(data); {
	case bytes.HasPrefix(data, []byte("PK")):
		return t.unzip(stream)
	case bytes.HasPrefix(data, []byte("BZh")):
		return t.untar(bzip2.NewReader(stream))
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		plain, err := gzip.NewReader(stream)
		if err != nil {
			return errArchive
		}
		return t.untar(plain)
	case len(data) == 0:
		return errArchive
	default:
		return t.untar(stream)
	}
}

func (t *tree) untar(stream io.Reader) error {
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errArchive
		}
		mode := header.FileInfo().Mode()
		switch header.Typeflag {
		case tar.TypeXGlobalHeader:
			mode = fs.ModeIrregular
		case tar.TypeLink: // it names its target from the top
			mode = fs.ModeSymlink
			header.Linkname = strings.Repeat("../", strings.Count(path.Clean(header.Name), "/")) + header.Linkname
		}
		if err := t.entry(header.Name, mode, header.Size, header.Linkname, archive); err != nil {
			return err
		}
	}
}

// maxLink is the longest target of a link.
const maxLink = 4096

func (t *tree) unzip(data *bytes.Reader) error {
	archive, err := zip.NewReader(data, data.Size())
	if err != nil {
		return errArchive
	}
	for _, file := range archive.File {
		body, err := file.Open()
		if err != nil {
			return errArchive
		}
		var target []byte
		if file.Mode()&fs.ModeSymlink != 0 {
			target, _ = io.ReadAll(io.LimitReader(body, maxLink)) // a broken link leads nowhere
		}
		err = t.entry(file.Name, file.Mode(), file.FileInfo().Size(), string(target), body)
		body.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// entry counts what it leaves out too, which has to be unpacked to be skipped. Both readers hold a body to its size.
func (t *tree) entry(name string, mode fs.FileMode, size int64, target string, body io.Reader) error {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	t.filesLeft--
	t.bytesLeft -= size
	switch {
	case size < 0 || t.filesLeft < 0 || t.bytesLeft < 0:
		return errTooLarge
	case !source.Within(".", name):
		return errEscapes
	}
	if t.isChart {
		_, name, _ = strings.Cut(name, "/")
	}
	switch {
	case name == "", t.only != "" && name != t.only:
	case t.isChart && path.Base(name) == ".helmignore": // it has had its effect when the chart was packed
	case strings.Contains("/"+strings.ToLower(name)+"/", "/.git/"): // git would obey its configuration
	case mode&fs.ModeSymlink != 0:
		if !path.IsAbs(target) && source.Within(".", path.Join(path.Dir(name), target)) {
			t.links = append(t.links, [2]string{name, target})
		}
	case mode.IsRegular():
		return t.write(name, body)
	}
	return nil
}

func (t *tree) write(name string, body io.Reader) error {
	if err := t.root.MkdirAll(filepath.FromSlash(path.Dir(name)), 0o700); err != nil {
		return err
	}
	file, err := t.root.OpenFile(filepath.FromSlash(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, body); err != nil && !isType[*fs.PathError](err) {
		err = errArchive
	}
	return errors.Join(err, file.Close())
}

// makeLinks keeps the links that lead to something inside. What needs one of the others is a gap.
func (t *tree) makeLinks() {
	for _, link := range t.links {
		name := filepath.FromSlash(link[0])
		if t.root.MkdirAll(filepath.Dir(name), 0o700) == nil {
			_ = t.root.Symlink(filepath.FromSlash(link[1]), name) // Windows may not allow it
		}
	}
	// With a -> . the link b -> a/.. leaves, although its text does not.
	for _, link := range t.links {
		if _, err := t.root.Stat(filepath.FromSlash(link[0])); err != nil {
			_ = t.root.Remove(filepath.FromSlash(link[0]))
		}
	}
}
