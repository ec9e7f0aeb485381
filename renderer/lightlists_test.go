package renderer

import (
	"image"
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// listed draws a frame, and returns how many lamps lights.glsl lists for a pixel's tile.
func (s *stage) listed(views []visibility.View) func(eyePixel) int {
	const lastGroup = 1 << 31
	var lists *gpu.Buffer
	s.Attach(func(_ *gpu.Scope, _ *Frame, list []gpu.Pass) []gpu.Pass {
		for _, pass := range list {
			if pass.Name == "light lists" {
				lists = pass.Writes["lightLists"].(*gpu.Buffer)
			}
		}
		return list
	})
	s.draw(views)
	groups, err := gpu.DownloadBuffer[[2]uint32](device, lists)
	must(s.t, err)
	tiles := s.target.Size().Add(image.Pt(shaders.LightTile-1, shaders.LightTile-1)).Div(shaders.LightTile)
	room := (s.scene.Lights + shaders.LightsPerGroup - 1) / shaders.LightsPerGroup
	return func(p eyePixel) (lamps int) {
		for n := room * ((p.eye*tiles.Y+p.y/shaders.LightTile)*tiles.X + p.x/shaders.LightTile); ; n++ {
			if lamps += bits.OnesCount32(groups[n][1]); groups[n][0] >= lastGroup {
				return lamps
			}
		}
	}
}

func TestListsOfAThousandLampsHoldLittleButThoseInRange(t *testing.T) {
	size, lamps := image.Pt(512, 512), scatteredLights(1024)
	views := viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 2, 0}, 0, -1.5))
	listed := newStage(t, under(blackSky, lamps, panel(ground, 8, matte(1, 1, 1))), everyPixel(), size).listed(views)
	var got, inRange [2]int
	for p := range bothEyes(size) {
		if point, meets := p.meets(views, size, ground, 8); meets && p.x%8 == 0 && p.y%8 == 0 {
			got[p.eye] += listed(p)
			for _, lamp := range lamps {
				inRange[p.eye] += gpu.Flag(lamp.Position.Sub(point).Len() < lamp.Range)
			}
		}
	}
	for eye := range got {
		if ratio := float64(got[eye]) / float64(inRange[eye]); !(ratio >= 1 && ratio < 1.3) {
			t.Errorf("eye %d's pixels have %d lamps listed, for %d in range", eye, got[eye], inRange[eye])
		}
	}
}

func TestALampWithNoRangeIsLeftOutOfTheListsBehindAWall(t *testing.T) {
	size, lamp := image.Pt(256, 256), scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{3, 1, -1.5}, Intensity: neutral(10)}
	// The far wall faces the lamp. From close by, its tiles are as small as a headset's are across the room.
	views, settings := allRound(t, visibility.Facing(mgl32.Vec3{-1.2, -0.5, 1}, 0, 0))[1], everyPixel()
	for _, shadows := range []bool{false, true} {
		settings.LampShadows = shadows
		listed := newStage(t, neighbours(false, 0, lamp), settings, size).listed(views)
		var share [2]float64
		for p := range bothEyes(size) {
			share[p.eye] += float64(listed(p)) / float64(size.X*size.Y)
		}
		if shadows && max(share[0], share[1]) > 0.3 || !shadows && min(share[0], share[1]) < 0.8 {
			t.Errorf("with lamp shadows %v, it is listed for a share of %.2f of the pixels", shadows, share)
		}
	}
}
