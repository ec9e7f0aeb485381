package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/settings"
	"vrrender/internal/testenv"
	"vrrender/passes"
)

// TestMain gives the tests one cache of compiled shaders, which is not the user's.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "vrrender-app")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("XDG_CACHE_HOME", cache)
	Main(func() { m.Run() })
}

func sampleModel(t *testing.T, name string) string {
	return testenv.Shared(t, "gltf", name, "glTF", name+".gltf")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// loopOffscreen has loaded a tiny scene, and drawn nothing yet.
func loopOffscreen(t *testing.T, messages io.Writer) *loop {
	t.Helper()
	config := &Config{
		Scenes: []string{sampleModel(t, "Box")}, Headset: "quest3", EyeSize: image.Pt(16, 16),
		Settings: settings.NewLayers(), SettingsFile: &settings.File{}, Results: io.Discard, Messages: messages,
	}
	config.Settings.Render.Show = passes.Albedo
	r, err := newRun(config)
	check(t, err)
	l, err := r.openOffscreen(t.Context())
	check(t, err)
	t.Cleanup(l.close)
	l.loadFirst(t.Context())
	check(t, l.betweenFrames(t.Context()))
	return l
}

func (l *loop) draw(t *testing.T, frames int) {
	t.Helper()
	l.run.frames.wanted = l.run.frames.drawn + frames
	check(t, l.drawFrames(t.Context()))
}

// faulty is a display that goes wrong when told to.
type faulty struct {
	display.Display
	// missing is how many frames are yet to go without a picture.
	missing      int
	largestScale float64
	lost         bool
}

func (f *faulty) Picture() (*gpu.Target, error) {
	if f.missing > 0 {
		f.missing--
		return nil, nil
	}
	return f.Display.Picture()
}

func (f *faulty) Configure(live display.Live) error {
	if f.lost {
		return fmt.Errorf("make images: %w", gpu.ErrDeviceLost)
	} else if live.RenderScale > f.largestScale {
		return errors.New("no room")
	}
	return f.Display.Configure(live)
}

func TestAnimationFollowsDisplayTimeUnlessHeld(t *testing.T) {
	l := loopOffscreen(t, io.Discard)
	var periods []float64
	l.stage.scene.Animations = append(l.stage.scene.Animations, func(seconds float64) {
		periods = append(periods, math.Round(seconds*l.run.profile.RefreshRate*1000)/1000)
	})
	screen := &faulty{Display: l.stage.display, missing: 5}
	l.stage.display = screen
	l.draw(t, 2)
	screen.missing = 3
	l.draw(t, 2)
	l.stage.scene.source.Time = new(2.0)
	l.draw(t, 2)
	if held := 2 * l.run.profile.RefreshRate; !slices.Equal(periods, []float64{0, 1, 5, 6, held, held}) {
		t.Errorf("the scene was posed at %v periods, want 0, 1, 5, 6, then twice at %v", periods, held)
	}
}

func TestARefusedSettingIsUndone(t *testing.T) {
	var messages strings.Builder
	l := loopOffscreen(t, &messages)
	l.stage.display = &faulty{Display: l.stage.display, largestScale: 1}
	l.draw(t, 1)
	s := &l.run.config.Settings
	s.Scale.Factor, s.Motion.Seated = 2, true
	l.draw(t, 1)
	if !strings.Contains(messages.String(), "not taken: no room") || s.Scale.Factor != 1 || !s.Motion.Seated {
		t.Errorf("it said %q and has %+v, want the scale alone undone, and why", &messages, s.Settings)
	}
}

func TestALostDeviceEndsTheRunWithAWayOut(t *testing.T) {
	l := loopOffscreen(t, io.Discard)
	l.draw(t, 1)
	l.stage.display = &faulty{Display: l.stage.display, lost: true}
	l.run.config.Settings.Scale.Factor, l.run.frames.wanted = 2, 3
	if err := Explain(l.drawFrames(t.Context())); err == nil || !strings.HasPrefix(err.Error(), "the graphics device was lost") || l.run.frames.drawn != 1 {
		t.Errorf("got %v after %d frames, want it to stop at once and say that the device was lost", err, l.run.frames.drawn)
	}
}

func TestAnInterruptDoesNotWaitForReading(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := unlessInterrupted(ctx, func() (*loadedScene, error) {
		interrupt()
		<-t.Context().Done()
		return nil, t.Context().Err()
	})
	if err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v, want an interruption", err)
	}
}

func TestAStepOfACommandDoesNotCallTheCommandDone(t *testing.T) {
	outcome.Store(nil)
	running.Store(nil)
	check(t, newRescue(nil, true).guard(context.Background(), func() error { return nil })())
	if Abandon() == nil {
		t.Error("an interrupt would now exit with success, before the command's own output is written")
	}
}
