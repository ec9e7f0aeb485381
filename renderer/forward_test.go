package renderer

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

func unlit(r, g, b float32) *scenes.Material {
	material := matte(r, g, b)
	material.Unlit = true
	return material
}

// requireFloor lights a floor of a material by a sun, and checks each pixel of it.
func requireFloor(t *testing.T, material *scenes.Material, brdf func(v, l mgl32.Vec3) mgl32.Vec3) {
	t.Helper()
	size, views, sun := image.Pt(48, 48), viewsOf(headsettest.Load(t, "canted"), overGround), sunFrom(mgl32.Vec3{0.2, 0.5, -1}, 3)
	light := newStage(t, under(blackSky, []scenes.Light{sun}, panel(ground, 5, material)), everyPixel(), size).radiance(views)
	var counts [2]int
	for p := range bothEyes(size) {
		if point, on := p.meets(views, size, ground, 4.5); on {
			l := sun.Direction.Mul(-1)
			requireLight(t, p, light(p), brdf(views[p.eye].Pose.Position.Sub(point).Normalize(), l).Mul(3*l.Y()), 0.02)
			counts[p.eye]++
		}
	}
	requireEnough(t, "on the floor", counts)
}

func schlick(f0, cosine float32) float32 {
	return f0 + (1-f0)*float32(math.Pow(float64(1-cosine), 5))
}

func TestSpecularMatchesItsExtension(t *testing.T) {
	material := finished(mgl32.Vec3{0.8, 0.5, 0.2}, 0.4, 0)
	material.Specular = &scenes.Specular{F0: mgl32.Vec3{0.1, 0.3, 0.6}, Weight: 1, WeightTexture: plain(4, color.NRGBA{A: 153})}
	requireFloor(t, material, func(v, l mgl32.Vec3) (f mgl32.Vec3) {
		lobe, vh := gltfBRDF(finished(neutral(1), 0.4, 1), visibility.Up, v, l).X(), v.Dot(v.Add(l).Normalize())
		for c := range f {
			f[c] = (1-0.6*schlick(0.6, vh))*material.BaseColour[c]/math.Pi + 0.6*schlick(material.Specular.F0[c], vh)*lobe
		}
		return f
	})
}

func TestClearcoatLiesOverItsBase(t *testing.T) {
	base := finished(mgl32.Vec3{0.8, 0.1, 0.1}, 0.8, 1)
	coated := *base
	coated.Clearcoat = &scenes.Clearcoat{Strength: 0.7, Roughness: 0.3, NormalScale: 1}
	requireFloor(t, &coated, func(v, l mgl32.Vec3) mgl32.Vec3 {
		coat := gltfBRDF(finished(neutral(0), 0.3, 0), visibility.Up, v, l)
		return gltfBRDF(base, visibility.Up, v, l).Mul(1 - 0.7*schlick(0.04, v.Y())).Add(coat.Mul(0.7))
	})
}

func TestEachEyeSeesItsOwnBackgroundThroughGlass(t *testing.T) {
	size, views := image.Pt(160, 160), viewsOf(headsettest.Load(t, "quest3"), origin)
	behind := []scenes.Instance{panel(ahead(0, 0, 0.5), 0.03, luminous(mgl32.Vec3{1, 1, 0}))}
	unglazed := newStage(t, under(blackSky, nil, behind...), everyPixel(), size).radiance(views)
	through := func(roughness float32) func(eyePixel) mgl32.Vec3 {
		glass := finished(mgl32.Vec3{0.5, 1, 1}, roughness, 0)
		glass.Transmission = &scenes.Transmission{Share: 0.8}
		return newStage(t, under(blackSky, nil, append(behind, panel(ahead(0, 0, 0.3), 0.1, glass))...), everyPixel(), size).radiance(views)
	}
	smooth, rough := through(0), through(0.7)
	var lit, scattered [2]int
	for p := range bothEyes(size) {
		c := unglazed(p)
		requireLight(t, p, smooth(p), mgl32.Vec3{0.5 * c.X(), c.Y(), 0}.Mul(0.8*0.96), 0.01)
		if c.Y() > 0.5 {
			lit[p.eye]++
		} else if rough(p).Y() > 0.02 {
			scattered[p.eye]++
		}
	}
	requireEnough(t, "lit from behind", lit)
	requireEnough(t, "that rough glass scatters light to", scattered)
}

