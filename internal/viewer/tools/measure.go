package tools

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
)

const (
	// mostMeasurements stay on show. Another takes the place of the oldest.
	mostMeasurements = 8
	// snapAngle is how near, in radians as the user sees it, a point must be to one worth having exactly.
	snapAngle = 0.012
)

// Measurement is between two points in the file's coordinates.
type Measurement struct {
	From, To mgl64.Vec3
	// Text is its length.
	Text string
}

func between(from, to mgl64.Vec3) Measurement {
	return Measurement{from, to, Length(to.Sub(from).Len())}
}

type tape struct {
	made []Measurement
	// from is nil unless a measurement has been begun.
	from *tapeEnd
}

type tapeEnd struct {
	inFile mgl64.Vec3
	normal mgl32.Vec3
}

// Measurements has the latest last.
func (t *Tools) Measurements() []Measurement { return t.tape.made }

// ClearMeasurements forgets them all.
func (t *Tools) ClearMeasurements() { t.tape = tape{} }

func (t *Tools) measure(ray input.Ray, at *raycast.Hit, overlay *scenes.Overlay) (hint string) {
	tape := &t.tape
	if tape.from != nil {
		dot(overlay, t.scene.Locate(tape.from.inFile), amber)
	}
	if at == nil {
		if tape.from == nil {
			return "Measure from a surface"
		}
		if ray.Pulled {
			tape.from = nil
		}
		return "Cancel"
	}
	point, reason := t.snap(ray, at)
	end, colour := t.scene.InFile(point), white
	if reason != "" {
		colour = green
	}
	dot(overlay, point, colour)
	if tape.from == nil {
		if ray.Pulled {
			tape.from = &tapeEnd{end, at.Normal}
		} else if reason != "" {
			overlay.Labels = append(overlay.Labels, scenes.Label{Text: reason, At: point, Pivot: above, Colour: colour})
		}
		return "Measure from here"
	}
	m := between(tape.from.inFile, end)
	if ray.Pulled && m.From != m.To {
		tape.from, tape.made = nil, append(tape.made[max(len(tape.made)+1-mostMeasurements, 0):], m)
		t.Log(fmt.Sprintf("measured %s, from %s to %s", m.Text, coordinates(m.From), coordinates(m.To)))
	}
	if reason != "" {
		m.Text += "\n" + reason
	}
	overlay.Lines = append(overlay.Lines, scenes.Line{From: t.scene.Locate(m.From), To: point, Colour: amber})
	overlay.Labels = append(overlay.Labels, scenes.Label{Text: m.Text, At: point, Pivot: above, Colour: colour})
	return "Measure to here"
}

// snap moves a point to a corner, or to just across from where the tape starts, if one of those is near and in sight.
func (t *Tools) snap(ray input.Ray, at *raycast.Hit) (point mgl32.Vec3, reason string) {
	index, radius := t.Surfaces(), snapAngle*at.Position.Sub(ray.Eye).Len()
	slack := radius / 20
	suits := func(point mgl32.Vec3) bool {
		if point.Sub(at.Position).Len() > radius {
			return false
		}
		way := point.Sub(ray.Origin)
		_, covered := index.Pick(ray.Origin, way, way.Len()-slack)
		return !covered
	}
	// A fine mesh has vertices everywhere, and none of them is a corner to the eye.
	if at.Corner.Edge > 3*radius && suits(at.Corner.Position) {
		return at.Corner.Position, "corner"
	}
	if from := t.tape.from; from != nil {
		start := t.scene.Locate(from.inFile).Add(from.normal.Mul(slack))
		if across, found := index.Pick(start, from.normal, math.MaxFloat32); found && suits(across.Position) {
			return across.Position, "straight across"
		}
	}
	return at.Position, ""
}

func (t *Tools) drawMeasurements(overlay *scenes.Overlay) {
	for _, m := range t.tape.made {
		from, to := t.scene.Locate(m.From), t.scene.Locate(m.To)
		dot(overlay, from, amber)
		dot(overlay, to, amber)
		overlay.Lines = append(overlay.Lines, scenes.Line{From: from, To: to, Colour: amber})
		overlay.Labels = append(overlay.Labels, scenes.Label{Text: m.Text, At: from.Add(to).Mul(0.5), Pivot: above, Colour: amber})
	}
}
