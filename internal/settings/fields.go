package settings

import (
	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/viewer/motion"
	"vrrender/passes"
	"vrrender/renderer"
)

// Group is a section of the panel.
type Group string

// The groups.
const (
	Picture Group = "Picture"
	Quality Group = "Quality"
	Moving  Group = "Moving"
	Headset Group = "Headset"
	// Debug settings last for one run: the file neither gives nor keeps them.
	Debug Group = "Debug"
)

// RefreshRateKey is the one setting whose choices come from the runtime.
const RefreshRateKey = "refresh-rate"

// Field is one setting. A pointer to it is a pflag.Value.
type Field struct {
	// Key names it as a flag and in the file.
	Key         string
	Group       Group
	Label, Help string
	Value
}

// Fields lists every setting, bound to s.
func (s *Settings) Fields() []Field {
	r, m, h := &s.Render, &s.Motion, &s.Headset
	return []Field{
		{"exposure", Picture, "Exposure", "an EV100, where higher is darker", exposure(&r.Exposure)},
		{"aa", Picture, "Anti-aliasing", "smooth edges by blending frames", oneOf(&r.AntiAliasing, renderer.TAA)},
		{"shadows", Picture, "Shadows", "let the main sun cast shadows", onOff(&r.Shadows)},
		{"lamp-shadows", Picture, "Lamp shadows", "let lamps and further suns cast shadows", onOff(&r.LampShadows)},
		{"gi", Picture, "Bounced light", "let light bounce between surfaces", onOff(&r.GI)},
		{"reflections", Picture, "Reflections", "show the scene in mirrors and glossy surfaces", onOff(&r.Reflections)},
		{"ao", Picture, "Ambient occlusion", "darken creases with ambient occlusion", onOff(&r.AmbientOcclusion)},
		{"bloom", Picture, "Bloom", "let bright things glow", onOff(&r.Bloom)},
		{"floor", Picture, "Floor", "stand a lone product on a floor that takes its shadow", onOff(&s.Floor)},
		{"texture-compression", Picture, "Texture compression", "keep large textures in a quarter of the video memory", onOff(&r.CompressTextures)},
		{"lod", Picture, "Levels of detail", "draw far things with fewer triangles, within a pixel", onOff(&r.LOD)},
		{"hints", Picture, "Hints", "label the controllers' buttons, and list the window's keys", onOff(&m.Hints)},

		{"render-scale", Quality, "Render scale", "a factor on the size of each eye; auto follows the GPU's load", scale(&s.Scale)},
		{"foveation", Quality, "Foveation", "shade the periphery coarsely; off in a window", oneOf(&r.Foveation, foveation.High)},
		{"culling", Quality, "Culling", "leave out what neither eye can see", oneOf(&r.Culling, passes.CullOcclusion)},
		{"mask", Quality, "Lens mask", "skip the pixels that the lenses hide", onOff(&r.Mask)},
		{"shadow-cache", Quality, "Shadow cache", "draw a shadow map again only when it moves", onOff(&r.CacheShadows)},

		{"speed", Moving, "Speed", "metres a second at full stick", number(&m.Speed, "M/S", 0.1, motion.Fastest, Slider{Min: 0.5, Max: 10, Step: 0.1, Unit: " m/s"})},
		{"turning", Moving, "Turning", "how the stick turns the viewer", oneOf(&m.Turning, motion.Smooth)},
		{"snap-angle", Moving, "Snap angle", "degrees in one snap turn", number(&m.SnapAngle, "DEGREES", 1, 180, Slider{Min: 10, Max: 90, Step: 5, Unit: "°"})},
		{"turn-speed", Moving, "Turn speed", "degrees a second in a smooth turn", number(&m.TurnSpeed, "DEGREES", 1, 720, Slider{Min: 30, Max: 240, Step: 10, Unit: "°/s"})},
		{"vignette", Moving, "Vignette", "how far the view narrows while moving, from 0 to 1", number(&m.Vignette, "F", 0, 1, Slider{Max: 1, Step: 0.05})},
		{"world-scale", Moving, "World scale", "how many times its true size the scene looks", number(&m.WorldScale, "F", 0.001, 1000, Slider{Min: 0.1, Max: 10, Step: 0.05, Unit: "×", Logarithmic: true})},
		{"fly", Moving, "Fly", "move through the air, and not along the floor", onOff(&m.Fly)},
		{"seated", Moving, "Seated", "see from standing height while sitting", onOff(&m.Seated)},
		{"left-handed", Moving, "Left-handed", "swap the controllers' jobs", onOff(&m.LeftHanded)},
		{"haptics", Moving, "Haptics", "let the controllers tick", onOff(&m.Haptics)},

		{RefreshRateKey, Headset, "Refresh rate", "the headset's rate in hertz; auto leaves it to the runtime", refreshRate(&h.RefreshRate)},
		{"performance", Headset, "Performance", "how hard the headset's processors are asked to run", oneOf(&h.Performance, display.Boost)},
		{"mirror", Headset, "Mirror window", "the eyes that the window shows beside a headset", oneOf(&s.Mirror, display.NoEyes)},
		{"insets", Headset, "Insets", "foveate by drawing the periphery at half resolution", onOff(&r.Insets)},
		{"eye-tracking", Headset, "Eye tracking", "let foveation follow the gaze, if the headset tracks it", onOff(&h.EyeTracking)},
		{"submit-depth", Headset, "Submit depth", "give the runtime depth, for better reprojection", onOff(&h.SubmitDepth)},
		{"motion-vectors", Headset, "Motion vectors", "let the runtime make frames in between; Meta's and Pico's want y-up", oneOf(&h.MotionVectors, display.VectorsYDown)},

		{"show", Debug, "View", "the finished picture, or a debug view", oneOf(&r.Show, passes.Reflected)},
		{"force-mono", Debug, "Force mono", "show both eyes one view, to tell stereo faults from others", onOff(&s.ForceMono)},
	}
}
