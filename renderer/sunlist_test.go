package renderer

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// blanking gives a pass zeros in place of an image. In a map of the sun's, that is nothing in its way.
func blanking(name, binding string) Probe {
	return func(scope *gpu.Scope, _ *Frame, list []gpu.Pass) []gpu.Pass {
		for n, pass := range list {
			if pass.Name == name {
				spec := pass.Reads[binding].(*gpu.Image).ImageSpec
				spec.Usage |= gpu.CopyDestination
				blank, bytes := scope.Image(spec), 4*spec.Size.X*spec.Size.Y*spec.Layers
				zeros := scope.Buffer("zeros", bytes, 0, gpu.OnDevice)
				scope.Run(gpu.Zeroing("blank", zeros, bytes), gpu.Filling("blank", blank, zeros))
				list[n].Reads = pass.Reads.With(gpu.Bindings{binding: blank})
			}
		}
		return list
	}
}

func TestListsLeaveTheSunOutOfShadowedTilesAlone(t *testing.T) {
	size, views := image.Pt(200, 200), viewsOf(headsettest.Load(t, "quest3"), overGround)
	random := rand.New(rand.NewPCG(13, 4))
	for name, groundSide := range map[string]float32{"one map": 20, "cascades": 200, "ground beyond the map": 21} {
		t.Run(name, func(t *testing.T) {
			roof := panel(groundAt(mgl32.Vec3{-4, 6, 3}), 5, matte(1, 1, 1))
			instances := append(posted(groundSide), roof)
			if name == "ground beyond the map" {
				instances = slices.Delete(instances, 1, 3)
			}
			for range 12 {
				at := mgl32.Vec3{12*random.Float32() - 6, 0.2 + random.Float32(), 12*random.Float32() - 6}
				instances = append(instances, panel(groundAt(at), 0.1+random.Float32(), matte(1, 1, 1)))
			}
			faint := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, 50, 0}, Range: 1}
			scene := under(blackSky, []scenes.Light{sunFrom(mgl32.Vec3{0.2, 1, 0.1}, 3), faint}, instances...)
			s := newStage(t, scene, shadowed(), size)
			s.draw(views)
			scene.ToSun = new(mgl32.Vec3{-0.3, 1, 0.1}.Normalize()) // the lists must follow the maps
			must(t, s.Scene().LightsChanged())
			listed := s.radiance(views)
			s.Attach(blanking("light lists", "sunReaches"))
			everywhere := s.radiance(views)
			s.Attach(blanking("lighting", "shadowMaps"))
			byListsAlone := s.radiance(views)
			var leftOut [2]int
			for p := range bothEyes(size) {
				if listed(p) != everywhere(p) {
					t.Fatalf("%+v has %v from its list, and %v with the sun in every list", p, listed(p), everywhere(p))
				}
				_, onGround := p.meets(views, size, ground, 6)
				leftOut[p.eye] += gpu.Flag(onGround && byListsAlone(p).Len() == 0)
			}
			requireEnough(t, "whose lists lack the sun", leftOut)
		})
	}
}
