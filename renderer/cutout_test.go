package renderer

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

const leafCover = 0.3

// foliage has green leaves of 4x4 texels at random, and black between them.
func foliage(side int, leaf, gap uint8, cutoff float32) *scenes.Material {
	material := matte(1, 1, 1)
	material.Alpha, material.AlphaCutoff, material.DoubleSided = scenes.Masked, cutoff, true
	material.BaseColourTexture = painted(side, func(x, y int) color.NRGBA {
		if rand.New(rand.NewPCG(uint64(x/4), uint64(y/4))).Float32() < leafCover {
			return color.NRGBA{G: 255, A: leaf}
		}
		return color.NRGBA{A: gap}
	})
	return material
}

func repeated(material *scenes.Material, times float32) *scenes.Material {
	material.BaseColourTexture.Transform = new(mgl32.Scale2D(times, times))
	return material
}

func TestCutoutsKeepTheirCoverageAndColourAtAnyDistance(t *testing.T) {
	size, views := image.Pt(128, 128), viewsOf(headsettest.Load(t, "canted"), origin)
	for name, c := range map[string]struct {
		material *scenes.Material
		at       visibility.Pose
	}{
		"two texels a pixel":       {foliage(128, 255, 0, 0.5), ahead(0, 0, 2)},
		"sixteen":                  {repeated(foliage(256, 255, 0, 0.5), 4), ahead(0, 0, 2)},
		"a whole image":            {repeated(foliage(256, 255, 0, 0.5), 97), ahead(0, 0, 2)},
		"at a slant":               {foliage(256, 255, 0, 0.5), visibility.Facing(middle, 1.1, 0)},
		"soft, by a higher cutoff": {repeated(foliage(256, 200, 160, 0.7), 4), ahead(0, 0, 2)},
		"compressed":               {foliage(2048, 255, 0, 0.5), ahead(0, 0, 2)},
	} {
		t.Run(name, func(t *testing.T) {
			eyes := newStage(t, sceneOf(panel(c.at, 1, c.material), panel(ahead(0, 0, 4), 9, matte(1, 0, 0))), showing(passes.Albedo), size).picture(views)
			var leaves, all [2]int
			for p := range bothEyes(size) {
				if _, on := p.meets(views, size, c.at, 0.97); on {
					got := p.codes(eyes)
					if got.X() == 0 && got.Y() < 250 {
						t.Fatalf("%+v has a leaf of %v", p, got)
					}
					leaves[p.eye], all[p.eye] = leaves[p.eye]+gpu.Flag(got.X() == 0), all[p.eye]+1
				}
			}
			for eye := range eyes {
				if cover := float32(leaves[eye]) / float32(all[eye]); !(mgl32.Abs(cover-leafCover) < 0.04) {
					t.Errorf("in eye %d leaves cover %.3f; see %s", eye, cover, keep(t, eyes))
				}
			}
		})
	}
}

