// Package motion keeps a headset wearer's place in the scene, and changes it as
// their controllers and keys ask. Lengths are in the wearer's own metres unless
// they are said to be in the world.
package motion

import (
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
)

// Effects is what one frame shows and does, besides moving the view.
type Effects struct {
	// Vignette is how far the view narrows, from 0 to 1.
	Vignette float32
	// Overlay is the controllers, what they point with, and what a tool shows.
	*scenes.Overlay
	// Haptic says which hands to tick now.
	Haptic [2]bool
	// ToggleFly asks the caller to flip Options.Fly.
	ToggleFly bool

	PanelOpen bool
	// PanelPose is the panel's centre in the room, with +Z toward the wearer.
	PanelPose visibility.Pose
	Pointer   input.Pointer
}

// Viewer is the wearer in a scene. It belongs to one goroutine.
type Viewer struct {
	start    scenes.Viewpoint
	standing bool
	placed   bool
	room     room
	ground   ground

	hands    [2]hand
	panel    panel
	pointing toolHand
	teleport teleport
	vignette vignette
	// snapped holds from a snap turn until the stick comes back.
	snapped bool
	// recentreHeld is how long the main stick has been pressed in.
	recentreHeld time.Duration

	effects Effects
	overlay scenes.Overlay
}

// NewViewer returns a viewer whose first Update brings the head to start, facing
// its way. If standing, start is EyeHeight above a floor, and the wearer stands
// on that at their own height.
func NewViewer(start scenes.Viewpoint, standing bool) *Viewer {
	return &Viewer{start: start, standing: standing, room: newRoom(), overlay: scenes.Overlay{Props: make([]scenes.Prop, 0, scenes.MaxProps)}}
}

// SetGround gives the surfaces to walk on and teleport to. With nil there are none.
func (v *Viewer) SetGround(index *raycast.Index) {
	if index != v.ground.index {
		v.ground = ground{index: index}
	}
}

// Recentre goes back to the start, at the next Update.
func (v *Viewer) Recentre() { v.placed = false }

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
	if !v.placed {
		return v.start
	}
	head := v.room.pose(v.room.head)
	return scenes.Viewpoint{Position: head.Position, LookAt: head.Apply(visibility.Forward)}
}

// Ahead is a place in the world for a brief message: a metre in front of the eyes, and a little below.
func (v *Viewer) Ahead() mgl32.Vec3 { return v.room.point(v.room.head.Apply(mgl32.Vec3{0, -0.2, -1})) }

// Update moves on by one frame. Its result holds until the next call.
func (v *Viewer) Update(t *input.Tracking, keys input.Keys, o Options, elapsed time.Duration) *Effects {
	elapsed = min(max(elapsed, 0), longestFrame)
	seconds := float32(elapsed.Seconds())
	v.effects = Effects{Overlay: &v.overlay}
	v.overlay.Clear()
	v.readHands(t)
	v.readStickClicks(o, elapsed)
	v.followHead(t, keys, o)

	v.usePanel(o, seconds)
	v.useTeleport(o)
	turning := v.turn(keys, o, seconds)
	moving := v.move(keys, o, seconds)
	falling := v.ground.settle(&v.room, seconds)
	v.useTool(o)
	v.teleport.trace(&v.hands, &v.room, v.ground)

	v.effects.Vignette = float32(o.Vignette) * v.vignette.ease(turning || moving || falling, seconds)
	v.draw()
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
	v.room.fit(float32(o.WorldScale), o.Seated)
	if t.Recentred {
		v.panel.placed = false
	}
	if !v.placed || keys.Recentre {
		v.room.begin(v.start, v.standing)
		v.placed = true
		v.ground.leave()
		v.cancelAim()
	}
}
