package renderer

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
)

func (r *Renderer) requireFrame() error {
	if r.frame == nil || !r.drawn {
		return errors.New("no frame has been drawn with the latest settings")
	}
	return nil
}

func (r *Renderer) screenshotSpec() gpu.ImageSpec {
	return gpu.ImageSpec{
		Name: "screenshot", Size: r.frame.Eyes.Layout().Joined(), Layers: r.output.Layers, Format: gpu.RGBA8SRGB,
		Usage: gpu.ColourAttachment | gpu.CopySource,
	}
}

// Luminance returns the last frame in candela per square metre, anti-aliased but with no bloom:
// for each view, its rows from the top. Hidden pixels are black.
func (r *Renderer) Luminance() ([][][]mgl32.Vec3, error) {
	if err := r.requireFrame(); err != nil {
		return nil, err
	}
	if r.frame.Light == nil {
		return nil, errors.New("the last frame is a debug view, which has no luminance to save")
	}
	return r.frame.Eyes.Luminance(r.frame.picture, r.frame.Surfaces, r.frame.mask, r.frame.Exposure)
}

// Screenshot returns the last frame in sRGB, one picture for each view. Hidden pixels are black.
func (r *Renderer) Screenshot() ([]*image.NRGBA, error) {
	if err := r.requireFrame(); err != nil {
		return nil, err
	}
	scope := r.device.NewScope()
	defer scope.Release()
	target := scope.Image(r.screenshotSpec())
	scope.Run(r.frame.present(target, true)...)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	layers, err := gpu.Download[[4]byte](r.device, target)
	if err != nil {
		return nil, err
	}
	var eyes []*image.NRGBA
	for _, texels := range layers {
		for n := range texels {
			texels[n][3] = 0xff
		}
		eyes = append(eyes, &image.NRGBA{Pix: gpu.BytesOf(texels), Stride: 4 * target.Size.X, Rect: image.Rectangle{Max: target.Size}})
	}
	return eyes, nil
}
