package gpu

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/native/vk"
)

// Workers stage no more between them than so many bytes, or so many times the largest upload. One worker always runs.
const stagingBudget, stagingMultiple = 1 << 30, 12

// Upload is content on its way to the device.
type Upload struct {
	size int
	fill func([]byte) error
	send func(ctx context.Context, c *Commands, staging *Buffer) error
}

const uploaded = Sampled | CopySource | CopyDestination

// UploadBuffer creates a buffer of count values, and the upload that has fill write them.
func UploadBuffer[T any](s *Scope, name string, count int, usage BufferUsage, fill func([]T)) (*Buffer, Upload) {
	buffer := s.Buffer(name, SizeOf[T](count), usage, OnDevice)
	return buffer, Upload{
		size: SizeOf[T](count),
		fill: func(bytes []byte) error {
			fill(As[T](bytes))
			return nil
		},
		send: func(_ context.Context, c *Commands, staging *Buffer) error {
			return c.runAndWait(func() {
				c.use(staging, CopyFrom)
				c.use(buffer, CopyTo)
				c.CopyBuffer(staging, buffer, 0, SizeOf[T](count))
			})
		},
	}
}

// UploadImage creates an image, and the upload that has fill write its texels and makes its mipmaps.
func UploadImage(s *Scope, spec ImageSpec, bytesPerTexel int, fill func([]byte) error) (*Image, Upload) {
	spec.Usage |= uploaded
	target := s.Image(spec)
	return target, Upload{
		size: bytesPerTexel * spec.Size.X * spec.Size.Y * max(spec.Layers, 1),
		fill: fill,
		send: func(_ context.Context, c *Commands, staging *Buffer) error {
			return c.runAndWait(func() { c.fillFromFirstLevel(staging, target) })
		},
	}
}

// WithRoom returns the upload with at least so many bytes for its fill to work in.
func (u Upload) WithRoom(bytes int) Upload {
	u.size = max(u.size, bytes)
	return u
}

// UploadLevels creates a texture, and the upload that has fill write all of its levels, one after another.
func UploadLevels(s *Scope, spec ImageSpec, fill func([]byte) error) (*Image, Upload) {
	spec.Usage |= uploaded
	target := s.Image(spec)
	return target, Upload{
		size: chainBytes(spec.Size, spec.Levels, spec.Format),
		fill: fill,
		send: func(_ context.Context, c *Commands, staging *Buffer) error {
			return c.runAndWait(func() { c.fillLevels(staging, 0, target) })
		},
	}
}

// Textures in a table are in no pass's declaration, so they are left ready for any.
var anyShaderRead = Access{vk.PipelineStage2AllCommandsBit, vk.Access2ShaderReadBit, vk.ImageLayoutShaderReadOnlyOptimal}

func (c *Commands) fillFromFirstLevel(from *Buffer, to *Image) {
	c.use(from, CopyFrom)
	c.use(to, CopyTo)
	c.CopyToImage(from, to, to.Size)
	c.makeMipmaps(to)
	c.use(to, anyShaderRead)
}

func (c *Commands) fillLevels(from *Buffer, offset int, to *Image) {
	regions := make([]vk.BufferImageCopy, to.Levels)
	for level := range regions {
		regions[level] = vk.BufferImageCopy{
			BufferOffset:     vk.DeviceSize(offset + chainBytes(to.Size, level, to.Format)),
			ImageSubresource: to.layers(vk.ImageAspectColorBit, level), ImageExtent: extent3D(to.levelSize(level)),
		}
	}
	c.use(from, CopyFrom)
	c.use(to, CopyTo)
	vk.CmdCopyBufferToImage(c.handle, from.handle, to.handle, CopyTo.layout, regions)
	c.use(to, anyShaderRead)
}

// Upload fills the uploads on all cores, straight into staging memory, and
// copies each to the device as it is done. It begins no more once ctx has ended.
func (s *Scope) Upload(ctx context.Context, uploads ...Upload) {
	uploads = slices.DeleteFunc(slices.Clone(uploads), func(u Upload) bool { return u.size == 0 })
	if s.err != nil || len(uploads) == 0 {
		return
	}
	// Largest first, so that a worker's first staging buffer is large enough for all it takes later.
	slices.SortStableFunc(uploads, func(a, b Upload) int { return cmp.Compare(b.size, a.size) })
	count, staged := 1, uploads[0].size
	for count < min(len(uploads), runtime.GOMAXPROCS(0)) && staged+uploads[count].size <= min(stagingBudget, stagingMultiple*uploads[0].size) {
		staged += uploads[count].size
		count++
	}
	var taken atomic.Int64
	taken.Store(int64(count))
	var workers errgroup.Group
	for first := range count {
		work := func() error {
			own := s.Device.NewScope()
			defer own.Release()
			c, staging := own.commands("upload"), own.Buffer("upload staging", uploads[first].size, 0, OnHost)
			for n := first; n < len(uploads) && own.err == nil; n = int(taken.Add(1)) - 1 {
				own.err = cmp.Or(uploads[n].run(ctx, c, staging), ctx.Err())
			}
			if own.err != nil {
				taken.Store(int64(len(uploads)))
			}
			return own.err
		}
		workers.Go(func() error { return bug.Catch(work) })
	}
	s.err = workers.Wait()
}

func (u Upload) run(ctx context.Context, c *Commands, staging *Buffer) error {
	if err := u.fill(staging.Bytes[:u.size]); err != nil {
		return err
	}
	return u.send(ctx, c, staging)
}
