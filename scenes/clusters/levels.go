package clusters

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// FewestTriangles is what a mesh must exceed to be simplified. A draw of fewer costs no less.
	FewestTriangles = 16
	groupClusters   = 32
	// Each level aims to keep a share of the triangles, and is not worth having if it keeps more than another.
	keptShare, worthwhileShare = 0.4, 0.8
	// A mesh with many instances repays closer levels.
	manyInstances, closeShare = 16, 0.7
	// So does the end of any mesh's, which costs little to keep and is in use over the widest range of distances.
	fewTriangles, lastShare = 48, 0.67
)

// Group is some clusters that were simplified together, with their common edge left as it was. A view draws either them or
// what they became. Its ball holds those of the groups that made them, and its error is larger, so no view draws a place twice.
type Group struct {
	Centre mgl32.Vec3
	Radius float32
	// Error is how far what they became may be from the full mesh.
	Error float32
}

// Enclose grows the group to be good for no view that another is not good for.
func (g *Group) Enclose(other Group) {
	const rounding = 1.001
	g.Radius, g.Error = max(g.Radius, rounding*(other.Centre.Sub(g.Centre).Len()+other.Radius)), max(g.Error, rounding*other.Error)
}

// NoGroup made the full mesh's clusters, and replaces the coarsest.
const NoGroup = -1

// Lineage says which groups a cluster lies between.
type Lineage struct{ MadeBy, ReplacedBy int32 }

// Levels is all that a mesh may be drawn with.
type Levels struct {
	// Coarser are numbered on from the full mesh's clusters, and Lineages has one for each of both.
	Coarser  []Cluster
	Lineages []Lineage
	Groups   []Group
	// Surplus is how many more clusters a view may draw than the full mesh has.
	Surplus int
}

// Source is a mesh to be simplified.
type Source struct {
	*scenes.Mesh
	Clusters []Cluster
	Widest   float32
	// Locked are the vertices that must stay.
	Locked []uint32
	// Textured says that its UVs matter.
	Textured  bool
	Instances int
}

// These stand in simplifier.owner for the number of a group.
const unowned, pinned = -1, -2

type simplifier struct {
	Source
	Builder
	Levels
	first []uint32
	// owner has, for the first vertex at each place, the only group that uses it. One that is pinned stays so for a level, or if fixed for good.
	owner []int32
	fixed []uint32
}

// Simplify makes coarser and coarser clusters, for as long as that saves triangles.
func (b Builder) Simplify(ctx context.Context, source Source) (Levels, error) {
	s := &simplifier{Source: source, Builder: b, first: weld(source.Mesh), owner: make([]int32, len(source.Positions)), fixed: slices.Clip(source.Locked)}
	s.Lineages = slices.Repeat([]Lineage{{NoGroup, NoGroup}}, len(source.Clusters))
	pending := scenes.InOrder(len(source.Clusters))
	for level := 0; len(pending) > 0; level++ {
		groups := s.group(pending, level)
		s.claim(groups)
		if len(groups) == 1 {
			err := s.finish(ctx, groups[0])
			return s.Levels, err
		}
		made := make([]reduction, len(groups))
		if err := parallel.Each(ctx, len(groups), func(n int) (err error) {
			p := s.patchOf(groups[n])
			made[n], err = s.reduce(ctx, p, len(p.indices), keptShare)
			return err
		}); err != nil {
			return Levels{}, err
		}
		pending = pending[:0]
		for n, members := range groups {
			pending = s.adopt(pending, members, made[n])
		}
	}
	return s.Levels, nil
}

// finish makes the levels that are one group each. They all start from the first, so that their errors do not add up.
func (s *simplifier) finish(ctx context.Context, members []visibility.Located) error {
	p, share := s.patchOf(members), float32(keptShare)
	if s.Instances > manyInstances {
		share = closeShare
	}
	for had, erred := len(p.indices), float32(0); ; {
		if had <= 3*fewTriangles {
			share = max(share, lastShare)
		}
		r, err := s.reduce(ctx, p, had, share)
		if err != nil || len(r.clusters) == 0 {
			return err
		}
		r.deviation, erred = max(r.deviation-erred, 0), max(r.deviation, erred)
		made := s.adopt(nil, members, r)
		members, had = nil, 0
		for _, number := range made {
			members, had = append(members, visibility.Located{Number: number}), had+len(s.cluster(number).Indices)
		}
	}
}

func (s *simplifier) cluster(n uint32) *Cluster {
	if int(n) < len(s.Clusters) {
		return &s.Clusters[n]
	}
	return &s.Coarser[int(n)-len(s.Clusters)]
}

// group parts the clusters along other planes at each level, so that the edges which the last one had to keep now lie inside.
func (s *simplifier) group(clusters []uint32, level int) [][]visibility.Located {
	turn := mgl32.QuatRotate(float32(level), mgl32.Vec3{0.48, 0.6, 0.64})
	centres := make([]visibility.Located, len(clusters))
	for n, number := range clusters {
		centres[n] = visibility.Located{Centre: turn.Rotate(s.cluster(number).Bounds.Centre()), Number: number}
	}
	return partition(centres, func(count int, _ visibility.Box) bool { return count <= groupClusters })
}

func (s *simplifier) claim(groups [][]visibility.Located) {
	for n := range s.owner {
		s.owner[n] = unowned
	}
	for n := 0; n < len(groups) && len(groups) > 1; n++ {
		for _, member := range groups[n] {
			for _, index := range s.cluster(member.Number).Indices {
				if owner := &s.owner[s.first[index]]; *owner == unowned {
					*owner = int32(n)
				} else if *owner != int32(n) {
					*owner = pinned
				}
			}
		}
	}
	for _, vertex := range s.fixed {
		s.owner[s.first[vertex]] = pinned
	}
}

// adopt records what a group became, and appends the clusters that may be simplified further.
func (s *simplifier) adopt(pending []uint32, members []visibility.Located, r reduction) []uint32 {
	if len(r.clusters) == 0 {
		s.fixed = append(s.fixed, r.edge...)
		return pending
	}
	box, number := visibility.BoxAround(), int32(len(s.Groups))
	for _, member := range members {
		box = box.Union(s.cluster(member.Number).Bounds)
	}
	group := Group{Centre: box.Centre(), Radius: box.HalfSize().Len()}
	for _, member := range members {
		lineage := &s.Lineages[member.Number]
		if lineage.ReplacedBy = number; lineage.MadeBy != NoGroup {
			group.Enclose(s.Groups[lineage.MadeBy])
		}
	}
	group.Error += r.deviation
	s.Groups, s.Surplus = append(s.Groups, group), s.Surplus+max(len(r.clusters)-len(members), 0)
	for _, c := range r.clusters {
		pending = append(pending, uint32(len(s.Lineages)))
		s.Coarser, s.Lineages = append(s.Coarser, c), append(s.Lineages, Lineage{number, NoGroup})
	}
	return pending
}
