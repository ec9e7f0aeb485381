package motion

import (
	"math"
	"strconv"
)

// Ratios are named to two figures, up to a million.
const namesInADecade, namedDecades = 90, 6

// scaleNames are made beforehand, since a frame allocates nothing. The reductions come first.
var scaleNames = func() (names [2][namesInADecade * namedDecades]string) {
	for n := range names[0] {
		ratio := strconv.FormatFloat(float64(10+n%namesInADecade)*math.Pow10(n/namesInADecade)/10, 'f', -1, 64)
		names[0][n], names[1][n] = "1:"+ratio, ratio+":1"
	}
	return names
}()

// scaleName writes a scale as a drawing does, such as 1:50 or 2:1.
func scaleName(scale float32) string {
	ratio, names := 1/float64(scale), &scaleNames[0]
	if scale > 1 {
		ratio, names = float64(scale), &scaleNames[1]
	}
	decade := int(math.Log10(ratio))
	n := decade*namesInADecade + int(math.Round(10*ratio/math.Pow10(decade))) - 10
	return names[min(max(n, 0), len(names)-1)]
}
