package ui

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/scenes/sky"
)

// Scene is what the Scene page shows. Any of its names may be empty, or any bytes.
type Scene struct {
	Name                 string
	Cameras, Viewpoints  []string
	Variants, Animations Options

	// Time is within Duration, which is zero if nothing moves.
	Time, Duration float64
	Paused         bool

	Sun              sky.Bearing
	HasSun, SunMoved bool
	// Environment is empty under the default sky. UsualStrength lies at the middle of the slider.
	Environment                       string
	Strength, UsualStrength, Rotation float64

	Recent []File
	Folder Folder
}

// Options are some names, of which one is in force.
type Options struct {
	Names  []string
	Chosen int
}

// Verb is something to do to the scene.
type Verb int

// The verbs, each with the part of a [SceneRequest] that it uses.
const (
	_             Verb = iota
	GoToCamera         // Index
	GoToViewpoint      // Index
	SaveViewpoint
	DeleteViewpoint // Index
	CopyViewpoint   // Index
	CopyView
	ChooseVariant   // Index
	ChooseAnimation // Index
	HoldTime        // Number, in seconds
	Play
	MoveSun // Sun
	RestoreSun
	SetStrength // Number
	SetRotation // Number, in degrees
	RemoveEnvironment
	Open   // Path, of a scene or an environment
	Browse // Path
	SavePicture
	SavePanorama
)

// SceneRequest is zero in a frame in which nothing was asked.
type SceneRequest struct {
	Verb   Verb
	Index  int
	Number float64
	Sun    sky.Bearing
	Path   string
}

func (v *view) sceneActions(_ *Model, r *Requests) {
	if v.action("Save picture", plain, "save what you face as a clean, flat PNG") {
		r.Scene.Verb = SavePicture
	}
	if v.action("Save 360°", plain, "save all that is around you as a panorama") {
		r.Scene.Verb = SavePanorama
	}
}

func (v *view) views(m *Model, r *Requests) {
	s, width := &m.Scene, v.share(2)
	if button("Remember this view", width, plain) {
		r.Scene.Verb = SaveViewpoint
	}
	v.explain("keep where you are as a viewpoint, for whenever you open this scene")
	if imgui.SameLine(); button("Copy this view", width, plain) {
		r.Scene.Verb = CopyView
	}
	v.explain(copyHelp)
	if len(s.Viewpoints) > 0 {
		v.note("Your viewpoints", faintInk)
		v.rows("viewpoints", len(s.Viewpoints), func(n int) { v.viewpoint(n, s.Viewpoints[n], r) })
	}
	if len(s.Cameras) == 0 {
		v.note("This scene has no cameras of its own.", faintInk)
		return
	}
	v.caption("Cameras of "+s.Name, faintInk)
	if n, pressed := v.grid(Options{s.Cameras, -1}, "go to this camera"); pressed {
		r.Scene = SceneRequest{Verb: GoToCamera, Index: n}
	}
}

const copyHelp = "copy it as --position and --look-at, for the command line"

// viewpoint asks before it deletes, since a ray slips easily.
func (v *view) viewpoint(n int, name string, r *Requests) {
	side := v.share(6)
	if v.entry(name, imgui.ContentRegionAvail().X-2*(side+v.pixels(gap)), plain) {
		r.Scene = SceneRequest{Verb: GoToViewpoint, Index: n}
	}
	v.explain("go to this viewpoint")
	if imgui.SameLine(); button("Copy", side, plain) {
		r.Scene = SceneRequest{Verb: CopyViewpoint, Index: n}
	}
	v.explain(copyHelp)
	if imgui.SameLine(); v.doomed != n+1 {
		if button("Delete", side, plain) {
			v.doomed = n + 1
		}
		v.explain("forget this viewpoint")
		return
	}
	if button("Sure?", side, grave) {
		r.Scene = SceneRequest{Verb: DeleteViewpoint, Index: n}
	}
	if v.explain("click again to forget it"); r.Scene.Verb == DeleteViewpoint || !imgui.IsItemHovered() {
		v.doomed = 0
	}
}

func (v *view) variants(m *Model, r *Requests) {
	if len(m.Scene.Variants.Names) == 0 {
		v.note("This model comes in only one set of colours and materials.", faintInk)
	} else if n, pressed := v.grid(m.Scene.Variants, "show the model in these materials"); pressed {
		r.Scene = SceneRequest{Verb: ChooseVariant, Index: n}
	}
}

