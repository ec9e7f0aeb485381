package sandbox

import (
	"sync"

	"github.com/tetratelabs/wazero/experimental"
)

// spareMemories saves allocating 16 MiB for each of a scene's Draco streams, however small.
var spareMemories = sync.Pool{New: func() any { return new(limitedMemory) }}

// limitedMemory is a sandbox's memory, and its own allocator.
type limitedMemory struct {
	data      []byte
	limit     int
	exhausted bool
}

func (m *limitedMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *limitedMemory) Reallocate(size uint64) []byte {
	if size > uint64(m.limit) {
		m.exhausted = true
		return nil
	}
	m.data = append(m.data, make([]byte, int(size)-len(m.data))...)
	return m.data
}

func (m *limitedMemory) Free() {}
