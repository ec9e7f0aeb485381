package headset

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
)

func TestTheHeadsetComesOffAndOnAndThenQuits(t *testing.T) {
	script := xrtest.Start(t)
	w := wear(t, script)
	for range 3 {
		w.frame(w.picture, w.panel)
		script.TakenOff = true
		w.pass()
		w.pass()
		script.TakenOff = false
		if frame := w.frame(w.picture); frame.Elapsed != frame.Period {
			t.Errorf("%v of the time off counted", frame.Elapsed)
		}
	}
	if begun, ended := script.Calls("BeginSession"), script.Calls("EndSession"); begun != 4 || ended != 3 || w.Counts().Late != 0 {
		t.Errorf("began %d times and ended %d, with %+v", begun, ended, w.Counts())
	}
	script.Quit = true
	for range 2 {
		if _, err := w.Begin(); !errors.Is(err, display.ErrClosed) {
			t.Errorf("got %v, want the display closed", err)
		}
	}
}

func TestAfterAnyLossTheDisplayOpensAgain(t *testing.T) {
	script := xrtest.Start(t)
	for name, lose := range map[string]func(){
		"death": func() { script.Dead = true }, "a lost session": func() { script.Losing = true }, "a lost instance": script.LoseInstance,
	} {
		w := wear(t, script)
		w.frame(w.picture, w.panel)
		lose()
		for range 2 {
			if _, err := w.Begin(); !errors.Is(err, display.ErrLost) {
				t.Errorf("%s gave %v", name, err)
			}
		}
		w.close()
		script.Dead, script.Losing = false, false
	}
}

func TestEveryCallReportsADeathInMidFrame(t *testing.T) {
	w := wear(t, xrtest.Start(t))
	w.begin()
	w.script.Dead = true
	_, picture := w.Picture()
	_, panel := w.Panel()
	for n, err := range []error{picture, panel, w.End(), w.scale(2)} {
		if !errors.Is(err, display.ErrLost) {
			t.Errorf("call %d gave %v", n, err)
		}
	}
}

func TestAHeadsetPluggedInLateIsFound(t *testing.T) {
	script := xrtest.Start(t)
	script.Unplugged = true
	if _, err := Open(t.Context(), display.Options{Say: func(string) {}}); !errors.Is(err, ErrUnplugged) {
		t.Errorf("got %v, want the headset unplugged", err)
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if Await(ctx) || ctx.Err() == nil || script.Calls("GetSystem") > 200 {
			t.Errorf("want no headset after a minute of gentle polls: %v after %d", ctx.Err(), script.Calls("GetSystem"))
		}
		time.AfterFunc(time.Minute, func() { script.Do(func() { script.Unplugged = false }) })
		if !Await(t.Context()) {
			t.Error("the headset was not found")
		}
	})
	if script.Dead = true; Await(t.Context()) {
		t.Error("found a headset with no runtime")
	}
	script.Dead = false
	w := wear(t, script)
	w.frame(w.picture)
}

func TestAnyOptionalExtensionMayBeMissing(t *testing.T) {
	for extension, feature := range map[string]string{
		xr.KHRVulkanEnable2ExtensionName: "", xr.KHRVulkanEnableExtensionName: "", xr.EXTLocalFloorExtensionName: "",
		xr.KHRVisibilityMaskExtensionName: "visibility mask", xr.KHRCompositionLayerDepthExtensionName: "depth submission",
		xr.EXTEyeGazeInteractionExtensionName: "eye tracking", xr.EXTHandTrackingExtensionName: "hand tracking", xr.FBDisplayRefreshRateExtensionName: "refresh rate choice",
		xr.EXTPerformanceSettingsExtensionName: "performance levels", xr.EXTFrameSynthesisExtensionName: "", xr.FBSpaceWarpExtensionName: "",
		xr.VARJOQuadViewsExtensionName: "four views",
	} {
		t.Run(extension, func(t *testing.T) {
			script := xrtest.Start(t).OfferFourViews()
			script.Without(extension)
			probed, err := Probe(t.Context(), display.Options{Say: func(string) {}})
			check(t, err)
			w := wear(t, script)
			check(t, w.configure(func(live *display.Live) {
				live.RefreshRate, live.Performance, live.MotionVectors = 120, display.Boost, display.VectorsYUp
			}))
			if got := w.submit(w.picture, w.panel); got.Views == nil || got.Quad == nil || probed.Binding == extension {
				t.Errorf("submitted %+v through %s", got, probed.Binding)
			}
			for _, f := range slices.Concat(probed.Features(), w.Describe().Features()) {
				if f.On() == (f.Name == feature) {
					t.Errorf("described as %+v", f)
				}
			}
		})
	}
}

