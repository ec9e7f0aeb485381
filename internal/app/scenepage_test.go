package app

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/bookmarks"
	"vrrender/internal/settings"
	"vrrender/internal/testenv"
	"vrrender/internal/ui"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/sky"
)

// reviewer has the Scene page, on a display with no panel.
type reviewer struct {
	*loop
	t        *testing.T
	page     scenePage
	at       scenes.Viewpoint
	messages transcript
}

func (r *reviewer) visit(at scenes.Viewpoint)   { r.at = at }
func (r *reviewer) viewpoint() scenes.Viewpoint { return r.at }
func (r *reviewer) copyText(string) error       { return errors.New("there is no window") }

func review(t *testing.T, keptIn string, choices Choices, scene string) *reviewer {
	t.Helper()
	r := &reviewer{t: t}
	config := &Config{
		Scenes: []string{scene}, Choices: choices, Headset: "quest3", EyeSize: image.Pt(16, 16), Bookmarks: bookmarks.Folder(keptIn),
		Settings: settings.NewLayers(), SettingsFile: &settings.File{}, Results: &r.messages, Messages: &r.messages,
	}
	config.Settings.Render.Show = passes.Albedo
	run, err := newRun(config)
	check(t, err)
	r.loop, err = run.openOffscreen(t.Context())
	check(t, err)
	t.Cleanup(r.close)
	r.page, r.loader.watches, run.scene = scenePage{stage: r.stage, loader: r.loader, visitor: r}, true, nil
	r.loadFirst(t.Context())
	check(t, r.betweenFrames(t.Context()))
	r.ask(ui.SceneRequest{})
	return r
}

// ask waits for all that follows from a request, and returns what the page then shows.
func (r *reviewer) ask(request ui.SceneRequest) ui.Scene {
	r.t.Helper()
	r.page.hear(request)
	for range 2 {
		check(r.t, r.page.serve(r.t.Context()))
		r.draw(r.t, 1)
	}
	var model ui.Model
	r.page.describe(&model)
	return model.Scene
}

func (r *reviewer) said(text string) int { return strings.Count(string(r.messages.text), text) }

func TestAnAnimationIsChosenPausedAndPlayedOn(t *testing.T) {
	r := review(t, "", Choices{Animation: "1"}, testenv.Shared(t, "gltf", "Fox", "glTF-Binary", "Fox.glb"))
	walk := r.ask(ui.SceneRequest{})
	if got := walk.Animations; strings.Join(got.Names, " ") != "Automatic None Survey Walk Run" || got.Chosen != 3 {
		t.Errorf("the page has %+v, want Walk chosen", got)
	}
	if held := r.ask(ui.SceneRequest{Verb: ui.HoldTime, Number: 0.5}); !held.Paused || held.Time != 0.5 {
		t.Errorf("it is at %v s, want it held at 0.5", held.Time)
	}
	if on, want := r.ask(ui.SceneRequest{Verb: ui.Play}), 0.5+2/r.run.profile.RefreshRate; on.Paused || math.Abs(on.Time-want) > 1e-6 {
		t.Errorf("it is at %v s, want it two frames on at %v", on.Time, want)
	}
	if survey := r.ask(ui.SceneRequest{Verb: ui.ChooseAnimation, Index: 2}); survey.Animations.Chosen != 2 || survey.Duration < 3*walk.Duration {
		t.Errorf("the page has %+v for %v s, want the far longer Survey", survey.Animations, survey.Duration)
	}
	if none := r.ask(ui.SceneRequest{Verb: ui.ChooseAnimation, Index: 1}); none.Duration != 0 || r.said("loaded ") != 2 {
		t.Errorf("it moves for %v s, and said %q", none.Duration, r.messages.text)
	}
}

