package prepare

import "sync/atomic"

// aheadBytes keeps the cores busy for about as long as cutting the meshes leaves most of them idle.
const aheadBytes = 32 << 20

// decodeAhead begins on the first images that fit, which the upload then need only copy.
func decodeAhead(images []Image) {
	room := aheadBytes
	for n := range images {
		if i := &images[n]; i.encoded == nil && i.fullSize.X*i.fullSize.Y >= smallestCompressed && i.DecodeBytes() <= room {
			i.decode, room = begunNow(i.decode, i.DecodeBytes()), room-i.DecodeBytes()
		}
	}
}

// begunNow gives its result to the first caller, and keeps none of it.
func begunNow(decode func(texels []byte) error, bytes int) func([]byte) error {
	var waiting atomic.Pointer[func() (*[]byte, error)]
	waiting.Store(new(begin(func() (*[]byte, error) {
		texels := make([]byte, bytes)
		return &texels, decode(texels)
	})))
	return func(texels []byte) error {
		wait := waiting.Swap(nil)
		if wait == nil {
			return decode(texels)
		}
		decoded, err := (*wait)()
		if err == nil {
			copy(texels, *decoded)
		}
		return err
	}
}
