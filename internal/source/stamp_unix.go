//go:build unix

package source

import "golang.org/x/sys/unix"

const hasStamps = true

// stampOf follows no link. It is zero for a file that is not there.
func stampOf(name string) stamp {
	var status unix.Stat_t
	if unix.Lstat(name, &status) != nil {
		return stamp{}
	}
	return stamp{
		changed: status.Ctim.Nano(), modified: status.Mtim.Nano(), inode: uint32(status.Ino), size: uint32(status.Size),
	}
}
