package app

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/display/window"
	"vrrender/internal/settings"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/motion"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// desk chooses how the window's camera moves: it orbits a model, walks in a place, and otherwise flies.
type desk struct {
	window *window.Display
	stage  *stage
	// These wait for the scene's surfaces: a double click, and the wish to walk in what was being orbited.
	focusOn *input.Ray
	landing bool
	focus   input.Ray
	// floor, unless nil, is where the last double click was, and has room to stand.
	floor *mgl32.Vec3
	// used says that the mouse or the keys have been, so the surfaces are worth finding.
	used bool
}

func (d *desk) enter(scene *loadedScene, at *start) {
	d.focusOn, d.landing, d.floor = nil, false, nil
	var radius float32
	if at.framed || scene.source.position == nil && scene.subject.isOrbitedFrom(at.Position) {
		radius = scene.subject.distanceAlong(at.Viewpoint)
	}
	d.window.Place(at.Viewpoint, scene.Bounds().Span(), radius)
}

func (d *desk) visit(at scenes.Viewpoint) {
	d.focusOn, d.landing, d.floor = nil, false, nil
	var radius float32
	if s := d.stage.scene.subject; s.isOrbitedFrom(at.Position) {
		radius = s.distanceAlong(at)
	}
	d.window.GoTo(at, radius)
}

func (d *desk) gait() gait {
	switch {
	case d.window.Orbits():
		return orbiting
	case d.stage.scene.subject.place && !d.stage.config.Settings.Motion.Fly:
		return walking
	}
	return flying
}

// steer acts on a frame's keys and double click. What it changes shows in the next frame.
func (d *desk) steer(frame *display.Frame, ray input.Ray) {
	scene, before := d.stage.scene, d.gait()
	switch frame.Command {
	case input.ChangeGait:
		if d.landing = before == orbiting && scene.subject.place; !d.landing {
			d.window.LeaveOrbit()
		}
		if scene.subject.place {
			d.stage.config.Settings.Edit(settings.PanelLayer, func(s *settings.Settings) { s.Motion.Fly = before == walking })
		}
	case input.OrbitWhole:
		whole := scene.Framing(scene.subject.box)
		d.window.GoTo(whole, whole.LookAt.Sub(whole.Position).Len())
		d.floor = nil
	}
	if frame.DoubleClicked && ray.Present && !frame.ToolHasButton && before != walking {
		d.focus, d.focusOn = ray, &d.focus
	}
	if d.used = d.used || frame.Touched; d.used {
		d.useSurfaces()
	}
	if d.gait() != before {
		d.stage.notice.flash(d.gait().String())
	}
	d.window.SetWalking(d.gait() == walking, float32(d.stage.config.Settings.Motion.Speed))
}

func (d *desk) useSurfaces() {
	if d.focusOn == nil && !d.landing && d.gait() != walking {
		return
	}
	index := d.stage.surfaces()
	if d.window.SetGround(index); index == nil {
		return
	}
	if ray := d.focusOn; ray != nil {
		if hit, found := index.Pick(ray.Origin, ray.Direction, math.MaxFloat32); found {
			d.window.Focus(hit.Position)
			if d.floor = nil; d.stage.scene.subject.place && motion.CanStandOn(index, hit) {
				d.floor = &hit.Position
				d.stage.notice.flash("Press F to stand there")
			}
		}
	}
	if d.landing {
		d.window.GoTo(d.footing(index), 0)
		d.floor = nil
	}
	d.focusOn, d.landing = nil, false
}

// footing is on the floor that was double-clicked, facing as before, or else where a wearer starts.
func (d *desk) footing(index *raycast.Index) scenes.Viewpoint {
	if d.floor == nil {
		return motion.Footing(index, d.stage.scene.subject.box)
	}
	before := d.window.Viewpoint()
	yaw, _ := visibility.Heading(before.LookAt.Sub(before.Position))
	head := visibility.Facing(d.floor.Add(visibility.Up.Mul(scenes.EyeHeight)), yaw, 0)
	return scenes.Viewpoint{Position: head.Position, LookAt: head.Apply(visibility.Forward)}
}

// gait is a way to move.
type gait int

const (
	orbiting gait = iota
	walking
	flying
)

func (g gait) String() string { return [...]string{"Orbiting", "Walking", "Flying"}[g] }
