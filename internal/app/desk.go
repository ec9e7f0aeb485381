package app

import (
	"math"

	"vrrender/internal/display"
	"vrrender/internal/display/window"
	"vrrender/internal/settings"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/motion"
	"vrrender/internal/viewer/tools"
)

// desk chooses how the window's camera moves: it orbits a model, walks in a place, and otherwise flies.
type desk struct {
	window *window.Display
	stage  *stage
	// These wait for the scene's surfaces: a double click, and the wish to walk in what was being orbited.
	focusOn *input.Ray
	landing bool
	focus   input.Ray
	// used says that the mouse or the keys have been, so the surfaces are worth finding.
	used bool
}

func (d *desk) enter(scene *loadedScene, at *start) {
	d.focusOn, d.landing = nil, false
	box := scene.subject.box
	orbits := at.framed || !scene.subject.place && scene.source.position == nil && box.SquaredDistance(&at.Position) > 0
	// What is orbited is the point of the line of sight that is nearest to the model's middle.
	if along := box.Centre().Sub(at.Position).Dot(at.LookAt.Sub(at.Position).Normalize()); orbits && along > 0 {
		d.window.PlaceInOrbit(at.Viewpoint, scene.Bounds().Span(), along)
	} else {
		d.window.Place(at.Viewpoint, scene.Bounds().Span())
	}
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
		d.window.Orbit(scene.Framing(scene.subject.box))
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
		}
	}
	if d.landing {
		d.window.GoTo(motion.Footing(index, d.stage.scene.subject.box))
	}
	d.focusOn, d.landing = nil, false
}

// putToolAway reports whether there was one in hand.
func (s *stage) putToolAway() bool {
	held := s.tool.Mode() != tools.MoveAbout
	if held {
		s.tool.Choose(tools.MoveAbout)
	}
	return held
}

// gait is a way to move.
type gait int

const (
	orbiting gait = iota
	walking
	flying
)

func (g gait) String() string { return [...]string{"Orbiting", "Walking", "Flying"}[g] }
