package app

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"vrrender/internal/headpath"
	"vrrender/visibility"
)

// recordBatch is the bytes that wait to be written. They are whole frames, so a crash leaves whole frames.
const recordBatch = 16 << 10

// recording writes the head's path as the frames are drawn. A nil one does nothing.
type recording struct {
	config *Config

	// frame has the changes that have yet to be written, and the rest is the scene as they leave it.
	frame            headpath.Frame
	names            []string
	choices          Choices
	section          []float64
	hidden, lightOff []bool
	stopped          bool

	// lock lets an interrupt end the file.
	lock sync.Mutex
	file *os.File
	text []byte
	err  error
}

func newRecording(c *Config) *recording {
	if c.Record == "" {
		return nil
	}
	return &recording{config: c, text: append(make([]byte, 0, 2*recordBatch), headpath.Header...)}
}

// checkTarget lets a recording replace only another, since "--record house.glb" is an easy slip.
func (r *recording) checkTarget() error {
	if r == nil {
		return nil
	}
	name := r.config.Record
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot record the path: %w", err)
	}
	defer file.Close()
	if !headpath.IsPath(file) {
		return fmt.Errorf("cannot write %q: --record would replace it, and it is no head's path; name a new file, as in --record walk.path", name)
	}
	return nil
}

func (r *recording) change(kind headpath.Kind, text string, numbers ...float64) {
	r.frame.Changes = append(r.frame.Changes, headpath.Change{Kind: kind, Text: text, Numbers: numbers})
}

// notice comes between frames, and notes how the scene differs from the last time.
func (r *recording) notice(s *stage) {
	if r == nil || r.stopped || s.scene == nil {
		return
	}
	scene := s.scene
	if r.names == nil {
		r.names = scene.source.names
	} else if r.stopped = !slices.Equal(r.names, scene.source.names); r.stopped {
		r.config.say("a path is of one scene, so " + r.config.Record + " ends here")
		return
	}
	r.noticeChoices(scene.source.Choices)
	switch height, cuts := s.tool.AppliedSection(); {
	case cuts && (r.section == nil || r.section[0] != height):
		r.section = []float64{height}
		r.change(headpath.Section, "", r.section...)
	case !cuts && r.section != nil:
		r.section = nil
		r.change(headpath.Section, "")
	}
	r.hidden, r.lightOff = resized(r.hidden, len(scene.Instances)), resized(r.lightOff, len(scene.Lights))
	for n := range scene.Instances {
		if hidden := scene.Instances[n].Hidden && !scene.Instances[n].Backdrop; hidden != r.hidden[n] {
			r.hidden[n] = hidden
			r.change(map[bool]headpath.Kind{true: headpath.Hide, false: headpath.Show}[hidden], scene.Label(n), float64(n))
		}
	}
	for n := range scene.Lights {
		if off := scene.Lights[n].Hidden; off != r.lightOff[n] {
			r.lightOff[n] = off
			r.change(map[bool]headpath.Kind{true: headpath.LightOff, false: headpath.LightOn}[off], "", float64(n))
		}
	}
}

func resized(flags []bool, count int) []bool {
	if count > len(flags) {
		return append(flags, make([]bool, count-len(flags))...)
	}
	return flags[:count]
}

func (r *recording) noticeChoices(now Choices) {
	was := r.choices
	r.choices = now
	if now.Variant != was.Variant {
		r.change(headpath.Variant, now.Variant)
	}
	if now.Animation != was.Animation {
		r.change(headpath.Animation, now.Animation)
	}
	if now.Environment != was.Environment {
		r.change(headpath.Environment, now.Environment)
	}
	if now.EnvironmentRotation != was.EnvironmentRotation {
		r.change(headpath.Rotation, "", now.EnvironmentRotation)
	}
	switch strength := now.EnvironmentStrength; strength {
	case was.EnvironmentStrength:
	case nil:
		r.change(headpath.Strength, "")
	default:
		r.change(headpath.Strength, "", *strength)
	}
	switch sun := now.Sun; sun {
	case was.Sun:
	case nil:
		r.change(headpath.Sun, "")
	default:
		r.change(headpath.Sun, "", sun.Azimuth, sun.Elevation)
	}
}

// add comes before the frame is rendered, so that one which loses the device is in the file.
func (r *recording) add(scene *loadedScene, views []visibility.View, elapsed time.Duration) {
	if r == nil || r.stopped {
		return
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.file == nil && r.err == nil { // only now, so that a run which fails to start replaces nothing
		r.file, r.err = os.Create(r.config.folder.resolve(r.config.Record))
		r.text = fmt.Appendf(r.text, "# %q\n", scene.source.title())
	}
	r.frame.Time, r.frame.Elapsed = scene.seconds(), elapsed
	r.frame.See(scene.Scene, views)
	if r.text, r.frame.Changes = r.frame.Append(r.text), r.frame.Changes[:0]; len(r.text) >= recordBatch {
		r.flush()
	}
}

func (r *recording) flush() {
	if r.err == nil {
		_, r.err = r.file.Write(r.text)
	}
	r.text = r.text[:0]
}

func (r *recording) end() error {
	if r == nil {
		return nil
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.file != nil {
		r.text = append(r.text, headpath.Footer...)
		r.flush()
		r.err = errors.Join(r.err, r.file.Close())
	} else if r.err == nil {
		return errors.New("the run ended before its first frame, so there is no path to save")
	}
	if r.err != nil {
		return fmt.Errorf("cannot record the path: %w", r.err)
	}
	return nil
}
