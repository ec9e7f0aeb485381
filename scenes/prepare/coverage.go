package prepare

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// mostCuts bounds the memory that one image's coverage may take.
const mostCuts = 4

// alphaCut is one way in which materials divide an image into leaves and gaps.
type alphaCut struct {
	// least is the alpha of the faintest leaf.
	least byte
	// shares, once the image is decoded, has each texel's share of leaves at about half its size, or is nil if its own alpha will do.
	shares []byte
	size   image.Point
}

// cutKey names a texture and the least alpha that a material shows of it.
type cutKey struct {
	slot  int32
	least byte
}

// leastShown allows for the factor by which a material multiplies its texture's alpha.
func leastShown(cutoff, factor float32) byte {
	return byte(math.Ceil(255 * float64(mgl32.Clamp(cutoff/max(factor, 1e-6), 0, 1))))
}

func (i *Image) addCut(least byte) {
	if len(i.cuts) < mostCuts && !slices.ContainsFunc(i.cuts, func(c alphaCut) bool { return c.least == least }) {
		i.cuts = append(i.cuts, alphaCut{least: least})
	}
}

// evenlyHalved is the nearest size whose mipmaps are true means: halving an odd side gives its middle too much weight.
func evenlyHalved(size image.Point) image.Point {
	nearest := func(side int) int { return 1 << int(math.Round(math.Log2(float64(side)))) }
	return image.Pt(nearest(size.X), nearest(size.Y))
}

// measure fills in the shares, at about a smaller size, unless the image's own mipmaps will have them.
func (c *alphaCut) measure(texels []byte, full, size image.Point) {
	if full == evenlyHalved(full) && alphaIsCoverage(texels, full, c.least) {
		return
	}
	size = evenlyHalved(size)
	c.shares, c.size = make([]byte, size.X*size.Y), size
	for n := range c.shares {
		x, y := n%size.X, n/size.X
		block, leaves := image.Rect(x*full.X/size.X, y*full.Y/size.Y, (x+1)*full.X/size.X, (y+1)*full.Y/size.Y), 0
		for row := block.Min.Y; row < block.Max.Y; row++ {
			for column := block.Min.X; column < block.Max.X; column++ {
				leaves += int(flag(texels[4*(row*full.X+column)+3] >= c.least))
			}
		}
		area := block.Dx() * block.Dy()
		c.shares[n] = byte((255*leaves + area/2) / area)
	}
}

// image has the shares as its alpha. It passes for a colour, so as to be filtered as the base colour is.
func (c alphaCut) image(of string) Image {
	return Image{Name: of + "'s coverage", SRGB: true, fullSize: c.size, decode: func(texels []byte) error {
		for n, share := range c.shares {
			*(*[4]byte)(texels[4*n:]) = [4]byte{3: share}
		}
		return nil
	}}
}

// alphaIsCoverage reports whether an image's alpha is all or nothing, but for the softness of its edges.
// Filtered, it is then the share of the texels that reach a cutoff.
func alphaIsCoverage(texels []byte, size image.Point, cutoff byte) bool {
	const slack, steep = 24, 32
	var sum, covered, gradual int
	for at, row := 3, 4*size.X; at < row*size.Y; at += 4 {
		alpha := int(texels[at])
		if sum += alpha; texels[at] >= cutoff {
			covered++
		}
		if alpha < slack || alpha > 255-slack {
			continue
		}
		right, below := int(texels[(at+4)%(row*size.Y)]), int(texels[(at+row)%(row*size.Y)])
		if max(right, below, alpha)-min(right, below, alpha) < steep {
			gradual++
		}
	}
	return 20*gradual <= covered && 8*max(sum/255-covered, covered-sum/255) <= covered
}

// AddCoverage follows the decoding of the images. It gives each cut-out whose own alpha is not
// its coverage a texture that is, for as long as there are fewer than so many textures.
func (c *Content) AddCoverage(most int) {
	c.coverage = map[cutKey]int32{}
	added := map[*alphaCut]int{}
	for slot, texture := range c.Textures {
		source := c.Images[texture.Image]
		for n := range source.cuts {
			cut, key := &source.cuts[n], cutKey{int32(slot), source.cuts[n].least}
			if cut.shares == nil {
				c.coverage[key], c.coverage[cutKey{slot: key.slot}] = key.slot, key.slot
			} else if len(c.Textures) < most {
				if _, known := added[cut]; !known {
					added[cut], c.Images = len(c.Images), append(c.Images, cut.image(source.Name))
				}
				c.coverage[key] = int32(len(c.Textures))
				c.Textures = append(c.Textures, Texture{added[cut], scenes.Sampler{WrapU: texture.Sampler.WrapU, WrapV: texture.Sampler.WrapV}})
			}
		}
	}
}

// Decoded takes up what was learnt of the content's images on their way to the device.
func (l *Layout) Decoded(c *Content) {
	l.materials.coverage = c.coverage
	l.materials.stale.include(0, len(l.materials.rows))
}

// coverageSlot finds the texture for a row's cutoff. For one that was not measured, an alpha of all or nothing still serves.
func (t *materialTable) coverageSlot(row *shaders.Material) int32 {
	for _, least := range [...]byte{leastShown(row.AlphaCutoff, row.BaseColour[3]), 0} {
		if slot, found := t.coverage[cutKey{row.Slots[shaders.BaseColourSlot], least}]; found {
			return slot
		}
	}
	return shaders.NoTexture
}
