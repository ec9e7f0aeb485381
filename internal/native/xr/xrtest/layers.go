package xrtest

import (
	"image"
	"math"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// Frame is what one xrEndFrame submitted. A layer that it lacked is nil.
type Frame struct {
	// Insets are the third view and the fourth.
	Views, Insets *[visibility.Eyes]View
	Quad          *Quad
	// Over is a projection that lies over the quad, by straight alpha.
	Over *[visibility.Eyes]View
}

// Part is a rectangle of an image, as a layer names it.
type Part struct {
	Swapchain xr.Swapchain
	// Release counts the swapchain's releases, so it tells one picture from the next.
	Release, Layer int
	Rect           image.Rectangle
}

// View is one view of a projection layer, with its pose in STAGE.
type View struct {
	Part
	Pose visibility.Pose
	FOV  visibility.FOV
	// Depth is zero if there was none.
	Depth Depth
	// Motion is zero if there was none, or the runtime was told to skip it.
	Motion Motion
}

// Motion is what a view gave for frames to be synthesised from.
type Motion struct {
	Extension string
	Vectors   Part
	Depth     Depth
	// RoomChange is appSpaceDeltaPose.
	RoomChange visibility.Pose
}

// Depth is a view's depth image, and what its values mean.
type Depth struct {
	Part
	MinDepth, MaxDepth, NearZ, FarZ float32
}

// Distance decodes a texel to metres along the eye's axis, as a compositor does.
func (d Depth) Distance(texel float32) float32 {
	along := (texel - d.MinDepth) / (d.MaxDepth - d.MinDepth)
	return 1 / ((1-along)/d.NearZ + along/d.FarZ)
}

// Quad is a quad layer, with its pose in STAGE.
type Quad struct {
	Part
	Pose  visibility.Pose
	Size  xr.Extent2Df
	Flags xr.CompositionLayerFlags
}

// LastFrame returns the newest of the frames.
func (r *Runtime) LastFrame() Frame { return r.Frames[len(r.Frames)-1] }

func (c commands) EndFrame(_ xr.Session, info *xr.FrameEndInfo) xr.Result {
	r, s := c.script, c.script.session
	if !s.begun {
		return c.violation(xr.ErrorCallOrderInvalid, "no frame has begun")
	}
	if info.DisplayTime != s.now {
		return c.violation(xr.ErrorTimeInvalid, "the time is not the one predicted")
	}
	var frame Frame
	before := len(r.violations)
	for _, layer := range cabi.Slice(info.Layers, info.LayerCount) {
		if _, live := s.spaces[layer.Space]; !live {
			return c.violation(xr.ErrorHandleInvalid, "a layer's space is not live")
		}
		switch layer := layer.Concrete().(type) {
		case *xr.CompositionLayerProjection:
			blends := layer.LayerFlags == xr.CompositionLayerBlendTextureSourceAlphaBit|xr.CompositionLayerUnpremultipliedAlphaBit
			if int(layer.ViewCount) != len(c.views(s.configuration)) || (frame != Frame{}) != blends {
				return c.violation(xr.ErrorLayerInvalid, "the projection has %d views, or covers another layer", layer.ViewCount)
			}
			views := cabi.Slice(layer.Views, layer.ViewCount)
			eyes := &[...]View{c.view(&views[0], layer.Space), c.view(&views[1], layer.Space)}
			if blends {
				frame.Over = eyes
			} else if frame.Views = eyes; s.configuration == fourViews {
				frame.Insets = &[...]View{c.view(&views[2], layer.Space), c.view(&views[3], layer.Space)}
			}
		case *xr.CompositionLayerQuad:
			frame.Quad = &Quad{Part: c.part(layer.SubImage, false), Pose: c.placed(layer.Pose, layer.Space), Size: layer.Size, Flags: layer.LayerFlags}
		default:
			return c.violation(xr.ErrorLayerInvalid, "a layer is of no known type")
		}
	}
	if len(r.violations) > before {
		return xr.ErrorLayerInvalid
	}
	s.begun, s.synchronised, r.Frames = false, true, append(r.Frames, frame)
	return xr.Success
}

func (c commands) view(from *xr.CompositionLayerProjectionView, in xr.Space) View {
	fov := from.Fov
	view := View{
		Part: c.part(from.SubImage, false), Pose: c.placed(from.Pose, in),
		FOV: visibility.FOV{Left: fov.AngleLeft, Right: fov.AngleRight, Up: fov.AngleUp, Down: fov.AngleDown},
	}
	if d := chained[xr.CompositionLayerDepthInfoKHR](from, xr.TypeCompositionLayerDepthInfoKHR); d != nil {
		c.require(xr.KHRCompositionLayerDepthExtensionName)
		view.Depth = c.depth(Depth{c.part(d.SubImage, true), d.MinDepth, d.MaxDepth, d.NearZ, d.FarZ})
	}
	if m := chained[xr.FrameSynthesisInfoEXT](from, xr.TypeFrameSynthesisInfoEXT); m != nil {
		if scale := m.MotionVectorScale; m.LayerFlags != 0 || [3]float32{scale.X, scale.Y, scale.Z} != [3]float32{1, 1, 1} || m.MotionVectorOffset != (xr.Vector4f{}) {
			_ = c.violation(xr.ErrorFeatureUnsupported, "this runtime takes only plain 3D vectors, and not %+v", *m)
		}
		depth := Depth{c.part(m.DepthSubImage, true), m.MinDepth, m.MaxDepth, m.NearZ, m.FarZ}
		view.Motion = c.motion(xr.EXTFrameSynthesisExtensionName, m.MotionVectorSubImage, depth, m.AppSpaceDeltaPose)
	}
	if m := chained[xr.CompositionLayerSpaceWarpInfoFB](from, xr.TypeCompositionLayerSpaceWarpInfoFB); m != nil {
		depth := Depth{c.part(m.DepthSubImage, true), m.MinDepth, m.MaxDepth, m.NearZ, m.FarZ}
		motion := c.motion(xr.FBSpaceWarpExtensionName, m.MotionVectorSubImage, depth, m.AppSpaceDeltaPose)
		if m.LayerFlags&xr.CompositionLayerSpaceWarpInfoFrameSkipBitFB == 0 {
			view.Motion = motion
		}
	}
	return view
}

func (c commands) depth(d Depth) Depth {
	if d.MinDepth < 0 || d.MinDepth >= d.MaxDepth || d.MaxDepth > 1 || min(d.NearZ, d.FarZ) <= 0 || d.NearZ == d.FarZ {
		_ = c.violation(xr.ErrorValidationFailure, "the depth range is %+v", d)
	}
	if c.script.VirtualDesktop && math.IsNaN(float64(d.FarZ*d.NearZ/(d.NearZ-d.FarZ))) {
		_ = c.violation(xr.ErrorValidationFailure, "the depth range %+v gives no projection", d)
	}
	return d
}

func (c commands) motion(extension string, vectors xr.SwapchainSubImage, depth Depth, roomChange xr.Posef) Motion {
	c.require(extension)
	if chain := c.script.session.swapchains[depth.Swapchain]; chain != nil && chain.info.UsageFlags&xr.SwapchainUsageSampledBit == 0 {
		_ = c.violation(xr.ErrorValidationFailure, "the motion's depth cannot be sampled")
	}
	return Motion{extension, c.part(vectors, false), c.depth(depth), c.rigid(roomChange)}
}

func (c commands) part(from xr.SwapchainSubImage, depth bool) Part {
	chain := c.script.session.swapchains[from.Swapchain]
	if chain == nil || chain.released == 0 || chain.isDepth() != depth {
		_ = c.violation(xr.ErrorLayerInvalid, "the swapchain is destroyed, has released no image, or is of the wrong kind")
		return Part{}
	}
	corner := image.Pt(int(from.ImageRect.Offset.X), int(from.ImageRect.Offset.Y))
	rect := image.Rectangle{corner, corner.Add(image.Pt(int(from.ImageRect.Extent.Width), int(from.ImageRect.Extent.Height)))}
	if rect.Empty() || !rect.In(image.Rect(0, 0, int(chain.info.Width), int(chain.info.Height))) || from.ImageArrayIndex >= chain.info.ArraySize {
		_ = c.violation(xr.ErrorSwapchainRectInvalid, "%v of layer %d is outside the image", rect, from.ImageArrayIndex)
	}
	return Part{Swapchain: from.Swapchain, Release: chain.released, Layer: int(from.ImageArrayIndex), Rect: rect}
}

func (c commands) rigid(p xr.Posef) visibility.Pose {
	if math.Abs(float64(pose(p).Orientation.Len())-1) > 0.01 {
		_ = c.violation(xr.ErrorPoseInvalid, "%v is no rotation", p.Orientation)
	}
	return pose(p)
}

// placed returns a layer's pose in STAGE.
func (c commands) placed(p xr.Posef, in xr.Space) visibility.Pose {
	base, _ := c.script.locate(in, c.script.session.now)
	return base.Mul(c.rigid(p))
}
