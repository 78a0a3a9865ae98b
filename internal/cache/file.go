package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"
	"sync"

	"github.com/ownlint/ownlint/internal/limits"
)

// A file holds the build's stamp, a table, and two parts. The first has the key, the head and the size of the body of
// each entry. The second has the bodies, which are most of the file, and which many runs do not need.

type table struct{ Heads, Bodies part }

type part struct{ Size, Checksum uint32 }

func partOf(data []byte) part { return part{uint32(len(data)), crc32.ChecksumIEEE(data)} }

func buildStamp() ([]byte, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	build, _ := debug.ReadBuildInfo() // in an image, every release may have the same time
	stamp := sha256.Sum256(fmt.Append(nil, build, name, info.Size(), info.ModTime().UnixNano()))
	return stamp[:], nil
}

// readAt returns nil unless a file has all of the bytes.
func readAt(name string, offset, size int) []byte {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() < int64(offset+size) || size > limits.CacheFileBytes {
		return nil
	}
	data := make([]byte, size)
	if _, err := file.ReadAt(data, int64(offset)); err != nil {
		return nil
	}
	return data
}

// readPart returns nil for a part that is damaged, or whose file another run has replaced since the table was read.
func readPart(name string, offset int, want part) []byte {
	if data := readAt(name, offset, int(want.Size)); partOf(data) == want {
		return data
	}
	return nil
}

func readFile(name string, build []byte) []*Entry {
	var parts table
	start := len(build) + binary.Size(parts)
	top, isOurs := bytes.CutPrefix(readAt(name, 0, start), build)
	if _, err := binary.Decode(top, binary.BigEndian, &parts); err != nil || !isOurs {
		return nil
	}
	bodies := sync.OnceValue(func() []byte {
		data := readPart(name, start+int(parts.Heads.Size), parts.Bodies)
		if data == nil {
			_ = os.Remove(name) // or its sound heads would keep every later run from replacing them
		}
		return data
	})
	return parse(readPart(name, start, parts.Heads), bodies)
}

func parse(heads []byte, bodies func() []byte) (entries []*Entry) {
	number := func() int {
		n, used := binary.Uvarint(heads)
		if used <= 0 || n > limits.CacheFileBytes {
			heads = nil
			return 0
		}
		heads = heads[used:]
		return int(n)
	}
	field := func() (data []byte) {
		size := number()
		data, heads = heads[:min(size, len(heads))], heads[min(size, len(heads)):]
		return data
	}
	for offset := 0; len(heads) > 0; {
		entry := &Entry{key: string(field()), head: field(), bodies: bodies, offset: offset, bodySize: number()}
		entries, offset = append(entries, entry), offset+entry.bodySize
	}
	return entries
}

// format leaves out the entries whose bodies are lost.
func format(entries []*Entry, build []byte) []byte {
	start := len(build) + binary.Size(table{})
	data := make([]byte, start, start+sizeOf(entries))
	var bodies [][]byte
	for _, each := range entries {
		if body, whole := each.Body(); whole {
			data = append(binary.AppendUvarint(data, uint64(len(each.key))), each.key...)
			data = append(binary.AppendUvarint(data, uint64(len(each.head))), each.head...)
			data, bodies = binary.AppendUvarint(data, uint64(len(body))), append(bodies, body)
		}
	}
	middle := len(data)
	for _, body := range bodies {
		data = append(data, body...)
	}
	parts := table{partOf(data[start:middle]), partOf(data[middle:])}
	_, _ = binary.Encode(data[copy(data, build):], binary.BigEndian, parts) // there is room for it
	return data
}

// size is no less than what the entry takes in a file.
func (e *Entry) size() int { return len(e.key) + len(e.head) + e.bodySize + 3*binary.MaxVarintLen32 }

func sizeOf(entries []*Entry) (size int) {
	for _, entry := range entries {
		size += entry.size()
	}
	return size
}
