// Package foveation makes shading-rate maps: full rate around the gaze, and
// coarser in rings of true angle away from it.
package foveation

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// Level says how much of the picture is shaded coarsely.
type Level int

// The levels, with the angles from the gaze at which 1x1 and 2x2 shading end.
const (
	Off    Level = iota
	Low          // 40° and 60°
	Medium       // 30° and 50°
	High         // 20° and 35°
)

var levels = [...]struct {
	name                    string
	fineDegrees, midDegrees float64
}{
	Off:    {name: "off"},
	Low:    {"low", 40, 60},
	Medium: {"medium", 30, 50},
	High:   {"high", 20, 35},
}

// String returns the level's name on the command line.
func (l Level) String() string {
	if l < Off || l > High {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return levels[l].name
}

// CentreDegrees is the angle from the gaze within which every pixel is shaded, at any level but Off.
func (l Level) CentreDegrees() float64 { return levels[l].fineDegrees }

// Rate is the size of a fragment, encoded as in a Vulkan shading-rate image.
// A finer rate is a smaller number.
type Rate uint8

// The rates hold log2 of the width in bits 2-3 and of the height in bits 0-1.
const (
	Rate1x1 Rate = 0
	Rate2x2 Rate = 1<<2 | 1
	Rate4x4 Rate = 2<<2 | 2
)

// Fill writes the grid's rates, row by row from the top left; rates must have
// room for them. Each texel gets the finest rate that any of the views needs,
// so one view gives that eye's layer and two give a layer that is safe for both.
//
// A view needs the rate of the texel's point nearest its gaze, and full rate
// where its mask hides only part of the texel: a coarse fragment reads one
// G-buffer pixel for its whole block, and that pixel could be a hidden one.
func Fill(rates []Rate, grid Grid, level Level, views ...visibility.View) {
	columns, rows := grid.Size()
	rates = rates[:columns*rows]
	if level == Off {
		clear(rates)
		return
	}
	for i := range rates {
		rates[i] = Rate4x4
	}
	for _, view := range views {
		refineRings(rates, grid, level, view)
		for _, border := range view.Mask.Outline(view.FOV, grid.Width, grid.Height) {
			refineBorder(rates, grid, border)
		}
	}
}

// Stale reports whether rates filled for one view no longer suit another.
func Stale(filledFor, now visibility.View) bool {
	// For so small an angle, the chord between unit vectors is the angle.
	gazeTurn := now.Gaze.Normalize().Sub(filledFor.Gaze.Normalize()).Len()
	return now.Mask != filledFor.Mask || now.FOV != filledFor.FOV || gazeTurn > mgl32.DegToRad(0.05)
}
