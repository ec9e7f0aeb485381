// Package headset is the display of an OpenXR runtime.
package headset

import (
	"cmp"
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// Display shows frames in a headset, from where its wearer's eyes are.
type Display struct {
	options   display.Options
	instance  *instance
	device    *gpu.Device
	session   *session
	actions   *actions
	bareHands bareHands
	tracker   *tracker
	eyes      eyeLayer
	panel     panelLayer

	frame    display.Frame
	tracking input.Tracking
	counts   Counts
	// shownFocused counts the new pictures that had the wearer's attention.
	shownFocused int
	// loss is nil until the headset is lost.
	loss error
}

// Counts are running totals of frames.
type Counts struct {
	// Each frame has a new picture, the last one again, or none.
	Shown, Repeated, Empty int
	// Late frames came more than one period after the one before, and Skipped is the periods that they missed.
	Late, Skipped int
}

// Open connects to the active runtime, and opens the device that it names.
// A process has one connection at a time, which [Await], [Probe] and [Record] use too.
// Unless patient, it gives up on a runtime that does not answer, with an error that is [ErrUnplugged].
func Open(ctx context.Context, options display.Options) (*Display, error) {
	instance, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	d := &Display{options: options, instance: instance}
	if err := d.open(); err != nil {
		d.Close()
		return nil, d.markLoss(err)
	}
	return d, nil
}

func (d *Display) open() (err error) {
	if d.device, err = d.instance.openDevice(d.options.GPU); err != nil {
		return err
	}
	if d.session, err = newSession(d.instance, d.device, d.options.Say); err != nil {
		return err
	}
	if d.tracker, err = newTracker(d.session); err != nil {
		return err
	}
	if d.actions, err = newActions(d.session); err != nil {
		return err
	}
	if err := d.bareHands.open(d.session); err != nil {
		return err
	}
	if err := d.session.findRefreshRates(); err != nil {
		return err
	}
	formats, err := chooseFormats(d.session)
	if err != nil {
		return err
	}
	d.eyes = eyeLayer{session: d.session, formats: formats, space: d.tracker.floor}
	if err := d.panel.open(d.session, formats.panel, d.tracker.floor); err != nil {
		return err
	}
	return d.Configure(d.options.Live)
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Configure implements [display.Display]. After an error that is not
// [display.ErrLost], the display carries on with the images that it had.
func (d *Display) Configure(live display.Live) error {
	before := d.session.preferred
	d.options.Live = live
	err := d.session.prefer(live.Preferences)
	if err == nil {
		err = d.eyes.configure(canvasSpec{size: d.options.Size(d.instance.views.recommended.Wide), depth: live.SubmitDepth, motion: live.MotionVectors})
	}
	if err == nil && live.MotionVectors != before.MotionVectors && live.MotionVectors != display.NoMotionVectors {
		if feature := d.Describe().MotionVectors; !feature.On() {
			d.options.Say("no motion vectors: " + feature.WhyNot)
		}
	}
	return d.markLoss(err)
}

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.Target, bool) { return d.eyes.canvas.sample(), true }

// PanelFormat is the format of the panel's target.
func (d *Display) PanelFormat() gpu.Format { return d.eyes.formats.panel }

// HasFourViews says that the runtime takes an inset for each eye. That holds for as long as the display is open.
func (d *Display) HasFourViews() bool { return d.instance.views.kind == fourViews }

// RefreshRates lists the rates that can be asked for, in hertz, lowest first.
func (d *Display) RefreshRates() []float64 { return d.session.refreshRates }

// Counts returns the totals since Open.
func (d *Display) Counts() Counts {
	counts := d.counts
	counts.Late, counts.Skipped = d.session.pace.late, d.session.pace.skipped
	return counts
}

// Begin implements [display.Display]. It asks only for frames that the runtime
// means to show and can find the eyes for, and ends the others itself.
func (d *Display) Begin() (*display.Frame, error) {
	if due, err := d.session.beginFrame(); err != nil || !due {
		d.eyes.synthesis.interrupt()
		return nil, d.explain(err)
	}
	timing := &d.session.timing
	if d.session.originMoved() {
		d.tracker.recentred = true
		d.eyes.forget() // its poses are in a room that is no more
	}
	disconnected := d.session.noteBlank()
	if timing.ShouldRender == xr.False {
		d.counts.Empty++
		d.eyes.synthesis.interrupt()
		return nil, d.explain(cmp.Or(d.session.endFrame(), disconnected))
	}
	if tracked, err := d.tracker.locate(timing.PredictedDisplayTime); err != nil {
		return nil, d.explain(err)
	} else if !tracked {
		return nil, d.explain(d.show(false))
	}
	if err := d.prepare(timing.PredictedDisplayTime); err != nil {
		return nil, d.explain(err)
	}
	return &d.frame, nil
}

// prepare fills in a frame whose eyes have been found.
func (d *Display) prepare(at xr.Time) (err error) {
	var masks [mostViews]*visibility.Mask
	for n := range d.instance.views.count {
		if masks[n], err = d.session.mask(n); err != nil {
			return err
		}
	}
	for eye := range d.tracker.views {
		d.tracker.views[eye].Mask, d.tracker.views[eye].Inset.Mask = masks[eye], masks[eyes+eye]
	}
	d.tracking = input.Tracking{Head: d.tracker.headPose, Recentred: d.tracker.recentred}
	d.tracker.recentred = false
	if err := d.actions.readHands(&d.tracking.Hands, d.tracker.floor, at); err != nil {
		return err
	}
	if d.actions.live {
		if err := d.bareHands.read(&d.tracking.Hands, d.tracking.Head, d.tracker.floor, at); err != nil {
			return err
		}
	}
	var gaze sighting
	if d.options.EyeTracking {
		if gaze, err = d.actions.readGaze(d.tracker.head, at); err != nil {
			return err
		}
	}
	d.tracker.aimGaze(gaze, at)
	d.frame = display.Frame{
		Views: d.tracker.views[:], Tracking: &d.tracking,
		Elapsed: d.session.pace.elapsed(), Period: d.session.pace.period, WorldScale: 1, Room: visibility.Pose{Orientation: mgl32.QuatIdent()},
	}
	return nil
}

// Picture implements [display.Display].
func (d *Display) Picture() (*gpu.Target, error) {
	target, err := d.eyes.acquire()
	return target, d.explain(err)
}

// Panel implements [display.Display].
func (d *Display) Panel() (*display.Panel, error) {
	panel, err := d.panel.acquire()
	return panel, d.explain(err)
}

// End implements [display.Display].
func (d *Display) End() error {
	if err := d.actions.tick(d.frame.Haptic); err != nil {
		return d.explain(err)
	}
	fresh, err := d.eyes.finish(d.tracker.onFloor, &d.frame)
	if err != nil {
		return d.explain(err)
	}
	return d.explain(d.show(fresh))
}

// show ends the frame with the last picture, the panel on top if it was drawn, and on that the hands that are in front of it.
func (d *Display) show(fresh bool) error {
	quad, err := d.panel.finish(d.frame.RepeatPanel)
	if err != nil {
		return err
	}
	if !fresh {
		d.eyes.synthesis.interrupt()
	}
	picture := d.eyes.layer()
	var hands *xr.CompositionLayerBaseHeader
	if fresh && quad != nil && d.frame.HandsInFront {
		hands = d.eyes.liftedLayer()
	}
	if err := d.session.endFrame(picture, quad, hands); err != nil {
		return err
	}
	d.eyes.dropUnused()
	switch {
	case picture == nil:
		d.counts.Empty++
	case !fresh:
		d.counts.Repeated++
	default:
		d.counts.Shown++
		if d.session.focused() {
			d.shownFocused++
		}
	}
	return nil
}

// Close implements [display.Display]. It goes on past errors, since the runtime may be gone.
func (d *Display) Close() {
	if d.session != nil {
		d.session.leave()
		d.eyes.destroy()
		d.panel.images.destroy()
		d.session.destroy()
	}
	if d.device != nil {
		d.device.Close()
	}
	d.instance.close()
	if d.counts.Shown > 0 {
		d.options.Say(fmt.Sprintf("frames shown in the headset: %d (%d focused)", d.counts.Shown, d.shownFocused))
	}
}
