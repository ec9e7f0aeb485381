package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/gltf"
	"vrrender/visibility"
)

// These tests draw the Khronos models that check themselves. Places and colours are from their files.

var modelSize = image.Pt(320, 320)

func model(t *testing.T, path ...string) *scenes.Scene {
	scene, err := gltf.Load(testenv.Shared(t, append([]string{"gltf"}, path...)...), func(warning string) { t.Error(warning) })
	must(t, err)
	return scene
}

func binaryModel(t *testing.T, name string) *scenes.Scene {
	return model(t, name, "glTF-Binary", name+".glb")
}

// telescope is two eyes that see reach metres about the origin from one side, with next to no perspective.
func telescope(side mgl32.Vec3, reach float32) (views []visibility.View) {
	const distance = 30
	angle := float32(math.Atan(1.0 / distance))
	head := visibility.LookAt(side.Mul(distance*reach), mgl32.Vec3{})
	for _, x := range []float32{-0.02, 0.02} {
		views = append(views, visibility.View{
			Pose: head.Mul(visibility.Facing(mgl32.Vec3{x * reach, 0, 0}, 0, 0)),
			FOV:  visibility.FOV{Left: -angle, Right: angle, Up: angle, Down: -angle},
		})
	}
	return views
}

var fromFront = mgl32.Vec3{0, 0, 1}

// sight is what both eyes saw.
type sight struct {
	t     *testing.T
	views []visibility.View
	eyes  []*image.NRGBA
}

func sightOf(t *testing.T, scene *scenes.Scene, show passes.Show, reach float32) sight {
	views := telescope(fromFront, reach)
	return sight{t, views, newStage(t, scene, showing(show), modelSize).picture(views)}
}

// around is the mean codes of a square in one eye.
func (s sight) around(eye int, centre mgl32.Vec3, halfSide float32) (mean mgl32.Vec3) {
	const steps = 24
	for n := range steps * steps {
		offset := mgl32.Vec3{float32(2*(n%steps)+1)/steps - 1, float32(2*(n/steps)+1)/steps - 1, 0}
		mean = mean.Add(pixelOf(s.views, eye, modelSize, centre.Add(offset.Mul(halfSide))).codes(s.eyes))
	}
	return mean.Mul(1.0 / (steps * steps))
}

func (s sight) want(point, want mgl32.Vec3, halfSide, codes float32) {
	s.t.Helper()
	for eye := range s.eyes {
		if got := s.around(eye, point, halfSide); largestOf(got.Sub(want)) > codes {
			s.t.Errorf("eye %d shows %v at %v, want %v; see %s", eye, got, point, want, keep(s.t, s.eyes))
		}
	}
}

// wantColour takes a linear one.
func (s sight) wantColour(point, colour mgl32.Vec3) {
	s.t.Helper()
	for n, linear := range colour {
		colour[n] = float32(srgb(float64(linear)))
	}
	s.want(point, colour, 0, 3)
}

func (s sight) wantAlike(point, sample mgl32.Vec3, halfSide, codes float32) {
	s.t.Helper()
	want := s.around(0, sample, halfSide)
	if largestOf(want) < 2*codes {
		s.t.Errorf("the sample at %v is blank; see %s", sample, keep(s.t, s.eyes))
	}
	s.want(point, want, halfSide, codes)
}

func TestOrientationArrowsPointAtTheirTargets(t *testing.T) {
	s := newStage(t, binaryModel(t, "OrientationTest"), showing(passes.Albedo), modelSize)
	for _, face := range []struct{ side, target, colour mgl32.Vec3 }{
		{mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 2.95, -2.13}, mgl32.Vec3{0.8, 0, 0}},
		{mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0, 3.51, 0.34}, mgl32.Vec3{0, 0.8, 0.8}},
		{mgl32.Vec3{0, 1, 0}, mgl32.Vec3{3.34, 0, -1.34}, mgl32.Vec3{0, 0.8, 0}},
		{mgl32.Vec3{0, -1, 0}, mgl32.Vec3{-0.82, 0, 3.46}, mgl32.Vec3{0.8, 0, 0.8}},
		{mgl32.Vec3{0, 0, 1}, mgl32.Vec3{-1.01, 3.42, 0}, mgl32.Vec3{0, 0, 0.8}},
		{mgl32.Vec3{0, 0, -1}, mgl32.Vec3{1.15, 3.39, 0}, mgl32.Vec3{0.8, 0.8, 0}},
	} {
		views := telescope(face.side, 5)
		seen := sight{t, views, s.picture(views)}
		for _, along := range []float32{-0.5, 1, 2.5, 3.6} { // the tail, the shaft, the head and the target
			seen.wantColour(face.side.Mul(5.33).Add(face.target.Normalize().Mul(along)), face.colour)
		}
	}
}

