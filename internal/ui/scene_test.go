package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"vrrender/internal/viewer/input"
	"vrrender/scenes/sky"
)

const viewsSection, variantsSection, animationSection, lightSection = 0, 1, 2, 3

// spot is a place in one of a section's rows, if no note lies above it.
func spot(x, row int) image.Point { return image.Pt(x, 225+76*row) }

func furnished(t *testing.T, size image.Point) *stage {
	s := newStage(t, size)
	s.Scene = Scene{
		Name: "house.glb", Cameras: []string{"Kitchen (Camera.001)", "台所", "غرفة المعيشة 2", "רחוב", "रसोई कक्ष"}, Viewpoints: []string{"Viewpoint 1", "Viewpoint 2"},
		Variants:   Options{[]string{"Original", "Navy", "Navy", "100%s##a", strings.Repeat("A very long name ", 9) + "B", "Tab\tand\x00nul"}, 1},
		Animations: Options{[]string{"Automatic", "None", "Walk"}, 0}, Time: 1, Duration: 4,
		Sun: sky.Bearing{Azimuth: 200, Elevation: 40}, HasSun: true, Environment: "studio.hdr", Strength: 3100, UsualStrength: 3100,
		Recent: []File{{Name: "chair.glb", Path: "/models/chair.glb"}},
		Folder: Folder{Path: "/models", Parent: "/", Files: []File{{"old", "/models/old", true}, {"sofa.glb", "/models/sofa.glb", false}}},
	}
	return s
}

// ask returns what a click asks of the scene, on its way down or up.
func (s *stage) ask(at image.Point) SceneRequest {
	s.draw(s.on(at, false))
	down, up := s.draw(s.on(at, true)).Scene, s.draw(s.on(at, false)).Scene
	if up.Verb != 0 {
		return up
	}
	return down
}

// untilShaped waits for so many blocks of text in other scripts.
func (s *stage) untilShaped(blocks int) {
	s.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); len(s.view.shaped.held) != blocks; time.Sleep(10 * time.Millisecond) {
		if s.draw(input.Pointer{}); time.Now().After(deadline) {
			s.t.Fatalf("%d blocks are shaped, want %d", len(s.view.shaped.held), blocks)
		}
	}
}

func TestTheScenePageMakesRequests(t *testing.T) {
	s := furnished(t, quad)
	s.untilShaped(4)
	for section, clicks := range []map[image.Point]SceneRequest{
		viewsSection: {
			spot(200, 0): {Verb: SaveViewpoint}, spot(800, 0): {Verb: CopyView}, action(0): {Verb: SavePicture}, action(1): {Verb: SavePanorama},
			{200, 417}: {Verb: GoToViewpoint, Index: 1}, {760, 341}: {Verb: CopyViewpoint}, {800, 609}: {Verb: GoToCamera, Index: 3},
		},
		variantsSection: {spot(800, 0): {Verb: ChooseVariant, Index: 1}, spot(200, 1): {Verb: ChooseVariant, Index: 2}, spot(200, 5): {}},
		animationSection: {
			spot(100, 0): {Verb: HoldTime, Number: 1}, spot(230, 0): {Verb: HoldTime}, spot(200, 2): {Verb: ChooseAnimation, Index: 2},
		},
		lightSection: {
			spot(100, 0): {Verb: RestoreSun}, spot(900, 0): {Verb: MoveSun, Sun: sky.Bearing{Azimuth: 300, Elevation: -15}},
			spot(285, 1): {Verb: MoveSun, Sun: sky.Bearing{Elevation: 40}}, spot(850, 2): {Verb: MoveSun, Sun: sky.Bearing{Azimuth: 200, Elevation: 90}},
			{920, 466}: {Verb: RemoveEnvironment}, {850, 542}: {Verb: SetStrength, Number: 32 * 3100}, {850, 618}: {Verb: SetRotation, Number: 360},
		},
		filesSection: {
			spot(630, 0): {Verb: Browse, Path: "/"}, spot(880, 0): {}, {500, 341}: {Verb: Browse, Path: "/models/old"}, {500, 417}: {Verb: Open, Path: "/models/sofa.glb"},
		},
	} {
		s.open(sceneTab, section)
		s.picture(pages[sceneTab].sections[section].name)
		for at, want := range clicks {
			if got := s.ask(at); got != want {
				t.Errorf("%v in section %d asks for %+v, want %+v", at, section, got, want)
			}
		}
	}
	if s.ask(spot(390, 0)); s.ask(spot(500, 1)) != (SceneRequest{Verb: Open, Path: "/models/chair.glb"}) {
		t.Error("a recent file does not open")
	}
}

func TestDeletingAViewpointTakesTwoClicksInARow(t *testing.T) {
	s, remove := furnished(t, half), image.Pt(920, 417)
	for n, c := range []struct {
		at   image.Point
		want SceneRequest
	}{{remove, SceneRequest{}}, {emptySpot, SceneRequest{}}, {remove, SceneRequest{}}, {remove, SceneRequest{Verb: DeleteViewpoint, Index: 1}}, {remove, SceneRequest{}}} {
		if got := s.ask(c.at); got != c.want {
			t.Errorf("click %d asks for %+v, want %+v", n, got, c.want)
		}
	}
}

func TestEveryNameLooksLikeItself(t *testing.T) {
	s := newStage(t, half)
	s.open(sceneTab, variantsSection)
	long := strings.Repeat("x", 5000)
	var seen [][]byte
	for n, name := range []string{"", "a##1", "a##2", "%d", "%%d", "a\x00b", "a\x00c", long + "1", long + "2", "赤", "青", "أحمر", "\U000F0001", "\U000F0002"} {
		if s.Scene.Variants.Names = []string{name}; n >= 9 {
			s.draw(input.Pointer{})
			s.untilShaped(1)
		}
		picture := s.picture(fmt.Sprint("name", n)).Pix
		if like := slices.IndexFunc(seen, func(other []byte) bool { return slices.Equal(other, picture) }); like >= 0 {
			t.Errorf("name %d looks like name %d", n, like)
		}
		seen = append(seen, picture)
	}
}

func TestALongListDrawsOnlyWhatIsInSight(t *testing.T) {
	s := furnished(t, half)
	s.Scene.Folder.Files = slices.Repeat([]File{{Name: "model.glb", Path: "first"}}, 200_000)
	s.Scene.Folder.Files[len(s.Scene.Folder.Files)-1].Path = "last"
	s.open(sceneTab, filesSection)
	if allocations := testing.AllocsPerRun(1, func() { s.draw(input.Pointer{}) }); allocations > 10_000 {
		t.Errorf("a frame allocates %v times", allocations)
	}
	wheel := s.on(spot(500, 4), false)
	wheel.Scroll = -1e7
	if s.draw(wheel); s.ask(image.Pt(500, 770)).Path != "last" {
		t.Error("the wheel does not reach the last file")
	}
}
