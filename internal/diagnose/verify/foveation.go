package verify

import (
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/foveation"
	"vrrender/renderer"
	"vrrender/visibility"
)

// checkFoveation compares the centre of each eye with a render at full rate.
func (v *verifier) checkFoveation(ctx context.Context) (Report, error) {
	const check = "foveated centre"
	if v.Settings.Foveation == foveation.Off {
		return Report{unexercised(check, litImage, turnedOff)}, nil
	}
	scope := v.device.NewScope()
	defer scope.Release()
	settings, allowed := v.held(), rounding
	if settings.Insets {
		// By design occlusion sees far past the inset's rim, into the wide view.
		settings.AmbientOcclusion, allowed = false, shifted
	}
	on, off, err := v.filmOnAndOff(ctx, scope, settings, tapLightBehindGlass, func(s *renderer.Settings) { s.Foveation = foveation.Off })
	if err != nil {
		return nil, err
	}
	v.joinRegions(on)
	// The G-buffer is coarse beyond the centre too, and traced light reads it across the edge.
	row := v.compareEroded(check, litImage, allowed, on, off, v.centre, reachOf(v.Settings))
	if row.Result == Passed && !inAnyEye(func(eye int) bool {
		depth, coarse := on.lit(0, eye)
		_, fine := off.lit(0, eye)
		return anyTexel(depth, func(n int) bool { return depth.visible(n) && !coarse.same(&fine, n) })
	}) {
		row = unexercised(check, litImage, "no pixel is shaded coarsely at this size")
	}
	return Report{row}, nil
}

// joinRegions turns the snapshots of a still shot into pictures: the inset where it alone is shown, and the wide view enlarged around it.
func (v *verifier) joinRegions(f *footage) {
	layout := f.frame.Eyes.Layout()
	if !layout.HasInset() {
		return
	}
	for eye, view := range v.views(f.path[0], f.eyes) {
		centre, corner := layout.Aim(view)
		for _, s := range f.snapshots {
			layer, picture := s.eyes[eye], plane{format: s.eyes[eye].format, size: layout.Picture}
			for n := range picture.count() {
				pixel := image.Pt(n%picture.size.X, n/picture.size.X)
				from := pixel.Div(layout.Scale())
				x, y := (float32(pixel.X)+0.5-centre.X())/layout.Radii.X(), (float32(pixel.Y)+0.5-centre.Y())/layout.Radii.Y()
				if x*x+y*y < 1.001 {
					from = pixel.Sub(corner).Add(layout.Inset.Min)
				}
				picture.texels = append(picture.texels, layer.texel(from.Y*layer.size.X+from.X)...)
			}
			s.eyes[eye] = picture
		}
	}
}

// centre is the region that foveation promises to leave alone. It goes by angle, so a wrong map of rates cannot excuse itself.
func (v *verifier) centre(eye int) func(n int) bool {
	view := v.Headset.Eyes[eye].View(visibility.Facing(mgl32.Vec3{}, 0, 0))
	left, right, up, down := view.FOV.Tangents()
	edge := float32(math.Cos(v.Settings.Rings().Fine * math.Pi / 180))
	return func(n int) bool {
		x, y := (float32(n%v.Size.X)+0.5)/float32(v.Size.X), (float32(n/v.Size.X)+0.5)/float32(v.Size.Y)
		return mgl32.Vec3{left + x*(right-left), up + y*(down-up), -1}.Normalize().Dot(view.Gaze) >= edge
	}
}
