package lettering

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// wornEm is the tangent of an em in a headset: 1.5°, or some 30 pixels.
	wornEm = 0.026
	// On a flat picture an em is a share of its height, but never fewer pixels than can be read.
	flatEms, leastPixels = 45, 12
)

// sight is where text is seen from.
type sight struct {
	head, ahead, right, up mgl32.Vec3
	// em is its size a metre away.
	em float32
	// flat says that there is one picture, in whose plane text should lie.
	flat bool
	// sides has the left one and the right one of each view.
	sides [visibility.Eyes][2]side
}

// flatEm is in pixels.
func flatEm(height int) float32 { return max(float32(height)/flatEms, leastPixels) }

func sightOf(views []visibility.View, height int) sight {
	view := views[0]
	turn := view.Pose.Orientation
	s := sight{head: view.Head, ahead: turn.Rotate(view.Ahead), up: turn.Rotate(visibility.Up), em: wornEm}
	s.right = s.ahead.Cross(s.up) // a canted eye's own would not do
	if s.flat = len(views) == 1; s.flat {
		_, _, up, down := view.FOV.Tangents()
		s.em = (up - down) * flatEm(height) / float32(height)
	}
	for n, view := range views {
		s.sides[n] = sidesOf(view, s.flat)
	}
	return s
}

func (s sight) depthOf(point mgl32.Vec3) float32 { return point.Sub(s.head).Dot(s.ahead) }

func (s sight) emAt(point mgl32.Vec3) float32 {
	if s.flat {
		return s.em * s.depthOf(point)
	}
	return s.em * point.Sub(s.head).Len()
}

// clip cuts off what is behind the head, where a line's width has no meaning.
func (s sight) clip(from, to mgl32.Vec3) (_, _ mgl32.Vec3, seen bool) {
	a, b := s.depthOf(from)-visibility.Near, s.depthOf(to)-visibility.Near
	if a < 0 && b > 0 {
		from = from.Add(to.Sub(from).Mul(a / (a - b)))
	} else if b < 0 && a > 0 {
		to = to.Add(from.Sub(to).Mul(b / (b - a)))
	}
	return from, to, a > 0 || b > 0
}

// paper is a plane to write on. Its axes are an em long.
type paper struct{ origin, right, up mgl32.Vec3 }

// paperAt faces the head. In a headset its lines run along the line of the eyes, but stay level when the head leans to one side.
func (s sight) paperAt(point mgl32.Vec3) paper {
	right, up := s.right, s.up
	if away := point.Sub(s.head); !s.flat {
		if upward := (mgl32.Vec3{right.X(), 0, right.Z()}).Cross(away); upward.Len() > 0 {
			up = upward.Normalize()
			right = away.Normalize().Cross(up)
		}
	}
	em := s.emAt(point)
	return paper{point, right.Mul(em), up.Mul(em)}
}

func (p paper) quad(low, high mgl32.Vec2, colour mgl32.Vec4) shaders.Mark {
	middle, up := p.origin.Add(p.up.Mul((low.Y()+high.Y())/2)), p.up.Mul((high.Y()-low.Y())/2)
	return shaders.Mark{From: middle.Add(p.right.Mul(low.X())), To: middle.Add(p.right.Mul(high.X())), UpAtFrom: up, UpAtTo: up, Colour: colour}
}

// box is a rectangle with round corners, in a quad that leaves room for a smooth edge.
func (p paper) box(low, high mgl32.Vec2, radius float32, colour mgl32.Vec4) shaders.Mark {
	room, half := mgl32.Vec2{0.2, 0.2}, high.Sub(low).Mul(0.5)
	mark := p.quad(low.Sub(room), high.Add(room), colour)
	outer := half.Add(room)
	mark.Area, mark.HalfSize, mark.Radius = outer.Mul(-1).Vec4(outer.Elem()), half, radius
	return mark
}
