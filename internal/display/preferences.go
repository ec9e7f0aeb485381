package display

// Performance is how hard a headset's processors are asked to run.
type Performance int

// The levels of XR_EXT_performance_settings, after the one that asks for nothing.
const (
	PerformanceDefault Performance = iota
	PowerSavings
	SustainedLow
	SustainedHigh
	Boost
)

func (p Performance) String() string {
	return [...]string{"default", "power-savings", "sustained-low", "sustained-high", "boost"}[p]
}

// MotionVectors says whether a runtime gets them, and which way their Y points, on which runtimes differ.
type MotionVectors int

// The kinds of motion vector.
const (
	NoMotionVectors MotionVectors = iota
	VectorsYUp
	VectorsYDown
)

func (m MotionVectors) String() string { return [...]string{"off", "y-up", "y-down"}[m] }

// Mirrored is what the window shows while a headset is in use.
type Mirrored int

// The choices. One eye's is also its layer, and NoEyes hides the window.
const (
	LeftEye Mirrored = iota
	RightEye
	BothEyes
	NoEyes
)

func (m Mirrored) String() string { return [...]string{"left", "right", "both", "none"}[m] }

// Preferences are the user's wishes of a headset. Each is granted only if the runtime offers it.
type Preferences struct {
	// RefreshRate is in hertz. Zero leaves it to the runtime.
	RefreshRate              float64
	Performance              Performance
	EyeTracking, SubmitDepth bool
	MotionVectors            MotionVectors
}
