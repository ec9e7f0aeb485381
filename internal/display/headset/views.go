package headset

import (
	"image"
	"slices"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// A runtime's views are the eyes, and with four (quad views), then the inset of each.
// So view n is region n/eyes of layer n%eyes.
const (
	stereo    = xr.ViewConfigurationTypePrimaryStereo
	fourViews = xr.ViewConfigurationTypePrimaryStereoWithFoveatedInset
	mostViews = 2 * eyes
)

// viewConfiguration is a set of views that a runtime offers. In stereo, the insets' sizes are zero.
type viewConfiguration struct {
	kind  xr.ViewConfigurationType
	count int
	// motion is the recommended sizes of motion vectors.
	recommended, largest, motion gpu.Apart
	largestImage                 image.Point
	blendMode                    xr.EnvironmentBlendMode
}

// findViews reads the configurations, and takes four views if there are any. The motion size is for a runtime that has one for all views.
func (i *instance) findViews(largestImage, motion image.Point) (err error) {
	if i.stereo, err = i.readViews(stereo, eyes, largestImage, motion); err != nil {
		return err
	}
	if i.views = i.stereo; !i.has(xr.VARJOQuadViewsExtensionName) {
		return nil
	}
	offered, err := xr.EnumerateViewConfigurations(i.handle, i.system)
	if err != nil || !slices.Contains(offered, fourViews) {
		return err
	}
	// Stereo is a way out of any fault here.
	if four, err := i.readViews(fourViews, mostViews, largestImage, motion); err == nil && four.covers(four.recommended) {
		i.views, i.offersFourViews = four, true
	}
	return nil
}

func (i *instance) readViews(kind xr.ViewConfigurationType, count int, largestImage, motion image.Point) (viewConfiguration, error) {
	c := viewConfiguration{kind: kind, count: count, largestImage: largestImage}
	views, synthesis := make([]xr.ViewConfigurationView, count), make([]xr.FrameSynthesisConfigViewEXT, count)
	for n := 0; n < count && i.has(xr.EXTFrameSynthesisExtensionName); n++ {
		views[n].Extend(&synthesis[n])
	}
	found, err := xr.EnumerateViewConfigurationViews(i.handle, i.system, kind, views)
	if err != nil {
		return c, err
	}
	modes, err := xr.EnumerateEnvironmentBlendModes(i.handle, i.system, kind)
	if err != nil {
		return c, err
	}
	if int(found) != count || len(modes) == 0 {
		return c, xr.ErrorViewConfigurationTypeUnsupported
	}
	if c.blendMode = modes[0]; slices.Contains(modes, xr.EnvironmentBlendModeOpaque) {
		c.blendMode = xr.EnvironmentBlendModeOpaque
	}
	// The eyes are layers of one image, so one size must suit both.
	pair := func(first int) (recommended, largest, vectors image.Point) {
		left, right, moving := views[first], views[first+1], synthesis[first:]
		recommended.X = int(max(left.RecommendedImageRectWidth, right.RecommendedImageRectWidth))
		recommended.Y = int(max(left.RecommendedImageRectHeight, right.RecommendedImageRectHeight))
		largest.X = min(int(min(left.MaxImageRectWidth, right.MaxImageRectWidth)), largestImage.X)
		largest.Y = min(int(min(left.MaxImageRectHeight, right.MaxImageRectHeight)), largestImage.Y)
		vectors.X = max(int(max(moving[0].RecommendedMotionVectorImageRectWidth, moving[1].RecommendedMotionVectorImageRectWidth)), motion.X)
		vectors.Y = max(int(max(moving[0].RecommendedMotionVectorImageRectHeight, moving[1].RecommendedMotionVectorImageRectHeight)), motion.Y)
		return recommended, largest, vectors
	}
	if c.recommended.Wide, c.largest.Wide, c.motion.Wide = pair(0); count > eyes {
		c.recommended.Inset, c.largest.Inset, c.motion.Inset = pair(eyes)
	}
	return c, nil
}

// covers says that there is a size for every view.
func (c *viewConfiguration) covers(sizes gpu.Apart) bool {
	return min(sizes.Wide.X, sizes.Wide.Y) > 0 && (c.count == eyes || min(sizes.Inset.X, sizes.Inset.Y) > 0)
}

// layOut places an eye's views in its layer, for a wide view of some size or the largest smaller one that the runtime allows.
func (c *viewConfiguration) layOut(proportions gpu.Apart, asked image.Point) foveation.Layout {
	within := func(size, limit image.Point) bool { return size.X <= limit.X && size.Y <= limit.Y }
	for size := fit(asked, c.largest.Wide); ; size = fit(asked, image.Pt(size.X-1, size.Y)) {
		layout := foveation.Apart(proportions.Wide, proportions.Inset).LayOut(size)
		if size.X <= 1 || within(layout.Inset.Size(), c.largest.Inset) && within(layout.Layer, c.largestImage) {
			return layout
		}
	}
}

// apart is a layout as a target tells of it.
func apart(l foveation.Layout) gpu.Apart {
	if !l.Apart {
		return gpu.Apart{}
	}
	return gpu.Apart{Wide: l.Wide.Size(), Inset: l.Inset.Size()}
}

// fit shrinks a size, in proportion, until it is within a limit.
func fit(size, limit image.Point) image.Point {
	if size.X > limit.X {
		size = image.Pt(limit.X, max(1, size.Y*limit.X/size.X))
	}
	if size.Y > limit.Y {
		size = image.Pt(max(1, size.X*limit.Y/size.Y), limit.Y)
	}
	return size
}
