package graph

import (
	"cmp"
	"strconv"
)

// A Location is a place in a file. Path is relative to the root, with forward slashes. Lines and
// columns count from 1, and columns count characters.
type Location struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	// Top is the first line of the declaration, when Line points further into it.
	Top int `json:"top,omitempty"`
}

// File returns the location of a file as a whole.
func File(path string) Location { return Location{Path: path, Line: 1, Column: 1} }

// IsZero reports whether the location is unset.
func (l Location) IsZero() bool { return l.Path == "" }

// String spells the location as PATH:LINE.
func (l Location) String() string { return l.Path + ":" + strconv.Itoa(l.Line) }

// Compare orders locations by path, line and column.
func (l Location) Compare(other Location) int {
	return cmp.Or(cmp.Compare(l.Path, other.Path), cmp.Compare(l.Line, other.Line), cmp.Compare(l.Column, other.Column))
}

// A Point lies before one character of a file. It counts as a Location does.
type Point struct{ Line, Column int }

// A TextEdit replaces one stretch of a file. An edit of a file that is not there creates it.
type TextEdit struct {
	Path string
	// Start and End count the bytes of the file as it is saved. From and To are the same places for a reader.
	Start, End int
	From, To   Point
	// Text is UTF-8 with the file's own line ends.
	Text string
}

// A FileMove gives a file another path.
type FileMove struct{ From, To string }
