package xrtest

import (
	"image"
	"slices"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

const (
	stereo    = xr.ViewConfigurationTypePrimaryStereo
	fourViews = xr.ViewConfigurationTypePrimaryStereoWithFoveatedInset
)

// FourViews is what a runtime offers through XR_VARJO_quad_views. The wide views have the headset's fields of view and masks.
type FourViews struct {
	// These are the recommended sizes. XR_FB_space_warp has no InsetMotion.
	Wide, Inset, InsetMotion image.Point
	// Insets may change between frames.
	Insets [visibility.Eyes]visibility.Inset
}

// scriptedView is one view of a configuration.
type scriptedView struct {
	visibility.Eye
	size, motion image.Point
}

func (r *Runtime) configurations() []xr.ViewConfigurationType {
	if r.FourViews != nil && r.enabled(xr.VARJOQuadViewsExtensionName) {
		return []xr.ViewConfigurationType{fourViews, stereo}
	}
	return []xr.ViewConfigurationType{stereo}
}

// views has none for a configuration that is not offered, or is not the running session's.
func (c commands) views(kind xr.ViewConfigurationType) (views []scriptedView) {
	r := c.script
	if !slices.Contains(r.configurations(), kind) || r.session != nil && r.session.running && kind != r.session.configuration {
		_ = c.violation(xr.ErrorViewConfigurationTypeUnsupported, "view configuration %d is not offered, or not in use", kind)
		return nil
	}
	for _, eye := range r.Headset.Eyes {
		views = append(views, scriptedView{eye, image.Pt(r.Headset.Width, r.Headset.Height), image.Pt(MotionWidth, MotionHeight)})
	}
	for n := 0; kind == fourViews && n < visibility.Eyes; n++ {
		four := r.FourViews
		views[n].size = four.Wide
		views = append(views, scriptedView{visibility.Eye{Pose: views[n].Pose, FOV: four.Insets[n].FOV, Mask: four.Insets[n].Mask}, four.Inset, four.InsetMotion})
	}
	return views
}

func (c commands) EnumerateViewConfigurations(_ xr.Instance, _ xr.SystemId, capacity uint32, count *uint32, first *xr.ViewConfigurationType) xr.Result {
	return list(c.script.configurations(), capacity, count, first)
}

func (c commands) EnumerateViewConfigurationViews(_ xr.Instance, _ xr.SystemId, kind xr.ViewConfigurationType, capacity uint32, count *uint32, first *xr.ViewConfigurationView) xr.Result {
	scripted := c.views(kind)
	if *count = uint32(len(scripted)); capacity != 0 && capacity < *count {
		return xr.ErrorSizeInsufficient
	}
	views := cabi.Slice(first, min(capacity, *count))
	for n := range views {
		view := &views[n]
		view.RecommendedImageRectWidth, view.RecommendedImageRectHeight = uint32(scripted[n].size.X), uint32(scripted[n].size.Y)
		view.MaxImageRectWidth, view.MaxImageRectHeight = MaxSide, MaxSide
		if motion := chained[xr.FrameSynthesisConfigViewEXT](view, xr.TypeFrameSynthesisConfigViewEXT); motion != nil {
			c.require(xr.EXTFrameSynthesisExtensionName)
			motion.RecommendedMotionVectorImageRectWidth, motion.RecommendedMotionVectorImageRectHeight = uint32(scripted[n].motion.X), uint32(scripted[n].motion.Y)
		}
	}
	return xr.Success
}

// OfferFourViews gives it insets that are off the axis, unlike in the two eyes, and about 2.6 times as sharp as the wide views.
func (r *Runtime) OfferFourViews() *Runtime {
	r.FourViews = &FourViews{Wide: image.Pt(71, 64), Inset: image.Pt(58, 75), InsetMotion: image.Pt(14, 19)}
	r.FourViews.Insets[0].FOV = visibility.FOV{Left: -0.3, Right: 0.52, Up: 0.45, Down: -0.4}
	r.FourViews.Insets[1].FOV = visibility.FOV{Left: -0.5, Right: 0.27, Up: 0.4, Down: -0.47}
	return r
}

// ChangeMask gives an eye another mask, or none, and announces it.
func (r *Runtime) ChangeMask(eye int, mask *visibility.Mask) {
	r.Headset.Eyes[eye].Mask = mask
	if r.enabled(xr.KHRVisibilityMaskExtensionName) {
		post(r, xr.EventDataVisibilityMaskChangedKHR{Session: r.session.handle, ViewIndex: uint32(eye)})
	}
}

func (c commands) GetVisibilityMaskKHR(_ xr.Session, kind xr.ViewConfigurationType, view uint32, _ xr.VisibilityMaskTypeKHR, mesh *xr.VisibilityMaskKHR) xr.Result {
	views := c.views(kind)
	if int(view) >= len(views) {
		return c.violation(xr.ErrorValidationFailure, "there is no view %d", view)
	}
	var vertices []xr.Vector2f
	var indices []uint32
	if mask := views[view].Mask; mask != nil {
		indices = mask.Indices
		for _, v := range mask.Vertices {
			vertices = append(vertices, xr.Vector2f{X: v.X(), Y: v.Y()})
		}
	}
	return min(
		list(vertices, mesh.VertexCapacityInput, &mesh.VertexCountOutput, mesh.Vertices),
		list(indices, mesh.IndexCapacityInput, &mesh.IndexCountOutput, mesh.Indices),
	)
}
