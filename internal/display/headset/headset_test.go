package headset

import (
	"errors"
	"image"
	"strings"
	"testing"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/internal/xr"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openValidated returns a display and what its validation layers have said.
func openValidated(t *testing.T) (*Display, *strings.Builder) {
	t.Helper()
	log := &strings.Builder{}
	d, err := Open(display.Options{
		GPU: gpu.Options{Validation: &gpu.Validation{Log: log}}, EyeSize: image.Pt(32, 32), RenderScale: 1,
		Say: func(message string) { t.Log(message) },
	})
	check(t, err)
	return d, log
}

func nextFrame(t *testing.T, d *Display) *display.Frame {
	t.Helper()
	for {
		frame, err := d.Begin()
		if check(t, err); frame != nil {
			return frame
		}
	}
}

func TestOpenXRValidationIsLive(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	d, log := openValidated(t)
	defer d.Close()
	_, err := xr.CreateReferenceSpace(d.session.handle, &xr.ReferenceSpaceCreateInfo{ReferenceSpaceType: 99})
	if !errors.Is(err, xr.ErrorValidationFailure) || d.instance.validation.Errors() == 0 || !strings.Contains(log.String(), "referenceSpaceType") {
		t.Errorf("a space of no known type gave %v, and the log %q", err, log)
	}
}

func TestCloseMayFollowBegin(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	d, log := openValidated(t)
	nextFrame(t, d)
	d.Close()
	if d.session.state != xr.SessionStateExiting || d.swapchain.hold != released || log.Len() > 0 {
		t.Errorf("closed in %v with hold %d, and the log %q", d.session.state, d.swapchain.hold, log)
	}
}

func TestASessionThatEndsClosesTheDisplay(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	d, _ := openValidated(t)
	defer d.Close()
	nextFrame(t, d)
	check(t, d.End())
	check(t, xr.RequestExitSession(d.session.handle))
	frame, err := d.Begin()
	for frame == nil && err == nil {
		frame, err = d.Begin()
	}
	if !errors.Is(err, display.ErrClosed) {
		t.Errorf("got a frame of %v with %v, want the display closed", frame, err)
	}
}

func TestAFrameThatGoesOutEmptyKeepsItsImage(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	d, log := openValidated(t)
	defer d.Close()
	first := *nextFrame(t, d)
	mask := first.Views[0].Mask
	check(t, d.session.endFrame(nil)) // as when tracking is lost
	d.session.expireMasks()
	second := nextFrame(t, d)
	if second.Target.Image != first.Target.Image || mask == nil || second.Views[0].Mask != mask {
		t.Errorf("the frame %+v came after %+v, want the same image and mask", second, first)
	}
	check(t, d.End())
	if nextFrame(t, d).Target.Image == first.Target.Image || log.Len() > 0 {
		t.Errorf("want another image after a shown frame, and no log: %q", log)
	}
}