// The leaves are dim, as anti-aliasing gives what is bright less than its share.
func TestAntiAliasingKeepsTheCoverageOfFoliageAndFences(t *testing.T) {
	const glow = 0.02
	size, views := image.Pt(96, 96), viewsOf(headsettest.Load(t, "quest3"), origin)
	leaves := repeated(foliage(256, 255, 0, 0.5), 3)
	// One image has leaves of two strengths, and a haze between them.
	twoTone := painted(256, func(x, y int) color.NRGBA {
		return color.NRGBA{A: []uint8{204, 120, 30, 30, 30, 30, 30}[(x/2+3*(y/2))%7]}
	})
	cutAt := func(cutoff, factor float32) *scenes.Material {
		material := foliage(256, 255, 0, cutoff)
		material.BaseColourTexture, material.BaseColour[3] = twoTone, factor
		return repeated(material, 3)
	}
	bars := func(side int, alpha func(fromMiddle int) int) []*scenes.Material {
		material := foliage(64, 255, 0, 0.5)
		material.BaseColourTexture = painted(side, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(alpha(max(x-31, 31-x)))} })
		return []*scenes.Material{repeated(material, 19)}
	}
	fence := func(wire int) []*scenes.Material {
		material := foliage(64, 255, 0, 0.5)
		material.BaseColourTexture = painted(64, func(x, y int) color.NRGBA { return color.NRGBA{A: uint8(255 * gpu.Flag((x+y)%64 < wire))} })
		return []*scenes.Material{repeated(material, 19)}
	}
	for name, c := range map[string]struct {
		layers []*scenes.Material
		cover  float64
	}{
		"leaves":       {[]*scenes.Material{leaves}, leafCover},
		"two layers":   {[]*scenes.Material{leaves, leaves}, 1 - (1-leafCover)*(1-leafCover)},
		"a fence":      {fence(10), 10.0 / 64},
		"thin wire":    {fence(6), 6.0 / 64},
		"a sixteenth":  {fence(4), 4.0 / 64},
		"a net":        {fence(2), 2.0 / 64},
		"two nets":     {append(fence(2), fence(2)...), 4.0 / 64},
		"soft edges":   {bars(64, func(d int) int { return max(0, 255-30*d) }), 9.0 / 64},
		"an odd size":  {bars(63, func(d int) int { return 255 * gpu.Flag(d < 5) }), 9.0 / 63},
		"faint leaves": {[]*scenes.Material{cutAt(0.5, 1)}, 1.0 / 7},
		"a factor":     {[]*scenes.Material{cutAt(0.3, 0.5)}, 1.0 / 7},
		"two cutoffs":  {[]*scenes.Material{cutAt(0.5, 1), cutAt(0.3, 1)}, 1 - 6.0/7*5/7},
	} {
		scene := under(blackSky, nil)
		for n, material := range c.layers {
			material.Emissive = neutral(glow)
			for tile := range 9 {
				scene.Instances = append(scene.Instances, panel(ahead(float32(2*(tile%3)-2), float32(2*(tile/3)-2), 2+float32(n)/4), 1, material))
			}
		}
		settings := everyPixel()
		settings.AntiAliasing = TAA
		s := newStage(t, scene, settings, size)
		s.after(3*passes.JitterPhases, views)
		tolerance := 0.15
		if c.cover < 0.07 { // what anti-aliasing keeps of these rises steeply with their dither
			tolerance = 0.3
		}
		for eye, mean := range s.meanRed(views, size) {
			if cover := mean / glow; !(math.Abs(cover/c.cover-1) < tolerance) {
				t.Errorf("%s: eye %d has a cover of %.3f, want %.3f", name, eye, cover, c.cover)
			}
		}
	}
}

// Its mean alpha is a half, which is neither its coverage nor enough to pass the cutoff.
func TestACompressedSoftCutoutKeepsItsCoverage(t *testing.T) {
	const glow, cover = 0.02, 77.0 / 256
	size, views := image.Pt(64, 64), viewsOf(headsettest.Load(t, "quest3"), origin)
	material := foliage(4, 255, 0, 0.7)
	material.BaseColourTexture = painted(2048, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(max(255-2*max(x%256-128, 128-x%256), 0))} })
	material.Emissive = neutral(glow)
	settings := everyPixel()
	s := newStage(t, under(blackSky, nil, panel(ahead(0, 0, 2), 3, repeated(material, 23))), settings, size)
	for _, aa := range []AntiAliasing{TAA, NoAntiAliasing} {
		settings.AntiAliasing = aa
		s.restart(settings)
		s.after(convergence, views)
		for eye, got := range s.meanRed(views, size) {
			if !(math.Abs(got/glow/cover-1) < 0.15) {
				t.Errorf("with anti-aliasing %v, eye %d has a cover of %.3f, want %.3f", aa, eye, got/glow, cover)
			}
		}
	}
	compressed := device.Budget().Allocated
	settings.CompressTextures = false
	s.Configure(settings)
	s.draw(views)
	if grown := int(device.Budget().Allocated - compressed); grown < 14 {
		t.Errorf("compression saved only %d MB", grown)
	}
}

