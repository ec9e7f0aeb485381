package window

import (
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// Mirror is a window that shows what a headset's wearer sees, and takes the keyboard.
// Its methods are for the headset's thread.
type Mirror struct {
	say      func(string)
	native   *native
	keyboard keyboard
	// presenter is nil unless the mirror is attached to a device.
	presenter *presenter
}

// OpenMirror opens the window, which appears at the first Show. Call it before the device exists.
func OpenMirror(say func(string)) (*Mirror, error) {
	m := &Mirror{say: say}
	var err error
	if m.native, err = openNative(defaultSize, m.keyboard.press); err != nil {
		return nil, err
	}
	return m, nil
}

// Extend adds the extensions that the mirror needs of a device.
func (m *Mirror) Extend(options gpu.Options) gpu.Options { return m.native.extend(options) }

// Attach readies the mirror for a device's pictures. If it fails, Show does nothing.
func (m *Mirror) Attach(device *gpu.Device) (err error) {
	m.presenter, err = startPresenter(m.native, device)
	return err
}

// Show copies a picture whose work has been submitted, and leaves it a colour attachment.
// It waits for neither the window nor the GPU, and skips the picture if they are busy.
// An error is the device's, not the window's.
func (m *Mirror) Show(picture *gpu.Target, views []visibility.View, eyes display.Mirrored) error {
	p := m.presenter
	if p == nil || p.ended {
		return nil
	}
	if eyes != display.NoEyes && picture.Image.Usage&gpu.CopySource == 0 {
		m.giveUp("the OpenXR runtime does not let its images be copied")
		return nil
	}
	p.wanted.Store(eyes != display.NoEyes)
	select {
	case err := <-p.failed:
		m.giveUp(err.Error())
	case s := <-p.vacant:
		defer func() { p.filled <- s }()
		if eyes != display.NoEyes {
			return s.fill(picture, views, eyes)
		}
	default:
	}
	return nil
}

func (m *Mirror) giveUp(reason string) {
	m.say("no mirror window: " + reason)
	m.presenter.end()
}

// Input returns what the user has done in the window since the last call.
func (m *Mirror) Input() (keys input.Keys, command input.Command, closed bool) {
	if desktopGone.Load() { // a key that was down will never come up
		return input.Keys{}, input.NoCommand, false
	}
	keys = m.keyboard.take()
	keys.Turn = -m.native.mouse.take().drag.X() * turnPerPixel
	return keys, m.native.takeCommand(), m.native.closed.Load()
}

// Dropped returns, once, the files last dropped on the window.
func (m *Mirror) Dropped() []string { return m.native.takeDropped() }

// Detach hides the window and lets go of the device, which may then close.
func (m *Mirror) Detach() {
	if m.presenter != nil {
		m.presenter.end()
		<-m.presenter.done
		m.presenter = nil
	}
}

// Close destroys the window.
func (m *Mirror) Close() {
	m.Detach()
	m.native.close()
}