func (v *view) animation(m *Model, r *Requests) {
	s := &m.Scene
	if len(s.Animations.Names) == 0 && s.Duration == 0 {
		v.note("Nothing in this scene is animated.", faintInk)
		return
	}
	onlyIf(s.Duration > 0, func() {
		if s.Paused && button("Play", v.share(5), chosen) {
			r.Scene.Verb = Play
		} else if !s.Paused && button("Pause", v.share(5), plain) {
			r.Scene = SceneRequest{Verb: HoldTime, Number: s.Time}
		}
		imgui.SameLine()
		if seconds, dragged := v.track("time", s.Time, 0, s.Duration, false); dragged {
			// The very end is the start again.
			r.Scene = SceneRequest{Verb: HoldTime, Number: min(seconds, s.Duration*0.9999)}
		}
		v.explain("drag to hold the animation at any moment")
		v.reading(fmt.Sprintf("%.1f s", s.Time))
	})
	v.scrolling(func() {
		if n, pressed := v.grid(s.Animations, "play this"); pressed {
			r.Scene = SceneRequest{Verb: ChooseAnimation, Index: n}
		}
	})
}

// timesOfDay have the sun rise toward +X and stand at noon toward +Z, which is a model's front.
var timesOfDay = [...]struct {
	name string
	sun  sky.Bearing
}{
	{"Morning", sky.Bearing{Azimuth: 110, Elevation: 20}},
	{"Noon", sky.Bearing{Azimuth: 180, Elevation: 60}},
	{"Sunset", sky.Bearing{Azimuth: 265, Elevation: 4}},
	{"Night", sky.Bearing{Azimuth: 300, Elevation: lowestSun}},
}

const lowestSun = -15

func (v *view) light(m *Model, r *Requests) {
	v.sun(&m.Scene, r)
	imgui.Separator()
	v.environment(&m.Scene, r)
}

func (v *view) sun(s *Scene, r *Requests) {
	width := v.share(1 + len(timesOfDay))
	if button("Original", width, chosenIf(!s.SunMoved, plain)) {
		r.Scene.Verb = RestoreSun
	}
	v.explain("the light that the scene came with")
	for _, time := range timesOfDay {
		if imgui.SameLine(); button(time.name, width, chosenIf(s.SunMoved && s.Sun == time.sun, plain)) {
			r.Scene = SceneRequest{Verb: MoveSun, Sun: time.sun}
		}
	}
	sun, help := s.Sun, "where the sun stands, clockwise from -Z"
	if !s.HasSun {
		help = "this environment has no sun"
	}
	var turned, raised bool
	onlyIf(s.HasSun, func() { turned = v.degrees("Sun direction", help, &sun.Azimuth, 0, 360) })
	if raised = v.degrees("Sun height", "below 0° the sun has set, and night falls", &sun.Elevation, lowestSun, 90); turned || raised {
		r.Scene = SceneRequest{Verb: MoveSun, Sun: sun}
	}
}

func (v *view) environment(s *Scene, r *Requests) {
	const reach = 32 // either way
	v.label("Sky", labelWidth)
	if s.Environment == "" {
		if button("Choose an .hdr picture…", v.share(1), plain) {
			v.sections[v.page], v.showsRecent = filesSection, false
		}
		v.explain("surround and light the scene with a photograph")
	} else {
		if v.entry(s.Environment, 3*v.share(4)+2*v.pixels(gap), plain) {
			v.sections[v.page], v.showsRecent = filesSection, false
		}
		v.explain("choose another .hdr picture")
		if imgui.SameLine(); button("Remove", v.share(1), plain) {
			r.Scene.Verb = RemoveEnvironment
		}
		v.explain("go back to the default sky")
	}
	v.label("Sky strength", labelWidth)
	if strength, dragged := v.track("strength", s.Strength, s.UsualStrength/reach, s.UsualStrength*reach, true); dragged {
		r.Scene = SceneRequest{Verb: SetStrength, Number: strength}
	}
	v.explain("how bright the sky is, beside the scene's own lights")
	v.reading(brief(s.Strength) + "×")
	if rotation := s.Rotation; s.Environment != "" && v.degrees("Sky rotation", "turn the picture, and its sun", &rotation, 0, 360) {
		r.Scene = SceneRequest{Verb: SetRotation, Number: rotation}
	}
}

// degrees is a row with a slider for an angle.
func (v *view) degrees(label, help string, angle *float64, least, most float64) bool {
	v.label(label, labelWidth)
	wanted, dragged := v.track(label, *angle, least, most, false)
	if v.explain(help); dragged {
		*angle = math.Round(wanted)
	}
	v.reading(fmt.Sprintf("%d°", int(math.Round(*angle))))
	return dragged
}
