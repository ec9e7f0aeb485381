// Package sandbox runs libraries that their makers compiled to WebAssembly. So they need
// nothing installed on any system, and hostile input can reach nothing but a sandbox's own, limited memory.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// PageSize is the unit in which a memory grows.
	PageSize = 1 << 16
	// WorkingMemory is what a library may use beyond the room that its input calls for.
	WorkingMemory = 64 << 20
	// maxMemory keeps every address and size within a signed 32-bit number.
	maxMemory = 1<<31 - PageSize
)

// ErrDamaged is the error of a library that refuses its input, or fails on it.
var ErrDamaged = errors.New("the stream is damaged")

// Library is compiled to machine code when it first runs.
type Library func() (compiled, error)

type compiled struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
	exports Exports
}

// Exports names the functions that every library has.
type Exports struct{ Initialise, Allocate string }

// HostFunctions are the imports that a library may call. Any other ends its run.
type HostFunctions map[string]api.GoModuleFunc

// NewLibrary does no work yet.
func NewLibrary(binary []byte, exports Exports, allowed HostFunctions) Library {
	return sync.OnceValues(func() (compiled, error) {
		ctx := context.Background()
		runtime := wazero.NewRuntime(ctx)
		code, err := runtime.CompileModule(ctx, binary)
		if err == nil && len(code.ImportedFunctions()) > 0 {
			err = provide(ctx, runtime, code.ImportedFunctions(), allowed)
		}
		return compiled{runtime, code, exports}, err
	})
}

// provide defines a library's imports, which all come from one module.
func provide(ctx context.Context, runtime wazero.Runtime, imports []api.FunctionDefinition, allowed HostFunctions) error {
	module, _, _ := imports[0].Import()
	host := runtime.NewHostModuleBuilder(module)
	for _, definition := range imports {
		_, name, _ := definition.Import()
		function := allowed[name]
		if function == nil {
			function = func(context.Context, api.Module, []uint64) { panic(errors.New("abort")) }
		}
		host.NewFunctionBuilder().WithGoModuleFunction(function, definition.ParamTypes(), definition.ResultTypes()).Export(name)
	}
	_, err := host.Instantiate(ctx)
	return err
}

// Sandbox is a fresh copy of a library, for one piece of work. It keeps its first
// error, after which its methods do nothing and return zero.
type Sandbox struct {
	module  api.Module
	exports Exports
	memory  *limitedMemory
	err     error
	// Each function that is looked up gets a stack of its own.
	functions map[string]api.Function
}

// Run calls use with a sandbox that has the given room in bytes, and returns the sandbox's error.
func (compile Library) Run(room int, use func(*Sandbox)) error {
	s, err := compile.Open(room)
	if err != nil {
		return err
	}
	defer s.Close()
	use(s)
	return s.Err()
}

// Open returns a sandbox with the given room in bytes, for one goroutine at a time.
func (compile Library) Open(room int) (*Sandbox, error) {
	library, err := compile()
	if err != nil {
		return nil, err
	}
	memory := spareMemories.Get().(*limitedMemory)
	*memory = limitedMemory{data: memory.data[:0], limit: min(WorkingMemory+room, maxMemory)}
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions(library.exports.Initialise)
	module, err := library.runtime.InstantiateModule(ctx, library.code, config)
	return &Sandbox{module: module, exports: library.exports, memory: memory, functions: map[string]api.Function{}}, err
}

// Close gives up the sandbox's memory.
func (s *Sandbox) Close() {
	_ = s.module.Close(context.Background()) // it has no file to fail on
	spareMemories.Put(s.memory)
}

// Err is the first fault.
func (s *Sandbox) Err() error {
	if s.err != nil && s.memory.exhausted {
		return fmt.Errorf("the stream needs more than the limit of %d MiB to decode", s.memory.limit>>20)
	}
	return s.err
}

// Require records a fault unless the condition holds, and reports whether all is well so far.
func (s *Sandbox) Require(condition bool, fault error) bool {
	if !condition && s.err == nil {
		s.err = fault
	}
	return s.err == nil
}

// Call runs a function whose arguments, and result if any, are 32-bit numbers or addresses.
func (s *Sandbox) Call(function string, arguments ...int) int {
	if s.err != nil {
		return 0
	}
	words := make([]uint64, len(arguments))
	for i, argument := range arguments {
		words[i] = api.EncodeU32(uint32(argument))
	}
	if s.functions[function] == nil {
		s.functions[function] = s.module.ExportedFunction(function)
	}
	results, err := s.functions[function].Call(context.Background(), words...)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // a stack trace follows
		s.err = fmt.Errorf("%w: %s", ErrDamaged, cause)
	}
	if len(results) == 0 {
		return 0
	}
	return int(api.DecodeU32(results[0]))
}

// Allocate returns the address of some bytes.
func (s *Sandbox) Allocate(size int) (address int) {
	if size <= s.memory.limit {
		address = s.Call(s.exports.Allocate, size)
	}
	if failed := address == 0 || address+size > len(s.memory.data); failed && s.err == nil {
		s.err, s.memory.exhausted = ErrDamaged, true
	}
	return address
}

// Put copies data into the sandbox.
func (s *Sandbox) Put(data []byte) (address int) {
	address = s.Allocate(len(data))
	copy(s.Bytes(address, len(data)), data)
	return address
}

// Bytes views the sandbox's memory until the next call.
func (s *Sandbox) Bytes(address, size int) []byte {
	if !s.Require(address+size <= len(s.memory.data), ErrDamaged) {
		return nil
	}
	return s.memory.data[address:][:size]
}
