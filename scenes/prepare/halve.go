package prepare

import (
	"image"
	"math"
	"sync"
)

// linearScale is fine enough that every sRGB value has a linear one of its own.
const linearScale = 1 << 13

type transfer struct {
	toLinear   [256]int
	fromLinear [linearScale + 1]byte
}

func newTransfer(toLinear func(float64) float64) *transfer {
	t, linear := &transfer{}, 0
	for value := range t.toLinear {
		t.toLinear[value] = int(toLinear(float64(value)/255)*linearScale + 0.5)
		for ; linear <= linearScale && float64(linear) < toLinear((float64(value)+0.5)/255)*linearScale; linear++ {
			t.fromLinear[linear] = byte(value)
		}
	}
	return t
}

var transfers = sync.OnceValues(func() (plain, srgb *transfer) {
	return newTransfer(func(v float64) float64 { return v }), newTransfer(func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	})
})

// halve makes the next mipmap in place, for an image whose finest must not reach the device at all.
func halve(texels []byte, size image.Point, isSRGB bool) {
	plain, srgb := transfers()
	curves, half := [4]*transfer{plain, plain, plain, plain}, levelSize(size, 1)
	if isSRGB {
		curves = [4]*transfer{srgb, srgb, srgb, plain}
	}
	// around gives the two texels nearest to the middle of one of the next level's.
	around := func(n, from, to int) (int, int) {
		first := ((2*n+1)*from - to) / (2 * to)
		return first, min(first+1, from-1)
	}
	for y := range half.Y {
		top, bottom := around(y, size.Y, half.Y)
		above, below := texels[4*top*size.X:], texels[4*bottom*size.X:]
		for x := range half.X {
			left, right := around(x, size.X, half.X)
			for c, t := range curves {
				sum := t.toLinear[above[4*left+c]] + t.toLinear[above[4*right+c]] + t.toLinear[below[4*left+c]] + t.toLinear[below[4*right+c]]
				texels[4*(y*half.X+x)+c] = t.fromLinear[(sum+2)/4]
			}
		}
	}
}
