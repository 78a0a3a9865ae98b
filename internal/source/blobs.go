package source

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/limits"
)

// A blobReader serves all reads of a revision from one git process.
type blobReader struct {
	dir      string
	mutex    sync.Mutex
	command  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func (b *blobReader) start() error {
	command := gitCommand(b.dir, "cat-file", "--batch")
	requests, inErr := command.StdinPipe()
	answers, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return err
	}
	b.command, b.requests, b.answers = command, requests, bufio.NewReaderSize(answers, 1<<16)
	return nil
}

func (b *blobReader) read(object string, limit int) ([]byte, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.command == nil {
		if err := b.start(); err != nil {
			return nil, err
		}
	}
	size, err := b.request(object)
	if err != nil {
		return nil, err
	}
	var tooLarge error
	switch {
	case limit < 0 && size > limits.FileBytes:
		limit, tooLarge = 0, ErrTooLarge
	case limit < 0 || limit > size:
		limit = size
	}
	data := make([]byte, limit)
	if _, err := io.ReadFull(b.answers, data); err != nil {
		return nil, err
	}
	_, err = b.answers.Discard(size - limit + 1)
	return data, cmp.Or(tooLarge, err)
}

func (b *blobReader) request(object string) (size int, err error) {
	if _, err := fmt.Fprintln(b.requests, object); err != nil {
		return 0, err
	}
	header, err := b.answers.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) != 3 {
		return 0, errors.New("this clone lacks its content at that revision")
	}
	return strconv.Atoi(fields[2])
}

func (b *blobReader) close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.command != nil {
		_ = b.requests.Close() // git ends at the end of its input, and has nothing left to say
		_ = b.command.Wait()
		b.command = nil
	}
}
