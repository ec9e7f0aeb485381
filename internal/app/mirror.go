package app

import (
	"errors"
	"fmt"

	"vrrender/internal/display"
	"vrrender/internal/display/window"
	"vrrender/internal/gpu"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// mirror is the window beside a headset. It is given up at its first failure, since the headset matters more.
type mirror struct {
	config *Config
	window *window.Mirror // nil if there is none
	err    error
}

// openMirror adds what it needs to a device's options. Even with no eye to show, the window
// is made and kept hidden: the panel may ask for it, and the device must suit it.
func openMirror(config *Config, device *gpu.Options) *mirror {
	m := &mirror{config: config}
	if m.window, m.err = window.OpenMirror(config.say); m.err == nil {
		*device = m.window.Extend(*device)
	}
	return m
}

func (m *mirror) attach(device *gpu.Device) {
	if m.err == nil {
		m.err = m.window.Attach(device)
	}
	if m.err == nil {
		return
	}
	if m.close(); m.config.Settings.Mirror != display.NoEyes {
		m.config.say(fmt.Sprintf("no mirror window: %v", m.err))
	}
}

func (m *mirror) show(picture *gpu.Target, views []visibility.View) {
	if m.window == nil {
		return
	}
	if err := m.window.Show(picture, views, m.config.Settings.Mirror); err != nil {
		m.config.say(fmt.Sprintf("closing the mirror window: %v", err))
		m.close()
	}
}

func (m *mirror) input() (keys input.Keys, command input.Command, closed bool) {
	if m.window == nil {
		return keys, input.NoCommand, false
	}
	return m.window.Input()
}

func (m *mirror) dropped() []string {
	if m.window == nil {
		return nil
	}
	return m.window.Dropped()
}

func (m *mirror) copyText(text string) error {
	if m.window == nil {
		return errors.New("there is no window")
	}
	return m.window.Copy(text)
}

func (m *mirror) close() {
	if m.window != nil {
		m.window.Close()
		m.window = nil
	}
}
