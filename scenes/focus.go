package scenes

import (
	"cmp"
	"math"

	"vrrender/visibility"
)

const (
	// speck is the share of the scene's span below which a thing is lost in a view of the whole.
	speck = 1.0 / 8
	// thin is the height, as a share of its span, below which anything is ground.
	thin = 1.0 / 50
	// bulk is the share of the things, by area, that are not strays.
	bulk = 0.9
)

// Focus is the box around what is of interest. That is the whole scene, unless
// all but a speck of it is ground, a dome around it, or strays far from the rest.
func (s *Scene) Focus() visibility.Box {
	whole := s.Bounds()
	// At first tiles of any size are ground. If that leaves nothing, the thing itself is flat.
	things, setting := s.sortOut(0, whole.Span())
	if things == nil {
		if walls := wallsOf(setting, whole.Span()); !walls.Empty() {
			return walls
		}
		things, setting = s.sortOut(speck*whole.Span(), whole.Span())
	}
	if things == nil {
		return whole
	}
	if focus := withoutStrays(boxesOf(things)); focus.Span() > 0 && focus.Span() < speck*whole.Span() {
		if whole.Span() >= landscape && setting != nil {
			return cmp.Or(landmark(boxesOf(things)), focus)
		}
		return focus
	}
	if focus, found := inLandscape(things, setting != nil, whole.Span()); found {
		return focus
	}
	return whole
}

// sortOut parts what is visible into things and their setting.
func (s *Scene) sortOut(leastSetting, sceneSpan float32) (things, setting []*Instance) {
	for i := range s.Instances {
		instance := &s.Instances[i]
		switch box := instance.Bounds(); {
		case instance.Hidden || instance.Backdrop:
		case box.Span() > leastSetting && instance.isSetting(box, sceneSpan):
			setting = append(setting, instance)
		default:
			things = append(things, instance)
		}
	}
	return things, setting
}

func boxesOf(instances []*Instance) []visibility.Box {
	boxes := make([]visibility.Box, len(instances))
	for n, instance := range instances {
		boxes[n] = instance.Bounds()
	}
	return boxes
}

func heightOf(box visibility.Box) float32 { return box.Max.Y() - box.Min.Y() }

// isSetting reports whether the instance is ground, is scattered over it, or faces inward as a sky's dome does.
// Only large meshes are looked into.
func (i *Instance) isSetting(box visibility.Box, sceneSpan float32) bool {
	if heightOf(box) < thin*box.Span() {
		return true
	}
	if box.Span() < sceneSpan/32 {
		return false
	}
	s := i.survey()
	return s.upward > flatness || s.outward < -flatness || sceneSpan >= landscape && s.isScattered(box)
}

// withoutStrays sorts things into shells around the largest, each twice as wide as the last. Strays are the few beyond a gap.
func withoutStrays(things []visibility.Box) visibility.Box {
	const gap = 2
	largest, total := things[0], 0.0
	for _, box := range things {
		if box.Span() > largest.Span() {
			largest = box
		}
	}
	var shells [64]struct {
		box  visibility.Box
		area float64
		used bool
	}
	for _, box := range things {
		_, n := math.Frexp(float64(max(box.Union(largest).Span()/largest.Span(), 1)))
		shell, area := &shells[min(max(n-1, 0), len(shells)-1)], float64(box.Span())*float64(box.Span())
		if shell.used {
			box = box.Union(shell.box)
		}
		shell.box, shell.area, shell.used, total = box, shell.area+area, true, total+area
	}
	kept, area, empty := largest, 0.0, 0
	for _, shell := range shells {
		if empty++; !shell.used {
			continue
		}
		if empty > gap && area >= bulk*total {
			break
		}
		kept, area, empty = kept.Union(shell.box), area+shell.area, 0
	}
	return kept
}
