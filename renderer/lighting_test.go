package renderer

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/shaders"
)

// gltfBRDF is appendix B of glTF 2.0.
func gltfBRDF(m *scenes.Material, n, v, l mgl32.Vec3) (f mgl32.Vec3) {
	h := v.Add(l).Normalize()
	nl, nv, nh, vh := float64(n.Dot(l)), float64(n.Dot(v)), float64(n.Dot(h)), float64(v.Dot(h))
	a2 := math.Pow(float64(m.Roughness), 4)
	ggx := nh*nh*(a2-1) + 1
	d := a2 / (math.Pi * ggx * ggx)
	specular := d / (nl + math.Sqrt(a2+(1-a2)*nl*nl)) / (nv + math.Sqrt(a2+(1-a2)*nv*nv))
	fresnel := func(f0 float64) float64 { return f0 + (1-f0)*math.Pow(1-vh, 5) }
	for c := range f {
		base, metallic := float64(m.BaseColour[c]), float64(m.Metallic)
		dielectric := (1-fresnel(0.04))*base/math.Pi + fresnel(0.04)*specular
		f[c] = float32((1-metallic)*dielectric + metallic*fresnel(base)*specular)
	}
	return f
}

// incident is the way to a light and its illuminance, as KHR_lights_punctual has them.
func incident(light scenes.Light, point mgl32.Vec3) (toLight, illuminance mgl32.Vec3) {
	if light.Kind == scenes.Sun {
		return light.Direction.Mul(-1), light.Intensity
	}
	offset := light.Position.Sub(point)
	toLight, falloff := offset.Normalize(), 1/float64(offset.LenSqr())
	if light.Range > 0 {
		falloff *= max(1-math.Pow(float64(offset.Len()/light.Range), 4), 0)
	}
	if light.Kind == scenes.Spot {
		inner, outer := math.Cos(float64(light.InnerCone)), math.Cos(float64(light.OuterCone))
		falloff *= math.Pow(min(max((float64(-light.Direction.Dot(toLight))-outer)/(inner-outer), 0), 1), 2)
	}
	return toLight, light.Intensity.Mul(float32(falloff))
}

func TestLightingMatchesTheGltfBRDF(t *testing.T) {
	size, views := image.Pt(64, 64), viewsOf(headsettest.Load(t, "canted"), overGround)
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0.3, 1, -0.5}, Intensity: mgl32.Vec3{4, 3, 2}}
	ranged, spot := lamp, lamp
	ranged.Range = 2
	spot.Kind, spot.Direction, spot.InnerCone, spot.OuterCone = scenes.Spot, mgl32.Vec3{-0.6, -0.8, 0}, 0.3, 0.7
	sun := sunFrom(mgl32.Vec3{0.2, 0.5, -1}, 3)
	// One tile of each, in steps that the G-buffer holds exactly.
	colour := mgl32.Vec3{0.8, 0.5, 0.2}
	materials := []*scenes.Material{
		finished(colour, 1, 0), finished(colour, 38.0/127, 0), finished(colour, 51.0/127, 1), finished(colour, 89.0/127, 16.0/31),
	}
	var tiles []scenes.Instance
	places := [4]mgl32.Vec3{{-2, 0, -2}, {2, 0, -2}, {-2, 0, 2}, {2, 0, 2}}
	for n, place := range places {
		tiles = append(tiles, panel(groundAt(place), 2, materials[n]))
	}
	for name, lights := range map[string][]scenes.Light{
		"sun": {sun}, "point": {lamp}, "range": {ranged}, "spot": {spot}, "two suns": {sunFrom(mgl32.Vec3{-1, 1, 0}, 2), sun},
	} {
		t.Run(name, func(t *testing.T) {
			got := newStage(t, under(blackSky, lights, tiles...), everyPixel(), size).radiance(views)
			var lit [2]int
			for p := range bothEyes(size) {
				for n, place := range places {
					point, on := p.meets(views, size, groundAt(place), 1.97)
					if !on {
						continue
					}
					var want mgl32.Vec3
					for _, light := range lights {
						toLight, e := incident(light, point)
						f := gltfBRDF(materials[n], mgl32.Vec3{0, 1, 0}, views[p.eye].Pose.Position.Sub(point).Normalize(), toLight)
						want = want.Add(mgl32.Diag3(f).Mul3x1(e).Mul(toLight.Y()))
					}
					requireLight(t, p, got(p), want, 0.015)
					lit[p.eye] += gpu.Flag(want.Len() > 0.05)
				}
			}
			requireEnough(t, "lit", lit)
		})
	}
}

