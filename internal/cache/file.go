package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"

	"github.com/ownlint/ownlint/internal/limits"
)

// A file holds the build's stamp, then keys and entries that each follow their length, then a checksum.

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

func readFile(name string) []byte {
	if info, err := os.Stat(name); err != nil || info.Size() > 2*limits.CacheFileBytes {
		return nil
	}
	data, _ := os.ReadFile(name) // what could not be read fails the checksum
	return data
}

func parse(data, build []byte) (entries []*Entry) {
	end := len(data) - crc32.Size
	if end < len(build) || !bytes.HasPrefix(data, build) ||
		binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	data = data[len(build):end]
	next := func() []byte {
		size, used := binary.Uvarint(data)
		if used <= 0 || size > uint64(len(data)-used) {
			data = nil
			return nil
		}
		field := data[used : used+int(size)]
		data = data[used+int(size):]
		return field
	}
	for len(data) > 0 {
		entries = append(entries, &Entry{key: string(next()), data: next()})
	}
	return entries
}

func format(entries []*Entry, build []byte) []byte {
	data := append(make([]byte, 0, len(build)+sizeOf(entries)+crc32.Size), build...)
	for _, each := range entries {
		data = append(binary.AppendUvarint(data, uint64(len(each.key))), each.key...)
		data = append(binary.AppendUvarint(data, uint64(len(each.data))), each.data...)
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// size is no less than what the entry takes in a file.
func (e *Entry) size() int { return len(e.key) + len(e.data) + 2*binary.MaxVarintLen32 }

func sizeOf(entries []*Entry) (size int) {
	for _, entry := range entries {
		size += entry.size()
	}
	return size
}
