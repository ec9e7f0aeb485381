package foveation

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// An inset moves in steps of a tile, so that its pixels keep their places in every pattern of rays.
	tile = shaders.LightTile
	// mostShaded is the largest share of a picture's pixels for which drawing some geometry twice is worth it.
	mostShaded = 0.85
)

// Inset is the part of a picture that has full resolution, when the rest has half: an ellipse around the gaze.
// The zero value is for a picture that has full resolution all over.
type Inset struct {
	rings Rings
	// radii are shares of the picture's width and height.
	radii mgl32.Vec2
	// These are the sizes that [Apart] was given.
	wide, apart image.Point
}

// Apart is for a display that takes the wide view and the inset as two pictures, of these sizes or others in proportion, and aims the inset itself.
// With no size for the inset, there is none.
func Apart(wide, inset image.Point) Inset {
	if inset == (image.Point{}) {
		return Inset{}
	}
	return Inset{wide: wide, apart: inset}
}

// Inset returns the one that holds the first ring in each view, or none if that saves too little.
func (r Rings) Inset(views []visibility.View) Inset {
	if !r.On() {
		return Inset{}
	}
	var radii mgl32.Vec2
	for _, view := range views {
		_, radius := r.cone(view)
		left, right, up, down := view.FOV.Tangents()
		radii = mgl32.Vec2{max(radii.X(), radius/(right-left)), max(radii.Y(), radius/(up-down))}
	}
	drawn := radii.Mul(shaders.InsetRim)
	shaded := min(math.Pi*drawn.X()*drawn.Y(), min(2*drawn.X(), 1)*min(2*drawn.Y(), 1)) + 1.0/(shaders.WideScale*shaders.WideScale)
	if len(views) == 0 || shaded > mostShaded {
		return Inset{}
	}
	return Inset{rings: r, radii: radii}
}

// cone is a circle on an eye's z = -1 plane that holds the first ring while the gaze is straight ahead.
// It keeps its size as the gaze moves out, since pixels there are closer in angle.
func (r Rings) cone(view visibility.View) (centre mgl32.Vec2, radius float32) {
	sin, cos := math.Sincos(mgl64.DegToRad(r.Fine))
	ahead := onPlane(view.Ahead)
	facing := 1 / float64(1+ahead.Dot(ahead)) // the cosine of the eye's cant, squared
	room := max(facing-sin*sin, 1e-6)
	return onPlane(view.Gaze).Add(ahead.Mul(float32(facing/room - 1))), float32(sin * cos / room)
}

func onPlane(direction mgl32.Vec3) mgl32.Vec2 {
	return direction.Vec2().Mul(1 / max(-direction.Z(), 1e-3))
}

// Serves says that an inset can stand for another, so that a field of view may waver without new targets.
func (i Inset) Serves(wanted Inset) bool {
	near := func(have, want float32) bool { return have >= 0.99*want && have <= 1.2*want }
	return i.rings == wanted.rings && near(i.radii.X(), wanted.radii.X()) && near(i.radii.Y(), wanted.radii.Y())
}

// Layout places an eye's regions in its layer of the targets: the wide view at the top left, and any inset to its right.
type Layout struct {
	Picture, Layer image.Point
	Wide, Inset    image.Rectangle
	// Apart says that the display takes each region as it is. The wide view is then the picture, and the inset a whole rectangle.
	Apart bool
	// Radii are those within which the inset is shown unblended, in its pixels.
	Radii mgl32.Vec2
	rings Rings
}

// LayOut is for a picture of some size. A smaller picture never has a larger layer.
func (i Inset) LayOut(picture image.Point) Layout {
	l := Layout{Picture: picture, Layer: picture, Wide: image.Rectangle{Max: picture}, rings: i.rings}
	if l.Apart = i.apart != (image.Point{}); l.Apart {
		size := image.Pt(max(i.apart.X*picture.X/i.wide.X, 1), max(i.apart.Y*picture.Y/i.wide.Y, 1))
		l.Radii = mgl32.Vec2{float32(size.X) / 2, float32(size.Y) / 2}
		return l.withInset(size)
	}
	if !i.rings.On() {
		return l
	}
	// A coarse fragment must not hang over the wide view's edge.
	half := func(pixels int) int { return roundUp(pixels, 2*shaders.WideScale) / shaders.WideScale }
	side := func(radius float32, pixels int) int {
		return min(int(2*(radius*shaders.InsetRim+shaders.InsetMargin))+tile, pixels)
	}
	l.Radii = mgl32.Vec2{i.radii.X() * float32(picture.X), i.radii.Y() * float32(picture.Y)}
	l.Wide.Max = image.Pt(half(picture.X), half(picture.Y))
	return l.withInset(image.Pt(side(l.Radii.X(), picture.X), side(l.Radii.Y(), picture.Y)))
}