func TestRatesAndLevelsFollowThePreferences(t *testing.T) {
	script := xrtest.Start(t)
	script.Headset.RefreshRate = 120 // half of which must not be taken for throttling
	w := wear(t, script)
	if got := w.RefreshRates(); !slices.Equal(got, []float64{60, 90, 120}) || len(script.Levels) > 0 {
		t.Errorf("the rates are %v, and the levels %v were set unasked", got, script.Levels)
	}
	for _, c := range []struct {
		asked display.Preferences
		rate  time.Duration
		level xr.PerfSettingsLevelEXT
	}{
		{display.Preferences{RefreshRate: 72, Performance: display.Boost}, 60, xr.PerfSettingsLevelBoostEXT},
		{display.Preferences{RefreshRate: 80, Performance: display.PowerSavings}, 90, xr.PerfSettingsLevelPowerSavingsEXT},
		{display.Preferences{}, 120, xr.PerfSettingsLevelSustainedHighEXT},
	} {
		check(t, w.Configure(display.Live{RenderScale: 1, Preferences: c.asked}))
		levels := map[xr.PerfSettingsDomainEXT]xr.PerfSettingsLevelEXT{xr.PerfSettingsDomainCpuEXT: c.level, xr.PerfSettingsDomainGpuEXT: c.level}
		if period := w.frame().Period; period != time.Second/c.rate || !reflect.DeepEqual(script.Levels, levels) {
			t.Errorf("%+v gave a period of %v and the levels %v", c.asked, period, script.Levels)
		}
	}
	for _, missed := range []int{3, 0, 1} {
		script.Stall = missed
		if frame := w.frame(); frame.Elapsed != time.Duration(1+missed)*frame.Period {
			t.Errorf("%v passed in %d periods of %v", frame.Elapsed, 1+missed, frame.Period)
		}
	}
	if got := w.Counts(); got.Late != 2 || got.Skipped != 4 {
		t.Errorf("counted %+v, want 2 late and 4 skipped", got)
	}
}

func TestRecordGivesTheHeadsetsOwnProfile(t *testing.T) {
	script := xrtest.Start(t)
	options := new(wearer).options(display.Live{RenderScale: 2})
	got, err := Record(t.Context(), options)
	check(t, err)
	want := script.Headset
	if got.Name != want.Name || got.Width != want.Width || got.Height != want.Height || got.RefreshRate != want.RefreshRate {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for n, eye := range got.Eyes {
		if want := want.Eyes[n]; !samePose(eye.Pose, want.Pose) || eye.FOV != want.FOV || !reflect.DeepEqual(eye.Mask, want.Mask) {
			t.Errorf("eye %d is %+v, want %+v", n, eye, want)
		}
	}

	script.TakenOff = true
	synctest.Test(t, func(t *testing.T) {
		if _, err := Record(t.Context(), options); !errors.Is(err, errNotWorn) {
			t.Errorf("a headset that nobody wears gave %v", err)
		}
	})
}

func TestTheScriptCatchesWrongCalls(t *testing.T) {
	script := xrtest.Start(t)
	w := wear(t, script)
	s, retired := w.session, w.eyes.canvas.colour.handle
	check(t, w.scale(2))
	w.frame()
	colour := w.eyes.canvas.colour
	for n, c := range []struct {
		want xr.Result
		call func() error
	}{
		{xr.ErrorCallOrderInvalid, func() error { return s.endFrame() }},
		{xr.ErrorCallOrderInvalid, func() error { _, err := xr.BeginFrame(s.handle, &s.beginInfo); return err }},
		{xr.ErrorCallOrderInvalid, func() error { _, err := xr.WaitSwapchainImage(colour.handle, &colour.waitInfo); return err }},
		{xr.ErrorCallOrderInvalid, colour.release},
		{xr.ErrorSessionNotStopping, func() error { return xr.EndSession(s.handle) }},
		{xr.ErrorHandleInvalid, func() error { return xr.DestroySwapchain(retired) }},
		{xr.ErrorLayerInvalid, func() error { w.begin(); return s.endFrame(w.Display.panel.quad.Base()) }}, // it was never drawn
	} {
		if err, violations := c.call(), script.TakeViolations(); !errors.Is(err, c.want) || len(violations) == 0 {
			t.Errorf("call %d gave %v and the violations %q, want %v", n, err, violations, c.want)
		}
	}
	check(t, s.endFrame())
}
