package app

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

const (
	// alertTime is how long a failure shows while the panel is closed.
	alertTime = 5 * time.Second
	// flashTime is how long a change of mode shows. It fades in the last of that.
	flashTime, flashFade = 2500 * time.Millisecond, 500 * time.Millisecond
)

// notice is the latest outcome of something whose failure is no reason to stop.
type notice struct {
	say       func(string)
	text      string
	alertLeft time.Duration

	flashed   string
	flashLeft time.Duration
}

// post leaves it for the panel. A failure is also said, and is an alert for a while.
func (n *notice) post(success string, err error) {
	n.text, n.alertLeft = success, 0
	if err != nil {
		n.alert(err.Error())
		n.say(n.text)
	}
}

// alert shows something that has been said already.
func (n *notice) alert(text string) { n.text, n.alertLeft = text, alertTime }

// flash shows a few words in the picture for a moment.
func (n *notice) flash(text string) { n.flashed, n.flashLeft = text, flashTime }

// show puts what was flashed at a place in the world.
func (n *notice) show(overlay *scenes.Overlay, at mgl32.Vec3) {
	if n.flashLeft > 0 {
		overlay.Labels = append(overlay.Labels, scenes.Label{Text: n.flashed, At: at, Faded: max(1-float32(n.flashLeft)/float32(flashFade), 0)})
	}
}

// age moves on by a frame. None counts for long, so a stall does not use up the time to read.
func (n *notice) age(elapsed time.Duration) {
	elapsed = min(elapsed, flashFade)
	n.alertLeft, n.flashLeft = max(n.alertLeft-elapsed, 0), max(n.flashLeft-elapsed, 0)
}
