package visibility_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/visibility"
)

// triangles makes a mask from x, y pairs, three to a triangle.
func triangles(coordinates ...float32) *visibility.Mask {
	mask := new(visibility.Mask)
	for pair := range slices.Chunk(coordinates, 2) {
		mask.Indices = append(mask.Indices, uint32(len(mask.Vertices)))
		mask.Vertices = append(mask.Vertices, mgl32.Vec2(pair))
	}
	return mask
}

func rectangle(left, right, down, up float32) []float32 {
	return []float32{left, down, right, down, right, up, left, down, left, up, right, up}
}

func TestHiddenFraction(t *testing.T) {
	for name, test := range map[string]struct {
		mask *visibility.Mask
		want float64
	}{
		"nil":               {nil, 0},
		"empty":             {triangles(), 0},
		"counter-clockwise": {triangles(0, 0, 1, 0, 0, 1), 0.125},
		"clockwise":         {triangles(0, 0, 0, 1, 1, 0), 0.125},
		"twice over":        {triangles(0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0), 0.125},
		"overlapping":       {triangles(append(rectangle(-1, 0, -1, 1), rectangle(-1, 1, 0, 1)...)...), 0.75},
		"partly outside":    {triangles(rectangle(0.5, 9, -9, 9)...), 0.25},
		"wholly outside":    {triangles(rectangle(2, 3, -1, 1)...), 0},
		"over everything":   {triangles(-1e6, -1e6, 1e6, -1e6, 0, 1e6), 1},
		"no area":           {triangles(0, 0, 1, 1, -1, -1, 0, 0, 0, 0, 0, 0), 0},
		"not a number":      {triangles(0, 0, 1, 0, 0, float32(math.NaN())), 0},
	} {
		if got := test.mask.HiddenFraction(square); !(math.Abs(got-test.want) <= 2e-4) {
			t.Errorf("%s: HiddenFraction = %v, want %v", name, got, test.want)
		}
	}
}

func TestCoverage(t *testing.T) {
	for name, test := range map[string]struct {
		mask *visibility.Mask
		want string
	}{
		"nil":                      {nil, ".... .... .... ...."},
		"top left corner":          {triangles(-1, 1, 0.6, 1, -1, -0.1), "##.. #... .... ...."},
		"centres on a shared edge": {triangles(rectangle(-1, 1, -1, 1)...), "#### #### #### ####"},
		"centres on outer edges":   {triangles(rectangle(-0.75, 0.25, -0.25, 0.75)...), "##.. ##.. .... ...."},
	} {
		var want []bool
		for _, pixel := range strings.ReplaceAll(test.want, " ", "") {
			want = append(want, pixel == '#')
		}
		if got := test.mask.Coverage(square, 4, 4); !slices.Equal(got, want) {
			t.Errorf("%s: Coverage = %v, want %s", name, got, test.want)
		}
	}
}

// depthInMask is how far a point is inside its best triangle; outside all, it is negative.
func depthInMask(mask *visibility.Mask, point mgl64.Vec2) float64 {
	deepest := math.Inf(-1)
	for indices := range slices.Chunk(mask.Indices, 3) {
		least, most := math.Inf(1), math.Inf(-1)
		for i := range 3 {
			a, b := mask.Vertices[indices[i]], mask.Vertices[indices[(i+1)%3]]
			edge := b.Sub(a).Normalize()
			side := float64(edge.X())*(point.Y()-float64(a.Y())) - float64(edge.Y())*(point.X()-float64(a.X()))
			least, most = min(least, side), max(most, side)
		}
		if depth := max(least, -most); depth > deepest {
			deepest = depth
		}
	}
	return deepest
}

func checkCoverage(t rapid.TB, mask *visibility.Mask, fov visibility.FOV, width, height int) {
	left, right, up, down := fov.Tangents()
	for i, hidden := range mask.Coverage(fov, width, height) {
		x, y := i%width, i/width
		depth := depthInMask(mask, mgl64.Vec2{
			float64(left) + float64(right-left)*(float64(x)+0.5)/float64(width),
			float64(up) + float64(down-up)*(float64(y)+0.5)/float64(height),
		})
		if math.Abs(depth) > 1e-5 && hidden != (depth > 0) {
			t.Fatalf("pixel %d,%d: hidden = %v at a depth of %v in the mask", x, y, hidden, depth)
		}
	}
}

func TestCoverageOfAnyMask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := 6 * rapid.IntRange(1, 5).Draw(t, "triangles")
		mask := triangles(rapid.SliceOfN(numbers(-3, 3), count, count).Draw(t, "coordinates")...)
		checkCoverage(t, mask, fovs().Draw(t, "fov"), 37, 23)
	})
}

func TestCoverageOfEachHeadset(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		for _, eye := range headset.Eyes {
			checkCoverage(t, eye.Mask, eye.FOV, 61, 67)
		}
	})
}

func TestOutlineLeavesOutInnerEdges(t *testing.T) {
	for name, test := range map[string]struct {
		mask   *visibility.Mask
		pixels float64
	}{
		"nil":           {nil, 0},
		"a shared edge": {triangles(rectangle(0, 1, 0, 1)...), 400},
		"a T-junction":  {triangles(append(rectangle(-1, 0, -1, 1), rectangle(0, 1, 0, 1)...)...), 800},
		"an overlap":    {triangles(append(rectangle(-1, 0.5, 0, 1), rectangle(0, 1, -1, 0.5)...)...), 800},
		"a nested part": {triangles(append(rectangle(-1, 1, -1, 1), rectangle(0, 0.5, 0, 0.5)...)...), 800},
	} {
		var length float64
		for _, segment := range test.mask.Outline(square, 200, 200) {
			length += segment.To.Sub(segment.From).Len()
		}
		if !(math.Abs(length-test.pixels) < 0.1) {
			t.Errorf("%s: the outline is %v pixels long, want %v", name, length, test.pixels)
		}
	}
}
