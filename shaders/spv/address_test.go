package spv

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestEveryShaderCanReachItsBuffersByAddress(t *testing.T) {
	paths, err := filepath.Glob("../spirv/*.spv")
	if err != nil {
		t.Fatal(err)
	}
	rewritten := 0
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var buffers []uint32
		for op, operands := range Instructions(Words(code)) {
			if op == variable && operands[2] == storageBuffer {
				buffers = append(buffers, operands[1])
			}
		}
		if len(buffers) == 0 {
			continue
		}
		rewritten++
		code, _ = binary.Append(nil, binary.LittleEndian, ByAddress(Words(code), buffers))
		validator := exec.CommandContext(t.Context(), "spirv-val", "--target-env", "vulkan1.2", "-")
		validator.Stdin = bytes.NewReader(code)
		if output, err := validator.CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", path, err, output)
		}
	}
	if rewritten == 0 {
		t.Error("no shader has a storage buffer")
	}
}
