// Package codec decodes the compressed forms of glTF's meshes and images.
//
// Draco, meshoptimizer and Basis Universal are their makers' code, compiled to
// WebAssembly. So they need no library on any system, and a hostile stream can
// reach nothing but a sandbox's own, limited memory.
package codec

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
	pageSize = 1 << 16
	// workingMemory is what a decoder may use beyond the room that its stream calls for.
	workingMemory = 64 << 20
	// maxMemory keeps every address and size within a signed 32-bit number.
	maxMemory = 1<<31 - pageSize
)

var errDamaged = errors.New("the stream is damaged")

// library is a decoder, compiled to machine code when a file first needs it.
type library struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
	exports exports
}

// exports names the functions that every library has.
type exports struct{ initialise, allocate string }

// hostFunctions are the imports that a library may call. Any other ends its run.
type hostFunctions map[string]api.GoModuleFunc

func newLibrary(binary []byte, exports exports, allowed hostFunctions) func() (library, error) {
	return sync.OnceValues(func() (library, error) {
		ctx := context.Background()
		runtime := wazero.NewRuntime(ctx)
		code, err := runtime.CompileModule(ctx, binary)
		if err == nil && len(code.ImportedFunctions()) > 0 {
			err = provide(ctx, runtime, code.ImportedFunctions(), allowed)
		}
		return library{runtime, code, exports}, err
	})
}

// provide defines a library's imports, which all come from one module.
func provide(ctx context.Context, runtime wazero.Runtime, imports []api.FunctionDefinition, allowed hostFunctions) error {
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

// sandbox is a fresh copy of a library, for one stream. It keeps its first
// error, after which its methods do nothing and return zero.
type sandbox struct {
	module  api.Module
	exports exports
	memory  *limitedMemory
	err     error
}

// run calls use with a sandbox that has the given room in bytes, and returns the sandbox's error.
func run(compile func() (library, error), room int, use func(*sandbox)) error {
	library, err := compile()
	if err != nil {
		return err
	}
	memory := spareMemories.Get().(*limitedMemory)
	defer spareMemories.Put(memory)
	*memory = limitedMemory{data: memory.data[:0], limit: min(workingMemory+room, maxMemory)}
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions(library.exports.initialise)
	module, err := library.runtime.InstantiateModule(ctx, library.code, config)
	if err != nil {
		return err
	}
	defer module.Close(ctx)
	s := &sandbox{module: module, exports: library.exports, memory: memory}
	use(s)
	if s.err != nil && memory.exhausted {
		return fmt.Errorf("the stream needs more than the limit of %d MiB to decode", memory.limit>>20)
	}
	return s.err
}

// require records a fault unless the condition holds, and reports whether all is well so far.
func (s *sandbox) require(condition bool, fault error) bool {
	if !condition && s.err == nil {
		s.err = fault
	}
	return s.err == nil
}

// call runs a function whose arguments, and result if any, are 32-bit numbers or addresses.
func (s *sandbox) call(function string, arguments ...int) int {
	if s.err != nil {
		return 0
	}
	words := make([]uint64, len(arguments))
	for i, argument := range arguments {
		words[i] = api.EncodeU32(uint32(argument))
	}
	results, err := s.module.ExportedFunction(function).Call(context.Background(), words...)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // a stack trace follows
		s.err = fmt.Errorf("%w: %s", errDamaged, cause)
	}
	if len(results) == 0 {
		return 0
	}
	return int(api.DecodeU32(results[0]))
}

func (s *sandbox) allocate(size int) (address int) {
	if size <= s.memory.limit {
		address = s.call(s.exports.allocate, size)
	}
	if failed := address == 0 || address+size > len(s.memory.data); failed && s.err == nil {
		s.err, s.memory.exhausted = errDamaged, true
	}
	return address
}

// put copies data into the sandbox.
func (s *sandbox) put(data []byte) (address int) {
	address = s.allocate(len(data))
	copy(s.bytes(address, len(data)), data)
	return address
}

// bytes views the sandbox's memory until the next call.
func (s *sandbox) bytes(address, size int) []byte {
	if !s.require(address+size <= len(s.memory.data), errDamaged) {
		return nil
	}
	return s.memory.data[address:][:size]
}
