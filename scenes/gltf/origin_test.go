package gltf

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

func wantAt(t *testing.T, scene *scenes.Scene, instance int, want mgl64.Vec3) {
	t.Helper()
	got := worldPosition(scene.Instances[instance], 1)
	wantNear(t, "the corner", got, scene.Locate(want))
	wantEqual(t, "being near the origin", got.Len() < 20, true)
}

func TestFarScenesKeepTheirMillimetresAndLineUp(t *testing.T) {
	far := func(x float64) *scenes.Scene {
		return triangle.with(properties{"nodes": fmt.Sprintf(`[{"children":[1],"translation":[%f,0,-4000000.002]},{"mesh":0,"translation":[0.003,0,0]}]`, x)}).scene(t)
	}
	all := new(scenes.Scene)
	all.Merge(far(6000000.001))
	all.Merge(far(6000007.005))
	wantAt(t, all, 0, mgl64.Vec3{6000001.004, 0, -4000000.002})
	wantAt(t, all, 1, mgl64.Vec3{6000008.008, 0, -4000000.002})
	wantEqual(t, "an ordinary origin", triangle.scene(t).Origin, mgl64.Vec3{})
}

func TestADistanceInTheVerticesIsTakenOut(t *testing.T) {
	scene := triangle.withBuffer([]mgl32.Vec3{{5e6, 0, 0}, {5e6 + 1, 0, 0}, {5e6, 1, 0}}).
		with(properties{"nodes": `[{"mesh":0,"rotation":[0,0,1,2]}]`}).scene(t)
	wantAt(t, scene, 0, mgl64.Vec3{0.6, 0.8, 0}.Mul(5e6+1))
}

func TestFarSkinsMoveNearTheOrigin(t *testing.T) {
	scene := movingRig.with(properties{"nodes": `[{"mesh":0,"skin":0},{"children":[2],"translation":[3000000.001,0,0]},{}]`}).scene(t)
	scene.Animate(1)
	wantAt(t, scene, 0, mgl64.Vec3{3000001.001, 0, 6.5})
}

func TestEnlargingCarriesMotionsAndLights(t *testing.T) {
	scene := movingRig.withLights(`{"type":"point","range":2}`).with(properties{
		"nodes": `[{"mesh":0,"skin":0},{"children":[2]},{"extensions":{"KHR_lights_punctual":{"light":0}}}]`,
	}).scene(t)
	before := scene.Bounds()
	scene.EnlargeAbout(scene.Bounds().Centre(), 3)
	wantNear(t, "the middle", scene.Bounds().Centre(), before.Centre())
	wantNear(t, "the size", scene.Bounds().HalfSize(), before.HalfSize().Mul(3))
	wantWithinBounds(t, scene, 20)
	scene.Animate(1)
	wantAt(t, scene, 0, mgl64.Vec3{1, 0, 6.5})
	light := scene.Lights[0]
	wantNear(t, "the light", light.Motion.Transform.Col(3).Vec3(), scene.Locate(mgl64.Vec3{1, 0, 6}))
	wantNear(t, "its range, intensity and scale", mgl32.Vec3{light.Range, light.Intensity[0], light.Motion.Transform.Det()}, mgl32.Vec3{6, 9, 1})
	wantEqual(t, "the allocations", testing.AllocsPerRun(5, func() { scene.Animate(0.3) }), 0)
}