func TestUnlitKeepsItsColourUnderAnyExposure(t *testing.T) {
	size, views := image.Pt(96, 96), viewsOf(headsettest.Load(t, "quest3"), origin)
	for _, lux := range []float32{0.01, 1e5} {
		scene := sceneOf(panel(ahead(0, 0, 1), 1, unlit(1, 0.2158, 0)))
		scene.Lights = []scenes.Light{sunFrom(visibility.Up, lux)}
		s := newStage(t, scene, Defaults(), size)
		eyes := s.after(10, views)
		settled := s.statistics().Exposure
		for eye := range views {
			if got := pixelOf(views, eye, size, mgl32.Vec3{0, 0, -1}).codes(eyes); largestOf(got.Sub(mgl32.Vec3{255, 128, 0})) > 2 {
				t.Errorf("under %v lux, eye %d sees %v", lux, eye, got)
			}
		}
		if s.after(30, views); math.Abs(s.statistics().Exposure-settled) > 0.05 {
			t.Errorf("the exposure drifts from %.2f to %.2f", settled, s.statistics().Exposure)
		}
	}
}

func TestLinesAndPointsLandWhereTheyShould(t *testing.T) {
	ends := []mgl32.Vec3{{-0.3, 0.2, -1}, {0.3, 0.2, -1}}
	instance := func(topology scenes.Topology, y float32, material *scenes.Material) scenes.Instance {
		mesh := &scenes.Mesh{Topology: topology, Positions: ends, Normals: square.Normals[:2], Indices: []uint32{0, 1}, Bounds: visibility.BoxAround(ends...)}
		return scenes.Instance{Mesh: mesh, Material: material, Transform: mgl32.Translate3D(0, y, 0)}
	}
	size, views := image.Pt(200, 200), viewsOf(headsettest.Load(t, "quest3"), origin)
	scene := under(blackSky, nil, instance(scenes.Lines, 0, unlit(2, 0, 0)), instance(scenes.Points, -0.5, unlit(0, 2, 0)))
	for eye, picture := range newStage(t, scene, everyPixel(), size).picture(views) {
		for colour, c := range map[color.NRGBA]struct {
			y           float32
			least, most int
		}{red: {0.2, 50, 58}, green: {-0.3, 2, 8}} {
			got, count := centroid(picture, colour)
			if want := project(views[eye], size, mgl32.Vec3{0, c.y, -1}); count < c.least || count > c.most || got.Sub(want).Len() > 1 {
				t.Errorf("eye %d: %d pixels of %v around %v, want them around %v", eye, count, colour, got, want)
			}
		}
	}
}

func TestTextureTransformsMoveWhereTheImageIsRead(t *testing.T) {
	material := matte(1, 1, 1)
	material.BaseColourTexture = painted(64, func(x, y int) color.NRGBA { return [2][2]color.NRGBA{{red, green}, {white, yellow}}[y/32][x/32] })
	material.BaseColourTexture.Transform = &mgl32.Mat3{0, 1, 0, 0.4, 0, 0, 0.55, 0, 1} // (0.55 + 0.4v, u)
	requireSeen(t, sceneOf(panel(ahead(0, 0, 2), 1, material)), passes.Albedo,
		map[mgl32.Vec3]color.NRGBA{{-0.5, 0.5, -2}: green, {-0.5, -0.5, -2}: green, {0.5, 0.5, -2}: yellow})
}
