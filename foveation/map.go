package foveation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// Map keeps one layer of rates up to date. Each texel has the finest rate that any of its
// views needs, so one view gives that eye's layer and two give a layer that is safe for both.
//
// A view needs the rate of the texel's point nearest its gaze, and full rate
// where its mask hides only part of the texel: a coarse fragment reads one
// G-buffer pixel for its whole block, and that pixel could be a hidden one.
type Map struct {
	Rings Rings
	// Rates runs row by row from the top left.
	Rates []Rate

	grid  Grid
	views []visibility.View
	// These are slow to find and owe nothing to the gaze, which a tracker moves all the time.
	borders  []Rate
	tangents []tangents // for each view
}

// Update suits the rates to some views, and reports whether it had to.
// It allocates only for another grid, mask or field of view.
func (m *Map) Update(grid Grid, views ...visibility.View) (changed bool) {
	if grid != m.grid || !slices.EqualFunc(m.views, views, sameLens) {
		m.layOut(grid, views)
	} else if !m.Rings.On() || slices.EqualFunc(m.views, views, sameGaze) {
		return false
	}
	m.grid, m.views = grid, append(m.views[:0], views...)
	m.Rates = append(m.Rates[:0], m.borders...)
	for n, texels := range m.tangents {
		refineRings(m.Rates, texels, m.Rings, views[n].Gaze)
	}
	return true
}

func (m *Map) layOut(grid Grid, views []visibility.View) {
	columns, rows := grid.Size()
	if !m.Rings.On() {
		m.borders = slices.Repeat([]Rate{Rate1x1}, columns*rows)
		return
	}
	m.borders, m.tangents = slices.Repeat([]Rate{Rate4x4}, columns*rows), nil
	for _, view := range views {
		m.tangents = append(m.tangents, grid.tangents(view.FOV))
		for _, border := range view.Mask.Outline(view.FOV, grid.Width, grid.Height) {
			refineBorder(m.borders, grid, border)
		}
	}
}

func sameLens(a, b visibility.View) bool { return a.Mask == b.Mask && a.FOV == b.FOV }

func sameGaze(a, b visibility.View) bool {
	// For so small an angle, the chord between unit vectors is the angle.
	return a.Gaze.Normalize().Sub(b.Gaze.Normalize()).Len() <= mgl32.DegToRad(0.05)
}
