//go:build !unix

package source

// Without a ctime, an edit that keeps size and time would not show. Every file is read.
const hasStamps = false

func stampOf(string) stamp { return stamp{} }
