package renderer

import (
	"context"
	"errors"
	"image"
	"runtime"
	"testing"

	"vrrender/internal/gpuscene"
	"vrrender/scenes/prepare"
)

func TestAnInterruptEndsAnUpload(t *testing.T) {
	scene := under(blackSky, nil, panel(ground, 3, matte(1, 1, 1)))
	newStage(t, scene, everyPixel(), image.Pt(8, 8)) // for its check of validation
	layout, content, err := prepare.Scene(t.Context(), scene, gpuscene.Limits(device), false)
	must(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	// One worker sends the tables one by one, the largest first, so the rest are still to come when the first is filled.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	filled := 0
	onFill := func() {
		filled++
		interrupt()
	}
	watch(&content.Positions, onFill)
	watch(&content.Attributes, onFill)
	watch(&content.Instances, onFill)
	objects := device.Objects()
	if _, err := gpuscene.Upload(ctx, device, layout, content, true); !errors.Is(err, context.Canceled) || filled != 1 {
		t.Errorf("the upload gave %v after %d of three tables, want it cancelled after the first", err, filled)
	}
	if left := device.Objects() - objects; left != 0 {
		t.Errorf("it left %d objects", left)
	}
}

func watch[Row any](table *prepare.Table[Row], onFill func()) {
	fill := table.Fill
	table.Fill = func(first int, rows []Row) {
		onFill()
		fill(first, rows)
	}
}
