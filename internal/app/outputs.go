package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/capture"
	"vrrender/capture/outfile"
	"vrrender/internal/diagnose/bench"
	"vrrender/renderer"
)

// outputs are the files that a run ends with. They tell of its last frame, whatever has become of that frame's renderer.
type outputs struct {
	config   *Config
	frames   *frameCounter
	recorder *renderer.Recorder
	path     *recording
	// owesPicture says that a screenshot is due even if none was asked for, and its path with it.
	owesPicture bool
	// kept is nil while the last frame is only on the device.
	kept atomic.Pointer[keptFrame]
	// statsTaken says that somebody has begun to write the statistics.
	statsTaken atomic.Bool
	// write writes them all, just once.
	write func() error
}

// keptFrame is what the outputs need of a frame, in ordinary memory.
type keptFrame struct {
	statistics                bench.Statistics
	eyes                      []*image.NRGBA
	luminance                 [][][]mgl32.Vec3
	statisticsErr, pictureErr error
}

func newOutputs(c *Config, frames *frameCounter) *outputs {
	o := &outputs{config: c, frames: frames, path: newRecording(c)}
	o.write = sync.OnceValue(o.writeKept)
	if c.Stats != "" {
		o.recorder = &renderer.Recorder{WarmUp: frames.warmUp()}
	}
	return o
}

func (o *outputs) wantsPicture() bool { return o.config.Screenshot != "" || o.owesPicture }

// keep reads a stage's last frame back. It comes before anything that takes that frame away.
func (o *outputs) keep(s *stage) {
	if o.kept.Load() != nil || !s.pictured {
		return
	}
	if s.lent() {
		<-s.loan.done
	}
	k := &keptFrame{}
	if o.config.Stats != "" { // first, so that the picture's memory is not in them
		k.statistics, k.statisticsErr = s.statistics()
	}
	if capture.IsRadiance(o.config.Screenshot) {
		k.luminance, k.pictureErr = s.renderer.Luminance()
	} else if o.wantsPicture() {
		k.eyes, k.pictureErr = s.renderer.Screenshot()
	}
	o.kept.Store(k)
}

func (o *outputs) writeKept() error {
	c, frames, kept := o.config, o.frames, o.kept.Load()
	if frames.drawn < frames.wanted {
		c.say(fmt.Sprintf("stopped after %d of %d frames", frames.drawn, frames.wanted))
	}
	if kept == nil && (c.Stats != "" || o.wantsPicture()) {
		return errors.New("the run ended before its first frame, so there is nothing to save")
	}
	err := errors.Join(o.path.end(), o.writeStats(kept), o.writeScreenshot(kept))
	if frames.drawn < c.CaptureFrame {
		err = errors.Join(err, fmt.Errorf("the run ended after %d frames, so frame %d was not captured", frames.drawn, c.CaptureFrame))
	}
	return err
}

func (o *outputs) writeStats(kept *keptFrame) error {
	switch {
	case o.config.Stats == "":
		return nil
	case kept.statisticsErr != nil:
		return errors.Join(kept.statisticsErr, o.writeRecorded())
	case o.statsTaken.Swap(true):
		return nil
	}
	return outfile.Write(o.config.Stats, func(w io.Writer) error { return writeJSON(w, kept.statistics) })
}

// writeRecorded writes the statistics that need neither the device nor the loop, from any goroutine.
func (o *outputs) writeRecorded() error {
	recorded := o.recorder.Recorded()
	if recorded.Frames == 0 || o.statsTaken.Swap(true) {
		return nil
	}
	o.config.say("the GPU cannot be asked about the last frame, so " + o.config.Stats + " has only the frames' times")
	return outfile.Write(o.config.Stats, func(w io.Writer) error { return writeJSON(w, recorded) })
}

func (s *stage) statistics() (all bench.Statistics, err error) {
	all.AllocsPerFrame = s.frames.allocsPerFrame()
	if all.Statistics, err = s.renderer.Statistics(); err != nil {
		return all, err
	}
	peak, err := peakResidentBytes()
	if err != nil {
		return all, fmt.Errorf("cannot read the memory in use: %w", err)
	}
	all.RenderScale, all.Load = s.applied.live.RenderScale*s.scaler.Scale(), renderer.Milliseconds(s.scene.readTime+s.scene.uploadTime)
	all.PeakRSS = float64(peak >> 20)
	if s.scene.settleTime > 0 {
		all.Settled = new(renderer.Milliseconds(s.scene.settleTime))
	}
	return all, nil
}

func writeJSON[T bench.Statistics | renderer.Recorded | []bench.Result](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (o *outputs) writeScreenshot(kept *keptFrame) (err error) {
	path := o.config.Screenshot
	switch {
	case !o.wantsPicture():
		return nil
	case kept.pictureErr != nil:
		return kept.pictureErr
	case capture.IsRadiance(path):
		err = capture.SaveRadiance(path, kept.luminance)
	default:
		path, err = savePNG(path, kept.eyes)
	}
	if err == nil && o.owesPicture {
		fmt.Fprintln(o.config.Results, path)
	}
	return err
}

func savePNG(path string, eyes []*image.NRGBA) (savedAs string, err error) {
	if path == "" { // a fresh name, so that no file of the user's is replaced
		if path, err = freshFile("", "vrrender-*.png"); err != nil {
			return "", err
		}
	}
	return path, capture.SaveEyes(path, eyes)
}

func freshFile(folder, pattern string) (path string, err error) {
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return "", fmt.Errorf("cannot save the picture: name a file with --screenshot, or run in a folder that can be written to: %w", err)
	}
	return file.Name(), file.Close()
}
