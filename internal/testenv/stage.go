package testenv

import (
	"encoding/binary"
	"net"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// Stage is the head and the controllers of the rig's runtime, laid out as Monado's remote driver has them.
type Stage struct {
	// Preamble is the header and the views, which go back as they came.
	Preamble [104]byte
	Head     Pose
	_        [4]bool
	Hands    [2]Controller
}

// Pose is a quaternion, with W last, and a position.
type Pose struct {
	Orientation [4]float32
	Position    mgl32.Vec3
}

// PoseOf converts a matrix that neither scales nor shears.
func PoseOf(m mgl32.Mat4) Pose {
	turn := mgl32.Mat4ToQuat(m)
	return Pose{[4]float32{turn.X(), turn.Y(), turn.Z(), turn.W}, m.Col(3).Vec3()}
}

// Controller is an Index controller.
type Controller struct {
	Pose
	_                              [11]float32
	Trigger, Squeeze, SqueezeForce float32
	Stick                          mgl32.Vec2
	_                              [3]float32
	_, Active                      bool
	_                              [4]bool
	B                              bool
	_                              [3]bool
	StickClick                     bool
	_                              [5]bool
}

// Script changes, in one step, the stage of the rig that listens on a loopback port.
func Script(t testing.TB, port string, change func(*Stage)) {
	t.Helper()
	remote, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		t.Fatal(err)
	}
	defer remote.Close()
	var told struct{ Defaults, Present Stage }
	if err := binary.Read(remote, binary.LittleEndian, &told); err != nil {
		t.Fatal(err)
	}
	change(&told.Present)
	if err := binary.Write(remote, binary.LittleEndian, &told.Present); err != nil {
		t.Fatal(err)
	}
}
