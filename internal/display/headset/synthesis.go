package headset

import (
	"math"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// synthesisExtensions take motion vectors, from which a runtime makes the frames that it lacks. The best is first.
var synthesisExtensions = []string{xr.EXTFrameSynthesisExtensionName, xr.FBSpaceWarpExtensionName}

// A room that moves further than this between two pictures has jumped, as in a teleport or a snap turn.
const (
	jumpMetres  = 1
	jumpRadians = 10 * math.Pi / 180
)

// motionImages are the swapchains of a canvas's motion vectors, and of their depth.
type motionImages struct {
	vectors, depth *swapchain
	layout         foveation.Layout
}

func newMotionImages(s *session, f formats) (_ motionImages, err error) {
	views := &s.instance.views
	m := motionImages{layout: views.layOut(views.motion, views.motion.Wide)}
	spec := gpu.ImageSpec{Name: "headset motion vectors", Size: m.layout.Layer, Layers: eyes, Format: f.motion, Usage: gpu.ColourAttachment}
	if m.vectors, err = newSwapchain(s, spec); err != nil {
		return motionImages{}, err
	}
	spec.Name, spec.Format, spec.Usage = "headset motion depth", f.motionDepth, gpu.DepthAttachment|gpu.Sampled
	if m.depth, err = newSwapchain(s, spec); err != nil {
		m.vectors.destroy()
		return motionImages{}, err
	}
	return m, nil
}

// synthesis serves frame synthesis, or space warp: it tells the runtime how the last picture moved from the one before.
type synthesis struct {
	// room, worldScale and canvas are the last picture's.
	room       visibility.Pose
	worldScale float32
	canvas     *canvas
	// follows says that the vectors lead on from the frame before, and unbroken that the last frame had a new picture.
	follows, unbroken bool
	roomChange        visibility.Pose

	standard [mostViews]xr.FrameSynthesisInfoEXT
	meta     [mostViews]xr.CompositionLayerSpaceWarpInfoFB
}

// advance hears of a new picture.
func (s *synthesis) advance(frame *display.Frame, drawnOn *canvas) {
	s.roomChange = s.room.Inverse().Mul(frame.Room)
	s.roomChange.Position = s.roomChange.Position.Mul(frame.WorldScale)
	jumped := s.roomChange.Position.Len() > jumpMetres || math.Abs(float64(s.roomChange.Orientation.W)) < math.Cos(jumpRadians/2)
	s.follows = s.unbroken && !jumped && !frame.Cut && drawnOn == s.canvas && frame.WorldScale == s.worldScale
	s.room, s.worldScale, s.canvas, s.unbroken = frame.Room, frame.WorldScale, drawnOn, true
}

// interrupt hears of a frame without one.
func (s *synthesis) interrupt() { s.follows, s.unbroken = false, false }

// extend gives a view of the last picture its vectors, if there are any that the runtime should use.
func (s *synthesis) extend(view *xr.CompositionLayerProjectionView, n int, i *instance) {
	m := &s.canvas.motion
	if m.vectors == nil {
		return
	}
	vectors, depth := m.vectors.part(n, m.layout), m.depth.part(n, m.layout)
	nearZ, farZ := depthPlanes(s.worldScale)
	if !i.has(xr.EXTFrameSynthesisExtensionName) {
		// Only this extension has a flag for a frame to leave alone.
		s.meta[n] = xr.CompositionLayerSpaceWarpInfoFB{
			LayerFlags: xr.CompositionLayerSpaceWarpInfoFrameSkipBitFB, AppSpaceDeltaPose: xr.Posef{Orientation: xr.Quaternionf{W: 1}},
			MotionVectorSubImage: vectors, DepthSubImage: depth, MaxDepth: 1, NearZ: nearZ, FarZ: farZ,
		}
		if s.follows {
			s.meta[n].LayerFlags, s.meta[n].AppSpaceDeltaPose = 0, xrPose(s.roomChange)
		}
		view.Extend(&s.meta[n])
	} else if s.follows {
		s.standard[n] = xr.FrameSynthesisInfoEXT{
			MotionVectorScale: xr.Vector4f{X: 1, Y: 1, Z: 1}, AppSpaceDeltaPose: xrPose(s.roomChange),
			MotionVectorSubImage: vectors, DepthSubImage: depth, MaxDepth: 1, NearZ: nearZ, FarZ: farZ,
		}
		view.Extend(&s.standard[n])
	}
}
