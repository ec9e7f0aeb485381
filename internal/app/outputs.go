package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"vrrender/capture"
	"vrrender/internal/bench"
	"vrrender/internal/outfile"
	"vrrender/renderer"
)

const longestWarmUp = 30

func (c *Config) outputs() []string {
	return slices.DeleteFunc([]string{c.Screenshot, c.Stats}, func(path string) bool { return path == "" })
}

func (c *Config) checkOutputs() error {
	for _, path := range c.outputs() {
		if err := outfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// protectInput refuses an output that would replace an input, under whatever name.
func (c *Config) protectInput(inputs ...string) error {
	for _, output := range c.outputs() {
		for _, input := range inputs {
			if sameFile(input, output) {
				return fmt.Errorf("cannot write %q: it would replace %s, which this run reads; name another file", output, input)
			}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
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
	if r.drawn == 0 && (len(r.outputs()) > 0 || r.owesPicture) {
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
	statistics, err := r.statistics()
	if err != nil {
		return err
	}
	return outfile.Write(r.Stats, func(w io.Writer) error { return writeJSON(w, statistics) })
}

func (r *run) statistics() (s bench.Statistics, err error) {
	if s.Statistics, err = r.renderer.Statistics(); err != nil {
		return s, err
	}
	peak, err := peakResidentBytes()
	if err != nil {
		return s, fmt.Errorf("cannot read the memory in use: %w", err)
	}
	s.RenderScale = r.lastScale()
	s.Load, s.PeakRSS, s.AllocsPerFrame = renderer.Milliseconds(r.loadTime), float64(peak>>20), r.counter.perFrame
	return s, nil
}

func writeJSON[T bench.Statistics | []bench.Result](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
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
