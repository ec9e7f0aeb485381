package prepare

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/sky"
)

// brightestTexel leaves a half float room for filtering.
const brightestTexel = 32768

// Sky is what surrounds the scene.
type Sky struct {
	// Panorama has sides that are powers of two, and values that fit half floats.
	Panorama FloatImage
	// Scale turns those into candela per square metre.
	Scale float32
	// Average is the luminance over all directions.
	Average float32
	// Turn is the share of a whole turn about +Y by which the panorama is shown turned.
	Turn float32
	// MostExposure, unless zero, is the greatest factor on luminance at which it still looks like night.
	MostExposure float32
	// plainScale and plainAverage are for a picture as it is, or a clear day under a sun of one lux.
	plainScale, plainAverage float32
	// FollowsSun says that it is a clear day, made anew when the sun changes.
	FollowsSun bool
	// LacksSun says that the main sun belongs in it and has been left out, so that its disc is to be drawn.
	LacksSun bool
}

// picture is a scene's own sky, less its sun if that is the main one.
type picture struct {
	sky.Survey
	sun      sky.Sun
	lacksSun bool
}

// pictureOf leaves the picture whole if the scene has a brighter sun, and is nil if there is no picture.
func pictureOf(source *scenes.Scene) *picture {
	if source.Sky == nil {
		return nil
	}
	whole, own := source.Sky.Survey(), mainSun(source.Lights)
	sun, rest, found := whole.SplitSun()
	if !found || own >= 0 && source.Lights[own].Intensity.Len() > skyStrength(source)*sun.Illuminance.Len() {
		return &picture{Survey: whole}
	}
	return &picture{rest, sun, true}
}

func (l *Layout) makeSky(sun Sun) {
	defer l.lightSky(sun)
	if p := sun.picture; p != nil {
		panorama, scale := p.PowerOfTwo(), scaleFor(p.Survey)
		scaled := func(x, y int) mgl32.Vec3 { return panorama.At(x, y).Mul(1 / scale) }
		l.Sky = Sky{Panorama: FloatImage{panorama.Width, panorama.Height, scaled}, plainScale: scale, plainAverage: p.Average, LacksSun: p.lacksSun}
		return
	}
	d := &day{Day: sky.NewDay(), toward: sun.Toward, night: sun.Night}
	d.paint(d.Height)
	scaled := func(x, y int) mgl32.Vec3 { return d.At(x, y).Mul(1 / d.scale) }
	l.day, l.Sky = d, Sky{Panorama: FloatImage{d.Width, d.Height, scaled}, FollowsSun: true, LacksSun: true}
}

// nightLevel is how bright a night sky is shown, where the meter shows a scene at 0.23.
const nightLevel = 0.02

// lightSky gives the sky its brightness and its turn.
func (l *Layout) lightSky(sun Sun) {
	s := &l.Sky
	if l.day != nil {
		s.plainScale, s.plainAverage = l.day.scale, l.day.average
	} else {
		s.Turn = l.source.SkyTurn / (2 * math.Pi)
	}
	s.Scale, s.Average, s.MostExposure = s.plainScale*sun.skyLight, s.plainAverage*sun.skyLight, 0
	if dark := s.Average * sun.Night * sun.Night * sun.Night; dark > 1e-30 {
		s.MostExposure = nightLevel / dark
	}
}

func scaleFor(s sky.Survey) float32 { return cmp.Or(max(s.Average/16, s.Peak/brightestTexel), 1) }

// day is a clear one under a sun of one lux. A change of brightness is then only one of scale.
type day struct {
	*sky.Day
	// toward is the sun that the first rows have been painted for.
	toward mgl32.Vec3
	night  float32
	rows   int
	// These are of the last picture that was whole.
	scale, average float32
	followed       bool
}

// rowsPerFrame spreads the painting of a day over 16 frames, since all of it would make one late.
const rowsPerFrame = 8

// paint reports whether the picture is now whole.
func (d *day) paint(rows int) (whole bool) {
	end := min(d.rows+rows, d.Height)
	d.Paint(d.toward, d.night, d.rows, end)
	if d.rows = end; end == d.Height {
		survey := d.Survey()
		d.scale, d.average = scaleFor(survey), survey.Average
	}
	return end == d.Height
}

// followSun has the sky keep up with an animated sun. The first frame's is right at once, whatever its time.
func (l *Layout) followSun() {
	d, rows := l.day, rowsPerFrame
	if d.rows == d.Height && d.toward != l.Sun.Toward {
		d.toward, d.rows = l.Sun.Toward, 0
	}
	if !d.followed {
		d.followed, rows = true, d.Height
	}
	if d.rows < d.Height && d.paint(rows) {
		l.Drift.Sky++
		l.Drift.Light++
	}
}
