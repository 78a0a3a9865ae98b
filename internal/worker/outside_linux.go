package worker

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// usageOf reads /proc/PID/stat, as proc_pid_stat(5) describes it.
func usageOf(pid int) (usage, bool) {
	const (
		afterName, parentID, userTicks, systemTicks, residentPages = 3, 4, 14, 15, 24
		tick                                                       = 10 * time.Millisecond
	)
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= residentPages-afterName {
		return usage{}, false
	}
	field := func(number int) int {
		count, _ := strconv.Atoi(fields[number-afterName]) // the kernel writes digits
		return count
	}
	// A /proc that was mounted for another PID namespace has some other process under this number.
	if field(parentID) != os.Getpid() {
		return usage{}, false
	}
	return usage{
		resident: field(residentPages) * os.Getpagesize(),
		time:     time.Duration(field(userTicks)+field(systemTicks)) * tick,
	}, true
}

// A note is a file in memory where a child keeps its progress, for a parent that finds it dead. Unlike a pipe, it
// wakes nobody. Without one, only the progress is lost.
type note struct{ file *os.File }

const noteBytes = 8 << 10

func noteFor(process *exec.Cmd) note {
	descriptor, err := unix.MemfdCreate("progress", unix.MFD_CLOEXEC)
	if err != nil {
		return note{}
	}
	file := os.NewFile(uintptr(descriptor), "progress")
	process.ExtraFiles, process.Env = []*os.File{file}, append(process.Env, noteVariable+"=1")
	return note{file}
}

// noteVariable tells a child that its first extra file is a note.
const noteVariable = "OWNLINT_WORKER_NOTE"

func inheritedNote() note {
	if os.Getenv(noteVariable) == "" {
		return note{}
	}
	return note{os.NewFile(3, "progress")}
}

func (n note) write(progress string) { _, _ = n.file.WriteAt([]byte(progress+"\x00"), 0) }

func (n note) read() string {
	text := make([]byte, noteBytes)
	size, _ := n.file.ReadAt(text, 0) // it is shorter
	progress, _, _ := strings.Cut(string(text[:size]), "\x00")
	return progress
}

func (n note) close() { n.file.Close() }

// widen lets a pipe take a whole message, so that neither end has to wake the other for every 64 KiB.
func widen(pipe any) {
	const pipeBytes = 1 << 20
	if file, ok := pipe.(syscall.Conn); ok {
		if raw, err := file.SyscallConn(); err == nil {
			// A kernel that refuses is only slower.
			_ = raw.Control(func(descriptor uintptr) { _, _ = unix.FcntlInt(descriptor, unix.F_SETPIPE_SZ, pipeBytes) })
		}
	}
}
