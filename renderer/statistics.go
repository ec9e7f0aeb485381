package renderer

import (
	"cmp"
	"time"

	"vrrender/internal/gpu"
)

// Recorded is the part of the statistics that the frames leave behind them, so the device need not be asked for it.
// Times leave out the warm-up, and the frames before the light settled unless all were.
type Recorded struct {
	Device    string           `json:"device"`
	EyeWidth  int              `json:"eye_width"`
	EyeHeight int              `json:"eye_height"`
	Frames    int              `json:"frames"`
	GPU       Spread           `json:"gpu_ms"`
	CPU       Spread           `json:"cpu_ms"`
	Passes    []PassStatistics `json:"passes"`
	// SettlingGPU is of all the frames before the light settled, or nil if there were none.
	SettlingGPU *Spread `json:"settling_gpu_ms"`
}

// Statistics describe a run.
type Statistics struct {
	Recorded
	Instances      int        `json:"instances"`
	InstancesDrawn int        `json:"instances_drawn"`
	HiddenFraction float64    `json:"hidden_fraction"`
	Foveation      string     `json:"foveation"`
	ClustersDrawn  int        `json:"clusters_drawn"`
	TrianglesDrawn int        `json:"triangles_drawn"`
	VideoMemory    gpu.Budget `json:"video_memory_mb"`
	// LatePipelines counts those that were compiled once frames had begun.
	LatePipelines int `json:"late_pipelines"`
	// Exposure is the last frame's EV100.
	Exposure float64 `json:"exposure_ev"`
}

// Spread summarises times, in milliseconds.
type Spread struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

// PassStatistics hold a pass's median time, and its counts in the last frame.
type PassStatistics struct {
	Name string `json:"name"`
	// Stage is "raster" if the pass draws, and else "compute".
	Stage     string  `json:"stage"`
	ViewMask  uint32  `json:"view_mask"`
	GPU       float64 `json:"gpu_ms"`
	Fragments uint64  `json:"fragments"`
	Samples   uint64  `json:"samples"`
}

// Statistics waits for the frames in flight, and sums up all that the recorder heard.
func (r *Renderer) Statistics() (Statistics, error) {
	if err := cmp.Or(r.requireFrame(), r.Finish()); err != nil {
		return Statistics{}, err
	}
	drawn, err := r.scene.Tally(r.frame.Surfaces.Draws...)
	if err != nil {
		return Statistics{}, err
	}
	exposure, err := r.frame.Exposure.EV(r.device)
	if err != nil {
		return Statistics{}, err
	}
	s := Statistics{
		Recorded:  r.recorder.Recorded(),
		Instances: r.scene.Instances(), InstancesDrawn: drawn.Instances, ClustersDrawn: drawn.Clusters, TrianglesDrawn: drawn.Triangles,
		Foveation: r.Foveation(), Exposure: exposure, VideoMemory: r.device.Budget(),
	}
	s.LatePipelines = r.device.PipelinesCompiled() - r.earlyPipelines
	if r.settings.Mask {
		for _, view := range r.parameters.Views {
			s.HiddenFraction += view.Mask.HiddenFraction(view.FOV) / float64(len(r.parameters.Views))
		}
	}
	return s, nil
}

// Milliseconds converts a time for a report, to the microsecond.
func Milliseconds(t time.Duration) float64 { return float64(t.Microseconds()) / 1000 }
