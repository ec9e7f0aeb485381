package app

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/internal/settings"
	"vrrender/passes"
)

// withOutputs is a quick run that is to save both files.
func withOutputs(t *testing.T, mode Mode, messages io.Writer) *Config {
	folder := t.TempDir()
	config := &Config{
		Mode: mode, Scenes: []string{City + ":0.001"}, Headset: "quest3", EyeSize: image.Pt(16, 16), Frames: 100,
		Screenshot: filepath.Join(folder, "eyes.png"), Stats: filepath.Join(folder, "stats.json"),
		Settings: settings.NewLayers(), SettingsFile: &settings.File{}, Results: io.Discard, Messages: messages,
	}
	config.Settings.Render.Show = passes.Albedo
	outcome.Store(nil)
	return config
}

type savedStatistics struct {
	Frames    int
	Width     int  `json:"eye_width"`
	Triangles *int `json:"triangles_drawn"`
}

func readStatistics(t *testing.T, c *Config) (s savedStatistics) {
	t.Helper()
	content, err := os.ReadFile(c.Stats)
	if err == nil {
		err = json.Unmarshal(content, &s)
	}
	if err != nil {
		t.Error(err)
	}
	return s
}

// wantOutputs checks that both files are whole, and of the last of three frames.
func wantOutputs(t *testing.T, c *Config) {
	t.Helper()
	const frames = 3
	if s := readStatistics(t, c); s.Frames != frames || s.Width != 16 || s.Triangles == nil || *s.Triangles == 0 {
		t.Errorf("the statistics are %+v, want all of them, for %d frames that are 16 wide", s, frames)
	}
	file, err := os.Open(c.Screenshot)
	check(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	check(t, err)
	if r, g, b, _ := picture.At(8, 12).RGBA(); picture.Bounds().Size() != image.Pt(32, 16) || r+g+b == 0 {
		t.Errorf("the picture is %v, with %v for the street", picture.Bounds(), picture.At(8, 12))
	}
}

// hooked is a display that acts before each frame, and goes without the frame if told to.
type hooked struct {
	display.Display
	before func() (skip bool, err error)
}

func (h *hooked) Begin() (*display.Frame, error) {
	if skip, err := h.before(); skip {
		return nil, err
	}
	return h.Display.Begin()
}

// showUntil draws three frames offscreen, and then calls instead in place of each further one.
func showUntil(ctx context.Context, t *testing.T, c *Config, instead func(*loop) error) error {
	r, err := newRun(c)
	check(t, err)
	l, err := r.openOffscreen(ctx)
	check(t, err)
	l.stage.display = &hooked{l.stage.display, func() (bool, error) {
		if r.frames.drawn < 3 {
			return false, nil
		}
		return true, instead(l)
	}}
	return l.show(ctx)
}

func TestTheOutputsOutlastAChangeThatHasDrawnNoFrame(t *testing.T) {
	for name, change := range map[string]func(*loop){
		"setting": func(l *loop) { l.run.config.Settings.Render.Mask = false },
		"scale":   func(l *loop) { l.run.config.Settings.Scale.Factor = 2 },
		"reload":  func(l *loop) { l.loader.load(t.Context(), &arrival{source: l.stage.scene.source}) },
	} {
		t.Run(name, func(t *testing.T) {
			c, changed := withOutputs(t, Offscreen, io.Discard), false
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			check(t, showUntil(ctx, t, c, func(l *loop) error {
				if changed {
					interrupt()
				} else {
					change(l)
				}
				changed = true
				return nil
			}))
			wantOutputs(t, c)
		})
	}
}

func TestAnInterruptEndsThePreparingOfRays(t *testing.T) {
	var messages strings.Builder
	c := withOutputs(t, Offscreen, &messages)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	check(t, showUntil(ctx, t, c, func(l *loop) error {
		c.Settings.Render.Show, l.stage.repeats = passes.Final, true
		interrupt()
		check(t, l.stage.applySettings(ctx))
		if err := l.stage.loan.wait(); !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "cannot load the scene") {
			t.Errorf("the work ended with %v, want the scene's loading cancelled", err)
		}
		return nil
	}))
	if wantOutputs(t, c); strings.Contains(messages.String(), "not taken") {
		t.Errorf("it took the interrupt for a refusal: %s", &messages)
	}
}

func TestADisplayThatFailsLeavesTheOutputs(t *testing.T) {
	c, broken := withOutputs(t, Offscreen, io.Discard), errors.New("broken")
	if err := showUntil(t.Context(), t, c, func(*loop) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("the run ended with %v, want the display's failure", err)
	}
	wantOutputs(t, c)
}

// atThirdPicture has the scripted runtime act in the first call of a command once three pictures are drawn.
func atThirdPicture(t *testing.T, r *run, command string, act func(*xrtest.Runtime)) {
	script := xrtest.Start(t)
	script.Before = func(called string) xr.Result {
		if called == command && r.frames.drawn == 3 {
			script.Before = nil
			act(script)
		}
		return xr.Success
	}
}

func TestARuntimeThatDiesLeavesTheOutputs(t *testing.T) {
	r, err := newRun(withOutputs(t, Headset, io.Discard))
	check(t, err)
	atThirdPicture(t, r, "WaitFrame", func(script *xrtest.Runtime) { script.Dead = true })
	if err := r.tour(t.Context()); !errors.Is(err, display.ErrLost) {
		t.Errorf("the run ended with %v, want the runtime lost", err)
	}
	wantOutputs(t, r.config)
}

func TestAnInterruptSavesTheOutputsWhileTheRuntimeIsFrozen(t *testing.T) {
	var messages strings.Builder
	r, err := newRun(withOutputs(t, Headset, &messages))
	check(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	atThirdPicture(t, r, "WaitFrame", func(*xrtest.Runtime) {
		interrupt()
		for hung := time.Now().Add(2 * time.Minute); outcome.Load() == nil && time.Now().Before(hung); {
			time.Sleep(10 * time.Millisecond)
		}
		if err := Abandon(); err != nil {
			t.Errorf("while the runtime is frozen: %v", err)
		}
	})
	check(t, r.tour(ctx))
	if wantOutputs(t, r.config); strings.Count(messages.String(), "stopped after 3 of 100 frames") != 1 {
		t.Errorf("want the outputs written once, but it said %s", &messages)
	}
}

func TestARuntimeFrozenOnTheQueueLeavesTheFramesTimes(t *testing.T) {
	r, err := newRun(withOutputs(t, Headset, io.Discard))
	check(t, err)
	running.Store(r.outputs)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	atThirdPicture(t, r, "EndFrame", func(*xrtest.Runtime) {
		interrupt()
		err := Abandon()
		if s := readStatistics(t, r.config); err == nil || s != (savedStatistics{Frames: 3, Width: 16}) {
			t.Errorf("it gave %v and saved %+v, want a failure, and three frames with no counts", err, s)
		}
	})
	check(t, r.tour(ctx))
}

func TestAHangBetweenTwoDisplaysLeavesTheOutputs(t *testing.T) {
	c := withOutputs(t, Offscreen, io.Discard)
	r, err := newRun(c)
	check(t, err)
	running.Store(r.outputs)
	l, err := r.openOffscreen(t.Context())
	check(t, err)
	defer l.close()
	l.loadFirst(t.Context())
	l.draw(t, 3)
	r.outputs.keep(l.stage)
	check(t, Abandon())
	wantOutputs(t, c)
}
