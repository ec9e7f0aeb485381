package gpu

import "testing"

const largestHalf Half = 0x7bff

func TestHalvesHaveTheirStandardValues(t *testing.T) {
	for half, want := range map[Half]float32{0: 0, 1: 0x1p-24, 0x0400: 0x1p-14, 0x3c00: 1, 0x3c01: 1 + 0x1p-10, 0xc000: -2, largestHalf: 65504} {
		if got := half.Float(); got != want {
			t.Errorf("%#04x is %v, want %v", half, got, want)
		}
	}
	for _, notFinite := range []Half{0x7c00, 0x7e00} {
		if got := notFinite.Float(); got <= 65504 {
			t.Errorf("%#04x is %v, want it beyond every finite half", notFinite, got)
		}
	}
}

func TestToHalfFindsTheNearest(t *testing.T) {
	for half := range largestHalf {
		low, gap := half.Float(), (half+1).Float()-half.Float()
		if got := [3]Half{ToHalf(low), ToHalf(low + 0.49*gap), ToHalf(low + 0.51*gap)}; got != [3]Half{half, half, half + 1} {
			t.Fatalf("%v, and points either side of halfway to the next, give %#04x, want them from %#04x", low, got, half)
		}
	}
}
