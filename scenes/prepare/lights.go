package prepare

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// lightTable has a row for every light but the main sun. Those from firstMoving on are written every frame.
type lightTable struct {
	// These are indices of the scene's lights. ownSun is its brightest, or -1, and so is mainSun unless the picture's is brighter.
	rows            []int
	ownSun, mainSun int
	// accepted is the lights as they last were taken up, and fallback the main sun if none of them is.
	accepted []scenes.Light
	fallback Sun
	toSun    *mgl32.Vec3
	// changedAt has the revision of each row's last change.
	changedAt   []int
	firstMoving int
	// beams are those of the rows that stand still and have one, as they last were.
	beams []stillBeam
	stale span
}

type stillBeam struct {
	row  int
	beam scenes.Beam
}

func isSpot(light scenes.Light) bool { return light.Kind == scenes.Spot }

func (l *Layout) listLights(c *Content) {
	t, lights := &l.lights, l.source.Lights
	t.mainSun, t.accepted, t.fallback = mainSun(lights), slices.Clone(lights), defaultSunFor(l.source)
	t.ownSun, t.toSun = t.mainSun, l.source.ToSun
	if p := t.fallback.picture; p != nil && p.lacksSun {
		t.mainSun = -1
	}
	var moving []int
	for n := range lights {
		switch {
		case n == t.mainSun:
		case lights[n].Motion != nil:
			moving = append(moving, n)
		default:
			t.rows = append(t.rows, n)
		}
	}
	groupByPlace(t.rows, lights)
	for row, n := range t.rows {
		if lights[n].Beam != nil {
			t.beams = append(t.beams, stillBeam{row, *lights[n].Beam})
		}
	}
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

// LightsChanged takes up all of the scene's lights, where its sun is, and its sky's strength and turn. Their number must be as it was.
func (l *Layout) LightsChanged() error {
	lights := l.source.Lights
	if len(lights) != len(l.lights.accepted) || !l.HasSpots && slices.ContainsFunc(lights, isSpot) || !l.HasSuns && l.hasFurtherSun(lights) {
		return ErrUnprepared
	}
	l.Revisions.Lights++
	for row, n := range l.lights.rows {
		if lights[n] != l.lights.accepted[n] || lights[n].Kind == scenes.Sun && l.source.ToSun != l.lights.toSun {
			l.lights.changedAt[row] = l.Revisions.Lights
		}
	}
	copy(l.lights.accepted, lights)
	l.lights.toSun = l.source.ToSun
	l.lights.stale.include(0, l.Lights)
	sun := l.currentSun()
	if sun.Toward != l.Sun.Toward {
		l.Revisions.Sun++
	}
	if l.Sky.FollowsSun && (sun.Toward != l.day.toward || sun.Night != l.day.night) {
		l.makeSky(sun)
		l.Revisions.Sky++
	}
	l.Sun = sun
	l.lightSky(sun)
	return nil
}

// followLights takes up what animation has changed in the lights that bounced light comes from.
func (l *Layout) followLights() {
	t := &l.lights
	for n, was := range t.beams {
		if now := t.accepted[t.rows[was.row]].Beam; now != nil && *now != was.beam {
			t.beams[n].beam = *now
			t.stale.include(was.row, was.row+1)
			l.Drift.Light++
		}
	}
	if t.mainSun < 0 || !isAnimated(t.accepted[t.mainSun]) {
		return
	}
	sun := l.currentSun()
	if sun.Toward != l.Sun.Toward {
		l.Drift.Sun++
	}
	if sun != l.Sun {
		l.Drift.Light++
	}
	if l.Sun = sun; l.day != nil {
		l.followSun()
	}
	l.lightSky(sun)
}

func isAnimated(light scenes.Light) bool { return light.Motion != nil || light.Beam != nil }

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

func (l *Layout) lightRow(n int) shaders.Light {
	light := l.source.Now(l.lights.accepted[l.lights.rows[n]])
	if light.Kind == scenes.Sun { // a lesser sun is a lamp so far off that its rays are parallel
		const away = 1e8
		light = l.furtherSun(l.lights.rows[n], light)
		return shaders.Light{Position: light.Direction.Mul(-away), Intensity: light.Intensity.Mul(away * away), ConeOffset: 1, Directional: 1}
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
