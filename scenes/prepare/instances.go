package prepare

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/shaders"
)

// ErrUnprepared is the error of a change that would need another pipeline, texture or row.
var ErrUnprepared = errors.New("the scene was not prepared for that change, and must be loaded again")

const noRow = -1

// instanceTable keeps each kind together, as a pipeline draws only one. An instance has
// a row for each kind that it may become, and all of them but one are hidden.
type instanceTable struct {
	rows []instanceRow
	// accepted has one for each of the scene's instances. Rows are made from these, so a refused change never shows.
	accepted []acceptedInstance
	// moving has one for each of the last rows, and movingTo is where writeMoving writes them.
	moving      []movingRow
	movingTo    []shaders.Mover
	writeMoving *parallel.Loop
	stale       span
}

type acceptedInstance struct {
	transform mgl32.Mat4
	mesh      *scenes.Mesh
	motion    *scenes.Motion
	firstRow  int32
}

type instanceRow struct {
	source, nextRow int32
	material        uint32
	kind            Kind
	shown           bool
}

// movingRow is all that a frame needs to write a row, kept small since reading it is most of the work.
type movingRow struct {
	motion                              *scenes.Motion
	material                            uint32
	shown, flips, mirrored, doubleSided bool
}

// rowsPerCore is how many rows a core takes at a time.
const rowsPerCore = 512

// flips says that the instance changes hands as it moves, and so has rows for both.
func flips(instance *scenes.Instance) bool {
	return instance.Motion != nil && instance.Motion.Flips && instance.Mesh.Topology == scenes.Triangles
}

