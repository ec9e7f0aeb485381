package tools

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/caps"
	"vrrender/scenes/raycast"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

type vec = mgl32.Vec3

// hut is 4 m between its walls, and 3 m to the top of a roof that has two materials.
func hut() *scenes.Scene {
	scene := &scenes.Scene{}
	add := func(name string, boxes ...visibility.Box) {
		node := &scenes.Node{Name: name, Index: len(scene.Nodes)}
		scene.Nodes = append(scene.Nodes, node)
		for _, box := range boxes {
			block := scenetest.Block(box)
			block.Node, block.Material = node, &scenes.Material{}
			scene.Instances = append(scene.Instances, block)
		}
	}
	add("floor", visibility.Box{Min: vec{-0.2, -0.2, 0}, Max: vec{4.2, 0, 3}})
	add("west\twall", visibility.Box{Min: vec{-0.2, 0, 0}, Max: vec{0, 2.8, 3}})
	add("", visibility.Box{Min: vec{4, 0, 0}, Max: vec{4.2, 2.8, 3}})
	add("roof", visibility.Box{Min: vec{-0.2, 2.8, 0}, Max: vec{2, 3, 3}}, visibility.Box{Min: vec{2, 2.8, 0}, Max: vec{4.2, 3, 3}})
	scene.Nodes[2].Shows = "brick"
	scene.Lights = []scenes.Light{{Kind: scenes.Point, Node: scene.Nodes[3]}}
	return scene
}

// user stands somewhere in the file's coordinates, and plays the loop's part too.
type user struct {
	Tools
	t       *testing.T
	eye     mgl64.Vec3
	button  input.Button
	overlay scenes.Overlay
	caps    caps.Follower
	logged  []string
	// told counts what the renderer would have heard of.
	told struct{ instances, lights, sections int }
}

func (u *user) InstanceChanged(int) error { u.told.instances++; return nil }
func (u *user) LightsChanged() error      { u.told.lights++; return nil }
func (u *user) SectionChanged()           { u.told.sections++ }

func newUser(t *testing.T, scene *scenes.Scene, mode Mode) *user {
	u := &user{t: t, eye: mgl64.Vec3{2, 6, 8}}
	u.Flash, u.Log = func(string) {}, func(text string) { u.logged = append(u.logged, text) }
	u.open(scene, false)
	u.Choose(mode)
	return u
}

func (u *user) open(scene *scenes.Scene, again bool) {
	index := raycast.New(scene)
	u.Surfaces = func() *raycast.Index { return index }
	u.Enter(scene, nil, again)
	u.apply()
}

func (u *user) apply() {
	recap, err := u.Apply(u)
	if recap {
		u.caps.Forget()
	}
	if err != nil || u.caps.Follow(u.t.Context(), u.scene, caps.Forever) != nil {
		u.t.Fatal("the change was not made: ", err)
	}
}

func (u *user) point(x, y, z float64, pulled, down bool) input.Claim {
	eye := u.scene.Locate(u.eye)
	u.overlay.Clear()
	defer u.apply()
	return u.button.Offer(u, input.Ray{Origin: eye, Eye: eye, Direction: u.scene.Locate(mgl64.Vec3{x, y, z}).Sub(eye).Normalize(), Present: true}, pulled, down, &u.overlay)
}

func (u *user) click(x, y, z float64) {
	u.point(x, y, z, true, true)
	u.point(x, y, z, false, false)
}

func (u *user) sees(texts ...string) {
	u.t.Helper()
	var got []string
	for _, label := range u.overlay.Labels {
		got = append(got, label.Text)
	}
	if !slices.Equal(got, texts) {
		u.t.Errorf("the labels are %q, want %q", got, texts)
	}
}

func (u *user) hasHidden(want ...int) {
	u.t.Helper()
	u.apply()
	var got []int
	for n, instance := range u.scene.Instances {
		if instance.Hidden {
			got = append(got, n)
		}
	}
	if !slices.Equal(got, want) {
		u.t.Errorf("instances %v are hidden, want %v", got, want)
	}
}

