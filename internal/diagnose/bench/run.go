package bench

import (
	"fmt"
	"image"
	"math"

	"vrrender/renderer"
	"vrrender/visibility"
)

// Statistics are the content of a --stats file: what the frames cost, and the process with them.
type Statistics struct {
	renderer.Statistics
	RenderScale float64 `json:"render_scale"`
	Load        float64 `json:"load_ms"`
	// Settled runs from opening the scene to its first settled frame, and is nil if there was none.
	Settled        *float64 `json:"settled_ms"`
	PeakRSS        float64  `json:"peak_rss_mb"`
	AllocsPerFrame float64  `json:"allocs_per_frame"`
}

// Result is what one case measured.
type Result struct {
	Case string `json:"case"`
	Statistics
	Saving *Saving `json:"saving,omitempty"`
	// Error is a foveated picture's, against the full-rate one.
	Error *Difference `json:"rms_error,omitempty"`
}

// Saving is how much less a case costs than the one with its feature off. A loss is negative.
type Saving struct {
	Against   string  `json:"against"`
	GPU       float64 `json:"gpu_ms"`
	Fragments int64   `json:"fragments"`
	Triangles int     `json:"triangles_drawn"`
}

// Stage draws cases, all of one scene.
type Stage interface {
	// Measure draws a case's frames, with no history from earlier cases.
	Measure(Case) (Statistics, error)
	// Screenshot returns the last frame: a picture for each eye, and the view that it has.
	Screenshot() ([]*image.NRGBA, []visibility.View, error)
}

// Run measures cases in order, and sends the result of each as it is finished.
// The pictures of the foveation cases go into a folder, if one is named.
func Run(stage Stage, cases []Case, folder string, finished chan<- Result) (err error) {
	measured := map[string]Statistics{}
	var fullRate []*image.NRGBA
	for _, c := range cases {
		result := Result{Case: c.Name}
		if result.Statistics, err = stage.Measure(c); err != nil {
			return fmt.Errorf("case %s: %w", c.Name, err)
		}
		measured[c.Name] = result.Statistics
		if off, compared := measured[c.Against]; compared {
			result.Saving = &Saving{
				Against:   c.Against,
				GPU:       math.Round(1000*(off.GPU.Median-result.GPU.Median)) / 1000,
				Fragments: off.fragments() - result.fragments(),
				Triangles: off.TrianglesDrawn - result.TrianglesDrawn,
			}
		}
		if c.HasPicture() {
			pictures, views, err := stage.Screenshot()
			if err == nil {
				err = savePictures(folder, c.Name, pictures, fullRate)
			}
			if err != nil {
				return fmt.Errorf("case %s: %w", c.Name, err)
			}
			if c.Against == "" {
				fullRate = pictures
			} else {
				d := difference(pictures, fullRate, views)
				result.Error = &d
			}
		}
		finished <- result
	}
	return nil
}

func (s Statistics) fragments() (total int64) {
	for _, pass := range s.Passes {
		total += int64(pass.Fragments)
	}
	return total
}
