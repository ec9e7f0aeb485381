package gpuscene

import (
	"image"
	"math/bits"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

const (
	diffuseSide   = 16
	largestMirror = 512
	skyPass       = "sky"
)

type halfTexel = [4]gpu.Half

// SkyMaps are the sky, and its light as surfaces reflect it.
type SkyMaps struct {
	panorama, diffuse, specular, albedoTable *gpu.Image
	// filters fill the cube maps from the panorama.
	filters []gpu.Pass
	// revision and turn are those of the sky which they hold.
	revision int
	turn     float32
}

// Cubes are what ambient.glsl reads.
func (m *SkyMaps) Cubes() gpu.Bindings {
	return gpu.Bindings{"skyDiffuse": m.diffuse, "skySpecular": m.specular}
}

// Bindings are those, and what panorama.glsl and shade.glsl read.
func (m *SkyMaps) Bindings() gpu.Bindings {
	return m.Cubes().With(gpu.Bindings{"panorama": m.panorama, "specularAlbedo": m.albedoTable})
}

func (u *uploader) sky(sky prepare.Sky, albedoTable prepare.FloatImage) (m SkyMaps) {
	round, size := gpu.Smooth, sizeOf(sky.Panorama)
	round.U = gpu.Repeat
	m.panorama = u.halfImage(gpu.ImageSpec{Name: "sky panorama", Levels: gpu.AllLevels(size), Sampler: round}, sky.Panorama)
	m.albedoTable = u.halfImage(gpu.ImageSpec{Name: "specular albedo table", Sampler: gpu.Smooth}, albedoTable)
	mirrorSide := min(max(1<<bits.Len(uint(size.X/8)), 128), largestMirror)
	filtered := func(name string, side, levels int, diffuse bool) *gpu.Image {
		cube := u.scope.Image(gpu.ImageSpec{
			Name: name, Size: image.Pt(side, side), Cube: true, Layers: 6, Levels: levels, Sampler: gpu.Smooth,
			Format: gpu.RGBA16F, Usage: gpu.Sampled | gpu.Storage,
		})
		for level := range levels {
			m.filters = append(m.filters, filter(m.panorama, u.scope.Level(cube, level), gpu.Constants{"DIFFUSE": gpu.Flag(diffuse), "MIRROR_SIDE": mirrorSide}))
		}
		return cube
	}
	m.diffuse = filtered("sky diffuse light", diffuseSide, 1, true)
	m.specular = filtered("sky specular light", mirrorSide, shaders.RoughestLevel+1, false)
	return m
}

func filter(panorama, faces *gpu.Image, constants gpu.Constants) gpu.Pass {
	groups := (faces.Size.X + shaders.GroupSide - 1) / shaders.GroupSide
	return gpu.Pass{
		Name:   skyPass,
		Reads:  gpu.Bindings{"panorama": panorama},
		Writes: gpu.Bindings{"faces": faces},
		Steps: []gpu.Step{{
			Pipeline: gpu.Pipeline{Compute: "skyfilter.comp", Constants: constants},
			Record:   func(c *gpu.Commands) { c.Dispatch(groups, groups, faces.Layers) },
		}},
	}
}

// filtering gives the filters the uniforms that have the sky's turn.
func (m *SkyMaps) filtering(frame *gpu.Buffer) []gpu.Pass {
	passes := slices.Clone(m.filters)
	for n := range passes {
		passes[n].Reads = passes[n].Reads.With(gpu.Bindings{"frame": frame})
	}
	return passes
}

// firstFiltering is for a scene that has no frame yet.
func (m *SkyMaps) firstFiltering(scope *gpu.Scope, sky prepare.Sky) []gpu.Pass {
	frame := scope.Buffer("the sky's turn", gpu.SizeOf[shaders.Frame](1), gpu.UniformBuffer, gpu.OnHost)
	if m.turn = sky.Turn; scope.Err() == nil {
		gpu.As[shaders.Frame](frame.Bytes)[0] = shaders.Frame{SkyTurn: sky.Turn}
	}
	return m.filtering(frame)
}

// FollowSky returns the passes that bring the maps up to date with a sky that follows the sun, or a picture that is turned.
// Each frame calls advance first, and they run only if the sky has changed.
func (s *Scene) FollowSky(scope *gpu.Scope, frame *gpu.Buffer) (passes []gpu.Pass, advance func()) {
	m, changed := &s.SkyMaps, false
	passes = m.filtering(frame)
	advance = func() { changed, m.turn = m.turn != s.Sky.Turn, s.Sky.Turn }
	if s.Sky.FollowsSun {
		count := m.panorama.Size.X * m.panorama.Size.Y
		texels := gpu.NewStream[halfTexel](scope, "sky texels", count, 0)
		passes = slices.Concat([]gpu.Pass{gpu.Filling(skyPass, m.panorama, texels.Buffer), gpu.Mipmapping(skyPass, m.panorama)}, passes)
		advance = func() {
			revision := s.Revisions.Sky + s.Drift.Sky
			if changed, m.revision = m.revision != revision, revision; changed {
				toHalves(texels.Write(count), s.Sky.Panorama)
			}
		}
	}
	for n := range passes {
		passes[n].When = func() bool { return changed }
	}
	return passes, advance
}

func (u *uploader) halfImage(spec gpu.ImageSpec, source prepare.FloatImage) *gpu.Image {
	spec.Size, spec.Format = sizeOf(source), gpu.RGBA16F
	return u.image(spec, gpu.SizeOf[halfTexel](1), func(bytes []byte) error {
		toHalves(gpu.As[halfTexel](bytes), source)
		return nil
	})
}

func toHalves(texels []halfTexel, source prepare.FloatImage) {
	for n := range texels {
		c := source.At(n%source.Width, n/source.Width)
		texels[n] = halfTexel{gpu.ToHalf(c[0]), gpu.ToHalf(c[1]), gpu.ToHalf(c[2])}
	}
}

func sizeOf(i prepare.FloatImage) image.Point { return image.Pt(i.Width, i.Height) }
