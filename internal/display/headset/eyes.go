package headset

import (
	"fmt"
	"image"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// horizon stands for infinity, in metres, which Virtual Desktop's runtime would turn into NaN.
const horizon = 1e12

// depthPlanes are the wearer's metres at a depth of 0 and of 1. OpenXR calls the first near, so reversed Z swaps them.
func depthPlanes(worldScale float32) (nearZ, farZ float32) {
	return horizon, visibility.Near * worldScale
}

// canvasSpec is what was asked of a canvas.
type canvasSpec struct {
	size   image.Point
	depth  bool
	motion display.MotionVectors
}

// canvas is the swapchains of one picture, with a layer for either eye. All but colour may be nil.
type canvas struct {
	asked         canvasSpec
	layout        foveation.Layout
	colour, depth *swapchain
	motion        motionImages
}

func (c *canvas) swapchains() [4]*swapchain {
	return [...]*swapchain{c.colour, c.depth, c.motion.vectors, c.motion.depth}
}

// target takes an image for each of the swapchains.
func (c *canvas) target(images [4]*gpu.Image) gpu.Target {
	return gpu.Target{
		Image: images[0], Apart: apart(c.layout), Depth: images[1],
		Motion: gpu.MotionTarget{Vectors: images[2], Depth: images[3], Apart: apart(c.motion.layout), YUp: c.asked.motion == display.VectorsYUp},
	}
}

// sample is a target like those that the canvas gives.
func (c *canvas) sample() gpu.Target {
	var images [4]*gpu.Image
	for n, chain := range c.swapchains() {
		if chain != nil {
			images[n] = chain.images[0]
		}
	}
	return c.target(images)
}

func (c *canvas) destroy() {
	if c != nil {
		for _, chain := range c.swapchains() {
			chain.destroy()
		}
	}
}

// eyeLayer is the projection layer. It keeps the last finished picture, to show until there is another.
type eyeLayer struct {
	session *session
	formats formats
	space   xr.Space

	// canvas takes the next picture, and showing, unless nil, holds the last.
	// An older canvas is kept as retired for as long as it is showing.
	canvas, showing, retired *canvas
	// target has no image unless the frame is being drawn.
	target gpu.Target

	projection, lifted xr.CompositionLayerProjection
	// drawn is the last picture's views, and views the same with what is chained to them.
	drawn, views [mostViews]xr.CompositionLayerProjectionView
	depths       [mostViews]xr.CompositionLayerDepthInfoKHR
	synthesis    synthesis
}

// configure replaces the canvas if it is not what is asked for.
func (l *eyeLayer) configure(asked canvasSpec) error {
	asked.depth = asked.depth && l.formats.depth != gpu.NoFormat
	if l.formats.motion == gpu.NoFormat {
		asked.motion = display.NoMotionVectors
	}
	if l.canvas != nil && l.canvas.asked == asked {
		return nil
	}
	made, err := l.newCanvas(asked)
	if err != nil {
		return err
	}
	l.dropUnused()
	if l.canvas == l.showing {
		l.retired = l.canvas
	} else {
		l.canvas.destroy()
	}
	l.canvas = made
	return nil
}

func (l *eyeLayer) newCanvas(asked canvasSpec) (*canvas, error) {
	views := &l.session.instance.views
	layout := views.layOut(views.recommended, asked.size)
	size := layout.Picture
	if size != asked.size {
		l.session.say(fmt.Sprintf("the headset cannot take %dx%d an eye: using %dx%d", asked.size.X, asked.size.Y, size.X, size.Y))
	}
	spec := gpu.ImageSpec{
		Name: "headset image", Size: layout.Layer, Layers: eyes, Format: l.formats.colour,
		Usage: gpu.ColourAttachment | gpu.CopySource,
	}
	colour, err := newSwapchain(l.session, spec)
	if err != nil && !isLost(err) { // only a mirror needs to copy from it
		spec.Usage = gpu.ColourAttachment
		colour, err = newSwapchain(l.session, spec)
	}
	if err != nil {
		return nil, fmt.Errorf("the OpenXR runtime cannot make images of %dx%d: try a smaller --render-scale: %w", spec.Size.X, spec.Size.Y, err)
	}
	made := &canvas{asked: asked, layout: layout, colour: colour}
	if asked.depth {
		spec.Name, spec.Format, spec.Usage = "headset depth", l.formats.depth, gpu.DepthAttachment
		made.depth, err = newSwapchain(l.session, spec)
	}
	if err = l.session.tolerate("depth images", err); err == nil && asked.motion != display.NoMotionVectors {
		made.motion, err = newMotionImages(l.session, l.formats)
	}
	if err := l.session.tolerate("images for motion vectors", err); err != nil {
		made.destroy()
		return nil, err
	}
	return made, nil
}

// acquire returns the target to draw into, or nil if the compositor is still reading a part of it.
func (l *eyeLayer) acquire() (_ *gpu.Target, err error) {
	var images [4]*gpu.Image
	for n, chain := range l.canvas.swapchains() {
		if chain == nil {
			continue
		}
		if images[n], err = chain.acquire(); images[n] == nil {
			return nil, err
		}
	}
	l.target = l.canvas.target(images)
	return &l.target, nil
}

// finish makes what was drawn from these views the last picture, and reports whether anything was.
func (l *eyeLayer) finish(from []xr.View, frame *display.Frame) (bool, error) {
	if l.target.Image == nil {
		return false, nil
	}
	drawn := foveation.Apart(l.target.Apart.Wide, l.target.Apart.Inset).LayOut(l.target.Size())
	l.target, l.showing = gpu.Target{}, l.canvas
	l.synthesis.advance(frame, l.canvas)
	for n, view := range from {
		l.drawn[n] = xr.CompositionLayerProjectionView{Pose: from[n%eyes].Pose, Fov: view.Fov, SubImage: l.canvas.colour.part(n, drawn)}
	}
	for _, chain := range l.canvas.swapchains() {
		if chain == nil {
			continue
		}
		if err := chain.release(); err != nil {
			return true, err
		}
	}
	return true, nil
}

// layer returns the last picture, or nil if there is none.
func (l *eyeLayer) layer() *xr.CompositionLayerBaseHeader {
	if l.showing == nil {
		return nil
	}
	count := l.session.instance.views.count
	for n := range count {
		if l.views[n] = l.drawn[n]; l.showing.depth != nil {
			nearZ, farZ := depthPlanes(l.synthesis.worldScale)
			l.depths[n] = xr.CompositionLayerDepthInfoKHR{SubImage: l.drawn[n].SubImage, MaxDepth: 1, NearZ: nearZ, FarZ: farZ}
			l.depths[n].SubImage.Swapchain = l.showing.depth.handle
			l.views[n].Extend(&l.depths[n])
		}
		l.synthesis.extend(&l.views[n], n, l.session.instance)
	}
	l.projection = xr.CompositionLayerProjection{Space: l.space, ViewCount: uint32(count), Views: &l.views[0]}
	return l.projection.Base()
}

// liftedLayer is the last picture again, as far as its alpha says. It has no depth or motion, which a runtime takes from the first.
func (l *eyeLayer) liftedLayer() *xr.CompositionLayerBaseHeader {
	l.lifted = l.projection
	l.lifted.LayerFlags, l.lifted.Views = xr.CompositionLayerBlendTextureSourceAlphaBit|xr.CompositionLayerUnpremultipliedAlphaBit, &l.drawn[0]
	return l.lifted.Base()
}

// forget gives up the last picture.
func (l *eyeLayer) forget() {
	l.showing = nil
	l.synthesis.interrupt()
}

// dropUnused destroys the retired canvas if it is no longer showing.
func (l *eyeLayer) dropUnused() {
	if l.retired != l.showing {
		l.retired.destroy()
		l.retired = nil
	}
}

func (l *eyeLayer) destroy() {
	l.retired.destroy()
	l.canvas.destroy()
}
