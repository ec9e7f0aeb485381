package renderer

import (
	"image"
	"image/color"
	"testing"

	"vrrender/assets/headsettest"
	"vrrender/passes"
)

func TestTextureCompressionFollowsItsSetting(t *testing.T) {
	material := matte(1, 1, 1)
	material.BaseColourTexture = painted(2048, func(x, y int) color.NRGBA { return [2][2]color.NRGBA{{red, green}, {white, yellow}}[y/1024][x/1024] })
	settings, views := showing(passes.Albedo), viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, sceneOf(panel(ahead(0, 0, 2), 1, material)), settings, image.Pt(64, 64))
	compressed, before := s.picture(views), device.Budget().Allocated
	settings.CompressTextures = false
	s.Configure(settings)
	plain := s.picture(views)
	if grown := int(device.Budget().Allocated - before); grown < 14 || grown > 18 {
		t.Errorf("four bytes a texel take %d MB more than one, want 16", grown)
	}
	if _, count := centroid(compressed[1], yellow); count < 100 {
		t.Errorf("%d pixels are yellow", count)
	}
	requireSame(t, compressed, plain, func(eye, x, y int) bool { return plain[eye].NRGBAAt(x, y) == yellow })
}
