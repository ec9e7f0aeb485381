package prepare

import "image"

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

// Decoded takes up what was learnt of the content's images on their way to the device.
func (l *Layout) Decoded(c *Content) {
	t := &l.materials
	t.isCoverage = make([]bool, len(c.Textures))
	for slot, texture := range c.Textures {
		t.isCoverage[slot] = c.Images[texture.Image].alphaIsCoverage
	}
	t.stale.include(0, len(t.rows))
}
