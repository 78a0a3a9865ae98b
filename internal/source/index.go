package source

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/limits"
)

// A gitIndex tells which files on disk still hold the blob that git last saw in them.
type gitIndex struct {
	// written is when git wrote the index. A file of that age may have changed within the same tick of the clock.
	written int64
	files   map[string]*indexed
	// all also holds the files that it cannot speak for. It is nil when git has left some out.
	all []indexed
}

type indexed struct {
	listed
	stamp stamp

	check sync.Once
	// version is set for a file that was as git saw it.
	version string
}

// A stamp is what git records of a file's status. Times are in nanoseconds. No program can set changed, the ctime,
// so an edit that keeps size and modification time shows in it. git itself compares only its seconds.
type stamp struct {
	changed, modified int64
	inode, size       uint32
}

// readIndex leaves out the files of which git must be asked: those with a filter, whose text on disk need not be
// their blob's, and those with a flag such as skip-worktree. Without git, or with output of another form, it is empty.
func readIndex(dir string) *gitIndex {
	index := &gitIndex{}
	if !hasStamps {
		return index
	}
	info, err := statIndex(dir)
	if err != nil {
		return index
	}
	index.written = info.ModTime().UnixNano()
	args := []string{"ls-files", "-z", "--stage", "--debug"}
	// Looking up attributes takes longer than all the rest.
	filters, _ := Git(dir, "config", "--get-regexp", `^filter\.`)
	if len(filters) > 0 {
		args = append(args, "--", ":(attr:!filter)")
	}
	var listing strings.Builder
	listing.Grow(2 * int(min(info.Size(), limits.FileBytes))) // about what git prints
	if runGit(&listing, dir, args...) == nil {
		index.files, index.all = parseIndex(listing.String())
	}
	if len(filters) > 0 {
		index.all = nil
	}
	return index
}

func statIndex(dir string) (os.FileInfo, error) {
	if isPlainTop(dir) {
		return os.Stat(filepath.Join(dir, ".git", "index"))
	}
	file, err := Git(dir, "rev-parse", "--git-path", "index")
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(string(file), "\n")
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return os.Stat(name)
}

// parseIndex reads records of the form
//
//	MODE ID STAGE\tPATH\x00  ctime: S:NS\n  mtime: S:NS\n  dev: N\tino: N\n  uid: N\tgid: N\n  size: N\tflags: N\n
func parseIndex(listing string) (files map[string]*indexed, all []indexed) {
	all = make([]indexed, strings.Count(listing, "\x00"))
	files = make(map[string]*indexed, len(all))
	valid := true
	until := func(end string) (text string) {
		var found bool
		text, listing, found = strings.Cut(listing, end)
		valid = valid && found
		return text
	}
	number := func(label, end string) int64 {
		until(label)
		n, err := strconv.ParseUint(until(end), 10, 32)
		valid = valid && err == nil
		return int64(n)
	}
	for i := range all {
		file := &all[i]
		file.mode, file.id = until(" "), until(" ")
		stage := until("\t")
		file.name = until("\x00")
		file.stamp = stamp{
			changed:  number("ctime: ", ":")*1e9 + number("", "\n"),
			modified: number("mtime: ", ":")*1e9 + number("", "\n"),
			inode:    uint32(number("ino: ", "\n")),
			size:     uint32(number("size: ", "\t")),
		}
		if flags := until("\n"); stage == "0" && flags == "flags: 0" {
			files[file.name] = file
		}
	}
	if !valid {
		return nil, nil
	}
	return files, all
}

// unchanged returns a file's entry if the file was as git saw it, when that was first asked.
func (d *diskStore) unchanged(name string) *indexed {
	index := d.index()
	file := index.files[name]
	if file == nil {
		return nil
	}
	file.check.Do(func() {
		if file.stamp.modified < index.written && stampOf(d.onDisk(name)) == file.stamp {
			file.version = versionOf(file.id, int(file.stamp.size))
		}
	})
	if file.version == "" {
		return nil
	}
	return file
}
