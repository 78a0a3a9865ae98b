package source

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
)

// Version differs for files with different bytes. It is git's id of the bytes with their number, which tells a
// blob from its checkout with other line ends.
func (t *Tree) Version(name string) string {
	if version, known := t.KnownVersion(name); known {
		return version
	}
	file := t.text(name)
	file.identify.Do(func() {
		file.version = versionOf(blobID(file.raw, t.idLength(name)), len(file.raw))
		if file.raw == nil && file.err != nil {
			file.version = file.err.Error()
		}
	})
	return file.version
}

// Versioned is ReadRaw for the very bytes that Version is of, although the file may have changed since.
func (t *Tree) Versioned(name string) ([]byte, error) {
	if _, known := t.KnownVersion(name); known {
		return t.ReadRaw(name)
	}
	file := t.text(name)
	if errors.Is(file.err, ErrEncrypted) {
		return file.raw, nil
	}
	return file.raw, file.err
}

// KnownVersion is Version for a file that need not be read for it.
func (t *Tree) KnownVersion(name string) (string, bool) {
	if _, attached := t.attached[name]; attached {
		return "", false
	}
	found, err := t.resolve(name)
	if err != nil || found.dir {
		return "", false
	}
	version := found.mount.store.version(found.name)
	return version, version != ""
}

// Differs reports whether Read gives another text for a file than it does in another tree.
func (t *Tree) Differs(other *Tree, name string) bool {
	if dir := Dir(name); t.Disk() == other.Disk() && t.SharesFolder(dir) && other.SharesFolder(dir) {
		return false
	}
	if version, known := t.KnownVersion(name); known {
		if theirs, _ := other.KnownVersion(name); theirs == version {
			return false
		}
	}
	return t.Digest(name) != other.Digest(name)
}

// IsStale reports whether a file was read after it had left the version that the tree gives for it.
func (t *Tree) IsStale() bool {
	for _, mount := range t.Disk().mounts {
		if disk, ok := mount.store.(*diskStore); ok && disk.stale.Load() {
			return true
		}
	}
	return false
}

// idLength lets a file keep its version when it is committed, in a repository of either hash function.
func (t *Tree) idLength(name string) int {
	if mount := t.Disk().mountOf(name); mount != nil {
		if disk, ok := mount.store.(*diskStore); ok {
			for _, file := range disk.index().files {
				return len(file.id)
			}
		}
	}
	return 2 * sha1.Size
}

func versionOf(id string, size int) string { return id + " " + strconv.Itoa(size) }

// blobID returns the id that git gives to some bytes, in a repository whose ids have a length.
func blobID(data []byte, length int) string {
	hash := sha256.New()
	if length == 2*sha1.Size {
		hash = sha1.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil))
}
