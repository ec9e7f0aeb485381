package prepare

import "image"

// bleed gives each texel with less than some alpha the mean colour of the nearest that have more.
// Filters take no notice of alpha, so whatever a file has in its clear texels, often black, would else show at every edge.
func bleed(texels []byte, size image.Point, clearBelow byte) {
	if size == image.Pt(1, 1) {
		return
	}
	half, anyClear := size.Add(image.Pt(1, 1)).Div(2), false
	coarse := make([]byte, 4*half.X*half.Y)
	// within calls a function for each texel that one of the coarser level covers.
	within := func(x, y int, do func(texel []byte)) {
		for row := 2 * y; row < min(2*y+2, size.Y); row++ {
			for column := 2 * x; column < min(2*x+2, size.X); column++ {
				do(texels[4*(row*size.X+column):][:4])
			}
		}
	}
	for y := range half.Y {
		for x := range half.X {
			var r, g, b, count int
			within(x, y, func(texel []byte) {
				if texel[3] < clearBelow {
					anyClear = true
				} else {
					r, g, b, count = r+int(texel[0]), g+int(texel[1]), b+int(texel[2]), count+1
				}
			})
			if count > 0 {
				*(*[4]byte)(coarse[4*(y*half.X+x):]) = [4]byte{byte((r + count/2) / count), byte((g + count/2) / count), byte((b + count/2) / count), 255}
			}
		}
	}
	if !anyClear {
		return
	}
	bleed(coarse, half, clearBelow)
	for y := range half.Y {
		for x := range half.X {
			mean := coarse[4*(y*half.X+x):][:4]
			within(x, y, func(texel []byte) {
				if texel[3] < clearBelow {
					copy(texel, mean[:3])
				}
			})
		}
	}
}
