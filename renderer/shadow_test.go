package renderer

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

var shadowTestSize = image.Pt(96, 96)

func shadowed() Settings {
	settings := everyPixel()
	settings.Shadows = true
	return settings
}

// sunlitShare is how much of the sun reaches each pixel of a scene that has no other light.
func sunlitShare(t *testing.T, scene *scenes.Scene, views []visibility.View) func(eyePixel) float32 {
	s := newStage(t, scene, everyPixel(), shadowTestSize)
	open := s.radiance(views)
	s.restart(shadowed())
	shaded := s.radiance(views)
	return func(p eyePixel) float32 { return shaded(p).Y() / open(p).Y() }
}

func TestShadowFallsWhereItIsComputed(t *testing.T) {
	views, toSun := viewsOf(headsettest.Load(t, "canted"), overGround), mgl32.Vec3{0.4, 1, 0.7}
	leftHalf := matte(1, 1, 1)
	leftHalf.Alpha, leftHalf.AlphaCutoff = scenes.Masked, 0.5
	leftHalf.BaseColourTexture = painted(256, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(255 * gpu.Flag(x < 128))} })
	halves := func(left, right color.NRGBA) scenes.Texture {
		texture := painted(256, func(x, _ int) color.NRGBA { return []color.NRGBA{left, right}[x/128] })
		texture.Sampler.WrapU = scenes.Clamp
		return texture
	}
	hair, murky, painting, framed := seeThrough(matte(1, 1, 1), 1), clearGlass(), clearGlass(), clearGlass()
	hair.BaseColourTexture = halves(color.NRGBA{A: 210}, color.NRGBA{A: 2})
	murky.Transmission.Share = 0.05
	painting.Transmission.ShareTexture = halves(black, white)
	framed.Metallic, framed.MetallicRoughnessTexture = 1, halves(white, black)
	for name, c := range map[string]struct {
		material *scenes.Material
		// The caster is two metres square, and its shadow ends at this X.
		height, right, groundHalfSide, blur float32
	}{
		"solid":           {matte(1, 1, 1), 2, 1, 8, 0.03},
		"alpha mask":      {leftHalf, 2, 0, 8, 0.03},
		"nearly opaque":   {seeThrough(matte(1, 1, 1), 0.95), 2, 1, 8, 0.03},
		"blended hair":    {hair, 2, 0, 8, 0.03},
		"murky glass":     {murky, 2, 1, 8, 0.03},
		"painted glass":   {painting, 2, 0, 8, 0.03},
		"metal and glass": {framed, 2, 0, 8, 0.03},
		"far behind":      {matte(1, 1, 1), 60, 1, 8, 0.05},
		"in a vast scene": {matte(1, 1, 1), 30, 1, 1000, 0.06},
	} {
		t.Run(name, func(t *testing.T) {
			caster := panel(groundAt(toSun.Mul(c.height)), 1, c.material)
			share := sunlitShare(t, under(blackSky, []scenes.Light{sunFrom(toSun, 3)}, panel(ground, c.groundHalfSide, matte(1, 1, 1)), caster), views)
			var dark [2]int
			for p := range bothEyes(shadowTestSize) {
				point, on := p.meets(views, shadowTestSize, ground, 7)
				outside := max(point.X()-c.right, -1-point.X(), mgl32.Abs(point.Z())-1)
				if !on || mgl32.Abs(outside) < c.blur {
					continue
				}
				if want := float32(gpu.Flag(outside > 0)); !(mgl32.Abs(share(p)-want) < 0.02) {
					t.Fatalf("%+v, %.3f m outside the shadow, gets %.3f of the sun", p, outside, share(p))
				}
				dark[p.eye] += gpu.Flag(outside < 0)
			}
			requireEnough(t, "in shadow", dark)
		})
	}
}

