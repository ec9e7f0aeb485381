package renderer

import (
	"image"
	"testing"

	"vrrender/assets/headsettest"
)

func TestBuffersBeyondTheDevicesRangeGiveTheSamePixels(t *testing.T) {
	if !device.IsSoftware() {
		t.Skip("a GPU's range is as large as its allocations, so it has no use for addresses")
	}
	scene, views, settings := courtyard(), viewsOf(headsettest.Load(t, "quest3"), overGround), Defaults()
	scene.Instances[behindScreen].Material.Emissive, scene.Instances[roof].Material.Emissive = neutral(1), neutral(2)
	scene.Instances[screen].Material = scene.Instances[screen].Variants[0]
	ways["skin"](&scene.Instances[mover])(0.3)
	settings.LightRounds, settings.Reflections = 1, false
	draw := func() []*image.NRGBA {
		s := newStage(t, scene, settings, image.Pt(64, 64))
		must(t, s.Settle(t.Context()))
		return s.after(2, views)
	}
	want, limits := draw(), device.Limits
	defer func() { device.Limits = limits }()
	device.Limits.MaxStorageBufferRange = 16
	requireSame(t, draw(), want, everywhere)
}
