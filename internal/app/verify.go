package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"vrrender/capture/outfile"
	"vrrender/internal/diagnose/verify"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
)

// softwareEyeSide is the longer side of an eye that a software device checks in well under a minute.
const softwareEyeSide = 400

// Verification is what the verify command adds to a [Config].
type Verification struct {
	// Differences is where to make a folder for the pictures of a failure. Empty is the system's temporary folder.
	Differences string
	// SizeChosen says that the eye's size holds for a software device too.
	SizeChosen bool
}

// Verify checks the renderer on a device, scene and headset, prints the table, and fails if a check does.
func Verify(ctx context.Context, c Config, v Verification) error {
	if v.Differences != "" {
		if err := outfile.Check(filepath.Join(v.Differences, "vrrender-verify")); err != nil {
			return err
		}
	}
	r, err := newRun(&c)
	if err != nil {
		return err
	}
	scene, err := r.readOffscreen(ctx)
	if err != nil {
		return err
	}
	device, err := gpu.Open(c.gpuOptions(r.validation))
	if err != nil {
		return err
	}
	defer device.Close()

	size := r.sizeToVerify(device, v.SizeChosen)
	report, err := verify.Run(ctx, device, verify.Subject{Scene: scene.Scene, Start: scene.start().Viewpoint, Headset: r.profile, Size: size, Settings: c.Settings.Render})
	if err != nil {
		return err
	}
	return errors.Join(report.Print(c.Results), report.Err(), c.saveDifferences(report, v.Differences), r.validationResult())
}

func (r *run) sizeToVerify(device *gpu.Device, chosen bool) image.Point {
	size := r.config.displayOptions(nil).Size(r.eyeSize())
	reason := ""
	if side := max(size.X, size.Y); device.IsSoftware() && !chosen && side > softwareEyeSide {
		size = display.Scaled(size, softwareEyeSide/float64(side))
		reason = ", reduced because it renders in software; --render-scale 1 gives the full size"
	}
	r.config.say(fmt.Sprintf("checking %s on %s at %dx%d an eye%s", r.profile.Name, device.Name, size.X, size.Y, reason))
	return size
}

// saveDifferences makes a fresh folder, so that no file of the user's is replaced.
func (c *Config) saveDifferences(report verify.Report, parent string) error {
	if !report.HasPictures() {
		return nil
	}
	folder, err := os.MkdirTemp(parent, "vrrender-verify-*")
	if err != nil {
		return fmt.Errorf("cannot save the differences: name a folder with --differences: %w", err)
	}
	if err := report.SavePictures(folder); err != nil {
		return err
	}
	c.say("pictures of the differences are in " + folder)
	return nil
}
