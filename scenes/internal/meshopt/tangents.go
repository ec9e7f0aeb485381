package meshopt

import "vrrender/scenes/internal/sandbox"

// CornerFloats is a position, a normal and a UV.
const CornerFloats = 8

// Tangents returns MikkTSpace's for each corner of some triangles, as four floats. One is zero where the UVs give it no direction.
func Tangents(corners []float32) (result []float32, err error) {
	const (
		compatible, zeroFallback = 1, 2 // of meshopt_TangentX
		stride                   = wordBytes * CornerFloats
		roomPerCorner            = 256
	)
	count := len(corners) / CornerFloats
	err = tangents.Run(roomPerCorner*count, func(s *sandbox.Sandbox) {
		output, input := s.Allocate(4*wordBytes*count), put(s, corners)
		s.Call("meshopt_generateTangents", output, 0, count, input, count, stride, input+3*wordBytes, stride, input+6*wordBytes, stride, compatible|zeroFallback)
		result = get[float32](s, output, 4*count)
	})
	return result, err
}
