package tools

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// level is where the section is: at a Y of the file, or nowhere.
type level struct {
	cuts   bool
	height float64
}

func cutAt(height *float64) level {
	if height == nil {
		return level{}
	}
	return level{true, *height}
}

// knife moves the section.
type knife struct {
	wanted, applied level
	// reach is nil until it is asked for.
	reach *reach
	held  *grip
}

// reach is the box around the model that the plane goes through, and that around the whole scene.
type reach struct{ model, all visibility.Box }

// grip is how a drag began.
type grip struct {
	// point was so far along the ray. As that end of the ray moves along lift, the plane leaves its height.
	point, lift      mgl32.Vec3
	distance, height float32
}

func (t *Tools) reach() *reach {
	if t.knife.reach == nil {
		t.knife.reach = &reach{}
		if focus := t.scene.Focus(); !focus.Empty() {
			model, isBuilding := t.scene.Building() // which leaves out the ground, and may a flat roof too
			if model.Max[1] = focus.Max.Y(); !isBuilding {
				model.Min[1] = focus.Min.Y()
			}
			*t.knife.reach = reach{model, t.scene.Bounds()}
		}
	}
	return t.knife.reach
}

// Heights are the bottom and the top of the model, in the file.
func (t *Tools) Heights() (low, high float64) {
	if t.scene == nil {
		return 0, 0
	}
	model := t.reach().model
	return t.scene.InFile(model.Min).Y(), t.scene.InFile(model.Max).Y()
}

// Section is its Y in the file. With none, that is the model's top.
func (t *Tools) Section() (height float64, cuts bool) {
	if !t.knife.wanted.cuts {
		_, height = t.Heights()
		return height, false
	}
	return t.knife.wanted.height, true
}

// CutAt puts the section at a round Y of the file near the one given, and within the model. At the top it cuts nothing.
func (t *Tools) CutAt(height float64) {
	low, high := t.Heights()
	if !(height < high && low < high) {
		t.knife.wanted = level{}
		return
	}
	steps := math.Pow(10, math.Ceil(-math.Log10((high-low)/100))) // to a metre; the model has over a hundred
	t.knife.wanted = level{true, max(math.Round(height*steps), math.Floor(low*steps+0.5)+1) / steps}
}

// CutExactlyAt puts the section at a Y of the file, wherever that is.
func (t *Tools) CutExactlyAt(height float64) { t.knife.wanted = level{true, height} }

// AppliedSection is the Y in the file at which the scene is cut now.
func (t *Tools) AppliedSection() (height float64, cuts bool) {
	return t.knife.applied.height, t.knife.applied.cuts
}

// Uncut takes the section away.
func (t *Tools) Uncut() { t.knife.wanted = level{} }

// applySection reports whether one has come. While the tool is in hand there is always one,
// if only above everything, so that a drag need not wait for pipelines.
func (t *Tools) applySection(drawn Drawn) (came bool) {
	k, had := &t.knife, t.scene.Section
	needed := k.wanted.cuts || t.mode == Cut
	if k.wanted == k.applied && needed == (had != nil) {
		return false
	}
	all := t.reach().all
	height := all.Max.Y() + all.Span()
	if came, k.applied = !k.applied.cuts, k.wanted; k.wanted.cuts {
		height = t.scene.LocateHeight(k.wanted.height)
	}
	if t.scene.Section = nil; needed {
		t.scene.Section = scenes.SectionAt(height, all.Span())
	}
	if had != nil && k.wanted.cuts {
		t.scene.Section.Caps = had.Caps
	}
	drawn.SectionChanged()
	return came
}

func (t *Tools) cut(ray input.Ray, at *raycast.Hit, overlay *scenes.Overlay) {
	k, model := &t.knife, t.reach().model
	height, _ := t.Section()
	switch {
	case ray.Pulled:
		k.held = newGrip(ray, at, model, min(t.scene.LocateHeight(height), model.Max.Y()))
	case ray.Present && k.held != nil:
		if rise := k.held.rise(ray); rise != 0 {
			t.CutAt(t.scene.InFile(mgl32.Vec3{0, k.held.height + rise, 0}).Y())
		}
	}
	if !ray.Pressed && k.held != nil {
		if k.held = nil; k.wanted.cuts {
			t.Log("cut open at --section " + strconv.FormatFloat(k.wanted.height, 'f', -1, 64))
		}
	}
	height, cuts := t.Section()
	place := outline(overlay, model, t.scene.LocateHeight(height), ray.Eye)
	text := "Drag down to cut"
	if cuts {
		text = fmt.Sprint("Cut at ", Length(height))
	}
	// The plane may be overhead or out of sight, so its height follows the pointer.
	if k.held != nil && ray.Present {
		place = ray.Origin.Add(ray.Direction.Mul(k.held.distance))
	} else if at != nil {
		place = at.Position
	}
	overlay.Labels = append(overlay.Labels, scenes.Label{Text: text, At: place, Pivot: above, Colour: amber})
}

func newGrip(ray input.Ray, at *raycast.Hit, model visibility.Box, height float32) *grip {
	g := &grip{distance: max(model.Centre().Sub(ray.Origin).Len(), model.Span()/8), height: height}
	if at != nil {
		g.distance = min(at.Distance, g.distance+model.Span()/2)
	}
	// The plane keeps pace with the pointer, unless it is seen from so nearly overhead or so far that it would race.
	// To take it from top to bottom, the ray turns by leastSweep radians or more.
	const leastSlant, leastSweep = 0.5, 0.3
	up := visibility.Up.Sub(ray.Direction.Mul(ray.Direction.Y()))
	if up.Len() < 1e-3 {
		up = visibility.Forward.Mul(1e-3)
	}
	pace := min(1/max(up.Len(), leastSlant), 2*model.HalfSize().Y()/(leastSweep*g.distance))
	g.point, g.lift = ray.Origin.Add(ray.Direction.Mul(g.distance)), up.Normalize().Mul(pace)
	return g
}

func (g *grip) rise(ray input.Ray) float32 {
	return ray.Origin.Add(ray.Direction.Mul(g.distance)).Sub(g.point).Dot(g.lift)
}

// outline draws the plane as a frame around the model, and returns the middle of its side that is nearest to an eye.
func outline(overlay *scenes.Overlay, model visibility.Box, height float32, eye mgl32.Vec3) (nearest mgl32.Vec3) {
	const margin = 1.08
	centre, half := model.Centre(), model.HalfSize().Mul(margin)
	corner := func(n int) mgl32.Vec3 {
		return mgl32.Vec3{centre.X() + half.X()*float32((n+1)&2-1), height, centre.Z() + half.Z()*float32(n&2-1)}
	}
	for n := range 4 {
		overlay.Lines = append(overlay.Lines, scenes.Line{From: corner(n), To: corner(n + 1), Colour: amber})
		if middle := corner(n).Add(corner(n + 1)).Mul(0.5); n == 0 || middle.Sub(eye).Len() < nearest.Sub(eye).Len() {
			nearest = middle
		}
	}
	return nearest
}
