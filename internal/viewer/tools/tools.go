// Package tools is what a user does to a model by pointing at it, with a hand or with the mouse:
// naming and hiding its parts, cutting it open and measuring it.
//
// A tool only notes what is wanted, in the file's own terms. The scene changes in [Tools.Apply], between frames.
package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
)

// Mode is what the trigger or the left button does.
type Mode int

// The modes.
const (
	MoveAbout Mode = iota
	Hide
	Cut
	Measure
)

var instructions = [...]string{
	MoveAbout: "Moving about",
	Hide:      "Point at a part to see its name, and click to hide it",
	Cut:       "Press, and drag down to cut the model open",
	Measure:   "Click two points to measure between them",
}

var (
	white = mgl32.Vec3{1, 1, 1}
	amber = mgl32.Vec3{1, 0.62, 0.08}
	green = mgl32.Vec3{0.2, 1, 0.35}
	// above leaves a gap between a label and its point.
	above = mgl32.Vec2{0, -1.6}
)

// Tools last from one scene, and one display, to the next. They belong to the loop's goroutine.
type Tools struct {
	// Surfaces is nil until the scene has been indexed.
	Surfaces func() *raycast.Index
	// Flash shows words for a moment, and Log leaves a result where it can be copied.
	Flash, Log func(text string)

	scene *scenes.Scene
	mode  Mode
	parts parts
	knife knife
	tape  tape
}

// Drawn is what must hear of changes to the scene.
type Drawn interface {
	InstanceChanged(n int) error
	LightsChanged() error
	SectionChanged()
}

// Enter takes up a scene, whose section is at a Y of its file or is nil. If it is
// another reading of the last scene, what the user has done to that is kept.
func (t *Tools) Enter(scene *scenes.Scene, section *float64, again bool) {
	if scene == t.scene {
		return
	}
	loaded := cutAt(section)
	if !again {
		t.parts, t.knife, t.tape = parts{}, knife{wanted: loaded}, tape{}
	}
	t.parts.enter(t.scene, scene)
	t.scene, t.knife.applied, t.knife.reach = scene, loaded, nil
}

// Mode is the one that was last chosen.
func (t *Tools) Mode() Mode { return t.mode }

// Choose gives the button a job.
func (t *Tools) Choose(mode Mode) {
	t.mode, t.tape.from, t.knife.held = mode, nil, nil
	t.Flash(instructions[mode])
}

// Use draws the measurements in any mode.
func (t *Tools) Use(ray input.Ray, overlay *scenes.Overlay) input.Claim {
	if t.scene == nil {
		return input.Claim{}
	}
	t.drawMeasurements(overlay)
	if t.mode == MoveAbout {
		return input.Claim{}
	}
	var at *raycast.Hit
	claim := input.Claim{Button: true}
	if index := t.Surfaces(); index != nil && ray.Present {
		if hit, found := index.Pick(ray.Origin, ray.Direction, math.MaxFloat32); found {
			at, claim.Reach = &hit, hit.Distance
		}
	}
	switch t.mode {
	case Hide:
		claim.Hint = "Hide a part"
		t.hide(ray, at, overlay)
	case Cut:
		claim.Hint = "Hold, and drag the cut"
		t.cut(ray, at, overlay)
	default:
		claim.Hint = t.measure(ray, at, overlay)
	}
	return claim
}

// Apply makes the scene as the user wants it, and reports whether the section's caps are now out of date for more than its height.
func (t *Tools) Apply(drawn Drawn) (recap bool, err error) {
	if t.scene == nil {
		return false, nil
	}
	if recap = t.parts.changed; recap {
		t.knife.reach = nil
		err = t.parts.apply(t.scene, drawn)
	}
	return t.applySection(drawn) || recap, err
}

func dot(overlay *scenes.Overlay, at, colour mgl32.Vec3) {
	overlay.Lines = append(overlay.Lines, scenes.Line{From: at, To: at, Colour: colour})
}
