package prepare

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// Layout is what is kept of a prepared scene.
type Layout struct {
	Lists
	// Bounds holds every instance, wherever it is or has been.
	Bounds visibility.Sunlit
	// Triangles counts those of the full meshes, and MovingTriangles those of them that move.
	Triangles, MovingTriangles int
	Sun                        Sun
	Sky                        Sky
	// Lights counts all but the main sun.
	Lights int
	// The rows of instances that move come last, and are made on the device in every frame.
	FirstMover, Movers int
	// The vertices and clusters that deform come first in their tables. PoseLength is how many numbers Pose writes.
	DeformedVertices, DeformedClusters, PoseLength int
	// These say what the scene's pipelines must allow for.
	HasExtras, HasTextures, HasMappings, HasSpots, HasSuns bool
	// HasGloss says that some material may be smooth enough for its reflections to be traced.
	HasGloss bool
	// HasShades says that something may dim a lamp, and TracesSeeThrough that rays may meet glass or a blend.
	HasShades, TracesSeeThrough bool
	// TintsSun says that glass or a blend may take a part of the sun, and AnimatesSunTint that its material is animated.
	TintsSun, AnimatesSunTint bool
	Revisions                 Revisions
	Drift                     Drift

	source    *scenes.Scene
	traced    bool
	instances instanceTable
	materials materialTable
	lights    lightTable
	// shades are the rows of instances that may dim a lamp or the bounced light.
	shades map[int]bool
	day    *day
	poses  []*scenes.Motion
}

// Revisions each rise with one kind of change, so that what is cached can tell that it is stale.
type Revisions struct {
	// Geometry is the solid surfaces that stand still, Lights any of them, and Sun its direction.
	Geometry, Materials, Lights, Sun, Sky int
}

// Drift is as Revisions for the changes that animation makes, which what is cached may follow at its own pace.
type Drift struct {
	// Light is anything that bounced light comes from, and Sun its direction.
	Light, Sun, Sky int
}

// Instances counts the scene's own, each of which may have several rows.
func (l *Layout) Instances() int { return len(l.instances.accepted) }

// Rewriter gives the place to write some rows of a table.
type Rewriter[Row any] interface {
	WriteAt(first, count int) []Row
}

// Rewriters has one for each run of rows that a frame may write.
type Rewriters struct {
	Still     Rewriter[shaders.Instance]
	Moving    Rewriter[shaders.Mover]
	Materials Rewriter[shaders.Material]
	Mappings  Rewriter[shaders.Mapping]
	Lights    Rewriter[shaders.Light]
}

// Advance writes what moves, and what has changed since it was last called. It allocates nothing.
func (l *Layout) Advance(to Rewriters) {
	rewrite(to.Still, &l.instances.stale, l.instanceRow)
	l.instances.advance(to.Moving)
	l.followMaterials()
	rewrite(to.Mappings, &l.materials.staleMappings, l.mappingRow)
	rewrite(to.Materials, &l.materials.stale, l.materialRow)
	l.followLights()
	l.lights.stale.include(l.lights.firstMoving, l.Lights)
	rewrite(to.Lights, &l.lights.stale, l.lightRow)
}

// span is a range of rows. It is empty if its ends are equal.
type span struct{ first, end int }

func (s *span) include(first, end int) {
	if s.first == s.end {
		*s = span{first, end}
	} else if first != end {
		*s = span{min(s.first, first), max(s.end, end)}
	}
}

func rewrite[Row any](to Rewriter[Row], stale *span, row func(int) Row) {
	if stale.first != stale.end {
		fill(to.WriteAt(stale.first, stale.end-stale.first), stale.first, row)
	}
	*stale = span{}
}

func fill[Row any](to []Row, first int, row func(int) Row) {
	for n := range to {
		to[n] = row(first + n)
	}
}

// FloatImage is a picture of linear values.
type FloatImage struct {
	Width, Height int
	At            func(x, y int) mgl32.Vec3
}
