package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
)

const (
	// MaxCascades is the most shadow maps that a scene gets.
	MaxCascades = shaders.MaxCascades
	// ShadowMapSize is the texels along each side of one.
	ShadowMapSize = shaders.ShadowMapSize

	nearestCascade = 32 // metres across
	cascadeGrowth  = 4
	// A map that leaves out some ground is still this wide, or its texels would be finer than the ground's depths.
	narrowestCascade = 12
	// The last cascade reaches this share of the scene's span beyond it.
	cascadeMargin = 1.0 / 200
	// A cascade moves when the head is this share of its side away from its middle.
	cascadeSlack = 1.0 / 8
)

// Cascade is the sun's view of part of a scene. It reaches through the scene's whole
// depth, so whatever could cast a shadow into it does, in sight of an eye or not.
type Cascade struct {
	toSunSpace mgl32.Mat4
	box        Box // in the sun's space, where Z points at the sun
	// side is zero for the last cascade, which holds all that casts and never moves.
	side   float32
	placed bool
}

// Sunlit is what a scene's shadow maps must hold.
type Sunlit struct {
	// Casters leaves out flat ground at the bottom of it all. The sun reaches whatever is outside the maps.
	All, Casters Box
}

// Add takes in a part of the scene.
func (s *Sunlit) Add(part Box, moves bool) {
	const thickestGround = 0.3 // metres: more could hold a wall
	s.All = s.All.Union(part)
	if half := part.HalfSize(); moves || 2*half.Y() > thickestGround || part.Max.Y()-s.All.Min.Y() > min(half.X(), half.Z())/50 {
		s.Casters = s.Casters.Union(part)
	}
}

func (s Sunlit) covered() Box {
	if s.Casters.Empty() {
		return s.All
	}
	box := s.Casters
	for axis, middle := range box.Centre() {
		box.Min[axis] = max(min(box.Min[axis], middle-narrowestCascade/2), s.All.Min[axis])
		box.Max[axis] = min(max(box.Max[axis], middle+narrowestCascade/2), s.All.Max[axis])
	}
	return box
}

// AppendCascades plans a scene's shadow maps, finest first. A small scene needs only one.
func AppendCascades(cascades []Cascade, scene Sunlit, toSun mgl32.Vec3) []Cascade {
	bounds := scene.covered()
	// Lining the maps up with the scene's long side wastes the fewest texels.
	along, size := Right, bounds.HalfSize()
	if size.Z() > size.X() {
		along = Forward
	}
	if along.Cross(toSun).Len() < 0.1 {
		along = Up
	}
	y := toSun.Cross(along).Normalize()
	whole := Cascade{toSunSpace: mgl32.Mat3FromRows(y.Cross(toSun), y, toSun).Mat4()}
	margin := mgl32.Vec3{1, 1, 1}.Mul(bounds.Span() * cascadeMargin)
	whole.box = bounds.Transformed(whole.toSunSpace)
	all := scene.All.Transformed(whole.toSunSpace)
	whole.box.Min[2], whole.box.Max[2] = all.Min.Z(), all.Max.Z()
	whole.box = Box{whole.box.Min.Sub(margin), whole.box.Max.Add(margin)}

	for n := range nearCount(whole.width()) {
		near := whole
		near.side = nearSide(n)
		cascades = append(cascades, near)
	}
	return append(cascades, whole)
}

// MostCascades is how many maps a scene may need, wherever its sun stands.
func MostCascades(scene Sunlit) int { return nearCount(scene.covered().Span()*(1+2*cascadeMargin)) + 1 }

// nearCount is how many cascades are worth having inside one of a width.
func nearCount(width float32) (count int) {
	for 1.5*nearSide(count) < width && count < MaxCascades-1 {
		count++
	}
	return count
}

func nearSide(n int) float32 { return nearestCascade * float32(math.Pow(cascadeGrowth, float64(n))) }

func (c *Cascade) width() float32 { return 2 * max(c.box.HalfSize().X(), c.box.HalfSize().Y()) }

// Texel is the metres that a texel spans, along its longer side.
func (c *Cascade) Texel() float32 { return c.width() / ShadowMapSize }

// Follow keeps the cascade around the head, and reports whether its map must be drawn again.
// It moves seldom, and by whole texels, so shadows stay still however the head moves.
func (c *Cascade) Follow(head mgl32.Vec3) (moved bool) {
	at := c.toSunSpace.Mul4x1(head.Vec4(1)).Vec2()
	if c.placed && (c.side == 0 || at.Sub(c.box.Centre().Vec2()).Len() < cascadeSlack*c.side) {
		return false
	}
	c.placed = true
	for axis := 0; axis < 2 && c.side > 0; axis++ {
		texel := c.side / ShadowMapSize
		middle := float32(math.Round(float64(at[axis]/texel))) * texel
		c.box.Min[axis], c.box.Max[axis] = middle-c.side/2, middle+c.side/2
	}
	return true
}

// WorldToClip has depth reversed, as an eye's does: 1 is nearest the sun.
func (c *Cascade) WorldToClip() mgl32.Mat4 {
	centre, half := c.box.Centre(), c.box.HalfSize()
	return mgl32.Scale3D(1/half.X(), 1/half.Y(), 0.5/half.Z()).
		Mul4(mgl32.Translate3D(-centre.X(), -centre.Y(), -c.box.Min.Z())).
		Mul4(c.toSunSpace)
}