func TestTheSunAndTheEnvironmentChangeAndABadOneIsUndone(t *testing.T) {
	r, good := review(t, "", Choices{}, sampleModel(t, "Box")), testenv.Shared(t, "materials", "noon_grass_1k.hdr")
	pictured := r.ask(ui.SceneRequest{Verb: ui.Open, Path: good}).Sun
	plain := r.stage.renderer.Scene().Sky.Average
	r.ask(ui.SceneRequest{Verb: ui.SetStrength, Number: 4.01})
	turned := r.ask(ui.SceneRequest{Verb: ui.SetRotation, Number: 90})
	if math.Abs(math.Remainder(turned.Sun.Azimuth+90-pictured.Azimuth, 360)) > 0.01 || r.stage.renderer.Scene().Sky.Average != 4*plain {
		t.Errorf("the sun went from %v to %v, and the sky from %v to %v", pictured, turned.Sun, plain, r.stage.renderer.Scene().Sky.Average)
	}
	r.ask(ui.SceneRequest{Verb: ui.MoveSun, Sun: sky.Bearing{Azimuth: 90}})
	if got := r.stage.renderer.Scene().Sun.Toward; got.Sub(mgl32.Vec3{1, 0, 0}).Len() > 1e-6 || r.said("loaded ") != 1 {
		t.Errorf("the sun is toward %v, want +X with no reload; it said %q", got, r.messages.text)
	}
	bad := r.ask(ui.SceneRequest{Verb: ui.Open, Path: filepath.Join(t.TempDir(), "absent.hdr")})
	if r.ask(ui.SceneRequest{}); bad.Environment != "noon_grass_1k.hdr" || bad.Rotation != 90 || r.said("keeping the old scene") != 1 {
		t.Errorf("the page has %q at %v°, and said %q; want the old one back, and why, once", bad.Environment, bad.Rotation, r.messages.text)
	}
	if allocations := testing.AllocsPerRun(10, func() { check(t, r.page.serve(t.Context())) }); allocations > 0 {
		t.Errorf("with nothing asked, it allocates %v times a frame", allocations)
	}
}

func TestViewpointsAndRecentFilesOutlastTheRun(t *testing.T) {
	kept, box, cameras := t.TempDir(), sampleModel(t, "Box"), sampleModel(t, "Cameras")
	first := review(t, kept, Choices{}, box)
	saved := scenes.Viewpoint{Position: mgl32.Vec3{1, 2, -0.00001}, LookAt: mgl32.Vec3{0.5, 0, 0}}
	first.at = saved
	first.ask(ui.SceneRequest{Verb: ui.SaveViewpoint})

	r := review(t, kept, Choices{}, cameras)
	if page := r.ask(ui.SceneRequest{Verb: ui.GoToCamera, Index: 1}); len(page.Viewpoints) > 0 || r.at.Position != (mgl32.Vec3{0.5, 0.5, 3}) {
		t.Errorf("another scene has the viewpoints %q, and its camera at %v", page.Viewpoints, r.at)
	}
	r.ask(ui.SceneRequest{Verb: ui.Open, Path: r.page.model.Recent[1].Path})
	r.ask(ui.SceneRequest{Verb: ui.GoToViewpoint})
	page := r.ask(ui.SceneRequest{Verb: ui.CopyViewpoint})
	if r.at != saved || r.said("--position 1,2,0 --look-at 0.5,0,0\n") != 1 || len(page.Recent) != 2 || page.Recent[0].Name != "Box.gltf" {
		t.Errorf("it is at %v with the recent files %v, and said %q", r.at, page.Recent, r.messages.text)
	}
	if page := r.ask(ui.SceneRequest{Verb: ui.DeleteViewpoint}); len(page.Viewpoints) > 0 {
		t.Errorf("%q are left", page.Viewpoints)
	}
}

func TestTheBrowserListsWhatCanBeOpened(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"b.GLB", "A.gltf", "sky.hdr", "notes.txt", ".hidden.glb"} {
		check(t, os.WriteFile(filepath.Join(folder, name), nil, 0o644))
	}
	check(t, os.Mkdir(filepath.Join(folder, "z"), 0o755))
	check(t, os.Symlink("z", filepath.Join(folder, "link")))
	check(t, os.Symlink("absent", filepath.Join(folder, "broken.glb")))
	var names []string
	for _, file := range readFolder(folder).Files {
		names = append(names, file.Name)
	}
	if want := []string{"link", "z", "A.gltf", "b.GLB", "sky.hdr"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	if got := readFolder(filepath.Join(folder, "absent")); !strings.Contains(got.Remark, "no such file") || got.Parent != folder {
		t.Errorf("got %+v, want the cause and a way up", got)
	}
}
