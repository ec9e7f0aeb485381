// Package motion keeps a headset wearer's place in the scene, and changes it as
// their controllers and keys ask. Lengths are in the wearer's own metres unless
// they are said to be in the world.
package motion

import (
	"cmp"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

const (
	// longestFrame is all that a frame counts for, so that a stall flings nobody.
	longestFrame = 100 * time.Millisecond
	// recentreHold is how long the stick is pressed in to go back to the start.
	recentreHold = 700 * time.Millisecond
	// roomSized is the zoom above which moving a place feels like being moved.
	roomSized = 0.3

	inAWall = "Your head is in a wall: step back"
)

// Effects is what one frame shows and does, besides moving the view.
type Effects struct {
	// Vignette is how far the view narrows, and Fade how far it darkens with the head in a wall. Both run from 0 to 1.
	Vignette, Fade float32
	// Message, unless empty, is to be shown for a moment.
	Message string
	// Overlay is the controllers, what they point with, and what a tool shows.
	*scenes.Overlay
	// Haptic says which hands to tick now.
	Haptic [2]bool
	// ToggleFly asks the caller to flip Options.Fly.
	ToggleFly bool

	// HandsInFront says that some of the props are between the eyes and the panel.
	PanelOpen, HandsInFront bool
	// PanelPose is the panel's centre in the room, with +Z toward the wearer.
	PanelPose visibility.Pose
	Pointer   input.Pointer
}

// Start is where a wearer begins, and in what.
type Start struct {
	scenes.Viewpoint
	// Standing says that it is EyeHeight above a floor, and the wearer stands on that at their own height.
	Standing bool
	// Metre is the length in the world of a real one at life size, and FileMetre that of the file's.
	Metre, FileMetre float32
	// Span is the model's in the world. Place says that it is one to be in, more than a thing to look at.
	Span  float32
	Place bool
}

// Viewer is the wearer in a scene. It belongs to one goroutine.
type Viewer struct {
	start Start
	// due, unless nil, is where the next Update brings the head. It points to start or to visited.
	due     *Start
	visited Start
	room    room
	ground  ground

	hands    [2]hand
	panel    panel
	pointing toolHand
	teleport teleport
	hold     hold
	hints    hints
	vignette vignette
	// ahead is the way to a message in the room, which follows the gaze at leisure.
	ahead mgl32.Vec3
	// stoppedFor is the seconds for which a wall has stopped the stick.
	stoppedFor float32
	// snapped holds from a snap turn until the stick comes back.
	snapped bool
	// recentreHeld is how long the main stick has been pressed in.
	recentreHeld time.Duration

	effects Effects
	overlay scenes.Overlay
}

// NewViewer returns a viewer who has entered at a start.
func NewViewer(start Start) *Viewer {
	const room = 32
	v := &Viewer{room: newRoom(), overlay: scenes.Overlay{
		Props: make([]scenes.Prop, 0, scenes.MaxProps), Lines: make([]scenes.Line, 0, room), Labels: make([]scenes.Label, 0, room),
	}}
	v.Enter(start)
	return v
}

// Enter has the next Update bring the head to a start, facing its way, at life size.
func (v *Viewer) Enter(start Start) {
	v.start, v.due = start.withDefaults(), &v.start
}

func (s Start) withDefaults() Start {
	s.Metre, s.FileMetre, s.Span = cmp.Or(s.Metre, 1), cmp.Or(s.FileMetre, 1), cmp.Or(s.Span, 1)
	return s
}

// Reloaded takes the start of a new reading of the scene. The wearer stays, unless lengths in the world no longer mean what they did.
func (v *Viewer) Reloaded(start Start) {
	before := v.start
	if v.start = start.withDefaults(); v.start.Metre != before.Metre || v.start.FileMetre != before.FileMetre {
		v.Recentre()
	}
}

// Visit has the next Update bring the head to a viewpoint, at life size. The start stays what it was.
func (v *Viewer) Visit(at scenes.Viewpoint) { v.visited, v.due = Start{Viewpoint: at}, &v.visited }

// Scale is how many times its true size the model looks.
func (v *Viewer) Scale() float32 { return v.start.FileMetre / v.room.metre }

// Metre is the length of a real one in the world.
func (v *Viewer) Metre() float32 { return v.room.metre }

// SetGround gives the surfaces to walk on and teleport to. With nil there are none.
func (v *Viewer) SetGround(index *raycast.Index) {
	if index != v.ground.index {
		v.ground = ground{index: index, adrift: v.ground.adrift}
	}
}

// Recentre goes back to the start, at the next Update.
func (v *Viewer) Recentre() { v.due = &v.start }

// SetPanelOpen shows or hides the panel, as the menu button does.
func (v *Viewer) SetPanelOpen(open bool) { v.panel.setOpen(open) }

// Place moves a view from the room to the world.
func (v *Viewer) Place(view visibility.View) visibility.View {
	view.Pose, view.Head = v.room.pose(view.Pose), v.room.point(view.Head)
	return view
}

// Room is where the room is in the world.
func (v *Viewer) Room() visibility.Pose {
	return v.room.pose(visibility.Pose{Orientation: mgl32.QuatIdent()})
}

// Viewpoint is where the head is in the world, and what it faces.
func (v *Viewer) Viewpoint() scenes.Viewpoint {
	if v.due != nil {
		return v.due.Viewpoint
	}
	head := v.room.pose(v.room.head)
	return scenes.Viewpoint{Position: head.Position, LookAt: head.Apply(visibility.Forward)}
}

// Ahead is a place in the world for a brief message: a metre in front of the eyes, and a little above.
func (v *Viewer) Ahead() mgl32.Vec3 { return v.room.point(v.room.head.Position.Add(v.ahead)) }

func (v *Viewer) followGaze(seconds float32) {
	const lag = 0.3 // seconds
	wanted := v.room.head.Orientation.Rotate(mgl32.Vec3{0, 0.12, -1})
	v.ahead = cmp.Or(v.ahead.Add(wanted.Sub(v.ahead).Mul(1-float32(math.Exp(float64(-seconds/lag))))), wanted).Normalize()
}

// Update moves on by one frame. Its result holds until the next call.
func (v *Viewer) Update(t *input.Tracking, keys input.Keys, o Options, elapsed time.Duration) *Effects {
	elapsed = min(max(elapsed, 0), longestFrame)
	seconds := float32(elapsed.Seconds())
	v.effects = Effects{Overlay: &v.overlay}
	v.overlay.Clear()
	v.readHands(t)
	before := v.room
	v.followHead(t, keys, o)
	v.followGaze(seconds)
	v.readStickClicks(o, elapsed)

	v.usePanel(o, seconds)
	v.useTeleport(o)
	turning := v.turn(keys, o, seconds)
	moving := v.move(keys, o, seconds)
	held := v.useHold(v.room.origin != before.origin || v.room.yaw != before.yaw || v.room.lift != before.lift)
	falling := v.ground.settle(&v.room, seconds)
	v.useTool(o)
	v.teleport.trace(&v.hands, &v.room, v.landing(), v.ground)

	v.effects.Vignette = float32(o.Vignette) * v.vignette.ease(turning || moving || falling || held && v.start.Place && v.room.zoom > roomSized, seconds)
	if !o.Fly && !held && v.room.zoom == 1 {
		v.effects.Fade = v.ground.buried(&v.room)
	}
	if v.effects.Fade == 1 {
		v.overlay.Labels = append(v.overlay.Labels, scenes.Label{Text: inAWall, At: v.Ahead(), Pivot: mgl32.Vec2{0, 4}})
	}
	v.draw()
	v.drawHints(o, seconds)
	if !o.Haptics {
		v.effects.Haptic = [2]bool{}
	}
	return &v.effects
}

func (v *Viewer) readHands(t *input.Tracking) {
	wasOpen := v.panel.open
	for side := range v.hands {
		if t.Hands[side].Menu && !v.hands[side].Menu {
			v.panel.setOpen(!wasOpen)
		}
	}
	for side := range v.hands {
		v.hands[side].read(t.Hands[side], wasOpen || v.panel.open)
	}
}

func (v *Viewer) readStickClicks(o Options, elapsed time.Duration) {
	main, off := o.sides()
	v.effects.ToggleFly = v.hands[off].stickClicked && !v.panel.open

	if (v.hands[main].stickClicked && !v.panel.open || v.hold.homeAsked) && v.Rescaled() {
		v.goHome()
		v.effects.Haptic[main] = true
	}
	v.hold.homeAsked = false

	before := v.recentreHeld
	v.recentreHeld += elapsed
	if !v.hands[main].StickClick || v.panel.open {
		v.recentreHeld = 0
	}
	if before < recentreHold && v.recentreHeld >= recentreHold {
		v.Recentre()
		v.effects.Haptic[main] = true
	}
}

func (v *Viewer) followHead(t *input.Tracking, keys input.Keys, o Options) {
	v.room.follow(t.Head, t.Recentred)
	v.room.fit(v.start.Metre/float32(o.WorldScale), o.Seated)
	if t.Recentred {
		v.panel.placed = false
	}
	if keys.Recentre {
		v.Recentre()
	}
	if v.due != nil {
		v.room.begin(v.due.Viewpoint, v.due.Standing)
		v.due = nil
		v.ground.drift()
		v.letGo()
		v.cancelAim()
	}
}
