package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

const (
	// hurry multiplies the speed.
	hurry = 3
	// puzzled is the seconds of pushing at a wall after which the wearer is told how to pass.
	puzzled = 1.5
)

// turn reports whether the stick is turning the view smoothly.
func (v *Viewer) turn(keys input.Keys, o Options, seconds float32) bool {
	v.room.turn(keys.Turn)
	main, _ := o.sides()
	stick := v.hands[main].steering()
	v.snapped = v.snapped && mgl32.Abs(stick.X()) > released
	if v.teleport.by == byStick {
		return false
	}
	stick = strongerAxis(stick)
	if o.Turning == Smooth {
		right := pastDeadZone(stick).X()
		v.room.turn(-right * mgl32.DegToRad(float32(o.TurnSpeed)) * seconds)
		return right != 0
	}
	if lean := mgl32.Abs(stick.X()); lean >= pushed && !v.snapped {
		v.room.turn(-stick.X() / lean * mgl32.DegToRad(float32(o.SnapAngle)))
		v.snapped, v.effects.Haptic[main] = true, true
	}
	return false
}

// move walks or flies, and reports whether it did.
func (v *Viewer) move(keys input.Keys, o Options, seconds float32) bool {
	main, off := o.sides()
	stick := pastDeadZone(v.hands[off].steering())
	along := mgl32.Vec3{stick.X() + keys.Move.X(), 0, keys.Move.Z() - stick.Y()}
	rise := keys.Move.Y()
	facing := mgl32.QuatRotate(v.room.headYaw(), visibility.Up)
	if o.Fly {
		// Only the way ahead follows the gaze: a tilted head still sidesteps on the level.
		along = facing.Rotate(visibility.Right).Mul(along.X()).Add(v.room.head.Orientation.Rotate(mgl32.Vec3{0, 0, along.Z()}))
		rise += pastDeadZone(strongerAxis(v.hands[main].steering())).Y()
	} else {
		along = facing.Rotate(along)
	}
	if o.Fly || rise != 0 {
		v.ground.drift()
	}
	push := along.Add(visibility.Up.Mul(rise))
	stoppedFor := v.stoppedFor
	if v.stoppedFor = 0; push == (mgl32.Vec3{}) {
		return false
	}
	v.letGo() // a grip is now one to hurry

	speed := float32(o.Speed)
	if keys.Hurry || v.hands[main].Squeeze || v.hands[off].Squeeze {
		speed *= hurry
	}
	stride := v.room.vector(push.Mul(speed * seconds / max(push.Len(), 1)))
	if o.Fly || rise != 0 || v.room.zoom != 1 {
		v.room.origin = v.room.origin.Add(stride)
	} else if v.ground.walk(&v.room, stride) {
		if v.stoppedFor = stoppedFor + seconds; o.Hints && stoppedFor < puzzled && v.stoppedFor >= puzzled {
			v.effects.Message = either(o.LeftHanded, "To fly through walls, click the right stick", "To fly through walls, click the left stick")
		}
		return false
	}
	return true
}
