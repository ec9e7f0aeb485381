package prepare

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/scenes/clusters"
	"vrrender/shaders"
	"vrrender/visibility"
)

// isRigidSurface says that it may have levels of detail, whose errors would not hold once it was deformed.
func (m *mesh) isRigidSurface() bool { return m.deformedBy == nil && m.Topology == scenes.Triangles }

func (m *mesh) simplifies() bool {
	return m.isRigidSurface() && len(m.Indices) > 3*clusters.FewestTriangles
}

// usage is what the instances make of a mesh, in all of its cuts.
type usage struct {
	number   int
	textured bool
}

// detail returns the work of making the levels, or nil if no mesh would have any. The scene's instances may change meanwhile.
func (l *Layout) detail(meshes, meshOf []*mesh, limits Limits) func(context.Context) (*Drawables, error) {
	if !slices.ContainsFunc(meshes, (*mesh).simplifies) {
		return nil
	}
	var placed []clusters.Placed
	usages := map[*mesh]*usage{}
	for _, m := range meshes {
		if usages[m] = usages[m.lender]; m.lender == nil && m.isRigidSurface() {
			usages[m], placed = &usage{number: len(placed)}, append(placed, clusters.Placed{Mesh: m.Mesh})
		}
	}
	for n, m := range meshOf {
		if u, instance := usages[m], &l.source.Instances[n]; u != nil {
			placed[u.number].Transforms = append(placed[u.number].Transforms, instance.Transform)
			for material := range materialsOf(instance) {
				slots := l.materials.rows[l.materials.rowOf[material]].Slots
				u.textured = u.textured || slices.Max(slots[:]) > shaders.NoTexture
			}
		}
	}
	span := l.Bounds.All.Span()
	return func(ctx context.Context) (*Drawables, error) {
		locked, err := clusters.SharedBorders(ctx, placed, span)
		if err != nil {
			return nil, err
		}
		builder := clusters.NewBuilder()
		defer builder.Close()
		work := slices.DeleteFunc(largestFirst(meshes), func(m *mesh) bool { return !m.simplifies() })
		if err := parallel.Each(ctx, len(work), func(n int) (err error) {
			m, u := work[n], usages[work[n]]
			m.levels, err = builder.Simplify(ctx, clusters.Source{
				Mesh: m.Mesh, Clusters: m.clusters, Widest: m.widest, Locked: locked[u.number], Textured: u.textured, Instances: len(placed[u.number].Transforms),
			})
			m.coarser, m.levels.Coarser = pack(m.levels.Coarser), nil
			return err
		}); err != nil {
			return nil, err
		}
		return l.drawables(meshes, meshOf, limits)
	}
}

// bundle appends a mesh's rows. Its coarser clusters start at a given row of their table.
func (m *mesh) bundle(d *bundler, firstCoarser int) {
	firstGroup := uint32(len(d.groups))
	for _, group := range m.levels.Groups {
		d.groups = append(d.groups, rowOfGroup(group))
	}
	groupRow := func(group int32) uint32 {
		if group == clusters.NoGroup {
			return shaders.NoGroup
		}
		return firstGroup + uint32(group)
	}
	m.firstBundle = len(d.bundles)
	for first, count := 0, m.allClusters(); first < count; first += shaders.BundleSize {
		b := shaders.Bundle{
			FirstChoice: uint32(len(d.choices)), Choices: uint32(min(shaders.BundleSize, count-first)),
			Triangles: flag(m.Topology == scenes.Triangles), Deforms: flag(m.deformedBy != nil), ReplacedBy: shaders.NoGroup,
		}
		box := m.clusterBounds(first)
		for n := first; n < first+int(b.Choices); n++ {
			choice := shaders.Choice{Cluster: uint32(m.firstCluster + n), MadeBy: shaders.NoGroup, ReplacedBy: shaders.NoGroup}
			if n >= len(m.clusters) {
				choice.Cluster = uint32(firstCoarser + n - len(m.clusters))
			}
			if lineages := m.levels.Lineages; lineages != nil {
				choice.MadeBy, choice.ReplacedBy = groupRow(lineages[n].MadeBy), groupRow(lineages[n].ReplacedBy)
			}
			d.choices, box = append(d.choices, choice), box.Union(m.clusterBounds(n))
		}
		b.Centre, b.HalfSize = box.Centre(), box.HalfSize()
		b.ReplacedBy = d.enclose(b.Centre, d.choices[b.FirstChoice:])
		d.bundles = append(d.bundles, b)
	}
	m.bundles = len(d.bundles) - m.firstBundle
}

type bundler struct {
	groups  []shaders.Group
	choices []shaders.Choice
	bundles []shaders.Bundle
}

// enclose adds a group that is good enough only where all of some clusters are replaced, if they all can be.
func (d *bundler) enclose(centre mgl32.Vec3, choices []shaders.Choice) uint32 {
	all := clusters.Group{Centre: centre}
	for _, choice := range choices {
		if choice.ReplacedBy == shaders.NoGroup {
			return shaders.NoGroup
		}
		g := &d.groups[choice.ReplacedBy]
		all.Enclose(clusters.Group{Centre: g.Centre, Radius: g.Radius, Error: g.Error})
	}
	d.groups = append(d.groups, rowOfGroup(all))
	return uint32(len(d.groups) - 1)
}

func rowOfGroup(g clusters.Group) shaders.Group {
	return shaders.Group{Centre: g.Centre, Radius: g.Radius, Error: g.Error}
}

func (m *mesh) allClusters() int { return len(m.clusters) + len(m.coarser.list) }

func (m *mesh) clusterBounds(n int) visibility.Box {
	if n < len(m.clusters) {
		return m.clusters[n].Bounds
	}
	return m.coarser.list[n-len(m.clusters)].bounds
}

// copyIndices writes some of those of a cluster of any level, from its own first on.
func (m *mesh) copyIndices(n, first int, to []uint32) {
	if n < len(m.clusters) {
		copy(to, m.clusters[n].Indices[first:])
	} else {
		m.coarser.unpack(n-len(m.clusters), first, to)
	}
}
