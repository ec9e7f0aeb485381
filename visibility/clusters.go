package visibility

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// ClusterTriangles is the most triangles in a cluster.
const ClusterTriangles = 256

// Cluster is a run of triangles that lie close together, and so are hidden together.
type Cluster struct {
	FirstIndex, IndexCount int
	Bounds                 Box
}

// Clusters cuts a mesh into clusters, each no wider than widest unless its triangles
// are. It returns the indices in the order that the clusters refer to.
func Clusters(positions []mgl32.Vec3, indices []uint32, widest float32) ([]uint32, []Cluster) {
	c := cutter{positions: positions, source: indices, widest: widest, indices: make([]uint32, 0, len(indices))}
	triangles := make([]located, len(indices)/3)
	for n := range triangles {
		corners := indices[3*n:]
		triangles[n] = located{positions[corners[0]].Add(positions[corners[1]]).Add(positions[corners[2]]).Mul(1.0 / 3), uint32(n)}
	}
	c.cut(triangles)
	return c.indices, c.clusters
}

type located struct {
	centre mgl32.Vec3
	number uint32
}

type cutter struct {
	positions       []mgl32.Vec3
	source, indices []uint32
	widest          float32
	clusters        []Cluster
}

func (c *cutter) cut(triangles []located) {
	centres := BoxAround()
	for n := range triangles {
		centres.grow(&triangles[n].centre)
	}
	// Centres span about half as much as the two triangles of a wall do.
	if size := centres.HalfSize(); len(triangles) <= ClusterTriangles && 4*size.Len() <= c.widest || len(triangles) == 1 {
		c.emit(triangles)
		return
	}
	middle := partition(triangles, centres)
	c.cut(triangles[:middle])
	c.cut(triangles[middle:])
}

// partition splits across the longest side of the centres' box, and returns where the second part starts.
func partition(triangles []located, centres Box) (middle int) {
	size := centres.HalfSize()
	axis := slices.Index(size[:], slices.Max(size[:]))
	plane := centres.Centre()[max(axis, 0)]
	for n := range triangles {
		if triangles[n].centre[max(axis, 0)] < plane {
			triangles[n], triangles[middle] = triangles[middle], triangles[n]
			middle++
		}
	}
	if middle == 0 || middle == len(triangles) { // all at one place
		return len(triangles) / 2
	}
	return middle
}

func (c *cutter) emit(triangles []located) {
	// The file's own order is usually the best for the vertex cache.
	slices.SortFunc(triangles, func(a, b located) int { return int(a.number) - int(b.number) })
	cluster := Cluster{len(c.indices), 3 * len(triangles), BoxAround()}
	for _, t := range triangles {
		for _, index := range c.source[3*int(t.number):][:3] {
			c.indices = append(c.indices, index)
			cluster.Bounds.grow(&c.positions[index])
		}
	}
	c.clusters = append(c.clusters, cluster)
}

// grow is a quicker Union, for one finite point.
func (b *Box) grow(point *mgl32.Vec3) {
	for axis, value := range point {
		if value < b.Min[axis] {
			b.Min[axis] = value
		}
		if value > b.Max[axis] {
			b.Max[axis] = value
		}
	}
}