// meanRed is each eye's, over a square that is two metres ahead.
func (s *stage) meanRed(views []visibility.View, size image.Point) (means [2]float64) {
	eyes, err := s.Luminance()
	must(s.t, err)
	var counts [2]float64
	for p := range bothEyes(size) {
		if _, on := p.meets(views, size, ahead(0, 0, 2), 2); on {
			means[p.eye], counts[p.eye] = means[p.eye]+float64(eyes[p.eye][p.y][p.x].X()), counts[p.eye]+1
		}
	}
	return [2]float64{means[0] / counts[0], means[1] / counts[1]}
}

func TestFineFoliageCastsItsShareOfShadow(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), overGround)
	floorUnder := func(canopy ...scenes.Instance) func(eyePixel) mgl32.Vec3 {
		return newStage(t, under(blackSky, []scenes.Light{sunFrom(visibility.Up, 3)}, append(canopy, panel(ground, 8, matte(1, 1, 1)))...), shadowed(), size).radiance(views)
	}
	open, shaded := floorUnder(), floorUnder(panel(groundAt(mgl32.Vec3{0, 5, 0}), 8, repeated(foliage(256, 255, 0, 0.5), 171)))
	var got, whole [2]float32
	for p := range bothEyes(size) {
		if _, on := p.meets(views, size, ground, 5); on {
			got[p.eye], whole[p.eye] = got[p.eye]+shaded(p).X(), whole[p.eye]+open(p).X()
		}
	}
	for eye := range views {
		if share := got[eye] / whole[eye]; !(mgl32.Abs(share-(1-leafCover)) < 0.04) {
			t.Errorf("eye %d sees %.3f of the sunlight", eye, share)
		}
	}
}

func TestClearTexelsDoNotDarkenABlendButStayInAnOpaqueMaterial(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), origin)
	opaque := repeated(foliage(256, 255, 0, 0), 64)
	opaque.Alpha, opaque.Unlit = scenes.Opaque, true
	light := newStage(t, under(blackSky, nil, panel(ahead(-1, 0, 2), 1, opaque), panel(ahead(1, 0, 2), 1, seeThrough(opaque, 1))), everyPixel(), size).radiance(views)
	for eye := range views {
		for _, x := range []float32{-1, 1} { // one is green and black, and the other green over black
			p := pixelOf(views, eye, size, mgl32.Vec3{x, 0, -2})
			requireLight(t, p, light(p).Mul(float32(passes.ExposureScale(0))), mgl32.Vec3{0, leafCover, 0}, 0.08)
		}
	}
}

func TestEachMinificationFilterShowsItsOwnGreys(t *testing.T) {
	size, views := image.Pt(128, 128), viewsOf(headsettest.Load(t, "quest3"), origin)
	// The finest level is black and white, the next has two greys, and the rest one. Eight greys or more count as many.
	const many = 8
	for _, c := range []struct {
		filter      scenes.Minification
		side, greys int
	}{
		{scenes.Minification{}, 1024, 1},
		{scenes.Minification{Nearest: true, Mipmaps: scenes.NoMipmaps}, 1024, 2},
		{scenes.Minification{Mipmaps: scenes.NoMipmaps}, 1024, many},
		{scenes.Minification{Nearest: true, Mipmaps: scenes.NearestMipmap}, 1024, 1},
		{scenes.Minification{Nearest: true, Mipmaps: scenes.NearestMipmap}, 128, 2},
		{scenes.Minification{Mipmaps: scenes.NearestMipmap}, 128, many},
	} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			material := matte(1, 1, 1)
			material.BaseColourTexture = painted(c.side, func(x, y int) color.NRGBA { return []color.NRGBA{black, white}[x&y&1|x/2&1] })
			material.BaseColourTexture.Sampler.Minify = c.filter
			eyes := newStage(t, sceneOf(panel(ahead(0, 0, 2), 1, material)), showing(passes.Albedo), size).picture(views)
			greys := map[float32]bool{}
			for p := range bothEyes(size) {
				if _, on := p.meets(views, size, ahead(0, 0, 2), 0.9); on {
					greys[p.codes(eyes).X()] = true
				}
			}
			if min(len(greys), many) != c.greys {
				t.Errorf("it shows %d greys", len(greys))
			}
		})
	}
}
