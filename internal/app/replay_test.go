package app

import (
	"bytes"
	"image"
	"io"
	"path/filepath"
	"testing"

	"vrrender/internal/settings"
	"vrrender/internal/testenv"
	"vrrender/internal/ui"
	"vrrender/renderer"
	"vrrender/scenes/sky"
)

// openSofa loads a lit scene that has variants. With a fixed exposure and no history, only a change alters its picture.
func openSofa(t *testing.T, record, replay string) *loop {
	t.Helper()
	config := &Config{
		Scenes: []string{testenv.Shared(t, "materials", "GlamVelvetSofa.glb")}, Headset: "quest3", EyeSize: image.Pt(32, 32), Record: record, Replay: replay,
		Settings: settings.NewLayers(), SettingsFile: &settings.File{}, Results: io.Discard, Messages: io.Discard,
	}
	render := &config.Settings.Render
	render.GI, render.Reflections, render.LampShadows, render.LOD = false, false, false, false
	render.AntiAliasing, render.Exposure = renderer.NoAntiAliasing, renderer.Exposure{Fixed: true, EV: 2}
	run, err := newRun(config)
	check(t, err)
	l, err := run.openOffscreen(t.Context())
	check(t, err)
	t.Cleanup(l.close)
	l.loader.watches, run.scene = record != "", nil
	l.loadFirst(t.Context())
	return l
}

func (l *loop) nextPicture(t *testing.T) []byte {
	t.Helper()
	l.draw(t, 1)
	eyes, err := l.stage.renderer.Screenshot()
	check(t, err)
	return eyes[0].Pix
}

func TestWhatThePanelChangesWhileRecordingIsReplayedInItsFrame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.path")
	recording := openSofa(t, path, "")
	page := scenePage{stage: recording.stage, loader: recording.loader}
	requests := []ui.SceneRequest{
		{},
		{Verb: ui.ChooseVariant, Index: 5},
		{Verb: ui.MoveSun, Sun: sky.Bearing{Azimuth: 100, Elevation: 20}},
		{Verb: ui.Open, Path: testenv.Shared(t, "materials", "noon_grass_1k.hdr")},
		{Verb: ui.SetStrength, Number: 4},
		{Verb: ui.SetRotation, Number: 90},
		{Verb: ui.RestoreSun},
		{Verb: ui.RemoveEnvironment},
		{Verb: ui.ChooseVariant},
	}
	var seen [][]byte
	for _, request := range requests {
		page.hear(request)
		check(t, page.serve(t.Context()))
		seen = append(seen, recording.nextPicture(t))
		check(t, page.serve(t.Context()))
	}
	check(t, recording.run.outputs.path.end())

	replaying := openSofa(t, "", path)
	for n, request := range requests {
		if n > 0 && bytes.Equal(seen[n], seen[n-1]) {
			t.Errorf("%+v changed nothing", request)
		}
		if !bytes.Equal(replaying.nextPicture(t), seen[n]) {
			t.Fatalf("after %+v the replay's picture is not the recorded one", request)
		}
	}
}
