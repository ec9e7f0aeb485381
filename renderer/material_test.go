package renderer

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
)

// requireSeen draws a scene, and checks the colour that each eye sees at some of its points.
func requireSeen(t *testing.T, scene *scenes.Scene, show passes.Show, want map[mgl32.Vec3]color.NRGBA) {
	t.Helper()
	size, views := image.Pt(128, 128), viewsOf(headsettest.Load(t, "quest3"), origin)
	eyes := newStage(t, scene, showing(show), size).picture(views)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for eye, view := range views {
		for point, w := range want {
			at := project(view, size, point)
			if g := eyes[eye].NRGBAAt(int(at.X()), int(at.Y())); !near(g.R, w.R) || !near(g.G, w.G) || !near(g.B, w.B) {
				t.Errorf("eye %d sees %v at %v, want %v; see %s", eye, g, point, w, keep(t, eyes))
			}
		}
	}
}

func asData(r, g, b float32) color.NRGBA {
	return color.NRGBA{uint8(255*r + 0.5), uint8(255*g + 0.5), uint8(255*b + 0.5), 255}
}

func asNormal(n mgl32.Vec3) color.NRGBA {
	n = n.Normalize().Mul(0.5)
	return asData(0.5+n.X(), 0.5+n.Y(), 0.5+n.Z())
}

var middle = mgl32.Vec3{0, 0, -2}

func TestTexturesAreUprightAndCutOut(t *testing.T) {
	material := matte(1, 1, 1)
	material.Alpha, material.AlphaCutoff = scenes.Masked, 0.5
	material.BaseColourTexture = painted(64, func(x, y int) color.NRGBA {
		return [2][2]color.NRGBA{{red, green}, {{B: 255, A: 140}, {B: 255, A: 115}}}[y/32][x/32]
	})
	requireSeen(t, sceneOf(panel(ahead(0, 0, 2), 1, material), panel(ahead(0, 0, 3), 3, matte(1, 1, 1))), passes.Albedo,
		map[mgl32.Vec3]color.NRGBA{{-0.5, 0.5, -2}: red, {0.5, 0.5, -2}: green, {-0.5, -0.5, -2}: {B: 255}, {0.5, -0.5, -2}: white})
}

func TestMipmapsAverageLinearLight(t *testing.T) {
	material := matte(1, 0.5, 1)
	material.BaseColourTexture = painted(1024, func(x, y int) color.NRGBA { return []color.NRGBA{black, white}[(x+y)%2] })
	requireSeen(t, sceneOf(panel(ahead(0, 0, 2), 1, material)), passes.Albedo,
		map[mgl32.Vec3]color.NRGBA{middle: {srgb(0.5), srgb(0.25), srgb(0.5), 255}})
}

func TestVertexColoursAndSecondUVs(t *testing.T) {
	mesh := *square
	mesh.Colours = slices.Repeat([]mgl32.Vec4{{0.25, 1, 1, 1}}, 4)
	mesh.UVs[1] = slices.Repeat([]mgl32.Vec2{{0.9, 0.5}}, 4)
	instance := panel(ahead(0, 0, 2), 1, matte(1, 1, 1))
	instance.Mesh = &mesh
	instance.Material.BaseColourTexture = painted(16, func(x, _ int) color.NRGBA { return []color.NRGBA{green, red}[x/12] })
	instance.Material.BaseColourTexture.UVSet = 1
	requireSeen(t, sceneOf(instance), passes.Albedo, map[mgl32.Vec3]color.NRGBA{middle: {R: srgb(0.25)}})
}

func TestNormalMapsPackedAndApart(t *testing.T) {
	bump := mgl32.Vec3{0.48, 0.6, 0.64}
	for name, side := range map[string]int{"packed": 8, "apart": 4} {
		t.Run(name, func(t *testing.T) {
			material := matte(1, 1, 1)
			material.Metallic, material.Roughness, material.OcclusionStrength = 1, 0.5, 0.5
			material.NormalTexture = plain(8, asNormal(bump))
			material.MetallicRoughnessTexture = plain(side, asData(0.2, 0.8, 20.0/31))
			material.OcclusionTexture = material.MetallicRoughnessTexture
			mirrored := panel(ahead(1.2, 0, 2), 0.5, material)
			mirrored.Transform = mirrored.Transform.Mul4(mgl32.Scale3D(-1, 1, 1))
			scene := sceneOf(panel(ahead(0, 0, 2), 0.5, material), mirrored)
			requireSeen(t, scene, passes.Normal, map[mgl32.Vec3]color.NRGBA{
				middle: asNormal(bump), {1.2, 0, -2}: asNormal(mgl32.Vec3{-bump.X(), bump.Y(), bump.Z()}),
			})
			requireSeen(t, scene, passes.Material, map[mgl32.Vec3]color.NRGBA{middle: asData(0.6, 0.4, 20.0/31)})
		})
	}
}

func TestBackFacesAndUnevenScale(t *testing.T) {
	turned := func(x float32, doubleSided bool) scenes.Instance {
		instance := panel(ahead(x, 0, 2), 0.3, matte(1, 1, 1))
		instance.Transform = instance.Transform.Mul4(mgl32.HomogRotate3DY(3.14159))
		instance.Material.DoubleSided = doubleSided
		return instance
	}
	squashed := panel(ahead(0, 0, 2), 0.3, matte(1, 1, 1))
	squashed.Transform = squashed.Transform.Mul4(mgl32.Scale3D(1, 2, 1)).Mul4(mgl32.HomogRotate3DX(mgl32.DegToRad(45)))
	requireSeen(t, sceneOf(turned(-1, false), turned(1, true), squashed), passes.Normal, map[mgl32.Vec3]color.NRGBA{
		{-1, 0, -2}: black, {1, 0, -2}: asNormal(mgl32.Vec3{0, 0, 1}), middle: asNormal(mgl32.Vec3{0, -1, 2}),
	})
}
