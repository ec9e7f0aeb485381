package app

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/settings"
	"vrrender/internal/viewer/motion"
	"vrrender/scenes"
)

// crossingTime is the seconds that flying across what the start shows takes.
const crossingTime = 15

// start is where a viewer begins.
type start struct {
	scenes.Viewpoint
	// standing says that a wearer's floor becomes the one below it.
	standing bool
	// framed says that it is the automatic one, which a display may better.
	framed bool
}

// enter takes up a scene that has come on show, and returns where the viewer goes: nil to stay.
func (r *run) enter(a *arrival) *start {
	r.scene = a.scene
	r.tools.Enter(a.scene.Scene, a.source.opening.Section, a.reloads())
	switch {
	case a.reloads():
		return nil
	case a.first && r.resumeAt != nil:
		return &start{Viewpoint: *r.resumeAt}
	}
	r.config.Settings.Edit(settings.FittedLayer, a.scene.fitMotion)
	return a.scene.start()
}

// start is the scene's own, with the parts that the user gave replaced.
func (s *loadedScene) start() *start {
	at := &start{Viewpoint: s.Viewpoint(), standing: s.hasFloor, framed: s.framedWhole() && s.source.lookAt == nil}
	if s.source.position != nil {
		at.Position, at.standing = s.Locate(*s.source.position), false
	}
	if s.source.lookAt != nil {
		at.LookAt = s.Locate(*s.source.lookAt)
	}
	return at
}

// framedWhole reports whether the start is the automatic one, in the air outside the scene.
func (s *loadedScene) framedWhole() bool { return s.Start == nil && s.source.position == nil }

// fitMotion flies, at a speed to suit the scene, from a start that has no floor.
func (s *loadedScene) fitMotion(fitted *settings.Settings) {
	m := &fitted.Motion
	if m.Fly, m.Speed = s.framedWhole() && !s.startsOnFoot(), motion.Defaults().Speed; m.Fly {
		m.Speed = min(max(m.Speed, float64(int(s.Focus().Span()/crossingTime))), motion.Fastest)
	}
}

// flagsFor gives the flags that start at a place in the file's coordinates.
func (s *loadedScene) flagsFor(position, lookAt mgl64.Vec3) string {
	return "--position " + s.pointText(position) + " --look-at " + s.pointText(lookAt)
}

// pointText is exact to a ten-thousandth of a metre, or of the scene's span if that is less.
func (s *loadedScene) pointText(point mgl64.Vec3) string {
	steps := 1e4
	if span := float64(s.Bounds().Span() / s.Enlargement()); span > 0 && span < 1 {
		steps *= math.Pow(10, math.Ceil(-math.Log10(span)))
	}
	var parts [len(point)]string
	for axis, metres := range point {
		parts[axis] = decimal(math.Round(metres*steps)/steps + 0) // adding makes -0 into 0
	}
	return strings.Join(parts[:], ",")
}
