// Package verify checks the renderer against itself on one device, scene and headset:
// each eye against a render of that eye alone, and each saving against a render without it.
package verify

import (
	"context"
	"fmt"
	"image"

	"vrrender/assets"
	"vrrender/internal/gpu"
	"vrrender/renderer"
	"vrrender/scenes"
)

// lightRounds give every surface some bounced light. The checks need it to be the same in each shot, not to be right.
const lightRounds = 2

// Subject is what to check.
type Subject struct {
	Scene    *scenes.Scene
	Start    scenes.Viewpoint
	Headset  *assets.Headset
	Size     image.Point // of each eye
	Settings renderer.Settings
}

// verifier holds a subject's scene on a device.
type verifier struct {
	Subject
	device   *gpu.Device
	renderer *renderer.Renderer
	// metered is the EV100 that both eyes settle on, at which the renders to compare are held.
	metered float64
	// tamper, if set, edits every frame first. Tests break passes with it.
	tamper renderer.Probe
}

// Run makes every check. It returns an error only if it could not: the report says what failed.
func Run(ctx context.Context, device *gpu.Device, subject Subject) (Report, error) {
	v, err := open(ctx, device, subject)
	if err != nil {
		return nil, err
	}
	defer v.renderer.Close()
	return v.run(ctx, v.checks()...)
}

func open(ctx context.Context, device *gpu.Device, subject Subject) (*verifier, error) {
	subject.Settings.LightRounds = lightRounds
	r, err := renderer.New(ctx, device, subject.Scene, subject.Settings, nil)
	return &verifier{Subject: subject, device: device, renderer: r}, err
}

type check func(context.Context) (Report, error)

// checks ends with the one that turns bounced light off, so that it settles only once.
func (v *verifier) checks() []check {
	return []check{v.checkStereo, v.checkExposure, v.checkCulling, v.checkDetail, v.checkFoveation, v.checkMask}
}

func (v *verifier) run(ctx context.Context, checks ...check) (report Report, err error) {
	if v.metered, err = v.meter(ctx, bothEyes); err != nil {
		return nil, fmt.Errorf("cannot verify: %w", err)
	}
	for _, check := range checks {
		rows, err := check(ctx)
		if err != nil {
			return nil, fmt.Errorf("cannot verify: %w", err)
		}
		report = append(report, rows...)
	}
	report.blameTheFirstPass()
	return report, nil
}

// held is the subject's settings, with the exposure fixed.
func (v *verifier) held() renderer.Settings {
	settings := v.Settings
	settings.Exposure = renderer.Exposure{Fixed: true, EV: v.metered}
	return settings
}