func TestPointingNamesAPartAndAClickHidesAllOfIt(t *testing.T) {
	u := newUser(t, hut(), Hide)
	u.point(3, 3, 1, false, false)
	u.sees("roof")
	u.hasHidden()
	u.click(3, 3, 1)
	u.hasHidden(3, 4)
	u.point(4, 2, 1, false, false)
	u.sees("node 2\nbrick")
	u.click(0, 2, 1)
	u.hasHidden(1, 3, 4)
	u.Unhide()
	u.hasHidden(3, 4)
	u.point(0, 2, 1, false, false)
	u.sees("west wall")
	u.click(2, 9, 0) // the sky
	u.ShowAll()
	if u.hasHidden(); u.told.instances != 6 || u.Hidden() != 0 {
		t.Errorf("the renderer heard of %d instances, want 6; %d are hidden", u.told.instances, u.Hidden())
	}
}

func TestShowAllOverrulesTheCommandLine(t *testing.T) {
	roofless := func() *scenes.Scene {
		scene := hut()
		scene.Hide("roof")
		return scene
	}
	u := newUser(t, roofless(), Hide)
	u.click(0, 2, 1)
	u.Unhide()
	u.hasHidden(3, 4)
	u.ShowAll()
	u.hasHidden()
	u.open(roofless(), true)
	if u.hasHidden(); u.scene.Lights[0].Hidden || u.told.lights != 2 {
		t.Errorf("the lamp is %+v, and the renderer heard of it %d times, want 2", u.scene.Lights[0], u.told.lights)
	}
}

func TestWhatWasDoneOutlastsAReloadButNotAnotherScene(t *testing.T) {
	u := newUser(t, hut(), Hide)
	u.click(3, 3, 1)
	u.CutAt(1.5)
	u.Choose(Measure)
	u.click(1, 0, 1)
	u.click(3, 0, 1)

	edited := hut()
	edited.Instances, edited.Nodes[3].Index = edited.Instances[1:], 7
	u.open(edited, true)
	if u.hasHidden(2, 3); edited.Section == nil || mgl32.Abs(edited.Section.Height-1.5) > 1e-4 || len(u.Measurements()) != 1 {
		t.Errorf("the section is %v, and the measurements %v", edited.Section, u.Measurements())
	}
	u.open(hut(), false)
	if u.hasHidden(); u.scene.Section != nil || len(u.Measurements()) != 0 {
		t.Errorf("another scene has the section %v, and the measurements %v", u.scene.Section, u.Measurements())
	}
}

func TestADragTakesThePlaneWithIt(t *testing.T) {
	u := newUser(t, hut(), Cut)
	u.eye = mgl64.Vec3{4.1, 2.5, 12}
	drag := func(from, to float64) {
		u.point(4.1, from, 3, true, true)
		u.point(4.1, to, 3, false, true)
		u.point(4.1, to, 3, false, false)
	}
	drag(2.5, 2.5)
	if u.sees("Drag down to cut"); u.scene.Section == nil || u.scene.Section.Height < 3 {
		t.Fatalf("before a drag the section is %+v, want one that cuts nothing", u.scene.Section)
	}
	drag(2.5, 1.5)
	drag(1.9, 1.4)
	height, _ := u.Section()
	if math.Abs(height-1.5) > 0.021 || len(u.scene.Section.Caps) != 2 || math.Abs(float64(u.scene.Section.Height)-height) > 1e-4 {
		t.Errorf("the section is at %v and is %+v, want 1.5 m below the top, through two walls", height, u.scene.Section)
	}
	u.sees("Cut at " + Length(height))
	drag(1, -20)
	if height, _ = u.Section(); height != -0.19 {
		t.Errorf("the section went to %v, want it to stop a step above the bottom", height)
	}
	drag(-0.1, 6)
	if u.Choose(MoveAbout); u.point(0, 0, 0, true, true).Button || u.scene.Section != nil {
		t.Errorf("the tool still has the button, or has left the section %+v", u.scene.Section)
	}
}

