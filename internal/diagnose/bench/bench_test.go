package bench

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/foveation"
	"vrrender/internal/testenv"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/scenes/city"
	"vrrender/scenes/gltf"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

func plan(t *testing.T, names ...string) []Case {
	t.Helper()
	cases, err := Plan(renderer.Defaults(), names)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestPlanAddsWhatACaseIsComparedAgainst(t *testing.T) {
	var got []string
	for _, c := range plan(t, "foveation-high", "walk", "mask") {
		got = append(got, c.Name)
	}
	if want := []string{"walk", "mask-off", "mask-on", "foveation-off", "foveation-high"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func walk(start scenes.Viewpoint) (heads []visibility.Pose) {
	for after := time.Duration(0); after < WalkTime; after += time.Second / 10 {
		heads = append(heads, Motion{Walks: true}.Head(start, after))
	}
	return heads
}

func checkWalkMeetsNoWall(t *testing.T, scene *scenes.Scene) {
	t.Helper()
	for _, head := range walk(*scene.Start) {
		for _, side := range []mgl32.Vec3{visibility.Forward, visibility.Right, visibility.Right.Mul(-1)} {
			if hits := scenetest.Cast(scene, head.Position, head.Orientation.Rotate(side)); len(hits) > 0 && hits[0].Distance < 0.5 {
				t.Errorf("something is %.2f m from the head at %v", hits[0].Distance, head.Position)
			}
		}
	}
}

func TestWalkMeetsNoWall(t *testing.T) {
	t.Run("atrium", func(t *testing.T) { checkWalkMeetsNoWall(t, atrium.New()) })
	t.Run("city", func(t *testing.T) { checkWalkMeetsNoWall(t, city.New(0.01)) })
	t.Run("sponza", func(t *testing.T) {
		scene, err := gltf.Load(testenv.Shared(t, "scenes", "sponza", "Sponza.gltf"), func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		scene.Start = &scenes.Viewpoint{Position: mgl32.Vec3{-9, scenes.EyeHeight, 0}, LookAt: mgl32.Vec3{0, 2.5, 0}}
		checkWalkMeetsNoWall(t, scene)
	})
}

func TestWalkMovesTheCitysShadows(t *testing.T) {
	scene, moves := city.New(0.1), 0
	nearest := visibility.AppendCascades(nil, visibility.Sunlit{All: scene.Bounds(), Casters: scene.Bounds()}, scene.Lights[0].Direction.Mul(-1))[0]
	for _, head := range walk(*scene.Start) {
		if nearest.Follow(head.Position) {
			moves++
		}
	}
	if moves < 2 {
		t.Errorf("the cascade was placed %d times, want at the start and again", moves)
	}
}

func TestWalkIsLevelAndTurnsBackHalfway(t *testing.T) {
	for _, c := range []struct {
		lookAt  mgl32.Vec3
		seconds time.Duration
		wantX   float32
	}{{mgl32.Vec3{4, 3, 0}, 1, 1.4}, {mgl32.Vec3{4, 3, 0}, 2, 1.2}, {mgl32.Vec3{0, 3, 0}, 1, 0}} {
		got := Motion{Walks: true}.Head(scenes.Viewpoint{LookAt: c.lookAt}, c.seconds*time.Second).Position
		if !got.ApproxEqualThreshold(mgl32.Vec3{c.wantX, 0, 0}, 1e-5) {
			t.Errorf("%d s toward %v: at %v, want x = %v", c.seconds, c.lookAt, got, c.wantX)
		}
	}
}

// halfHidden sees 90 degrees each way, and its lens hides the left half.
var halfHidden = visibility.Eye{
	Pose: visibility.Pose{Orientation: mgl32.QuatIdent()},
	FOV:  visibility.FOV{Left: -math.Pi / 4, Right: math.Pi / 4, Up: math.Pi / 4, Down: -math.Pi / 4},
	Mask: &visibility.Mask{Vertices: []mgl32.Vec2{{0, -9}, {0, 9}, {-9, 0}}, Indices: []uint32{0, 1, 2}},
}

// tally is a stage on which each level of foveation saves a millisecond and 100 fragments,
// and brightens by 8 the outer quarter of what halfHidden sees. Its hidden half differs more.
type tally struct {
	level, failsAt foveation.Level
}

func (s *tally) Measure(c Case) (statistics Statistics, err error) {
	if s.level = c.Settings.Foveation; s.level == s.failsAt {
		return statistics, errors.New("device lost")
	}
	statistics.GPU.Median = 10 - float64(s.level)
	statistics.Passes = []renderer.PassStatistics{{Name: "lighting", Fragments: 1000 - 100*uint64(s.level)}}
	return statistics, nil
}

func (s *tally) Screenshot() ([]*image.NRGBA, []visibility.View, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for n := range picture.Pix {
		if x := n / 4 % 16; x < 8 {
			picture.Pix[n] = 50 * uint8(s.level)
		} else if x >= 14 {
			picture.Pix[n] = 8 * uint8(s.level)
		}
	}
	return []*image.NRGBA{picture}, []visibility.View{halfHidden.View(visibility.Pose{})}, nil
}

func TestRunComparesEachLevelWithFullRate(t *testing.T) {
	finished := make(chan Result, 4)
	err := Run(&tally{failsAt: foveation.High}, plan(t, "foveation"), "", finished)
	var results []Result
	for len(finished) > 0 {
		results = append(results, <-finished)
	}
	if err == nil || err.Error() != "case foveation-high: device lost" || len(results) != 3 {
		t.Fatalf("got %d results and %v, want the three before the failure", len(results), err)
	}
	medium := results[2]
	if want := (Saving{Against: "foveation-off", GPU: 2, Fragments: 200}); *medium.Saving != want {
		t.Errorf("saved %+v, want %+v", *medium.Saving, want)
	}
	if want := (Difference{Centre: 0, Whole: 8}); *medium.Error != want { // 16 levels in a quarter of the pixels
		t.Errorf("the error is %+v, want %+v", *medium.Error, want)
	}

	var tables strings.Builder
	if err := WriteTables(&tables, results); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{"lighting 0.00 1000 0.00 900 0.00 800", "foveation-medium 2.00 20% 0 200 0.00 8.00"} {
		if !strings.Contains(strings.Join(strings.Fields(tables.String()), " "), row) {
			t.Errorf("want the row %q in\n%s", row, &tables)
		}
	}
}

func TestCentreIsTheConeAroundTheGaze(t *testing.T) {
	// Of the visible pixels, 8 have their middles within 15 degrees: tan 15° is 2.14 pixels.
	black, dotted := image.NewNRGBA(image.Rect(0, 0, 16, 16)), image.NewNRGBA(image.Rect(0, 0, 16, 16))
	copy(dotted.Pix[dotted.PixOffset(9, 9):], []uint8{8, 8, 8})
	got := difference([]*image.NRGBA{dotted}, []*image.NRGBA{black}, []visibility.View{halfHidden.View(visibility.Pose{})})
	if want := (Difference{Centre: math.Sqrt(64.0 / 8), Whole: math.Sqrt(64.0 / 128)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