func (l Layout) withInset(size image.Point) Layout {
	l.Inset = image.Rectangle{Max: size}.Add(image.Pt(roundUp(l.Wide.Max.X+shaders.Gutter, tile), 0))
	l.Layer = l.Wide.Union(l.Inset).Max
	return l
}

// HasInset says that there are two regions.
func (l Layout) HasInset() bool { return l.rings.On() || l.Apart }

// Regions are the wide view's rectangle and the inset's.
func (l Layout) Regions() [shaders.Regions]image.Rectangle {
	return [...]image.Rectangle{shaders.Wide: l.Wide, shaders.Inset: l.Inset}
}

// Joined is the size of a picture that shows both regions.
func (l Layout) Joined() image.Point {
	if l.Apart {
		return l.Picture.Mul(shaders.JoinedScale)
	}
	return l.Picture
}

// Scale is the picture's pixels along one of the wide view's.
func (l Layout) Scale() int {
	if l.rings.On() {
		return shaders.WideScale
	}
	return 1
}

// Aim returns where in a view's picture a round inset has its centre, and its region's top left corner.
func (l Layout) Aim(view visibility.View) (centre mgl32.Vec2, corner image.Point) {
	left, right, up, down := view.FOV.Tangents()
	gaze, _ := l.rings.cone(view)
	place := func(share, radius float32, region, picture int) (float32, int) {
		middle := mgl32.Clamp(share, 0, 1) * float32(picture)
		first := int(max(middle-radius*shaders.InsetRim-shaders.InsetMargin, 0)) / tile * tile
		return middle, min(first, roundUp(picture-region, tile))
	}
	centre[0], corner.X = place((gaze.X()-left)/(right-left), l.Radii.X(), l.Inset.Dx(), l.Picture.X)
	centre[1], corner.Y = place((gaze.Y()-up)/(down-up), l.Radii.Y(), l.Inset.Dy(), l.Picture.Y)
	return centre, corner
}

// Placement is where in a view's picture its inset is.
type Placement struct {
	// Scale and then Shift take the inset's pixels from the layer to the picture. Centre is in the layer.
	Scale, Shift, Centre mgl32.Vec2
}

// Place puts the inset where the view has it, or else around the gaze.
func (l Layout) Place(view visibility.View) Placement {
	p := Placement{Scale: mgl32.Vec2{1, 1}, Centre: mgl32.Vec2{-1e6, -1e6}} // so no point is within one that is not there
	if l.Apart {
		left, right, up, down := view.FOV.Tangents()
		insetLeft, insetRight, insetUp, insetDown := view.Inset.FOV.Tangents()
		along := func(axis int, from, to, pixel float32, first, last int) {
			p.Scale[axis] = (to - from) / pixel / float32(last-first)
			p.Shift[axis], p.Centre[axis] = from/pixel-p.Scale[axis]*float32(first), float32(first+last)/2
		}
		along(0, insetLeft-left, insetRight-left, (right-left)/float32(l.Picture.X), l.Inset.Min.X, l.Inset.Max.X)
		along(1, insetUp-up, insetDown-up, (down-up)/float32(l.Picture.Y), l.Inset.Min.Y, l.Inset.Max.Y)
	} else if l.HasInset() {
		centre, corner := l.Aim(view)
		p.Shift = mgl32.Vec2{float32(corner.X - l.Inset.Min.X), float32(corner.Y - l.Inset.Min.Y)}
		p.Centre = centre.Sub(p.Shift)
	}
	return p
}

// wideView is a view as the wide region has it, which may reach a few pixels past the picture.
func (l Layout) wideView(view visibility.View) visibility.View {
	if !l.rings.On() {
		return view
	}
	left, right, up, down := view.FOV.Tangents()
	edge := func(from, to float32, region, picture int) float32 {
		return float32(math.Atan(float64(from + (to-from)*float32(region*l.Scale())/float32(picture))))
	}
	view.FOV.Right, view.FOV.Down = edge(left, right, l.Wide.Dx(), l.Picture.X), edge(up, down, l.Wide.Dy(), l.Picture.Y)
	return view
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }
