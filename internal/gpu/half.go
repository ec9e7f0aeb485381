package gpu

import "math"

// Half is a 16-bit float.
type Half uint16

// A half's bits are a float32's, 13 places down, with an exponent that is 112 less.
const (
	halfShift  = 13
	halfFactor = 0x1p-112
)

// ToHalf rounds a number from 0 to 65504.
func ToHalf(f float32) Half {
	return Half((math.Float32bits(f*halfFactor) + 1<<(halfShift-1)) >> halfShift)
}

// Float converts a half. Infinities and NaNs come out beyond 65504.
func (h Half) Float() float32 {
	return math.Float32frombits(uint32(h&0x8000)<<16|uint32(h&0x7fff)<<halfShift) / halfFactor
}
