package headset

import (
	"fmt"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// panelLayer is the panel's quad, which the compositor samples once and so keeps sharp.
type panelLayer struct {
	images *swapchain
	// panel has no image unless it is being drawn.
	panel display.Panel
	quad  xr.CompositionLayerQuad
	// showing says that the last frame had the quad.
	showing bool
}

func (l *panelLayer) open(s *session, format gpu.Format, space xr.Space) (err error) {
	l.images, err = newSwapchain(s, gpu.ImageSpec{
		Name: "headset panel", Size: display.PanelSize, Layers: 1, Format: format, Usage: gpu.ColourAttachment,
	})
	if err != nil {
		return fmt.Errorf("the OpenXR runtime cannot make the panel's images: %w", err)
	}
	// Alpha is premultiplied unless a flag says otherwise.
	l.quad = xr.CompositionLayerQuad{
		LayerFlags: xr.CompositionLayerBlendTextureSourceAlphaBit, Space: space,
		EyeVisibility: xr.EyeVisibilityBoth, SubImage: l.images.part(0, foveation.Inset{}.LayOut(display.PanelSize)),
	}
	return nil
}

// acquire returns the panel to draw, or nil if the compositor is still reading its image.
func (l *panelLayer) acquire() (*display.Panel, error) {
	image, err := l.images.acquire()
	if image == nil {
		return nil, err
	}
	l.panel.Target = gpu.Target{Image: image}
	return &l.panel, nil
}

// finish returns the layer, or nil if the panel was not drawn in this frame and is not to be repeated.
func (l *panelLayer) finish(repeat bool) (*xr.CompositionLayerBaseHeader, error) {
	drawn := l.panel.Target.Image != nil
	if l.showing = drawn || l.showing && repeat; !l.showing {
		return nil, nil
	} else if !drawn {
		return l.quad.Base(), nil
	}
	l.quad.Pose, l.quad.Size = xrPose(l.panel.Pose), xr.Extent2Df{Width: l.panel.Metres, Height: l.panel.Metres}
	l.panel = display.Panel{}
	return l.quad.Base(), l.images.release()
}
