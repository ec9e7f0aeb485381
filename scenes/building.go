package scenes

import "vrrender/visibility"

// Building is the box around what stands on the ground, if that is large enough to walk in and much of it is wall.
func (s *Scene) Building() (box visibility.Box, found bool) { return s.buildingIn(s.Focus()) }

func (s *Scene) buildingIn(focus visibility.Box) (box visibility.Box, found bool) {
	const (
		lowest, narrowest = 2, 2.5
		// leastWalls is in square metres, and leastShare is of the area that is not level.
		leastWalls, leastShare = 10, 0.25
		// mostLooked bounds the instances that are looked into.
		mostLooked = 2048
	)
	things, setting := s.sortOut(0, s.Bounds().Span())
	if box = focus; things == nil {
		things = setting
	} else if standing := withoutStrays(boxesOf(things)); standing.Span() < focus.Span() {
		box = standing
	}
	if size := box.Max.Sub(box.Min); box.Empty() || size.Y() < lowest || min(size.X(), size.Z()) < narrowest {
		return box, false
	}
	var walls, others float64
	step := len(things)/mostLooked + 1
	for n := 0; n < len(things); n += step {
		if centre := things[n].Bounds().Centre(); box == focus || box.SquaredDistance(&centre) == 0 {
			survey := things[n].survey()
			walls, others = walls+survey.upright*float64(step), others+survey.sloping*float64(step)
		}
	}
	return box, walls >= leastWalls && walls >= leastShare*(walls+others)
}