func TestTextureCoordinatesPutEachMarkInItsOuterCorner(t *testing.T) {
	seen := sightOf(t, binaryModel(t, "TextureCoordinateTest"), passes.Albedo, 1.3)
	for corner, colour := range map[mgl32.Vec3]mgl32.Vec3{
		{-1, 1, 0}: {0.8, 0.8, 0}, {1, 1, 0}: {0.8, 0.08, 0}, {-1, -1, 0}: {0, 0.16, 0.8}, {1, -1, 0}: {0, 0.8, 0},
	} {
		bare := corner.Mul(0.4)
		seen.wantColour(bare, colour)
		for eye := range seen.eyes {
			if share := seen.around(eye, corner.Mul(1.07), 0.07).Len() / seen.around(eye, bare, 0).Len(); share > 0.85 {
				t.Errorf("eye %d: the corner %v keeps %v of its colour, so it has no chequers; see %s", eye, corner, share, keep(t, seen.eyes))
			}
		}
	}
}

func TestAlphaModesLetThroughWhatTheirScalesSay(t *testing.T) {
	scene := binaryModel(t, "AlphaBlendModeTest")
	scene.Instances = slices.DeleteFunc(scene.Instances, func(i scenes.Instance) bool { return i.Bounds().HalfSize().X() > 1 })
	for _, instance := range scene.Instances { // black panels before a white sky show their alpha alone
		instance.Material.Unlit, instance.Material.BaseColour = true, mgl32.Vec4{0, 0, 0, 1}
	}
	scene.Sky = evenSky(1)
	views := telescope(fromFront, 3.7)
	light := newStage(t, scene, everyPixel(), modelSize).radiance(views)
	for _, alpha := range []float32{0.18, 0.32, 0.43, 0.57, 0.68, 0.82} {
		cutAt := func(cutoff float32) float32 { return float32(gpu.Flag(alpha < cutoff)) }
		for x, want := range map[float32]float32{-3: 0, -1.5: 1 - alpha, 0: cutAt(0.25), 1.5: cutAt(0.5), 3: cutAt(0.75)} {
			for eye := range views {
				// The model's arrows mark 0.25, 0.5 and 0.75, at 0.42 m from each other.
				got := light(pixelOf(views, eye, modelSize, mgl32.Vec3{x, 1.07 + (0.5-alpha)*4*0.42, 0}))
				if mgl32.Abs(got.Y()-want) > 0.05 {
					t.Errorf("eye %d: at an alpha of %v the panel at %v lets %v through, want %v", eye, alpha, x, got.Y(), want)
				}
			}
		}
	}
}

func TestMirroredNormalMapsMatchRealDomes(t *testing.T) {
	seen := sightOf(t, binaryModel(t, "NormalTangentMirrorTest"), passes.Normal, 1.5)
	for _, x := range []float32{-1.275, 0.3} {
		for _, y := range []float32{-0.8, -0.4, 0, 0.4, 0.8} {
			for _, slope := range []mgl32.Vec3{{0.05, 0, 0}, {0, 0.05, 0}} {
				dome := mgl32.Vec3{x, y, 0}.Add(slope)
				for column := range 3 {
					seen.wantAlike(dome.Add(mgl32.Vec3{0.325 * float32(column+1), 0, 0}), dome, 0.015, 20)
				}
			}
		}
	}
}

func TestNegativeScaleKeepsFacesAndNormals(t *testing.T) {
	scene := binaryModel(t, "NegativeScaleTest")
	ticks, normals := sightOf(t, scene, passes.Albedo, 4.5), sightOf(t, scene, passes.Normal, 4.5)
	for _, y := range []float32{1.52, 2.68} {
		for _, x := range []float32{0.007, 1.9} {
			ticks.wantAlike(mgl32.Vec3{x, y, 0}, mgl32.Vec3{3.828, y, 0}, 0.4, 10)
		}
	}
	for _, y := range []float32{-1, -2.25, -3.5} {
		for _, x := range []float32{1, 3} {
			normal := mgl32.Vec3{0.48, 0.36, 0.8}
			normals.want(mgl32.Vec3{x, y, 0}.Add(normal.Mul(0.5)), normal.Add(neutral(1)).Mul(127.5), 0, 12)
		}
	}
}

