package gpuscene

import (
	"context"
	"fmt"
	"image"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/scenes/prepare"
)

const (
	// Normals and roughness show their blur at a slant less than colours do.
	colourAnisotropy, dataAnisotropy = 8, 4
	// targetBytes is the video memory that textures leave for the frame's targets, unless that is over half of what is free.
	targetBytes = 768 << 20
	// parkingBytes holds about what can be decoded while the compressor compiles.
	parkingBytes = 256 << 20
)

// textureSet is a scene's images on their way to the device.
type textureSet struct {
	*uploader
	sources []prepare.Image
	// images are nil for those that are yet to come, or must be tried again.
	images []*gpu.Image
	// They may keep room bytes. The spare ones are the targets', but free until those are made.
	room, spare int
}

// uploadWithTextures adds the images to the uploads, and runs them all.
func (s *Scene) uploadWithTextures(ctx context.Context, u *uploader, c *prepare.Content, free int) {
	spare := min(targetBytes, free/2)
	t := &textureSet{u, c.Images, make([]*gpu.Image, len(c.Images)), free - spare, spare}
	for n := range t.sources {
		source, device := &t.sources[n], s.scope.Device
		for max(source.Size().X, source.Size().Y) > int(device.Limits.MaxImageDimension2D) {
			source.Dropped++
		}
		source.Compress = source.Compress && s.Compressed && device.CanCompress(source.Size()) && worthCompressing(device, source)
	}
	t.uploadMissing(ctx)
	// Which ones compress badly is known only now. Fitting them afterward keeps the result free of the workers' order.
	for n, source := range t.sources {
		if t.images[n] == nil {
			t.sources[n] = source.Plain()
		}
	}
	firstCoverage := len(c.Images)
	c.AddCoverage(gpu.MaxTextures)
	t.sources, t.images = c.Images, append(t.images, make([]*gpu.Image, len(c.Images)-len(t.images))...)
	if t.uploadMissing(ctx); s.scope.Err() != nil {
		return
	}
	entries, unblended := make([]gpu.Texture, len(c.Textures)), make([]gpu.Texture, len(c.Textures))
	for n, texture := range c.Textures {
		entries[n] = gpu.Texture{Image: t.images[texture.Image], Sampler: samplerOf(texture.Sampler, t.sources[texture.Image].SRGB)}
		unblended[n] = entries[n]
		// From one mipmap, a fine fence would have the wrong coverage.
		if texture.Image < firstCoverage && !t.sources[texture.Image].HasClearTexels() {
			unblended[n].Sampler.Mipmaps = gpu.Nearest
		}
	}
	s.OneMipmapEach = s.scope.Textures("scene textures, by their nearest mipmaps", unblended)
	s.images, s.textures, s.Shortfall = t.images, s.scope.Textures("scene textures", entries), t.shortfall()
}

// A software device samples BC7 over ten times as slowly, which only a large saving is worth.
func worthCompressing(device *gpu.Device, source *prepare.Image) bool {
	return !device.IsSoftware() || source.OwnLevels() > 0 || source.Size().X*source.Size().Y >= 2048*2048
}

func (t *textureSet) uploadMissing(ctx context.Context) {
	var missing []*prepare.Image
	room, plainBytes := t.room, 0
	for n := range t.sources {
		if source := &t.sources[n]; t.images[n] == nil {
			plain := source.Plain()
			missing, plainBytes = append(missing, source), plainBytes+plain.Bytes()
		} else {
			room -= source.Bytes()
		}
	}
	left, roomy := prepare.Fit(missing, room), plainBytes <= room
	// Parking only saves time, so it must cost no texture a mipmap.
	parking := 0
	if roomy { // any of them may yet stay plain
		left = room - plainBytes
		parking = min(left/2, parkingBytes)
	}
	fitToCompressor(missing, t.spare+left-parking, roomy)
	compressor := gpu.NewCompressor(t.scope, parking)
	defer compressor.Release()
	for n := range t.sources {
		if t.images[n] == nil {
			t.uploads = append(t.uploads, t.upload(compressor, &t.sources[n], &t.images[n], roomy))
		}
	}
	t.scope.Upload(ctx, t.uploads...)
	t.scope.Upload(ctx, compressor.Postponed()...)
	t.uploads = nil
}

