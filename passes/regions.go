package passes

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Layout says where the last frame's regions are in each layer.
func (v *ViewSet) Layout() foveation.Layout { return v.layout }

func (v *ViewSet) regions() int {
	if v.layout.HasInset() {
		return shaders.Regions
	}
	return 1
}

// drawInRegions draws an instance in each.
func (v *ViewSet) drawInRegions(c *gpu.Commands, vertices int) {
	for region, area := range v.areas {
		c.Clip(area)
		c.DrawInstance(vertices, region)
	}
}

// insetMaps are the scales and offsets that take an inset's pixels from the layer to the picture, and back.
func insetMaps(p foveation.Placement) (from, to mgl32.Vec4) {
	back := over(p.Shift.Mul(-1), p.Scale)
	return p.Scale.Vec4(p.Shift.Elem()), over(mgl32.Vec2{1, 1}, p.Scale).Vec4(back.Elem())
}

func inverseInsetRadii(layout foveation.Layout) mgl32.Vec2 {
	return mgl32.Vec2{1 / max(layout.Radii.X(), 0.5), 1 / max(layout.Radii.Y(), 0.5)}
}

// describeRegions fills in what regions.glsl needs, for views whose insets have been aimed.
func (v *ViewSet) describeRegions(u *shaders.Views) {
	l, whole := v.layout, vec2(v.capacity.Layer)
	layer, picture := vec2(l.Layer), vec2(l.Picture)
	u.Size, u.PictureSize, u.RegionCount, u.WideScale = ivec2(l.Layer), ivec2(l.Picture), int32(v.regions()), float32(l.Scale())
	u.InverseInsetRadii, u.ClipJitter = inverseInsetRadii(l), over(u.Jitter.Mul(2), layer)
	if u.SquaredCore, u.SquaredRim = 1, shaders.InsetRim*shaders.InsetRim; l.Apart {
		u.Apart, u.SquaredCore, u.SquaredRim = 1, 0, 0.9999 // so that rounding leads to no pixel beyond it
	}
	u.LayerToUV = over(mgl32.Vec2{1, 1}, whole)
	toDevice := func(pixel mgl32.Vec2) mgl32.Vec2 { return over(pixel.Mul(2), layer).Sub(mgl32.Vec2{1, 1}) }
	for n, region := range l.Regions() {
		low, high := toDevice(vec2(region.Min)), toDevice(vec2(region.Max))
		u.Regions[n] = [4]int32{int32(region.Min.X), int32(region.Min.Y), int32(region.Max.X), int32(region.Max.Y)}
		u.RegionEdges[n] = low.Vec4(high.X(), high.Y())
		last := over(vec2(region.Max).Sub(mgl32.Vec2{shaders.FilterInset, shaders.FilterInset}), whole)
		copy(u.LastUV[2*n:], last[:])
	}
	if !l.HasInset() {
		u.Regions[shaders.Inset][0] = math.MaxInt32 // so no pixel is in it
	}
	place := func(span, corner mgl32.Vec2) mgl32.Vec4 {
		middle := toDevice(span.Mul(0.5).Add(corner))
		return over(span, layer).Vec4(middle.X(), middle.Y())
	}
	for n := range v.count {
		view := &u.At[n]
		view.ToLayer[shaders.Wide] = place(picture.Mul(1/u.WideScale), mgl32.Vec2{})
		if l.HasInset() {
			view.ToLayer[shaders.Inset] = place(over(picture, view.FromInset.Vec2()), mgl32.Vec2{view.ToInset.Z(), view.ToInset.W()})
		}
	}
}

func vec2(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }
func ivec2(p image.Point) [2]int32  { return [2]int32{int32(p.X), int32(p.Y)} }

func over(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a.X() / b.X(), a.Y() / b.Y()} }
