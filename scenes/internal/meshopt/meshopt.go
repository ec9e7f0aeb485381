// Package meshopt calls meshoptimizer, as its maker compiled it to WebAssembly.
package meshopt

import (
	_ "embed" // for the libraries
	"encoding/binary"
	"fmt"
	"math"
	"runtime"

	"vrrender/scenes/internal/sandbox"
)

var (
	//go:embed wasm/clusterizer.wasm
	clusterizerBinary []byte
	//go:embed wasm/simplifier.wasm
	simplifierBinary []byte
	//go:embed wasm/tangents.wasm
	tangentsBinary []byte

	exports     = sandbox.Exports{Initialise: "__wasm_call_ctors", Allocate: "sbrk"}
	clusterizer = sandbox.NewLibrary(clusterizerBinary, exports, nil)
	simplifier  = sandbox.NewLibrary(simplifierBinary, exports, nil)
	tangents    = sandbox.NewLibrary(tangentsBinary, exports, nil)
)

// A word is a float or an index.
const wordBytes = 4

// Session keeps sandboxes from one call to the next. Any number of goroutines may use it, for meshes of up to 100,000 triangles.
type Session struct{ clusterizers, simplifiers pool }

// NewSession compiles nothing yet.
func NewSession() *Session { return &Session{newPool(clusterizer), newPool(simplifier)} }

// Close frees the sandboxes, once no call is under way.
func (s *Session) Close() {
	s.clusterizers.close()
	s.simplifiers.close()
}

// pool has a place for each core, which is nil until it is first used.
type pool struct {
	library sandbox.Library
	idle    chan *sandbox.Sandbox
}

func newPool(library sandbox.Library) pool {
	p := pool{library, make(chan *sandbox.Sandbox, runtime.GOMAXPROCS(0))}
	for range cap(p.idle) {
		p.idle <- nil
	}
	return p
}

func (p pool) run(use func(*sandbox.Sandbox)) (err error) {
	s := <-p.idle
	defer func() { p.idle <- s }()
	if s == nil {
		if s, err = p.library.Open(0); err != nil {
			s = nil
			return err
		}
	}
	start := s.Call("sbrk", 0)
	use(s)
	s.Call("sbrk", start-s.Call("sbrk", 0))
	if err := s.Err(); err != nil {
		return fmt.Errorf("meshoptimizer: %w", err)
	}
	return nil
}

func (p pool) close() {
	for range cap(p.idle) {
		if s := <-p.idle; s != nil {
			s.Close()
		}
	}
}

func put[T uint32 | float32](s *sandbox.Sandbox, values []T) (address int) {
	address = s.Allocate(wordBytes * len(values))
	_, _ = binary.Encode(s.Bytes(address, wordBytes*len(values)), binary.LittleEndian, values) // only a sandbox that has failed lacks the room
	return address
}

func get[T uint32 | float32](s *sandbox.Sandbox, address, count int) []T {
	values := make([]T, count)
	_, _ = binary.Decode(s.Bytes(address, wordBytes*count), binary.LittleEndian, values) // as in put
	return values
}

func float(value float32) int { return int(math.Float32bits(value)) }
