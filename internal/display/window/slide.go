package window

import (
	"image"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/visibility"
)

// slide carries a picture from the headset's thread to the mirror's presenter, at the window's size.
// Only one of them has it at a time, and submits what it has recorded before passing it on.
type slide struct {
	// The image is replaced when the window's size changes, and source stands for each picture in turn.
	imageScope    *gpu.Scope
	image, source gpu.Image
	cuttings      [visibility.Eyes]gpu.Cutting
	copy          *gpu.Sequence
	filled        bool

	// The headset's thread notes the views, and leaves the slow work of cropping them to the presenter.
	views [visibility.Eyes]visibility.View
	crops [visibility.Eyes]cachedCrop
}

func newSlide(scope *gpu.Scope, format gpu.Format) *slide {
	s := &slide{imageScope: scope.Device.NewScope(), image: gpu.Image{ImageSpec: gpu.ImageSpec{
		Name: "mirror", Layers: 1, Format: format, Usage: drawnAndCopied | gpu.CopyDestination,
	}}}
	s.copy = scope.Sequence(gpu.Collage("mirror", &s.source, s.cuttings[:], &s.image), false)
	scope.Defer(s.imageScope.Release)
	return s
}

// prepare readies the slide for a window of a size, so that fill has nothing to wait for.
func (s *slide) prepare(size image.Point) error {
	if err := s.copy.Drain(); err != nil {
		return err
	}
	s.filled = false
	for eye, view := range s.views {
		if view.FOV != (visibility.FOV{}) {
			s.crops[eye].update(view, size)
		}
	}
	if spec := s.image.ImageSpec; spec.Size != size {
		spec.Size = size
		s.imageScope.Release()
		s.image = *s.imageScope.Image(spec)
	}
	return s.imageScope.Err()
}

func (s *slide) fill(picture *gpu.Target, views []visibility.View, eyes display.Mirrored) error {
	window := image.Rectangle{Max: s.image.Size}
	layer := func(eye display.Mirrored) int { return min(int(eye), len(views)-1) }
	var cuttings [visibility.Eyes]gpu.Cutting
	if eyes == display.BothEyes {
		left := letterbox(2*aspect(views[0].FOV), window.Max)
		right, whole := left, image.Rectangle{Max: picture.Size()}
		left.Max.X, right.Min.X = window.Max.X/2, window.Max.X/2
		cuttings = [...]gpu.Cutting{{Layer: layer(display.LeftEye), From: whole, To: left}, {Layer: layer(display.RightEye), From: whole, To: right}}
	} else {
		s.views[eyes] = views[layer(eyes)]
		if s.crops[eyes].window != window.Max {
			return nil
		}
		cuttings[0] = gpu.Cutting{Layer: layer(eyes), From: s.crops[eyes].pixels(picture.Size()), To: window}
	}
	if cuttings != s.cuttings {
		s.cuttings = cuttings
		s.copy.Invalidate()
	}
	picture.Continue(&s.source)
	err := s.copy.Submit(gpu.Target{})
	s.filled = err == nil
	return err
}
