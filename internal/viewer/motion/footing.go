package motion

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// Footing is where to stand on first coming to a building: on the ground before it, or else on its ground floor,
// or else in the air at the level of its base. It is EyeHeight above that, and the index may be nil.
func Footing(index *raycast.Index, building visibility.Box) scenes.Viewpoint {
	g, centre, half := ground{index: index}, building.Centre(), building.HalfSize()
	facing := func(feet, target mgl32.Vec3) scenes.Viewpoint {
		eyes := feet.Add(visibility.Up.Mul(scenes.EyeHeight))
		return scenes.Viewpoint{Position: eyes, LookAt: mgl32.Vec3{target.X(), eyes.Y(), target.Z()}}
	}
	// Far enough to see it whole if there is ground there, and within a teleport of it.
	far := min(2+max(half.X(), half.Z(), 2*half.Y())*0.8, 9)
	// The side that shows the most parts has the doors and windows.
	ways := []mgl32.Vec3{{0.5, 0, 1}, {1, 0, 0.5}, {-1, 0, 0.5}, {0.5, 0, -1}}
	slices.SortStableFunc(ways, func(a, b mgl32.Vec3) int { return g.partsFacing(building, b) - g.partsFacing(building, a) })
	for _, gap := range [...]float32{far, far / 2, 1.2} {
		for _, way := range ways {
			above := centre.Add(mgl32.Vec3{way.X() * (half.X() + gap), half.Y(), way.Z() * (half.Z() + gap)})
			if feet, found := g.lowestStand(above, building.Min.Y()-3); found {
				return facing(feet, centre)
			}
		}
	}
	if feet, ahead, found := g.roomIn(building); found {
		return facing(feet, feet.Add(ahead))
	}
	return facing(mgl32.Vec3{centre.X(), building.Min.Y(), building.Max.Z() + far}, centre)
}

// partsFacing counts the instances that are met at eye height along the side of a building which a way mostly points to.
func (g ground) partsFacing(building visibility.Box, way mgl32.Vec3) int {
	const looks = 64
	out, along, met := 0, 2, map[int]bool{}
	if mgl32.Abs(way.Z()) > mgl32.Abs(way.X()) {
		out, along = 2, 0
	}
	var inward mgl32.Vec3
	from, size := building.Centre(), building.Max.Sub(building.Min)
	from[1], from[out], inward[out] = building.Min.Y()+scenes.EyeHeight, from[out]+way[out]*size[out], -way[out]
	for n := range looks {
		from[along] = building.Min[along] + size[along]*(0.12+0.76*float32(n)/looks) // the corners are alike
		if hit, found := g.cast(from, inward, size[out]); found {
			met[hit.Instance] = true
		}
	}
	return len(met)
}

// CanStandOn reports whether a surface is level, and has room over it for somebody of the usual height.
func CanStandOn(index *raycast.Index, hit raycast.Hit) bool {
	g, r := ground{index: index}, newRoom()
	r.head.Position[1] = scenes.EyeHeight
	return isLevel(hit) && g.headroomLacking(hit.Position, sole, &r) == 0 && !g.encloses(hit.Position.Add(visibility.Up), 1)
}

// lowestStand looks down from a point to a height, for the last level surface that has room for somebody.
func (g ground) lowestStand(from mgl32.Vec3, lowest float32) (feet mgl32.Vec3, found bool) {
	const mostSurfaces = 256
	for range mostSurfaces {
		hit, met := g.cast(from, visibility.Up.Mul(-1), from.Y()-lowest)
		if !met {
			break
		}
		if CanStandOn(g.index, hit) {
			feet, found = hit.Position, true
		}
		from = hit.Position.Sub(visibility.Up.Mul(sole / 10))
	}
	return feet, found
}

// roomIn is a place on the ground floor that has elbow room and much to see, and its longest view.
func (g ground) roomIn(building visibility.Box) (best, ahead mgl32.Vec3, found bool) {
	const across = 9
	size, bestScore := building.Max.Sub(building.Min), float32(-math.MaxFloat32)
	var places []mgl32.Vec3
	for n := range across * across {
		top := building.Min.Add(mgl32.Vec3{size.X() * (float32(n%across) + 0.5) / across, size.Y() + 1, size.Z() * (float32(n/across) + 0.5) / across})
		if feet, stands := g.lowestStand(top, building.Min.Y()-1); stands {
			places = append(places, feet)
		}
	}
	for _, feet := range places {
		level := 0
		for _, other := range places {
			level += either(mgl32.Abs(other.Y()-feet.Y()) < highestStep/2, 1, 0)
		}
		// A level that few places share is a table or a pit.
		const common = 5
		nearest, parts, longest := g.lookRound(feet, size.Len())
		if score := float32(parts) + 2*min(nearest, 2); nearest > girth && common*level >= len(places) && score > bestScore {
			best, ahead, found, bestScore = feet, longest, true, score
		}
	}
	return best, ahead, found
}

// lookRound tells how near anything is to the knees, how many instances the eyes see, and which way they see furthest.
func (g ground) lookRound(feet mgl32.Vec3, reach float32) (nearest float32, parts int, longest mgl32.Vec3) {
	const views = 16
	nearest, longest = reach, visibility.Forward
	furthest, seen := float32(0), map[int]bool{}
	for view := range views {
		way := mgl32.QuatRotate(2*math.Pi*float32(view)/views, visibility.Up).Rotate(visibility.Forward)
		if hit, met := g.cast(feet.Add(visibility.Up.Mul(highestStep)), way, nearest); met {
			nearest = hit.Distance
		}
		if hit, met := g.cast(feet.Add(visibility.Up.Mul(scenes.EyeHeight)), way, reach); met {
			if seen[hit.Instance] = true; hit.Distance > furthest {
				furthest, longest = hit.Distance, way
			}
		}
	}
	return nearest, len(seen), longest
}

// WithinReach is where a wearer starts beside a product, on the side that a view of it is from. A real metre is so long in the world.
// Before a large one they stand at the level of its base, and a small one is as if on a high table.
func WithinReach(product visibility.Box, from mgl32.Vec3, metre float32) (at scenes.Viewpoint, standing bool) {
	centre, half := product.Centre(), product.HalfSize()
	yaw, _ := visibility.Heading(from.Sub(centre))
	away := mgl32.QuatRotate(yaw, visibility.Up).Rotate(visibility.Forward)
	edge := half.X()*mgl32.Abs(away.X()) + half.Z()*mgl32.Abs(away.Z())
	const large = 0.9
	if standing = product.Span() > large*metre; standing {
		at.Position = centre.Add(away.Mul(edge + 0.6*metre))
		at.Position[1] = product.Min.Y() + scenes.EyeHeight
	} else {
		at.Position = centre.Add(away.Mul(edge + 0.4*metre)).Add(visibility.Up.Mul(half.Y()/2 + 0.18*metre))
	}
	at.LookAt = centre
	return at, standing
}
