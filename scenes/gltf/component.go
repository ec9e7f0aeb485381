package gltf

import (
	"encoding/binary"
	"math"
)

// componentType is how one number is stored in a buffer.
type componentType integer

const (
	signedByte    componentType = 5120
	unsignedByte  componentType = 5121
	signedShort   componentType = 5122
	unsignedShort componentType = 5123
	unsignedInt   componentType = 5125
	float         componentType = 5126
)

func (c *componentType) UnmarshalJSON(text []byte) error { return (*integer)(c).UnmarshalJSON(text) }

// size is in bytes, and 0 for an unknown type.
func (c componentType) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c componentType) isUnsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// bits reads the component at the start of data as an unsigned number.
func (c componentType) bits(data []byte) uint32 {
	switch c {
	case signedByte, unsignedByte:
		return uint32(data[0])
	case signedShort, unsignedShort:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}

// number gives a component's bits their meaning.
func (c componentType) number(bits uint32, normalised bool) float32 {
	var value, largest float32
	switch c {
	case float:
		return math.Float32frombits(bits)
	case signedByte:
		value, largest = float32(int8(bits)), math.MaxInt8
	case unsignedByte:
		value, largest = float32(bits), math.MaxUint8
	case signedShort:
		value, largest = float32(int16(bits)), math.MaxInt16
	case unsignedShort:
		value, largest = float32(bits), math.MaxUint16
	case unsignedInt:
		value, largest = float32(bits), math.MaxUint32
	}
	if normalised {
		return max(value/largest, -1)
	}
	return value
}
