// Package spv reads as much of SPIR-V as it takes to bind by name, to reach large buffers and to mirror layouts.
package spv

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// Op is an opcode.
type Op uint16

// The opcodes, from the SPIR-V specification.
const (
	Name             Op = 5
	MemberName       Op = 6
	TypeInt          Op = 21
	TypeFloat        Op = 22
	TypeVector       Op = 23
	TypeMatrix       Op = 24
	TypeArray        Op = 28
	TypeRuntimeArray Op = 29
	TypeStruct       Op = 30
	Constant         Op = 43
	Decorate         Op = 71
	MemberDecorate   Op = 72
)

// The decorations.
const (
	SpecID        = 1
	Block         = 2
	ArrayStride   = 6
	MatrixStride  = 7
	Binding       = 33
	DescriptorSet = 34
	Offset        = 35
)

const headerWords = 5

// Words decodes a module.
func Words(module []byte) []uint32 {
	words := make([]uint32, len(module)/4)
	_, _ = binary.Decode(module, binary.LittleEndian, words) // they were sized to fit
	return words
}

// Instructions yields each opcode of a module with its operands, which may be changed in place.
func Instructions(words []uint32) iter.Seq2[Op, []uint32] {
	return func(yield func(Op, []uint32) bool) {
		for rest := words[headerWords:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
			if !yield(Op(rest[0]), rest[1:rest[0]>>16]) {
				return
			}
		}
	}
}

// String decodes a literal string.
func String(operands []uint32) string {
	text, _ := binary.Append(nil, binary.LittleEndian, operands) // any words can be encoded
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}
