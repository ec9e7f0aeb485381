package prepare

import (
	"encoding/binary"
	"slices"

	"vrrender/scenes/clusters"
	"vrrender/visibility"
)

// packedClusters are a mesh's coarser ones, which wait for those of all the others.
// Neighbouring indices are close, so each is kept as a difference, in a byte or two.
type packedClusters struct {
	list        []packedCluster
	differences []byte
}

type packedCluster struct {
	bounds             visibility.Box
	firstByte, indices int
}

func pack(from []clusters.Cluster) packedClusters {
	list, differences := make([]packedCluster, len(from)), []byte(nil)
	for n, c := range from {
		list[n] = packedCluster{c.Bounds, len(differences), len(c.Indices)}
		var last int64
		for _, index := range c.Indices {
			differences, last = binary.AppendVarint(differences, int64(index)-last), int64(index)
		}
	}
	return packedClusters{list, slices.Clone(differences)} // which has no spare room
}

// unpack writes some of a cluster's indices, from its own first on.
func (p *packedClusters) unpack(cluster, first int, to []uint32) {
	differences := p.differences[p.list[cluster].firstByte:]
	var index int64
	for n := -first; n < len(to); n++ {
		difference, size := binary.Varint(differences)
		if index, differences = index+difference, differences[size:]; n >= 0 {
			to[n] = uint32(index)
		}
	}
}
