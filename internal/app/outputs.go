package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"vrrender/capture"
	"vrrender/internal/outfile"
	"vrrender/renderer"
)

const longestWarmUp = 30

// statistics is the content of a --stats file.
type statistics struct {
	renderer.Statistics
	Load           float64 `json:"load_ms"`
	PeakRSS        float64 `json:"peak_rss_mb"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`
}

func (r *run) checkOutputs() error {
	for _, path := range []string{r.Screenshot, r.Stats} {
		if path == "" {
			continue
		}
		if err := outfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) warmUp() int {
	if r.Frames == 0 {
		return longestWarmUp
	}
	return min(r.Frames/2, longestWarmUp)
}

func (r *run) newRecorder() *renderer.Recorder {
	if r.Stats == "" {
		return nil
	}
	return &renderer.Recorder{WarmUp: r.warmUp()}
}

func (r *run) writeOutputs() error {
	if r.drawn == 0 && (r.Stats+r.Screenshot != "" || r.owesPicture) {
		return errors.New("the run ended before its first frame, so there is nothing to save")
	}
	// Statistics go first, so that the screenshot's memory is not in them.
	err := errors.Join(r.writeStats(), r.writeScreenshot())
	if r.drawn < r.CaptureFrame {
		err = errors.Join(err, fmt.Errorf("the run ended after %d frames, so frame %d was not captured", r.drawn, r.CaptureFrame))
	}
	return err
}

func (r *run) writeStats() error {
	if r.Stats == "" {
		return nil
	}
	frames, err := r.renderer.Statistics()
	if err != nil {
		return err
	}
	peak, err := peakResidentBytes()
	if err != nil {
		return fmt.Errorf("cannot read the memory in use: %w", err)
	}
	return outfile.Write(r.Stats, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(statistics{frames, renderer.Milliseconds(r.loadTime), float64(peak >> 20), r.counter.perFrame})
	})
}

func (r *run) writeScreenshot() error {
	path := r.Screenshot
	if path == "" && !r.owesPicture {
		return nil
	}
	eyes, err := r.renderer.Screenshot()
	if err != nil {
		return err
	}
	if path == "" { // a fresh name, so that no file of the user's is replaced
		file, err := os.CreateTemp("", "vrrender-*.png")
		if err != nil {
			return fmt.Errorf("cannot save the picture: name a file with --screenshot: %w", err)
		}
		path = file.Name()
		file.Close()
	}
	if err := capture.SaveEyes(path, eyes); err != nil {
		return err
	}
	if r.owesPicture {
		fmt.Fprintln(r.Results, path)
	}
	return nil
}

// allocationCounter counts the whole program's heap allocations over a run of frames.
type allocationCounter struct {
	memory      runtime.MemStats
	first       int
	allocations uint64
	perFrame    float64
}

func (c *allocationCounter) start(frame int) {
	runtime.ReadMemStats(&c.memory)
	c.first, c.allocations = frame, c.memory.Mallocs
}

func (c *allocationCounter) stop(frame int) {
	runtime.ReadMemStats(&c.memory)
	c.perFrame = float64(c.memory.Mallocs-c.allocations) / float64(max(frame-c.first, 1))
}
