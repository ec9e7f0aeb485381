package atrium

import (
	"image"
	"math"
	"sync"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
)

// rgb is an sRGB colour from 0 to 255.
type rgb struct{ r, g, b float32 }

func (c rgb) mix(other rgb, t float32) rgb {
	return rgb{Lerp(c.r, other.r, t), Lerp(c.g, other.g, t), Lerp(c.b, other.b, t)}
}

func (c rgb) times(k float32) rgb { return rgb{c.r * k, c.g * k, c.b * k} }

// texel is a point of a surface. Its height is in widths of the texture.
type texel struct {
	colour                  rgb
	height, roughness, hole float32
}

// pattern describes a surface over the unit square, with v running down.
type pattern func(u, v float32) texel

// texture returns a square picture that is painted on demand.
func texture(name string, size int, paint func(into *image.NRGBA)) scenes.Texture {
	decode := func(into *image.NRGBA) error {
		paint(into)
		return nil
	}
	return scenes.Texture{Image: &scenes.Image{Name: name, Width: size, Height: size, Decode: decode}}
}

func (p pattern) each(size int, visit func(x, y int, t texel)) {
	pixel := 1 / float32(size)
	for y := range size {
		for x := range size {
			visit(x, y, p((float32(x)+0.5)*pixel, (float32(y)+0.5)*pixel))
		}
	}
}

func put(into *image.NRGBA, x, y int, c rgb, alpha float32) {
	quantise := func(value float32) uint8 { return uint8(min(int(value+0.5), 255)) }
	pixel := into.Pix[y*into.Stride+4*x:][:4]
	pixel[0], pixel[1], pixel[2], pixel[3] = quantise(c.r), quantise(c.g), quantise(c.b), quantise(255*alpha)
}

func (p pattern) colourMap(name string, size int) scenes.Texture {
	return texture(name+" colour", size, func(into *image.NRGBA) {
		p.each(size, func(x, y int, t texel) { put(into, x, y, t.colour, 1-t.hole) })
	})
}

func (p pattern) roughnessMap(name string, size int) scenes.Texture {
	return texture(name+" roughness", size, func(into *image.NRGBA) {
		p.each(size, func(x, y int, t texel) { put(into, x, y, rgb{255, 255 * t.roughness, 255}, 1) })
	})
}

// normalMap needs a size that is a power of two.
func (p pattern) normalMap(name string, size int) scenes.Texture {
	return texture(name+" normal", size, func(into *image.NRGBA) {
		heights := make([]float32, size*size)
		p.each(size, func(x, y int, t texel) { heights[y*size+x] = t.height * float32(size) / 2 })
		at := func(x, y int) float32 { return heights[y&(size-1)*size+x&(size-1)] }
		for y := range size {
			for x := range size {
				right, top := at(x-1, y)-at(x+1, y), at(x, y+1)-at(x, y-1)
				k := 127.5 / length3(right, top, 1)
				put(into, x, y, rgb{127.5 + right*k, 127.5 + top*k, 127.5 + k}, 1)
			}
		}
	})
}

func length3(x, y, z float32) float32 { return float32(math.Sqrt(float64(x*x + y*y + z*z))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// ramp eases from 0 to 1 as x goes from one edge to the other.
func ramp(from, to, x float32) float32 {
	switch t := (x - from) / (to - from); {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	default:
		return t * t * (3 - 2*t)
	}
}

// cell splits a coordinate, not negative, into a cell and the offset from its centre.
func cell(x float32) (index int, offset float32) { return int(x), x - float32(int(x)) - 0.5 }

// field is a square of values that repeats. Its size is a power of two.
type field struct {
	size   int
	values []float32
}

func newField(size int, value func(x, y int) float32) *field {
	f := &field{size, make([]float32, size*size)}
	for i := range f.values {
		f.values[i] = value(i%size, i/size)
	}
	return f
}

// at interpolates the field. Neither coordinate may be negative.
func (f *field) at(u, v float32) float32 {
	x, s := cell(u * float32(f.size))
	y, t := cell(v * float32(f.size))
	wrap := f.size - 1
	above, below := f.values[y&wrap*f.size:], f.values[(y+1)&wrap*f.size:]
	left, right := x&wrap, (x+1)&wrap
	return Lerp(Lerp(above[left], above[right], s+0.5), Lerp(below[left], below[right], s+0.5), t+0.5)
}

// clouds is fractal noise, mostly within 0.5 of zero, summed once so that a
// pattern pays for a single look-up.
var clouds = sync.OnceValue(func() *field {
	sum := newField(2, func(int, int) float32 { return 0 })
	for size, strength := 4, float32(0.6); size <= 256; size, strength = size*2, strength*0.68 {
		coarser := sum
		sum = newField(size, func(x, y int) float32 {
			// Sampling off the coarser lattice rounds its creases.
			return coarser.at((float32(x)+0.5)/float32(size), (float32(y)+0.5)/float32(size)) +
				strength*(Chance(x+size, y)-0.5)*2
		})
	}
	return sum
})

func cloud(u, v float32) float32 { return clouds().at(u, v) }
