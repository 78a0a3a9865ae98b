package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/internal/workspace"
)

// This file maps the editor's files and folders to projects. Its methods need the server's mutex.

// realPath follows the links of a file that may not exist yet. It is "" for an address that is no file.
func realPath(address uri.URI) string {
	if !address.IsFile() {
		return ""
	}
	return followLinks(address.FsPath())
}

func followLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if filepath.Dir(name) == name {
		return name
	}
	return filepath.Join(followLinks(filepath.Dir(name)), filepath.Base(name))
}

func isWithin(dir, name string) bool {
	relative, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(relative)
}

// innermost returns the longest key that is a folder around a file, or "".
func innermost[V any](dirs map[string]V, name string) (found string) {
	for dir := range dirs {
		if len(dir) > len(found) && isWithin(dir, name) {
			found = dir
		}
	}
	return found
}

func (s *server) addFolder(address uri.URI) {
	if dir := realPath(address); dir != "" {
		s.folders[dir] = address.FsPath()
	}
}

// startFolders leaves a folder that lies in no root until one of its files opens. It may hold many repositories.
func (s *server) startFolders() {
	for dir := range s.folders {
		if root, marked := workspace.RootOf(dir); marked {
			s.start(root)
		}
	}
}

// rootOf is "" for a file outside all roots and folders. Its own folder may be the user's home, and is not searched.
func (s *server) rootOf(name string) string {
	if root, marked := workspace.RootOf(filepath.Dir(name)); marked {
		return root
	}
	return innermost(s.folders, name)
}

// ownerOf returns the project that speaks for a file, or nil.
func (s *server) ownerOf(name string) *project { return s.projects[innermost(s.projects, name)] }

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, folder := range params.Event.Removed {
		delete(s.folders, realPath(folder.URI))
	}
	for _, folder := range params.Event.Added {
		s.addFolder(folder.URI)
	}
	s.startFolders()
	s.stopUnused()
}

// stopUnused ends the projects that hold no folder and no open file.
func (s *server) stopUnused() {
	used := map[*project]bool{}
	for dir := range s.folders {
		used[s.ownerOf(dir)] = true
	}
	for name := range s.documents {
		used[s.ownerOf(name)] = true
	}
	for root, p := range s.projects {
		if !used[p] {
			delete(s.projects, root)
			p.stop()
		}
	}
}

// spelled returns a file's address as the editor would write it: through the link by which it opened a folder.
func spelled(folders map[string]string, name string) uri.URI {
	if dir := innermost(folders, name); dir != "" {
		name = filepath.Join(folders[dir], strings.TrimPrefix(name, dir))
	}
	return uri.File(name)
}

func (s *server) watchFiles() {
	options, err := protocol.Marshal(protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}},
	})
	if err == nil {
		_, err = s.conn.Call(s.ctx, protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{
			Registrations: []protocol.Registration{
				{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options},
			},
		}, nil)
	}
	if err != nil {
		s.log("the editor does not watch files: " + err.Error())
	}
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	for _, event := range params.Changes {
		name := realPath(event.URI)
		if slices.Contains(strings.Split(name, string(os.PathSeparator)), ".git") {
			continue // each project looks at what matters there
		}
		for _, p := range s.projectsReading(name) {
			p.diskChanged()
		}
	}
}

// projectsReading also finds those whose configuration names the file's repository.
func (s *server) projectsReading(name string) (readers []*project) {
	for _, p := range s.projects {
		if slices.ContainsFunc(p.dirs, func(dir string) bool { return isWithin(dir, name) }) {
			readers = append(readers, p)
		}
	}
	return readers
}