func TestTheSunShinesThroughClearPanes(t *testing.T) {
	views, toSun := viewsOf(headsettest.Load(t, "quest3"), overGround), mgl32.Vec3{0.4, 1, 0.7}
	scene := under(blackSky, []scenes.Light{sunFrom(toSun, 3)}, panel(ground, 8, matte(1, 1, 1)))
	for n, pane := range []*scenes.Material{clearGlass(), seeThrough(matte(1, 0, 0), 0.1), seeThrough(clearGlass(), 1)} {
		scene.Instances = append(scene.Instances, panel(groundAt(toSun.Mul(float32(2+n))), 1, pane))
	}
	share := sunlitShare(t, scene, views)
	for eye := range views {
		if p := pixelOf(views, eye, shadowTestSize, mgl32.Vec3{}); !(share(p) > 0.99) {
			t.Errorf("%+v gets %.3f of the sun", p, share(p))
		}
	}
}

func TestLitGroundDoesNotShadeItself(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), overGround)
	for _, c := range []struct{ degrees, halfSide float32 }{{90, 10}, {60, 30}, {35, 10}, {4, 10}, {45, 600}, {10, 600}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			up, level := math.Sincos(float64(mgl32.DegToRad(c.degrees)))
			sun := sunFrom(mgl32.Vec3{0.6 * float32(level), float32(up), 0.8 * float32(level)}, 3)
			share := sunlitShare(t, under(blackSky, []scenes.Light{sun}, panel(ground, c.halfSide, matte(1, 1, 1))), views)
			for p := range bothEyes(shadowTestSize) {
				if _, on := p.meets(views, shadowTestSize, ground, 0.95*c.halfSide); on && !(share(p) > 0.99) {
					t.Fatalf("%+v gets %.3f of the sun", p, share(p))
				}
			}
		})
	}
}

// posted is ground with a post at two corners, so that the maps must cover it all.
func posted(halfSide float32) []scenes.Instance {
	post := func(at float32) scenes.Instance {
		return panel(visibility.Facing(mgl32.Vec3{at, 1, at}, 0, 0), 0.1, matte(1, 1, 1))
	}
	return []scenes.Instance{panel(ground, halfSide, matte(1, 1, 1)), post(halfSide - 0.1), post(0.1 - halfSide)}
}

// dappledPlain is large enough for cascades, with the shadows of tilted leaves along the X axis.
func dappledPlain() *scenes.Scene {
	scene := under(blackSky, []scenes.Light{sunFrom(mgl32.Vec3{0.3, 1, 0.2}, 3)}, posted(80)...)
	for n := range 60 {
		at := visibility.Facing(mgl32.Vec3{float32(n)/2 - 3, 3, float32(n%3) - 0.5}, float32(n), -1.2)
		scene.Instances = append(scene.Instances, panel(at, 0.25, matte(1, 1, 1)))
	}
	return scene
}

func TestShadowsStayStillAsCascadesFollowTheHead(t *testing.T) {
	s, views := newStage(t, dappledPlain(), shadowed(), shadowTestSize), viewsOf(headsettest.Load(t, "quest3"), overGround)
	first := s.radiance(views)
	// The eyes stay, so that pixels can be compared, while the head goes far enough to move the finest cascade.
	for _, step := range []mgl32.Vec3{{0.013, 0, 0.007}, {4.567, 0, 1.234}, {-2.345, 0.2, -4.321}} {
		views[0].Head, views[1].Head = overGround.Position.Add(step), overGround.Position.Add(step)
		now := s.radiance(views)
		var edges [2]int
		for p := range bothEyes(shadowTestSize) {
			if _, near := p.meets(views, shadowTestSize, ground, 4); near && now(p).Sub(first(p)).Len() > 0.03 {
				t.Fatalf("with the head moved by %v, %+v went from %v to %v", step, p, first(p), now(p))
			}
			edges[p.eye] += gpu.Flag(first(p).Y() > 0.2 && first(p).Y() < 0.6)
		}
		requireEnough(t, "on a shadow's edge", edges)
	}
}

func TestCachedShadowsEqualFreshOnes(t *testing.T) {
	headset, settings := headsettest.Load(t, "quest3"), shadowed()
	cached := newStage(t, dappledPlain(), settings, shadowTestSize)
	settings.CacheShadows = false
	fresh := newStage(t, dappledPlain(), settings, shadowTestSize)
	for _, x := range []float32{0, 0.5, 1, 6, 6.5, 7, 24, 0} {
		views := viewsOf(headset, visibility.Facing(mgl32.Vec3{x, 1.6, 2}, 0, -0.7))
		requireSame(t, cached.picture(views), fresh.picture(views), everywhere)
	}
}

