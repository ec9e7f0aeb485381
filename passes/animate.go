package passes

import (
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// animate brings the scene on the device to how it now is, once for all views.
func (f *Frame) animate() {
	advance := f.scene.Follow(f.scope)
	f.eachFrame(func(*Parameters) {
		advance()
		f.values.ToSun, f.values.SunIlluminance, f.values.SkyScale = f.scene.Sun.Toward, f.scene.Sun.Illuminance, f.scene.Sky.Scale
		f.values.SkyTurn, f.values.Night, f.values.MostExposure = f.scene.Sky.Turn, f.scene.Sun.Night, f.scene.Sky.MostExposure
	})
	skyPasses, advanceSky := f.scene.FollowSky(f.scope, f.uniforms.Buffer)
	f.Passes = append(f.Passes, skyPasses...)
	f.eachFrame(func(*Parameters) { advanceSky() })
	if f.scene.Movers > 0 {
		reads, writes := f.scene.MoverBindings()
		f.add(gpu.Pass{Name: "animate", Reads: reads, Writes: writes, Steps: inRows("place_movers.comp", nil, (f.scene.Movers+shaders.GroupSize-1)/shaders.GroupSize)})
	}
	if f.scene.DeformedVertices > 0 {
		f.deform()
	}
	if rays := f.scene.Rays; rays != nil && rays.MoverRoot != 0 {
		f.add(gpu.Pass{
			Name:   "animate",
			Reads:  rays.Tracing.With(rays.Refitting),
			Writes: gpu.Bindings{"nodes": rays.Tracing["nodes"]},
			Steps:  compute("refit.comp", nil, func(c *gpu.Commands) { c.Dispatch(rays.MoverBoxes, 1, 1) }),
		})
	}
}

// deform skins and morphs vertices, and fits their clusters' boxes to them.
func (f *Frame) deform() {
	s := f.scene
	pose := gpu.NewStream[float32](f.scope, "joints and weights", s.PoseLength, gpu.StorageBuffer)
	f.eachFrame(func(*Parameters) { s.Pose(pose.Write(s.PoseLength)) })
	reads, writes := s.DeformationBindings()
	f.add(gpu.Pass{
		Name:   "animate",
		Reads:  reads.With(gpu.Bindings{"pose": pose.Buffer}),
		Writes: writes,
		Steps:  inRows("deform.comp", nil, (s.DeformedVertices+shaders.GroupSize-1)/shaders.GroupSize),
	})
	reads = s.CullingBindings()
	f.add(gpu.Pass{
		Name:   "animate",
		Reads:  reads,
		Writes: gpu.Bindings{"clusters": reads["clusters"]},
		Steps:  inRows("deform_bounds.comp", nil, s.DeformedClusters),
	})
}
