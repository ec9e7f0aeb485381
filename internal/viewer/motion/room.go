package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// room is where the wearer's real room lies in the world. It only ever turns
// about the vertical, since a tilted horizon is sickening.
type room struct {
	origin mgl32.Vec3
	yaw    float32
	// metre is the length of a real metre in the world.
	metre float32
	// life is that length at life size, and zoom how many times as large the hands have made the world look.
	life, zoom float32
	// lift raises a seated wearer.
	lift   float32
	seated bool
	// head is in the room.
	head visibility.Pose
}

func newRoom() room {
	return room{metre: 1, life: 1, zoom: 1, head: visibility.Pose{Orientation: mgl32.QuatIdent()}}
}

func (r *room) orientation() mgl32.Quat { return mgl32.QuatRotate(r.yaw, visibility.Up) }

// vector, point and pose go from the room to the world.
func (r *room) vector(v mgl32.Vec3) mgl32.Vec3 { return r.orientation().Rotate(v.Mul(r.metre)) }

func (r *room) point(p mgl32.Vec3) mgl32.Vec3 {
	return r.origin.Add(r.vector(p.Add(visibility.Up.Mul(r.lift))))
}

func (r *room) pose(p visibility.Pose) visibility.Pose {
	return visibility.Pose{Orientation: r.orientation().Mul(p.Orientation), Position: r.point(p.Position)}
}

// feet is the point of the world's floor under the head.
func (r *room) feet() mgl32.Vec3 { return r.origin.Add(r.originToFeet()) }

func (r *room) eyes() mgl32.Vec3 { return r.point(r.head.Position) }

// eyeHeight is how far the eyes are above the feet, in the world.
func (r *room) eyeHeight() float32 { return (r.head.Position.Y() + r.lift) * r.metre }

func (r *room) standAt(feet mgl32.Vec3) { r.origin = feet.Sub(r.originToFeet()) }

func (r *room) originToFeet() mgl32.Vec3 {
	return r.vector(mgl32.Vec3{r.head.Position.X(), 0, r.head.Position.Z()})
}

// headYaw is the head's twist about the vertical. Unlike the heading of its
// gaze, that stays steady when the wearer looks at their feet.
func (r *room) headYaw() float32 {
	return 2 * float32(math.Atan2(float64(r.head.Orientation.Y()), float64(r.head.Orientation.W)))
}

// begin brings the head to the start.
func (r *room) begin(start scenes.Viewpoint, standing bool) {
	wanted, _ := visibility.Heading(start.LookAt.Sub(start.Position))
	r.yaw = wanted - r.head.Yaw()
	r.setZoom(1)
	r.measureLift()
	height := r.eyeHeight()
	if standing {
		height = scenes.EyeHeight
	}
	r.standAt(start.Position.Sub(visibility.Up.Mul(height)))
}

// follow takes the head's new pose. If the runtime moved the origin, then so
// far as the world can tell the wearer has neither stepped nor turned.
func (r *room) follow(head visibility.Pose, recentred bool) {
	feet, yaw := r.feet(), r.headYaw()
	r.head = head
	if recentred {
		r.turn(yaw - r.headYaw())
		r.standAt(feet)
		r.measureLift()
	}
}

// fit changes the wearer's size and posture, about their feet.
func (r *room) fit(life float32, seated bool) {
	if life != r.life {
		feet := r.feet()
		r.life, r.metre = life, life/r.zoom
		r.standAt(feet)
	}
	if seated != r.seated {
		r.seated = seated
		r.measureLift()
	}
}

// setZoom scales about the origin.
func (r *room) setZoom(zoom float32) { r.zoom, r.metre = zoom, r.life/zoom }

// measureLift is not done every frame, or the wearer could not duck.
func (r *room) measureLift() {
	r.lift = 0
	if r.seated {
		r.lift = max(scenes.EyeHeight-r.head.Position.Y(), 0)
	}
}

// turn goes so many radians to the left, about the head.
func (r *room) turn(angle float32) {
	if angle == 0 { // rounding would make the world creep
		return
	}
	feet := r.feet()
	r.yaw = float32(math.Remainder(float64(r.yaw+angle), 2*math.Pi))
	r.standAt(feet)
}
