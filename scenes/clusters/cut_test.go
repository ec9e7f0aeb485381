package clusters

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/scenes"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

const anyWidth = math.MaxFloat32

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func newBuilder(t *testing.T) Builder {
	b := NewBuilder()
	t.Cleanup(b.Close)
	return b
}

// canonical sorts the triangles, each turned to start at its least corner, which keeps its winding.
func canonical(indices []uint32, corners int) (all [][]uint32) {
	for t := range slices.Chunk(indices, corners) {
		least := t
		for n := range t {
			if turned := slices.Concat(t[n:], t[:n]); slices.Compare(turned, least) < 0 {
				least = turned
			}
		}
		all = append(all, least)
	}
	slices.SortFunc(all, slices.Compare)
	return all
}

func TestClustersHoldEveryTriangleOnce(t *testing.T) {
	b := newBuilder(t)
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Float32Range(-1e3, 1e3)
		scale := rapid.SampledFrom([]float32{1, 1e-20, 1e22}).Draw(t, "scale")
		m := &scenes.Mesh{Topology: scenes.Topology(rapid.IntRange(0, 2).Draw(t, "topology"))}
		m.Positions = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) mgl32.Vec3 {
			return mgl32.Vec3{coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z")}.Mul(scale)
		}), 1, 40).Draw(t, "positions")
		corners := m.Topology.Corners()
		count := corners * rapid.IntRange(0, 4*Triangles).Draw(t, "triangles")
		m.Indices = rapid.SliceOfN(rapid.Uint32Range(0, uint32(len(m.Positions)-1)), count, count).Draw(t, "indices")
		before := slices.Clone(m.Indices)
		clusters, err := b.Cut(context.Background(), m, scale*rapid.Float32Range(0, 1e4).Draw(t, "widest"))
		if err != nil {
			t.Fatal(err)
		}
		var all []uint32
		for _, c := range clusters {
			box := visibility.BoxAround()
			for _, index := range c.Indices {
				box = box.Union(visibility.BoxAround(m.Positions[index]))
			}
			if all = append(all, c.Indices...); len(c.Indices) == 0 || len(c.Indices) > corners*Triangles || c.Bounds != box {
				t.Fatalf("a cluster of %d indices claims %v, and spans %v", len(c.Indices), c.Bounds, box)
			}
		}
		if !slices.Equal(m.Indices, before) || !slices.EqualFunc(canonical(all, corners), canonical(before, corners), slices.Equal) {
			t.Fatal("the triangles, or their winding, changed")
		}
	})
}

func TestFewLargeTrianglesAreStillCutApart(t *testing.T) {
	m := &scenes.Mesh{}
	for n := range uint32(8) {
		x := 10 * float32(n)
		m.Positions, m.Indices = append(m.Positions, mgl32.Vec3{x, 0, 0}, mgl32.Vec3{x + 10, 0, 0}, mgl32.Vec3{x, 1, 0}), append(m.Indices, 3*n, 3*n+1, 3*n+2)
	}
	for widest, want := range map[float32]int{1000: 1, 25: 4, 5: 8} {
		if clusters, err := newBuilder(t).Cut(t.Context(), m, widest); len(clusters) != want {
			t.Errorf("at most %v wide gives %d clusters and %v, want %d", widest, len(clusters), err, want)
		}
	}
}

func TestMeshletsAreNearlyFull(t *testing.T) {
	m := scenetest.Hills(110)
	clusters, err := newBuilder(t).Cut(t.Context(), m, anyWidth)
	if fewest := len(m.Indices) / 3 / Triangles; err != nil || len(clusters) > fewest*11/10 {
		t.Errorf("got %d clusters and %v, where %d would hold it", len(clusters), err, fewest)
	}
}

func TestCuttingAndSimplifyingStopWithTheirContext(t *testing.T) {
	m, b := scenetest.Hills(40), newBuilder(t)
	clusters, _ := b.Cut(t.Context(), m, anyWidth)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, cutting := b.Cut(ctx, m, anyWidth)
	_, simplifying := b.Simplify(ctx, Source{Mesh: m, Clusters: clusters, Widest: anyWidth})
	if !errors.Is(cutting, context.Canceled) || !errors.Is(simplifying, context.Canceled) {
		t.Errorf("got %v and %v", cutting, simplifying)
	}
}
