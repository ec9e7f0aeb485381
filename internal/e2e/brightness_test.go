package e2e

import (
	"fmt"
	"image"
	"math"
)

const (
	tilesAcross, tilesDown = 6, 3
	gamma                  = 2.2 // near enough to sRGB's curve
)

// untilAsBrightAs waits for an area of the screen to match a picture of any size, tile by tile.
func (p *process) untilAsBrightAs(picture image.Image, area image.Rectangle) {
	p.t.Helper()
	want := tileBrightness(picture, picture.Bounds())
	p.until(func() error {
		for tile, got := range tileBrightness(p.screen(), area) {
			if math.Abs(got-want[tile]) > 2 { // a missing or doubled sRGB curve is worth tens
				return fmt.Errorf("tile %d has a brightness of %.1f, want %.1f", tile, got, want[tile])
			}
		}
		return nil
	})
}

// tileBrightness is each tile's mean light, which scaling leaves alone, as an 8-bit level.
func tileBrightness(picture image.Image, area image.Rectangle) (tiles [tilesAcross * tilesDown]float64) {
	size := area.Size()
	perTile := float64(size.X*size.Y) / float64(len(tiles))
	for y := range size.Y {
		for x := range size.X {
			r, g, b, _ := picture.At(area.Min.X+x, area.Min.Y+y).RGBA()
			tiles[y*tilesDown/size.Y*tilesAcross+x*tilesAcross/size.X] += (light(r) + light(g) + light(b)) / 3 / perTile
		}
	}
	for tile, mean := range tiles {
		tiles[tile] = 0xFF * math.Pow(mean, 1/gamma)
	}
	return tiles
}

func light(level uint32) float64 { return math.Pow(float64(level)/0xFFFF, gamma) }