// fitToCompressor sees that the images can be compressed in so much working memory, or need not be.
func fitToCompressor(images []*prepare.Image, working int, roomy bool) {
	images = slices.DeleteFunc(slices.Clone(images), func(i *prepare.Image) bool { return !i.Compress || i.OwnLevels() > 0 })
	if slices.ContainsFunc(images, func(i *prepare.Image) bool { return i.SRGB != images[0].SRGB }) {
		working /= 2
	}
	for _, i := range images {
		for i.Compress && gpu.CompressorBytes(i.Size()) > working && i.Size() != image.Pt(1, 1) {
			if i.Compress = !roomy; i.Compress {
				i.Dropped++
			}
		}
	}
}

// upload leaves the result nil if the file's mipmaps are damaged, or if it compresses badly and room may be short.
func (t *textureSet) upload(compressor *gpu.Compressor, source *prepare.Image, result **gpu.Image, roomy bool) (upload gpu.Upload) {
	spec := gpu.ImageSpec{Name: "texture " + source.Name, Size: source.Size(), Levels: gpu.AllLevels(source.Size()), Format: gpu.RGBA8}
	if source.SRGB {
		spec.Format = gpu.RGBA8SRGB
	}
	switch {
	case source.OwnLevels() > 0:
		if spec.Levels = source.OwnLevels(); source.Compress {
			spec.Format = spec.Format.Compressed()
		}
		*result, upload = gpu.UploadLevels(t.scope, spec, func(levels []byte) error {
			if source.Transcode(levels) != nil { // the reader has warned of it
				*result = nil
			}
			return nil
		})
		return upload
	case source.Compress:
		upload = compressor.Upload(gpu.Compression{Spec: spec, Fill: source.Decode, Accept: source.Tolerates, OrPlain: roomy, Result: result})
	default:
		*result, upload = gpu.UploadImage(t.scope, spec, 4, source.Decode)
	}
	return upload.WithRoom(source.DecodeBytes())
}

func (t *textureSet) shortfall() string {
	reduced, most := 0, 0
	for _, source := range t.sources {
		reduced, most = reduced+min(source.Dropped, 1), max(most, source.Dropped)
	}
	if reduced == 0 {
		return ""
	}
	return fmt.Sprintf("%s has %d MB of video memory for textures, so %d of %d lose their finest mipmaps, down to 1/%d of their width",
		t.scope.Device.Name, t.room>>20, reduced, len(t.sources), 1<<most)
}

func samplerOf(s scenes.Sampler, isColour bool) gpu.Sampler {
	wraps := [...]gpu.Wrap{scenes.Repeat: gpu.Repeat, scenes.Clamp: gpu.Clamp, scenes.Mirror: gpu.Mirror}
	filter := func(nearest bool) gpu.Filter { return [2]gpu.Filter{gpu.Linear, gpu.Nearest}[gpu.Flag(nearest)] }
	mipmaps := s.Minify.Mipmaps
	sampler := gpu.Sampler{
		Magnify: filter(s.Nearest), Minify: filter(s.Minify.Nearest), Mipmaps: filter(mipmaps != scenes.BlendedMipmaps), FinestOnly: mipmaps == scenes.NoMipmaps,
		U: wraps[s.WrapU], V: wraps[s.WrapV],
	}
	// Some drivers filter linearly whenever anisotropy is on. NEAREST_MIPMAP_LINEAR has it even so: it is OpenGL's default, which files name without meaning it.
	if !s.Nearest && mipmaps == scenes.BlendedMipmaps {
		sampler.Anisotropy = [2]float32{dataAnisotropy, colourAnisotropy}[gpu.Flag(isColour)]
	}
	return sampler
}
