package prepare

import (
	"cmp"
	"math"
	"slices"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// lightTable has a row for every light but the main sun. Those from firstMoving on are written every frame.
type lightTable struct {
	// These are indices of the scene's lights. mainSun is -1 if it has none, or the picture's is brighter.
	rows    []int
	mainSun int
	// accepted is the lights as they last were taken up, and fallback the main sun if none of them is.
	accepted []scenes.Light
	fallback Sun
	// changedAt has the revision of each row's last change.
	changedAt   []int
	firstMoving int
	stale       span
}

func isSpot(light scenes.Light) bool { return light.Kind == scenes.Spot }

func moves(light *scenes.Light) bool { return light.Motion != nil && light.Kind != scenes.Sun }

func (l *Layout) listLights(c *Content) {
	t, lights := &l.lights, l.source.Lights
	t.mainSun, t.accepted, t.fallback = mainSun(lights), slices.Clone(lights), defaultSunFor(l.source, l.Bounds)
	if p := t.fallback.picture; p != nil && p.lacksSun {
		t.mainSun = -1
	}
	var moving []int
	for n := range lights {
		if moves(&lights[n]) {
			moving = append(moving, n)
		} else if n != t.mainSun {
			t.rows = append(t.rows, n)
		}
	}
	groupByPlace(t.rows, lights)
	t.firstMoving, t.rows = len(t.rows), append(t.rows, moving...)
	l.Lights, l.HasSpots, l.Sun = len(t.rows), slices.ContainsFunc(lights, isSpot), l.currentSun()
	l.HasSuns = l.hasFurtherSun(lights)
	t.changedAt = make([]int, l.Lights)
	c.Lights = tableFrom(l.Lights, l.lightRow)
}

// groupByPlace orders lights so that each group of a tile's list has those near each other, and a tile then needs few groups.
func groupByPlace(rows []int, lights []scenes.Light) {
	groups := (len(rows) + shaders.LightsPerGroup - 1) / shaders.LightsPerGroup
	if groups < 2 {
		return
	}
	low, high := lights[rows[0]].Position, lights[rows[0]].Position
	for _, n := range rows {
		for axis, at := range lights[n].Position {
			low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
		}
	}
	size := high.Sub(low)
	widest := max(slices.Index(size[:], slices.Max(size[:])), 0)
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(lights[a].Position[widest], lights[b].Position[widest]) })
	half := groups / 2 * shaders.LightsPerGroup
	groupByPlace(rows[:half], lights)
	groupByPlace(rows[half:], lights)
}

// LightsChanged takes up all of the scene's lights, and where its sun is. Their number must be as it was.
func (l *Layout) LightsChanged() error {
	lights := l.source.Lights
	if len(lights) != len(l.lights.accepted) || !l.HasSpots && slices.ContainsFunc(lights, isSpot) || !l.HasSuns && l.hasFurtherSun(lights) {
		return ErrUnprepared
	}
	l.Revisions.Lights++
	for row, n := range l.lights.rows {
		if lights[n] != l.lights.accepted[n] {
			l.lights.changedAt[row] = l.Revisions.Lights
		}
	}
	copy(l.lights.accepted, lights)
	l.lights.stale.include(0, l.Lights)
	sun := l.currentSun()
	if sun.Toward != l.Sun.Toward {
		l.Revisions.Sun++
	}
	if sun != l.Sun && l.Sky.FollowsSun {
		l.Sky = skyOf(l.source, sun)
		l.Revisions.Sky++
	}
	l.Sun = sun
	return nil
}

func (l *Layout) hasFurtherSun(lights []scenes.Light) bool {
	return slices.ContainsFunc(l.lights.rows, func(n int) bool { return lights[n].Kind == scenes.Sun })
}

// LampsChangedSince returns a range of rows that holds all that move, and all that have changed.
func (l *Layout) LampsChangedSince(then Revisions) (first, end int) {
	changed := span{l.lights.firstMoving, l.Lights}
	for row := 0; row < l.Lights && then.Lights != l.Revisions.Lights; row++ {
		if l.lights.changedAt[row] > then.Lights {
			changed.include(row, row+1)
		}
	}
	return changed.first, changed.end
}

// StillLights counts those of Lights that do not move.
func (l *Layout) StillLights() int { return l.lights.firstMoving }

// HasSun reports whether the scene has one, however dark it may be just now.
func (l *Layout) HasSun() bool { return l.lights.mainSun >= 0 || l.Sky.LacksSun }

func (l *Layout) currentSun() Sun {
	sun := l.lights.fallback
	if n := l.lights.mainSun; n >= 0 {
		sun.Toward, sun.Illuminance, sun.OnlyFills = l.lights.accepted[n].Direction.Mul(-1), l.lights.accepted[n].Intensity, false
	}
	if l.source.ToSun != nil {
		sun.Toward = *l.source.ToSun
	}
	return sun
}

func (l *Layout) lightRow(n int) shaders.Light {
	light := l.lights.accepted[l.lights.rows[n]]
	if light.Kind == scenes.Sun { // a lesser sun is a lamp so far off that its rays are parallel
		const away = 1e8
		return shaders.Light{Position: light.Direction.Mul(-away), Intensity: light.Intensity.Mul(away * away), ConeOffset: 1, Directional: 1}
	}
	if light.Motion != nil {
		light.Position = light.Motion.Transform.Col(3).Vec3()
		if direction := light.Motion.Transform.Mat3().Mul3x1(visibility.Forward); direction.Len() > 0 {
			light.Direction = direction.Normalize()
		}
	}
	row := shaders.Light{Position: light.Position, Intensity: light.Intensity, ConeOffset: 1}
	if light.Range > 0 {
		row.InverseRangeSquared = 1 / (light.Range * light.Range)
	}
	if isSpot(light) {
		inner, outer := math.Cos(float64(light.InnerCone)), math.Cos(float64(light.OuterCone))
		scale := 1 / max(inner-outer, 0.001)
		row.ConeAxis, row.ConeOffset = light.Direction.Mul(float32(-scale)), float32(-outer*scale)
	}
	return row
}