func TestTextureSettingsMatchTheirSamples(t *testing.T) {
	seen := sightOf(t, binaryModel(t, "TextureSettingsTest"), passes.Albedo, 5.3)
	for _, y := range []float32{-4.715, -3.68, -2.64, -1.6, -0.57, 0.47, 1.52, 2.545} {
		seen.wantAlike(mgl32.Vec3{0.455, y, 0}, mgl32.Vec3{2.6, y, 0}, 0.4, 10)
	}
}

func TestVertexColoursHideTheCrosses(t *testing.T) {
	seen := sightOf(t, binaryModel(t, "VertexColorTest"), passes.Albedo, 1)
	for _, x := range []float32{-0.548, 0, 0.592} {
		seen.wantAlike(mgl32.Vec3{x, 0.34, 0}, mgl32.Vec3{x, -0.528, 0}, 0.2, 5)
	}
}

func TestTextureTransformsAimEachArrowAtItsTick(t *testing.T) {
	seen := sightOf(t, model(t, "TextureTransformTest", "glTF", "TextureTransformTest.gltf"), passes.Albedo, 1.7)
	for _, arrow := range [][2]mgl32.Vec3{
		{{-1.6, -0.05, 0}, {-1.18, -1.07, 0}}, {{-0.5, -0.05, 0}, {0.02, -0.57, 0}}, {{0.75, -0.13, 0}, {1.03, -0.8, 0}},
	} {
		tail, tick := arrow[0], arrow[1]
		shaft := tail.Add(tick.Sub(tail).Mul(0.6))
		seen.want(shaft, mgl32.Vec3{}, 0, 40)
		seen.want(shaft.Add(mgl32.Vec3{0.14, 0.07, 0}), neutral(255), 0, 40)
	}
}

func TestUnlitModelsShowTheirColoursAtDefaultSettings(t *testing.T) {
	views := telescope(fromFront, 4)
	seen := sight{t, views, newStage(t, binaryModel(t, "UnlitTest"), Defaults(), modelSize).after(3, views)}
	seen.wantColour(mgl32.Vec3{-1.2, 0, 1}, mgl32.Vec3{1, 0.2176, 0})
	seen.wantColour(mgl32.Vec3{1.2, 0, 1}, mgl32.Vec3{0, 0.2176, 1})
}

func TestACameraThatLooksStraightDownKeepsItsTop(t *testing.T) {
	start := model(t, "PointLightTest", "PointLightTest.gltf").Viewpoint()
	top := visibility.LookAt(start.Position, start.LookAt).Orientation.Rotate(visibility.Up)
	if top.Dot(visibility.Forward) < 0.99 {
		t.Errorf("the top of the picture is toward %v, want -Z", top)
	}
}

func TestTheLogoGlowsWhereTheSecondUVSetPutsIt(t *testing.T) {
	scene, views := binaryModel(t, "MultiUVTest"), telescope(fromFront, 1.1)
	scene.Sky = evenSky(0)
	light := newStage(t, scene, everyPixel(), modelSize).radiance(views)
	mesh, source := scene.Instances[0].Mesh, scene.Instances[0].Material.EmissiveTexture.Image
	logo := image.NewNRGBA(image.Rect(0, 0, source.Width, source.Height))
	must(t, source.Decode(logo))
	var glowing [2]int
	for corners := range slices.Chunk(mesh.Indices, 3) {
		for n := range 400 {
			var point mgl32.Vec3
			var uv mgl32.Vec2
			a, b := float32(n%20)/20, float32(n/20)/20
			for corner, weight := range []float32{a, b, 1 - a - b} {
				point, uv = point.Add(mesh.Positions[corners[corner]].Mul(weight)), uv.Add(mesh.UVs[1][corners[corner]].Mul(weight))
			}
			texel := logo.NRGBAAt(int(uv.X()*float32(source.Width)), int(uv.Y()*float32(source.Height)))
			if a+b > 1 || point.Z() < 0.999 || texel.G < 150 {
				continue
			}
			for eye := range views {
				if p := pixelOf(views, eye, modelSize, point); light(p).Y() < 0.05 {
					t.Fatalf("%+v has light %v where the logo is %v", p, light(p), texel)
				}
				glowing[eye]++
			}
		}
	}
	requireEnough(t, "of the logo", glowing)
}
