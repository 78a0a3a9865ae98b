package cli

import (
	"math"
	"runtime"
	"syscall"
)

const (
	maxHugeBytes = min(2<<30, math.MaxInt/4)
	minHugeBytes = 128 << 20
)

// preferHugePages asks for huge pages under the addresses that the heap will grow into. Faulting in
// small ones takes up to a third of a run. The block is never touched, so it takes no memory, and it is
// free again on return.
func preferHugePages() {
	for size := maxHugeBytes; size >= minHugeBytes; size /= 2 {
		if canMap(2 * size) {
			_ = syscall.Madvise(untouched(size), syscall.MADV_HUGEPAGE) // a kernel without them is only slower
			runtime.GC()
			return
		}
	}
}

// canMap asks the kernel first, because Go ends the process when it is refused memory.
func canMap(size int) bool {
	block, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(block) == nil
}
