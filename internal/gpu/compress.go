package gpu

import (
	"image"
	"sync"

	"vrrender/shaders"
)

const (
	compressPass = "compress textures"
	errorBytes   = shaders.ErrorSums * 4 * 4
	// groupsAcross keeps both sides of a dispatch within what Vulkan promises.
	groupsAcross = 64
)

// Compressor turns textures into BC7 on their way to the device. They take turns in its working
// memory, so the device never holds more than one of each format uncompressed.
type Compressor struct {
	// lock guards both scopes. It is held while commands are recorded, but not while they run.
	lock     sync.Mutex
	textures *Scope
	encoders map[Format]*encoder
}

// encoder is the working memory for textures of one size and format.
type encoder struct {
	scope          *Scope
	source         *Image
	blocks, errors *Buffer
	clear, encode  *recorder
}

// Compression is a texture of four bytes a texel, and what to do with it.
type Compression struct {
	Spec ImageSpec
	// Fill writes the first level at the start of the bytes.
	Fill func([]byte) error
	// Accept judges each channel's mean squared error in the first level, where a channel runs to 255.
	Accept func(meanSquaredError [4]float64) bool
	// OrPlain has a texture that is not accepted kept uncompressed. Without it, there is then no result.
	OrPlain bool
	Result  **Image
}

// NewCompressor returns one whose results belong to a scope. Release it once its uploads are done.
func NewCompressor(textures *Scope) *Compressor {
	return &Compressor{textures: textures, encoders: map[Format]*encoder{}}
}

// Release frees the working memory.
func (k *Compressor) Release() {
	for _, e := range k.encoders {
		e.scope.Release()
	}
}

// CanCompress reports whether a compressor can take a texture of a size.
func (a *Adapter) CanCompress(size image.Point) bool {
	return a.HasBC && chainBytes(size, AllLevels(size), BC7) <= a.largestBuffer(StorageBuffer)
}

// CompressorBytes is the working memory for textures of one size and format.
func CompressorBytes(size image.Point) int {
	return chainBytes(size, AllLevels(size), RGBA8) + chainBytes(size, AllLevels(size), BC7)
}

// CompileCompressor starts on a compressor's pipeline, and does not wait for it.
func (d *Device) CompileCompressor() {
	source := StandIn(ImageSpec{Format: RGBA8})
	if d.HasBC && !d.IsSoftware() { // which has no core to spare, and seldom needs it
		d.newRecorder((&encoder{source: &source, blocks: &Buffer{}, errors: &Buffer{}}).pass(&Buffer{}))
	}
}

func (e *encoder) pass(sourceFormat *Buffer) Pass {
	return Pass{
		Name:  compressPass,
		Reads: Bindings{"source": e.source, "sourceFormat": sourceFormat}, Writes: Bindings{"blocks": e.blocks, "errors": e.errors},
		Steps: []Step{{Pipeline: Pipeline{Compute: "bc7.comp"}, Record: func(c *Commands) {
			const bytesAcross = groupsAcross * shaders.GroupSize * blockBytes
			c.Dispatch(groupsAcross, (e.blocks.size+bytesAcross-1)/bytesAcross, 1)
		}}},
	}
}

func (k *Compressor) encoderFor(spec ImageSpec) (*encoder, error) {
	if e := k.encoders[spec.Format]; e != nil {
		if e.source.Size == spec.Size {
			return e, e.scope.err
		}
		e.scope.Release()
	}
	s := k.textures.Device.NewScope()
	spec.Name, spec.Usage = "texture being compressed", uploaded
	e := &encoder{
		scope: s, source: s.Image(spec),
		blocks: s.Buffer("compressed blocks", chainBytes(spec.Size, spec.Levels, BC7), StorageBuffer, OnDevice),
		errors: s.Buffer("errors of compression", errorBytes, StorageBuffer, OnDevice),
	}
	k.encoders[spec.Format] = e
	sourceFormat := s.Buffer("format being compressed", 4, StorageBuffer, OnHost)
	recorders := s.recorders([]Pass{Zeroing(compressPass, e.errors, errorBytes), e.pass(sourceFormat)})
	if s.err == nil {
		As[uint32](sourceFormat.Bytes)[0], e.clear, e.encode = uint32(Flag(spec.Format == RGBA8SRGB)), recorders[0], recorders[1]
	}
	return e, s.err
}

// Upload makes a texture's mipmaps and encodes them. The blocks and their errors come back to staging
// memory, after the texels, so that either may then be copied to the result.
func (k *Compressor) Upload(t Compression) Upload {
	spec := t.Spec
	spec.Levels, spec.Usage = AllLevels(spec.Size), uploaded
	blocksAt := (chainBytes(spec.Size, 1, spec.Format) + blockBytes - 1) &^ (blockBytes - 1)
	errorsAt := blocksAt + chainBytes(spec.Size, spec.Levels, BC7)
	return Upload{size: errorsAt + errorBytes, fill: t.Fill, send: func(c *Commands, staging *Buffer) error {
		err := k.takeTurn(c, func() (func(), error) {
			e, err := k.encoderFor(spec)
			return func() {
				c.fillFromFirstLevel(staging, e.source)
				e.clear.record(c)
				e.encode.record(c)
				c.use(e.blocks, CopyFrom)
				c.use(e.errors, CopyFrom)
				c.use(staging, CopyTo)
				c.CopyBuffer(e.blocks, staging, blocksAt, e.blocks.size)
				c.CopyBuffer(e.errors, staging, errorsAt, errorBytes)
				c.use(staging, hostRead)
			}, err
		})
		if err != nil {
			return err
		}
		accepted := t.Accept(meanErrors(As[[4]uint32](staging.Bytes[errorsAt:][:errorBytes]), spec.Size))
		if !accepted && !t.OrPlain {
			return nil
		}
		return k.takeTurn(c, func() (func(), error) {
			record := func() { c.fillFromFirstLevel(staging, *t.Result) }
			if accepted {
				spec.Format, record = spec.Format.Compressed(), func() { c.fillLevels(staging, blocksAt, *t.Result) }
			}
			*t.Result = k.textures.Image(spec)
			return record, k.textures.err
		})
	}}
}

// takeTurn runs the commands that prepare returns a function to record.
func (k *Compressor) takeTurn(c *Commands, prepare func() (record func(), err error)) error {
	submit := func() error {
		k.lock.Lock()
		defer k.lock.Unlock()
		record, err := prepare()
		if err != nil {
			return err
		}
		return c.run(record)
	}
	if err := submit(); err != nil {
		return err
	}
	return c.wait()
}

func meanErrors(sums [][4]uint32, size image.Point) (means [4]float64) {
	for _, sum := range sums {
		for channel := range means {
			means[channel] += float64(sum[channel]) / float64(size.X*size.Y)
		}
	}
	return means
}