func (l *Layout) kindsOf(instance *scenes.Instance, kinds []Kind) []Kind {
	for material := range materialsOf(instance) {
		kind := kindOf(instance, l.materials.kinds[l.materials.rowOf[material]])
		if slices.Contains(kinds, kind) {
			continue
		}
		if kinds = append(kinds, kind); flips(instance) {
			kind.Mirrored = !kind.Mirrored
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (l *Layout) listInstances(c *Content, order []int, meshOf []*mesh) {
	t := &l.instances
	var kinds []Kind
	for _, n := range order {
		instance := &l.source.Instances[n]
		l.Triangles += len(instance.Mesh.Indices) / 3
		if instance.Motion != nil {
			l.MovingTriangles += len(instance.Mesh.Indices) / 3
		}
		kinds = l.kindsOf(instance, kinds[:0])
		for _, kind := range kinds {
			t.rows = append(t.rows, instanceRow{source: int32(n), material: l.materials.rowOf[instance.Material], kind: kind})
		}
	}
	slices.SortFunc(t.rows, func(a, b instanceRow) int {
		return cmp.Or(cmp.Compare(a.kind.rank(), b.kind.rank()), cmp.Compare(a.material, b.material),
			meshOf[a.source].firstCluster-meshOf[b.source].firstCluster, int(a.source-b.source))
	})
	t.accepted = make([]acceptedInstance, len(order))
	for n := range t.accepted {
		instance := &l.source.Instances[n]
		t.accepted[n] = acceptedInstance{instance.Transform, instance.Mesh, instance.Motion, noRow}
	}
	for n := range t.rows {
		row := &t.rows[n]
		row.nextRow, t.accepted[row.source].firstRow = t.accepted[row.source].firstRow, int32(n)
		if instance := &l.source.Instances[row.source]; row.kind.Moving {
			t.moving = append(t.moving, movingRow{motion: instance.Motion, flips: flips(instance), mirrored: row.kind.Mirrored, doubleSided: row.kind.DoubleSided})
		}
	}
	l.FirstMover, l.Movers, t.writeMoving = len(t.rows)-len(t.moving), len(t.moving), parallel.NewLoop(rowsPerCore, t.placeMoving)
	for n := range l.source.Instances {
		instance := &l.source.Instances[n]
		l.show(n, kindOf(instance, l.materials.kinds[l.materials.rowOf[instance.Material]]))
	}
	t.stale = span{}
	c.Instances = tableFrom(len(t.rows), l.instanceRow)
}

// InstanceChanged takes up an instance's transform, material and whether it is hidden.
func (l *Layout) InstanceChanged(n int) error {
	if len(l.source.Instances) != l.Instances() {
		return ErrUnprepared
	}
	instance, accepted := &l.source.Instances[n], &l.instances.accepted[n]
	material, known := l.materials.rowOf[instance.Material]
	if !known || instance.Mesh != accepted.mesh || instance.Motion != accepted.motion {
		return ErrUnprepared
	}
	if l.traced && instance.Motion == nil && instance.Transform != accepted.transform { // its surfels would stay behind
		return ErrUnprepared
	}
	kind, found := l.rowKindFor(n, l.materials.kinds[material])
	if !found {
		return ErrUnprepared
	}
	l.show(n, kind)
	l.Bounds.Add(instance.Bounds(), instance.Motion != nil)
	if instance.Motion == nil {
		l.Revisions.Geometry++
	}
	return nil
}

// rowKindFor finds the kind of row that can draw an instance. One that glows can draw a material that has gone dark.
func (l *Layout) rowKindFor(n int, material MaterialKind) (kind Kind, found bool) {
	kind = kindOf(&l.source.Instances[n], material)
	for _, kind.Emissive = range [...]bool{kind.Emissive, true} {
		for row := l.instances.accepted[n].firstRow; row != noRow; row = l.instances.rows[row].nextRow {
			if l.instances.rows[row].kind == kind {
				return kind, true
			}
		}
	}
	return kind, false
}

// show has the row of one kind draw an instance.
func (l *Layout) show(n int, kind Kind) {
	t, instance := &l.instances, &l.source.Instances[n]
	t.accepted[n].transform = instance.Transform
	for at := int(t.accepted[n].firstRow); at != noRow; at = int(t.rows[at].nextRow) {
		row := &t.rows[at]
		if flips(instance) {
			kind.Mirrored = row.kind.Mirrored
		}
		row.material, row.shown = l.materials.rowOf[instance.Material], row.kind == kind && !instance.Hidden
		if at < l.FirstMover {
			t.stale.include(at, at+1)
		} else {
			t.moving[at-l.FirstMover].material, t.moving[at-l.FirstMover].shown = row.material, row.shown
		}
	}
}

// advance writes the rows that move.
func (t *instanceTable) advance(to Rewriter[shaders.Mover]) {
	if len(t.moving) > 0 {
		t.movingTo = to.WriteAt(0, len(t.moving))
		t.writeMoving.Run(0, len(t.moving))
	}
}

// placeMoving only writes to each row, and in order, since staging memory may have no cache.
func (t *instanceTable) placeMoving(first, end int) {
	for n := first; n < end; n++ {
		row, to := &t.moving[n], &t.movingTo[n]
		transform := &row.motion.Transform
		shown := row.shown && !row.motion.Hidden && (!row.flips || row.mirrored == mirrors(*transform))
		to.ToWorld = rowsOf(transform)
		to.Material, to.Handedness, to.DoubleSided, to.Hidden = row.material, handedness(row.mirrored), flag(row.doubleSided), flag(!shown)
	}
}

func handedness(mirrored bool) float32 { return 1 - 2*float32(flag(mirrored)) }

func (l *Layout) instanceRow(n int) shaders.Instance {
	row := &l.instances.rows[n]
	if !row.shown {
		return shaders.Instance{Hidden: 1}
	}
	m := &l.instances.accepted[row.source].transform
	to := shaders.Instance{
		ToWorld: rowsOf(m), PreviousToWorld: rowsOf(m),
		Material: row.material, Handedness: handedness(row.kind.Mirrored), DoubleSided: flag(row.kind.DoubleSided),
	}
	// Cofactors turn normals as the inverse transpose does, and exist for a flattened mesh too.
	x, y, z := axis(m, 0), axis(m, 1), axis(m, 2)
	a, b, c := y.cross(z), z.cross(x), x.cross(y)
	scale := float64(to.Handedness)
	if longest := max(a.dot(a), b.dot(b), c.dot(c)); longest > 0 {
		scale /= math.Sqrt(longest)
	}
	a.store(&to.NormalToWorld[0], scale)
	b.store(&to.NormalToWorld[1], scale)
	c.store(&to.NormalToWorld[2], scale)
	return to
}

func rowsOf(m *mgl32.Mat4) [3]mgl32.Vec4 {
	return [3]mgl32.Vec4{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}
}

// vector has the range that products of very small scales need. Go keeps a struct in registers, and not an array.
type vector struct{ x, y, z float64 }

func axis(m *mgl32.Mat4, n int) vector {
	return vector{float64(m[4*n]), float64(m[4*n+1]), float64(m[4*n+2])}
}

func (v vector) cross(o vector) vector {
	return vector{v.y*o.z - v.z*o.y, v.z*o.x - v.x*o.z, v.x*o.y - v.y*o.x}
}

func (v vector) dot(o vector) float64 { return v.x*o.x + v.y*o.y + v.z*o.z }

func (v vector) store(to *mgl32.Vec4, scale float64) {
	to[0], to[1], to[2], to[3] = float32(v.x*scale), float32(v.y*scale), float32(v.z*scale), 0
}