// scatteredLights are small points and spots all over a floor, and up to head height.
func scatteredLights(count int) []scenes.Light {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} }
	lights := make([]scenes.Light, count)
	for n := range lights {
		at := vector()
		lights[n] = scenes.Light{
			Kind: []scenes.LightKind{scenes.Point, scenes.Spot}[n%2], Position: mgl32.Vec3{16*at[0] - 8, 2 * at[1], 16*at[2] - 8},
			Direction: vector().Sub(neutral(0.5)).Normalize(), OuterCone: 1, Intensity: vector(), Range: 0.2 + 1.3*random.Float32(),
		}
	}
	return lights
}

// listEveryLight shows the passes that make light lists a set of lights with no range, which reach every tile whichever way it faces.
func (s *stage) listEveryLight() (lists int) {
	s.Attach(func(scope *gpu.Scope, _ *Frame, list []gpu.Pass) []gpu.Pass {
		size := gpu.SizeOf[shaders.Light](s.scene.Lights)
		endless := scope.Buffer("endless lights", size, gpu.StorageBuffer, gpu.OnDevice)
		scope.Run(gpu.Zeroing("endless lights", endless, size))
		for n, pass := range list {
			if strings.HasSuffix(pass.Name, "light lists") {
				list[n].Reads = pass.Reads.With(gpu.Bindings{"lights": endless})
				pass.Steps[0].Pipeline.Constants["ONE_NORMAL"] = 0
				lists++
			}
		}
		return list
	})
	must(s.t, s.Prepare(s.t.Context(), s.target))
	return lists
}

func TestLightListsGiveWhatEveryLightGives(t *testing.T) {
	size := image.Pt(150, 139)
	instances := []scenes.Instance{panel(ground, 8, matte(1, 1, 1)), panel(ahead(0, 1, 0), 7, seeThrough(matte(1, 1, 1), 0.5))}
	for n := range 9 { // silhouettes, with near and far in one tile
		instances = append(instances, panel(ahead(float32(n-4), 1, float32(n%3)-1.2), 0.25, matte(1, 1, 1)))
	}
	for name, count := range map[string]int{"quest3": 301, "canted": 2000} {
		t.Run(name, func(t *testing.T) {
			views := viewsOf(headsettest.Load(t, name), overGround)
			s := newStage(t, under(blackSky, scatteredLights(count), instances...), everyPixel(), size)
			listed := s.radiance(views)
			if lists := s.listEveryLight(); lists != 2 {
				t.Fatalf("found %d passes that list lights, want one for opaque surfaces and one for glass", lists)
			}
			all := s.radiance(views)
			var outer [2]int
			for p := range bothEyes(size) {
				if listed(p) != all(p) {
					t.Fatalf("%+v has %v from its list, and %v from every light", p, listed(p), all(p))
				}
				outer[p.eye] += gpu.Flag(mgl32.Abs(float32(p.x-p.eye*size.X)) < 8 && all(p).Len() > 0)
			}
			requireEnough(t, "lit at the outer edge", outer)
		})
	}
}

func TestExtremeLightsLeaveNumbers(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), overGround)
	for _, power := range []float32{1e9, 1e30} {
		t.Run(fmt.Sprint(power), func(t *testing.T) {
			lights := []scenes.Light{
				sunFrom(mgl32.Vec3{0, 1, -1}, power), sunFrom(mgl32.Vec3{1, 1, -1}, power/2),
				{Kind: scenes.Point, Position: mgl32.Vec3{0, 1e-6, 0}, Intensity: mgl32.Vec3{power, 0, 0}},
				{Kind: scenes.Spot, Position: views[0].Pose.Position, Direction: mgl32.Vec3{0, -1, 0}, Intensity: neutral(power)},
			}
			glow := luminous(neutral(power))
			instances := []scenes.Instance{panel(ground, 8, finished(mgl32.Vec3{1, 0, 1}, 0, 1)), panel(ahead(0, 0, 1), 1, glow)}
			for n := range 12 {
				instances = append(instances, panel(ahead(0, 0, float32(-n)/20), 0.5, seeThrough(glow, 0.3)))
			}
			s := newStage(t, under(nil, lights, instances...), everyPixel(), size)
			light := s.radiance(views)
			for p := range bothEyes(size) {
				if c := light(p); min(c[0], c[1], c[2]) < 0 || largestOf(c) > 1.2*65504 {
					t.Fatalf("%+v has light %v", p, c)
				}
			}
			s.restart(Defaults())
			eyes := s.after(6, views)
			middle := eyePixel{0, size.X / 2, size.Y / 2}.codes(eyes)
			if ev := s.statistics().Exposure; !(ev > 10 && ev < 128) || middle.Len() == 0 {
				t.Errorf("EV is %v, and the middle of the picture %v; see %s", ev, middle, keep(t, eyes))
			}
		})
	}
}