func TestLengthsAreInTheFilesMetres(t *testing.T) {
	for _, factor := range []float64{1, 40, 0.01} {
		scene := hut()
		scene.EnlargeAbout(scene.Bounds().Centre(), factor)
		u := newUser(t, scene, Measure)
		measure := func(from, to mgl64.Vec3, whilePointing, want string) {
			t.Helper()
			u.ClearMeasurements()
			u.click(from.Elem())
			u.point(to[0], to[1], to[2], false, false)
			u.sees(whilePointing)
			u.click(to.Elem())
			u.Choose(MoveAbout)
			u.point(0, 0, 0, false, false)
			u.sees(want)
			u.Choose(Measure)
		}
		u.eye = mgl64.Vec3{2, 1.5, 6}
		measure(mgl64.Vec3{0, 0.5, 1}, mgl64.Vec3{0, 1.7, 2.6}, "2.000 m", "2.000 m")
		measure(mgl64.Vec3{0, 1, 1}, mgl64.Vec3{4, 1.03, 1.04}, "4.000 m\nstraight across", "4.000 m")
		measure(mgl64.Vec3{0, 0.02, 2.99}, mgl64.Vec3{-0.01, 2.78, 3}, "2.800 m\ncorner", "2.800 m")
		u.eye = mgl64.Vec3{0, 4, 4}
		u.CutAt(1)
		u.apply()
		measure(mgl64.Vec3{-0.19, 1, 2.99}, mgl64.Vec3{-0.01, 1, 2.99}, "200 mm\ncorner", "200 mm")
	}
}

func TestACornerThatIsCoveredDoesNotDrawThePoint(t *testing.T) {
	scene := hut()
	scene.Instances = append(scene.Instances, scenetest.Block(visibility.Box{Min: vec{-0.1, -0.1, 2.98}, Max: vec{0.01, 0.015, 3.1}}))
	u := newUser(t, scene, Measure)
	u.eye = mgl64.Vec3{6, 1, 4}
	u.point(0, 0.04, 2.97, false, false)
	u.sees()
	scene.Instances[len(scene.Instances)-1].Hidden = true
	u.point(0, 0.04, 2.97, false, false)
	u.sees("corner")
}

func TestTheVerticesOfAFineMeshAreNoCorners(t *testing.T) {
	u := newUser(t, &scenes.Scene{Instances: []scenes.Instance{{Mesh: scenetest.Hills(60), Transform: mgl32.Ident4()}}}, Measure)
	u.eye = mgl64.Vec3{0.5, 3, 1}
	if claim := u.point(0.5, 0, 0.5, false, false); claim.Reach == 0 {
		t.Fatal("the ray met nothing")
	}
	u.sees()
}

func TestWithNoToolInHandAFrameDoesNoWork(t *testing.T) {
	u := newUser(t, hut(), Measure)
	u.click(1, 3, 1)
	u.click(3, 3, 1)
	u.CutAt(1)
	u.Choose(MoveAbout)
	u.apply()
	u.Surfaces = nil
	told := u.told
	if allocations := testing.AllocsPerRun(5, func() { u.point(1, 1, 1, false, false) }); allocations > 0 || u.told != told {
		t.Errorf("a frame makes %v allocations, and the renderer has heard of %+v after %+v", allocations, u.told, told)
	}
	if want := []string{"measured 2.000 m, from 1.0000,3.0000,1.0000 to 3.0000,3.0000,1.0000"}; !slices.Equal(u.logged, want) {
		t.Errorf("the log has %q, want %q", u.logged, want)
	}
}

func TestAGeneratedScenesPartStaysHiddenUnderAnotherSky(t *testing.T) {
	generated := func() *scenes.Scene {
		scene := hut()
		for n := range scene.Instances {
			scene.Instances[n].Node = nil
		}
		return scene
	}
	u := newUser(t, generated(), Hide)
	u.click(3, 3, 1)
	u.open(generated(), true)
	u.hasHidden(4)
}

func TestFromAfarADragIsGentleAndSparesTheGround(t *testing.T) {
	scene := hut()
	scene.Instances = append(scene.Instances, scenetest.Block(visibility.Box{Min: vec{-15, -0.4, -15}, Max: vec{15, -0.2, 15}}))
	u := newUser(t, scene, Cut)
	u.eye = mgl64.Vec3{4.1, 2.5, 53}
	u.point(4.1, 2.5, 3, true, true)
	u.point(4.1, -2.5, 3, false, true) // by a tenth of a radian
	if height, _ := u.Section(); math.Abs(height-1.93) > 0.1 {
		t.Errorf("a short drag cuts at %v, want a third of the way down", height)
	}
	u.point(4.1, -50, 3, false, true)
	if height, _ := u.Section(); height < -0.2 {
		t.Errorf("a long drag cuts at %v, which is in the lawn", height)
	}
}
