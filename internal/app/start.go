package app

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/settings"
	"vrrender/internal/viewer/motion"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// A scene that spans less than smallSpan metres would be framed so close that each eye saw a different part.
	smallSpan    = 0.5
	enlargedSpan = 1
	// tinySpan is where the squares that measure a box run out of float32.
	tinySpan = 1e-15
	// crossingTime is the seconds that flying across what the start shows takes.
	crossingTime = 15
)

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

// enlargement is by a factor, about a point. It is zero for a scene that has not been read yet.
type enlargement struct {
	about  mgl32.Vec3
	factor float64
}

// suits reports whether it would still show a box at about the size and the place that it was chosen for.
func (e enlargement) suits(box visibility.Box) bool {
	const leeway = 4
	span, strayed := e.factor*float64(box.Span()), e.factor*float64(box.Centre().Sub(e.about).Len())
	return span*leeway > enlargedSpan && max(span, strayed) < enlargedSpan*leeway
}

// enlargeIfSmall keeps the last reading's enlargement if it can, so that an edit shows as the change that it is.
func (c *Config) enlargeIfSmall(scene *loadedScene) {
	box, chosen := scene.Bounds(), &scene.source.enlargement
	switch span := float64(box.Span()); {
	case !scene.framedWhole() || !(span > tinySpan):
		*chosen = enlargement{}
		return
	case chosen.suits(box):
	case span < smallSpan:
		*chosen = enlargement{box.Centre(), enlargedSpan / span}
		but := ""
		if span >= smallestProduct {
			but = ", except to a wearer"
		}
		c.say(fmt.Sprintf("the scene is %.3g mm across, so it is shown %.4g times as large%s; --position keeps its true size", 1000*span, chosen.factor, but))
	default:
		*chosen = enlargement{box.Centre(), 1}
	}
	scene.EnlargeAbout(chosen.about, chosen.factor)
}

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