// tessellated is the square, cut into cells along each side.
func tessellated(cells uint32) *scenes.Mesh {
	mesh := &scenes.Mesh{Bounds: square.Bounds}
	for n := range (cells + 1) * (cells + 1) {
		x, y := n%(cells+1), n/(cells+1)
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{2*float32(x)/float32(cells) - 1, 2*float32(y)/float32(cells) - 1, 0})
		mesh.Normals = append(mesh.Normals, square.Normals[0])
		if x < cells && y < cells {
			mesh.Indices = append(mesh.Indices, n, n+1, n+cells+2, n, n+cells+2, n+cells+1)
		}
	}
	return mesh
}

// heavyLeaves has too many triangles for one frame to draw a cascade again, and every shadow is in sight of overGround.
func heavyLeaves() *scenes.Scene {
	scene, mesh := under(blackSky, []scenes.Light{sunFrom(mgl32.Vec3{0, 1, 0}, 3)}, posted(25)...), tessellated(80)
	for n := range 48 {
		leaf := panel(visibility.Facing(mgl32.Vec3{float32(n%8)/2 - 1.75, 5, float32(n/8)/2 - 1.5}, float32(n), -1.2), 0.15, matte(1, 1, 1))
		leaf.Mesh = mesh
		scene.Instances = append(scene.Instances, leaf)
	}
	return scene
}

func TestShadowsStayRightWhileACascadeIsRedrawnInSlices(t *testing.T) {
	for _, withMover := range []bool{false, true} {
		t.Run(fmt.Sprint("with a mover: ", withMover), func(t *testing.T) {
			scene, settings := heavyLeaves(), shadowed()
			if withMover {
				setMoving(&scene.Instances[20])
			}
			views := viewsOf(headsettest.Load(t, "quest3"), overGround)
			cached := newStage(t, scene, settings, shadowTestSize)
			settings.CacheShadows = false
			fresh := newStage(t, scene, settings, shadowTestSize)
			cached.after(2, views)
			atRest := cached.pass("shadows").Samples
			// Each step moves the finest cascade, and is too short for a jump, which is drawn at once.
			for _, step := range []mgl32.Vec3{{4.5, 0, 0}, {-0.3, 0, -2}} {
				views[0].Head, views[1].Head = overGround.Position.Add(step), overGround.Position.Add(step)
				const frames = 8
				want, drawing := fresh.picture(views), 0
				for range frames {
					requireClose(t, cached.picture(views), want, 1) // the old map lies whole texels away, and only rounds differently
					drawing += gpu.Flag(cached.pass("shadows").Samples > atRest)
				}
				requireSame(t, cached.picture(views), want, everywhere)
				if drawing < 3 || drawing == frames {
					t.Fatalf("after a step of %v the cascade was drawn in %d frames, want a few slices", step, drawing)
				}
			}
		})
	}
}

func TestACrowdIsDrawnIntoTheCoarsestMapOverSeveralFrames(t *testing.T) {
	const frames = 3 // for this many triangles
	scene, settings := heavyLeaves(), shadowed()
	leaves := scene.Instances[len(posted(1)):]
	for n := range leaves {
		setMoving(&leaves[n])
	}
	views := viewsOf(headsettest.Load(t, "quest3"), overGround)
	views[0].Head, views[1].Head = mgl32.Vec3{40, 1.6, 40}, mgl32.Vec3{40, 1.6, 40} // so no finer map holds the leaves
	cached := newStage(t, scene, settings, shadowTestSize)
	settings.CacheShadows = false
	fresh := newStage(t, scene, settings, shadowTestSize)
	want := fresh.picture(views)
	for range frames + 1 {
		requireSame(t, cached.picture(views), want, everywhere)
	}
	for _, leaf := range leaves {
		leaf.Motion.Transform = mgl32.Translate3D(0.2, 0, 0).Mul4(leaf.Transform)
	}
	moved := fresh.picture(views)
	if rmsError(moved, want, everywhere) < 1 {
		t.Fatal("no shadow has moved")
	}
	for range frames - 1 {
		requireSame(t, cached.picture(views), want, everywhere)
	}
	requireSame(t, cached.picture(views), moved, everywhere)
}
