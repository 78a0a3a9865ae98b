package source

import (
	"io/fs"
	"strings"
)

// A listed is one file, link or submodule of a commit.
type listed struct{ mode, id, name string }

const (
	linkMode      = "120000"
	submoduleMode = "160000"
	absentMode    = "000000"
)

// listCommit returns all that a commit holds below a folder of its repository.
func listCommit(dir, commit string) (files []listed, err error) {
	listing, err := Git(dir, "ls-tree", "-r", "-z", commit)
	for record := range strings.SplitSeq(string(listing), "\x00") {
		mode, record, _ := strings.Cut(record, " ")
		_, record, _ = strings.Cut(record, " ")
		id, name, _ := strings.Cut(record, "\t")
		if name != "." && fs.ValidPath(name) {
			files = append(files, listed{mode, id, name})
		}
	}
	return files, err
}

// listCommit starts from the index where it can. The index knows which of its folders are as the commit has them, so
// git need not unpack every tree.
func (d *diskStore) listCommit(commit string) ([]listed, error) {
	index := d.index()
	if index.all == nil {
		return listCommit(d.dir, commit)
	}
	differences, err := Git(d.dir, "diff-index", "--cached", "--no-renames", "--relative", "--ignore-submodules=none",
		"-z", commit, "--")
	if info, statErr := statIndex(d.dir); err != nil || statErr != nil || info.ModTime().UnixNano() != index.written {
		return listCommit(d.dir, commit)
	}
	files, differs := make([]listed, 0, len(index.all)), map[string]bool{}
	// Each is :OLDMODE NEWMODE OLDID NEWID STATUS\x00PATH\x00.
	for records := strings.Split(string(differences), "\x00"); len(records) > 2; records = records[2:] {
		fields, name := strings.Fields(strings.TrimPrefix(records[0], ":")), records[1]
		differs[name] = true
		if len(fields) > 2 && fields[0] != absentMode {
			files = append(files, listed{fields[0], fields[2], name})
		}
	}
	for i := range index.all {
		if file := index.all[i].listed; !differs[file.name] {
			files = append(files, file)
		}
	}
	return files, nil
}
