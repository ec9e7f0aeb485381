package passes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Luminance waits for the GPU, and returns each view's last picture in candela per square metre. Hidden pixels are black.
func (v *ViewSet) Luminance(picture Picture, surfaces Surfaces, mask HiddenArea, exposure Exposure) ([][][]mgl32.Vec3, error) {
	device, size := v.frame.scope.Device, v.layout.Joined()
	scope := device.NewScope()
	defer scope.Release()
	regions := Painted{image: scope.Image(v.imageSpec("luminance of regions", 1, lightFormat, gpu.Storage)), linear: true}
	whole := scope.Image(gpu.ImageSpec{Name: "luminance", Size: size, Layers: v.count, Format: lightFormat, Usage: gpu.ColourAttachment | gpu.CopySource})
	scope.Run(append([]gpu.Pass{v.completed(v.copyingVisible("luminance", picture.image, surfaces, regions.image, false))}, v.Present(regions, mask)(whole, true)...)...)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	now, err := gpu.DownloadBuffer[shaders.Exposure](device, exposure.buffer)
	if err != nil {
		return nil, err
	}
	layers, err := gpu.Download[[4]gpu.Half](device, whole)
	if err != nil {
		return nil, err
	}
	unexposed := now[0].SinceDrawn / now[0].Scale
	views := make([][][]mgl32.Vec3, len(layers))
	for view, texels := range layers {
		light := make([]mgl32.Vec3, len(texels))
		for n, texel := range texels {
			light[n] = mgl32.Vec3{texel[0].Float(), texel[1].Float(), texel[2].Float()}.Mul(unexposed)
		}
		views[view] = slices.Collect(slices.Chunk(light, size.X))
	}
	return views, nil
}
