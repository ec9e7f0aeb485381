package prepare

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"vrrender/scenes/clusters"
)

func TestAnyRunOfPackedIndicesComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list []clusters.Cluster
		for _, indices := range rapid.SliceOfN(rapid.SliceOfN(rapid.Uint32(), 1, 30), 1, 5).Draw(t, "indices") {
			list = append(list, clusters.Cluster{Indices: indices})
		}
		packed := pack(list)
		for n, c := range list {
			first := rapid.IntRange(0, len(c.Indices)).Draw(t, "first")
			got := make([]uint32, rapid.IntRange(0, len(c.Indices)-first).Draw(t, "length"))
			if packed.unpack(n, first, got); !slices.Equal(got, c.Indices[first:][:len(got)]) || packed.list[n].indices != len(c.Indices) {
				t.Fatalf("from %d on, %v came back as %v", first, c.Indices, got)
			}
		}
	})
}
