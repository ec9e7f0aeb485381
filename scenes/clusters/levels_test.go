package clusters

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/scenetest"
)

// simplified is a mesh with its levels.
type simplified struct {
	Source
	Levels
}

func simplify(t *testing.T, source Source) simplified {
	t.Helper()
	b := newBuilder(t)
	var err error
	source.Widest = anyWidth
	if source.Clusters, err = b.Cut(t.Context(), source.Mesh, anyWidth); err != nil {
		t.Fatal(err)
	}
	levels, err := b.Simplify(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return simplified{source, levels}
}

// drawn chooses as the shaders do.
func (s simplified) drawn(goodEnough func(Group) bool) (indices []uint32, clusters int) {
	for n, c := range slices.Concat(s.Clusters, s.Coarser) {
		if l := s.Lineages[n]; (l.MadeBy == NoGroup || goodEnough(s.Groups[l.MadeBy])) && (l.ReplacedBy == NoGroup || !goodEnough(s.Groups[l.ReplacedBy])) {
			indices, clusters = append(indices, c.Indices...), clusters+1
		}
	}
	return indices, clusters
}

func (s simplified) within(allowed float32) []uint32 {
	indices, _ := s.drawn(func(g Group) bool { return g.Error <= allowed })
	return indices
}

func (s simplified) corners(t []uint32) (a, b, c mgl32.Vec3) {
	return s.Positions[t[0]], s.Positions[t[1]], s.Positions[t[2]]
}

func TestEveryViewDrawsAClosedSurfaceOnce(t *testing.T) {
	// A knobbly ring, whose grid's opposite edges meet but for rounding.
	s := simplify(t, Source{Mesh: scenetest.AddSurface(&scenes.Mesh{}, 200, 100, func(u, v float64) mgl32.Vec3 {
		u, v = 2*math.Pi*u, 2*math.Pi*v
		tube := 0.3 + 0.02*math.Sin(9*u)*math.Cos(5*v)
		return mgl32.Vec3{float32((1 + tube*math.Cos(v)) * math.Cos(u)), float32(tube * math.Sin(v)), float32((1 + tube*math.Cos(v)) * math.Sin(u))}
	})})
	place := func(vertex uint32) uint32 { return vertex/201%100*200 + vertex%201%200 }
	sizes := map[int]bool{}
	for angle := float32(1e-4); angle < 1; angle *= 1.5 {
		head := mgl32.Vec3{1.4 + 30*angle, 0.1, 0}
		indices, clusters := s.drawn(func(g Group) bool { return g.Error <= angle*(head.Sub(g.Centre).Len()-g.Radius) })
		unmatched := map[[2]uint32]int{}
		for t := range slices.Chunk(indices, 3) {
			for n := range t {
				unmatched[[2]uint32{place(t[n]), place(t[(n+1)%3])}]++
				unmatched[[2]uint32{place(t[(n+1)%3]), place(t[n])}]--
			}
		}
		for edge, count := range unmatched {
			if count != 0 {
				t.Fatalf("at %v radians the edge %v is open", angle, edge)
			}
		}
		var volume float32
		for t := range slices.Chunk(indices, 3) {
			a, b, c := s.corners(t)
			volume += a.Dot(b.Cross(c)) / 6
		}
		if whole := 2 * math.Pi * math.Pi * 0.3 * 0.3; angle < 0.02 && math.Abs(float64(volume)/whole-1) > 0.03 || clusters > len(s.Clusters)+s.Surplus {
			t.Errorf("at %v radians %d clusters hold %v m³, want %v", angle, clusters, volume, whole)
		}
		sizes[len(indices)] = true
	}
	if len(sizes) < 10 {
		t.Errorf("the views drew only these numbers of indices: %v", sizes)
	}
}

func TestALevelIsWithinItsErrorOfTheTrueSurface(t *testing.T) {
	s := simplify(t, Source{Mesh: scenetest.Hills(150)})
	if got := s.within(0); len(got) != len(s.Indices) {
		t.Errorf("with no error allowed there are %d indices of %d", len(got), len(s.Indices))
	}
	for allowed, most := range map[float32]int{0.002: 16000, 0.008: 4000, 0.03: 600} {
		indices, worst := s.within(allowed), 0.0
		for t := range slices.Chunk(indices, 3) {
			a, b, c := s.corners(t)
			upright := float64(b.Sub(a).Cross(c.Sub(a)).Normalize().Y())
			for _, p := range []mgl32.Vec3{a.Add(b).Mul(0.5), b.Add(c).Mul(0.5), c.Add(a).Mul(0.5), a.Add(b).Add(c).Mul(1.0 / 3)} {
				worst = max(worst, upright*math.Abs(float64(p.Y())-scenetest.HillsHeight(float64(p.X()), float64(p.Z()))))
			}
		}
		if worst > float64(allowed) || len(indices) > 3*most {
			t.Errorf("allowed %v m, it is off by %v with %d triangles, want at most %d", allowed, worst, len(indices)/3, most)
		}
	}
}

func TestAWireOnALargeSurfaceStays(t *testing.T) {
	m := scenetest.Hills(30)
	wire := uint32(len(m.Positions))
	s := simplify(t, Source{Mesh: scenetest.AddPipe(m, mgl32.Vec3{0.5, 0, 0.5}, 0.0005, 0.6)})
	for allowed := float32(0.001); allowed < 0.1; allowed *= 1.3 {
		var area float64
		for t := range slices.Chunk(s.within(allowed), 3) {
			if a, b, c := s.corners(t); t[0] >= wire {
				area += float64(b.Sub(a).Cross(c.Sub(a)).Len()) / 2
			}
		}
		if share := area / (2 * math.Pi * 0.0005 * 0.6); share < 0.75 {
			t.Errorf("allowed %v m, a wire of 0.6 keeps %.2f of its area", allowed, share)
		}
	}
}

func TestOnlyTheEdgesThatMeetOthersAreLocked(t *testing.T) {
	pipe := scenetest.AddPipe(&scenes.Mesh{}, mgl32.Vec3{}, 0.1, 1)
	lone, lower, upper := new(*pipe), new(*pipe), new(*pipe)
	many := make([]mgl32.Mat4, 20*sampledInstances)
	for n := range many {
		many[n] = mgl32.Translate3D(float32(n)/4, 0, 0)
	}
	// The upper one is upside down, on an instance that is not among those sampled.
	locked, err := SharedBorders(t.Context(), []Placed{
		{lone, []mgl32.Mat4{mgl32.Translate3D(0, 0, 5)}},
		{lower, many},
		{upper, []mgl32.Mat4{mgl32.Translate3D(0.75, 2, 0).Mul4(mgl32.HomogRotate3DX(math.Pi))}},
	}, 320)
	top := scenes.InOrder(5 * 25)[4*25:][:24]
	if want := [][]uint32{nil, top, top}; err != nil || !reflect.DeepEqual(locked, want) {
		t.Fatalf("got %v and %v, want %v", locked, err, want)
	}
	coarsest := simplify(t, Source{Mesh: lower, Locked: top}).within(math.MaxFloat32)
	for _, vertex := range top[1:] { // the first has a twin across the seam
		if !slices.Contains(coarsest, vertex) || len(coarsest) > len(pipe.Indices)/2 {
			t.Fatalf("the coarsest level should be simple, and have the locked vertex %d: %v", vertex, coarsest)
		}
	}
}

func TestATextureKeepsItsSeamsAndItsPlace(t *testing.T) {
	// Two halves of a flat sheet, from different places in a picture, and stretched unevenly.
	m := &scenes.Mesh{}
	uvAt := func(half int, p mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{p.X() + 5*float32(half), p.Z() * p.Z()} }
	for half := range 2 {
		scenetest.AddSurface(m, 20, 40, func(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(u+float64(half)) / 2, 0, float32(v)} })
		for _, p := range m.Positions[len(m.UVs[0]):] {
			m.UVs[0] = append(m.UVs[0], uvAt(half, p))
		}
	}
	const allowed = 0.01
	s := simplify(t, Source{Mesh: m, Textured: true})
	indices := s.within(allowed)
	for corners := range slices.Chunk(indices, 3) {
		a, b, c := s.corners(corners)
		middle, uv := a.Add(b).Add(c).Mul(1.0/3), m.UVs[0][corners[0]].Add(m.UVs[0][corners[1]]).Add(m.UVs[0][corners[2]]).Mul(1.0/3)
		if want := uvAt(int(2*middle.X()), middle); uv.Sub(want).Len() > 2*allowed || len(indices) > len(m.Indices)/4 {
			t.Fatalf("with %d indices, %v is textured from %v, want %v", len(indices), middle, uv, want)
		}
	}
}

func TestTheLevelsAreTheSameEachTime(t *testing.T) {
	if a, b := simplify(t, Source{Mesh: scenetest.Hills(100)}), simplify(t, Source{Mesh: scenetest.Hills(100)}); !reflect.DeepEqual(a, b) {
		t.Error("they differ")
	}
}
