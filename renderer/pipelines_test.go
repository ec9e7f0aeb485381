package renderer

import (
	"image"
	"testing"

	"vrrender/assets"
	"vrrender/internal/gpu"
)

func TestNothingIsCompiledAfterPrepare(t *testing.T) {
	headset, err := assets.LoadHeadset("quest3")
	must(t, err)
	// In this format, the target's pipelines are not the screenshot's.
	spec := gpu.ImageSpec{Name: "window", Size: image.Pt(8, 8), Layers: 1, Format: gpu.BGRA8SRGB, Usage: gpu.ColourAttachment}
	s := newStage(t, sceneOf(panel(ahead(0, 0, 2), 1, matte(1, 1, 1))), Defaults(), spec.Size)
	views := viewsOf(headset, origin)[:1]
	s.Expect(views)
	must(t, s.Prepare(t.Context(), gpu.Target{Image: &gpu.Image{ImageSpec: spec}}))

	scope := device.NewScope()
	defer scope.Release()
	for _, spec.Size = range []image.Point{spec.Size, {1, 1}, {200, 30}, {16, 4000}} {
		s.target = gpu.Target{Image: scope.Image(spec)}
		s.draw(views)
		views[0].Mask = nil
		s.draw(views)
		views[0].Mask = headset.Eyes[1].View(origin).Mask
		s.target.Area = spec.Size.Add(image.Pt(1, 1)).Div(2)
		s.picture(views)
		if late := s.statistics().LatePipelines; late > 0 {
			t.Fatalf("%d pipelines were compiled at %v", late, spec.Size)
		}
	}
}
