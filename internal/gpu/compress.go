package gpu

import (
	"context"
	"image"
	"sync"
	"sync/atomic"

	"vrrender/shaders"
)

const (
	compressPass = "compress textures"
	errorBytes   = shaders.ErrorSums * 4 * 4
	// groupsAcross keeps both sides of a dispatch within what Vulkan promises.
	groupsAcross = 64
)

// Compressor turns textures into BC7 on their way to the device. They take turns in its working
// memory, so a scene need not fit on the device uncompressed.
type Compressor struct {
	// compiling waits for the pipeline, from the first upload on.
	compiling sync.WaitGroup
	begun     bool
	compiled  atomic.Bool
	// parkingLeft is in bytes.
	parkingLeft atomic.Int64

	// lock guards the rest. It is held while commands are recorded, but not while they run.
	lock              sync.Mutex
	textures, parking *Scope
	encoders          map[Format]*encoder
	postponed         []Upload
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
// Until its pipeline has compiled, textures may wait for that in so many bytes of the device's memory.
func NewCompressor(textures *Scope, parkingBytes int) *Compressor {
	k := &Compressor{textures: textures, parking: textures.Device.NewScope(), encoders: map[Format]*encoder{}}
	k.parkingLeft.Store(int64(parkingBytes))
	return k
}

// Release frees the working memory.
func (k *Compressor) Release() {
	k.compiling.Wait()
	k.parking.Release()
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
	if d.HasBC && !d.IsSoftware() { // which has no core to spare, and seldom needs it
		d.compressorPipeline()
	}
}

func (d *Device) compressorPipeline() *recorder {
	source := StandIn(ImageSpec{Format: RGBA8})
	return d.newRecorder((&encoder{source: &source, blocks: &Buffer{}, errors: &Buffer{}}).pass(&Buffer{}))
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

// stagedAt is where a texture's blocks and their errors lie in its staging memory, after its texels.
func stagedAt(size image.Point) (blocks, errors int) {
	blocks = (chainBytes(size, 1, RGBA8) + blockBytes - 1) &^ (blockBytes - 1)
	return blocks, blocks + chainBytes(size, AllLevels(size), BC7)
}

// Upload returns the upload of a texture. If that has to wait, one of [Compressor.Postponed] completes it.
func (k *Compressor) Upload(t Compression) Upload {
	if !k.begun {
		k.begun = true
		k.compiling.Go(func() { k.compiled.Store(k.textures.Device.compressorPipeline().compiled() == nil) }) // the encoder reports a failure
	}
	t.Spec.Levels, t.Spec.Usage = AllLevels(t.Spec.Size), uploaded
	_, errorsAt := stagedAt(t.Spec.Size)
	return Upload{size: errorsAt + errorBytes, fill: t.Fill, send: func(_ context.Context, c *Commands, staging *Buffer) error {
		if parked, err := k.park(c, t, staging); parked || err != nil {
			return err
		}
		return k.compress(c, t, staging, staging, errorsAt)
	}}
}

// park moves a texture to the device if the pipeline is still compiling, so that its worker can decode another.
func (k *Compressor) park(c *Commands, t Compression, staging *Buffer) (parked bool, err error) {
	texelBytes, bytes := stagedAt(t.Spec.Size)
	if k.compiled.Load() || k.parkingLeft.Add(-int64(bytes)) < 0 {
		return false, nil
	}
	return true, k.takeTurn(c, func() (func(), error) {
		held := k.parking.Buffer("texture waiting to be compressed", bytes, 0, OnDevice)
		k.postponed = append(k.postponed, Upload{
			size: errorBytes, fill: func([]byte) error { return nil },
			send: func(_ context.Context, c *Commands, report *Buffer) error { return k.compress(c, t, held, report, 0) },
		})
		return func() {
			c.use(staging, CopyFrom)
			c.use(held, CopyTo)
			c.CopyBuffer(staging, held, 0, texelBytes)
		}, k.parking.err
	})
}

// Postponed returns the uploads that complete those which have been run.
func (k *Compressor) Postponed() (uploads []Upload) {
	uploads, k.postponed = k.postponed, nil
	return uploads
}

// compress makes a texture's mipmaps and encodes them. The blocks go back beside
// the texels, so that once the errors are known either may be copied to the result.
func (k *Compressor) compress(c *Commands, t Compression, texels, report *Buffer, errorsAt int) error {
	blocksAt, _ := stagedAt(t.Spec.Size)
	k.compiling.Wait()
	err := k.takeTurn(c, func() (func(), error) {
		e, err := k.encoderFor(t.Spec)
		return func() {
			c.fillFromFirstLevel(texels, e.source)
			e.clear.record(c)
			e.encode.record(c)
			c.use(e.blocks, CopyFrom)
			c.use(texels, CopyTo)
			c.CopyBuffer(e.blocks, texels, blocksAt, e.blocks.size)
			c.use(e.errors, CopyFrom)
			c.use(report, CopyTo)
			c.CopyBuffer(e.errors, report, errorsAt, errorBytes)
			c.use(report, hostRead)
		}, err
	})
	if err != nil {
		return err
	}
	accepted := t.Accept(meanErrors(As[[4]uint32](report.Bytes[errorsAt:][:errorBytes]), t.Spec.Size))
	if !accepted && !t.OrPlain {
		return nil
	}
	return k.takeTurn(c, func() (func(), error) {
		record := func() { c.fillFromFirstLevel(texels, *t.Result) }
		if accepted {
			t.Spec.Format, record = t.Spec.Format.Compressed(), func() { c.fillLevels(texels, blocksAt, *t.Result) }
		}
		*t.Result = k.textures.Image(t.Spec)
		return record, k.textures.err
	})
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
