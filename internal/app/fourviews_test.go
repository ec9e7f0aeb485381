package app

import (
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/internal/settings"
)

func lastPicture(script *xrtest.Runtime) (last xrtest.Frame) {
	for _, frame := range script.Frames {
		if frame.Views != nil {
			last = frame
		}
	}
	return last
}

func TestFourViewsFollowTheEyeSizeAndTheAutomaticScale(t *testing.T) {
	c := withOutputs(t, Headset, t.Output())
	c.Frames, c.Validate, c.EyeSize, c.Settings.Scale.Auto, c.GPUTime = 40, true, image.Pt(142, 64), true, time.Second
	script := xrtest.Start(t).OfferFourViews()
	check(t, Run(t.Context(), *c))
	if last := lastPicture(script); last.Views[1].Rect.Size() != image.Pt(71, 32) || last.Insets[1].Rect.Size() != image.Pt(58, 37) {
		t.Errorf("at half the size, submitted %+v and %+v", last.Views, last.Insets)
	}
	file, err := os.Open(c.Screenshot)
	check(t, err)
	defer file.Close()
	if saved, err := png.DecodeConfig(file); err != nil || saved.Width != 2*2*71 || saved.Height != 2*32 {
		t.Errorf("the screenshot is %dx%d, with %v", saved.Width, saved.Height, err)
	}
}

func TestWithFoveationOrInsetsOffASessionIsStereo(t *testing.T) {
	for name, turnOff := range map[string]func(*Config){
		"foveation": func(c *Config) {
			c.Settings.Edit(settings.FlagLayer, func(s *settings.Settings) { s.Render.Foveation = foveation.Off })
		},
		"insets": func(c *Config) { c.Settings.Render.Insets = false },
	} {
		t.Run(name, func(t *testing.T) {
			c := withOutputs(t, Headset, t.Output())
			c.Frames = 1
			turnOff(c)
			script := xrtest.Start(t).OfferFourViews()
			check(t, Run(t.Context(), *c))
			if last := lastPicture(script); last.Views == nil || last.Insets != nil {
				t.Errorf("submitted %+v", last)
			}
		})
	}
}

func TestTurningInsetsOffInASessionKeepsFourViewsAndSaysSo(t *testing.T) {
	c := withOutputs(t, Headset, t.Output())
	script := xrtest.Start(t).OfferFourViews()
	r, err := newRun(c)
	check(t, err)
	l, err := r.openHeadset(t.Context())
	check(t, err)
	defer l.close()
	l.loadFirst(t.Context())
	l.draw(t, 1)
	c.Settings.Render.Insets = false
	if l.draw(t, 2); lastPicture(script).Insets == nil || !strings.Contains(l.stage.notice.text, "keeps its insets") {
		t.Errorf("submitted %+v, and the panel says %q", lastPicture(script), l.stage.notice.text)
	}
}

func TestInfoGivesTheSizesOfFourViews(t *testing.T) {
	xrtest.Start(t).OfferFourViews()
	var results strings.Builder
	describeRuntime(t.Context(), &results, display.Options{Say: func(string) {}})
	for _, want := range []string{"71x64 an eye", "58x75 more an eye", "four views\ton"} {
		if !strings.Contains(results.String(), want) {
			t.Errorf("want %q in:\n%s", want, &results)
		}
	}
}
