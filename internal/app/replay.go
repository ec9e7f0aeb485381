package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"vrrender/internal/headpath"
	"vrrender/scenes/sky"
)

// replay gives each picture the next frame of a head's path. A nil one is never playing.
type replay struct {
	name   string
	frames []headpath.Frame
	// next is the frame to draw, and changed counts those whose changes have been made.
	next, changed int
	// scene is the reading that they were made to.
	scene      *loadedScene
	handedBack bool
}

// openReplay makes the first frame's choices the command line's, so that the scene is read just once.
func openReplay(c *Config) (*replay, error) {
	if c.Replay == "" {
		return nil, nil
	}
	file, err := os.Open(c.Replay)
	if err != nil {
		return nil, fmt.Errorf("cannot replay: %w", err)
	}
	defer file.Close()
	p := &replay{name: c.Replay}
	if p.frames, err = headpath.Read(file); err != nil {
		return nil, fmt.Errorf("%s:%w", p.name, err)
	}
	c.opening = p.frames[0].Changes
	c.follow(c.opening)
	return p, nil
}

func (p *replay) playing() bool  { return p != nil && p.next < len(p.frames) }
func (p *replay) underWay() bool { return p.playing() && p.next > 0 }

// length is how many of its frames a run draws. Zero asks for all.
func (p *replay) length(asked int) int { return min(cmp.Or(asked, math.MaxInt), len(p.frames)) }

// chooses says that the panel must take the scene's choices as its own. It does so once more after the last frame.
func (p *replay) chooses() (yes bool) {
	if p != nil {
		yes, p.handedBack = !p.handedBack, !p.playing()
	}
	return yes
}

func (c *Choices) follow(changes []headpath.Change) {
	for _, change := range changes {
		switch n := change.Numbers; change.Kind {
		case headpath.Variant:
			c.Variant = change.Text
		case headpath.Animation:
			c.Animation = change.Text
		case headpath.Environment:
			c.Environment = change.Text
		case headpath.Rotation:
			c.EnvironmentRotation = n[0]
		case headpath.Strength:
			if n == nil {
				c.EnvironmentStrength = nil
			} else {
				c.EnvironmentStrength = changed(c.EnvironmentStrength, n[0])
			}
		case headpath.Sun:
			if n == nil {
				c.Sun = nil
			} else {
				c.Sun = changed(c.Sun, sky.Bearing{Azimuth: n[0], Elevation: n[1]})
			}
		}
	}
}

// followReplay makes the scene as the next frame has it.
func (l *loop) followReplay(ctx context.Context) error {
	s, p := l.stage, l.stage.replay
	if !p.playing() || !s.ready() {
		return nil
	}
	if p.scene != nil && !slices.Equal(p.scene.source.names, s.scene.source.names) {
		p.next = len(p.frames)
		s.config.say("a path is of one scene, so the replay ends here")
		return nil
	}
	if p.changed == p.next {
		if err := l.replayChoices(ctx, p.frames[p.next].Changes); err != nil || ctx.Err() != nil {
			return err
		}
	}
	if p.scene != s.scene { // a new reading has none of the earlier changes
		if err := p.fits(s.scene); err != nil {
			return err
		}
		p.scene, p.changed = s.scene, 0
	}
	for ; p.changed <= p.next; p.changed++ {
		for _, change := range p.frames[p.changed].Changes {
			if err := s.replayOpening(change); err != nil {
				return p.blame(change, err)
			}
		}
	}
	p.setClock()
	return nil
}

// replayChoices waits for the files to be read again, if a choice needs that, so that it comes in its own frame.
func (l *loop) replayChoices(ctx context.Context, changes []headpath.Change) error {
	if len(changes) == 0 {
		return nil
	}
	s := l.stage
	from, blamed := s.scene.source, changes[0]
	for n, change := range changes {
		from.follow(changes[n : n+1])
		chosen := loadedScene{Scene: s.scene.Scene, source: from}
		if err := cmp.Or(chosen.checkVariant(), chosen.checkAnimation()); err != nil {
			return s.replay.blame(change, err)
		}
		if change.Kind == headpath.Environment { // the one choice that only a reading can check
			blamed = change
		}
	}
	err := s.choose(from.Choices)
	for err == nil && ctx.Err() == nil && s.scene.source.Choices != from.Choices {
		if l.loader.coming == nil {
			l.loader.load(ctx, &arrival{source: from})
		}
		coming := l.loader.coming
		l.loader.wait()
		if err = coming.job.err; err == nil {
			err = l.takeArrival(ctx)
		}
	}
	if err != nil && ctx.Err() == nil {
		return s.replay.blame(blamed, err)
	}
	return nil
}

func (p *replay) blame(change headpath.Change, err error) error { return atLine(p.name, change, err) }

// blameOpening gives the error of a choice its line, if a path's first frame made that choice.
func (c *Config) blameOpening(kind headpath.Kind, choice string, err error) error {
	for _, change := range c.opening {
		if err != nil && change.Kind == kind && change.Text == choice {
			return atLine(c.Replay, change, err)
		}
	}
	return err
}

func atLine(path string, change headpath.Change, err error) error {
	return fmt.Errorf("%s:%d: %w", path, change.Line, err)
}

// fits fails unless the scene has every part and light that the path names.
func (p *replay) fits(scene *loadedScene) error {
	for _, frame := range p.frames {
		for _, c := range frame.Changes {
			switch c.Kind {
			case headpath.Hide, headpath.Show:
				if n := int(c.Numbers[0]); n >= len(scene.Instances) || scene.Label(n) != c.Text {
					return p.blame(c, fmt.Errorf("%s has no part %d called %.100q: give the scene that was recorded", scene.source, n, c.Text))
				}
			case headpath.LightOff, headpath.LightOn:
				if n := int(c.Numbers[0]); n >= len(scene.Lights) {
					return p.blame(c, fmt.Errorf("%s has no light %d: give the scene that was recorded", scene.source, n))
				}
			}
		}
	}
	return nil
}

// replayOpening makes a change that leaves something out of the scene, or puts it back.
func (s *stage) replayOpening(c headpath.Change) error {
	switch c.Kind {
	case headpath.Section:
		if c.Numbers == nil {
			s.tool.Uncut()
		} else {
			s.tool.CutExactlyAt(c.Numbers[0])
		}
	case headpath.Hide, headpath.Show:
		if n, hidden := int(c.Numbers[0]), c.Kind == headpath.Hide; s.scene.Instances[n].Hidden != hidden {
			s.scene.Instances[n].Hidden = hidden
			s.scene.caps.Forget()
			return s.renderer.Scene().InstanceChanged(n)
		}
	case headpath.LightOff, headpath.LightOn:
		if light, off := &s.scene.Lights[int(c.Numbers[0])], c.Kind == headpath.LightOff; light.Hidden != off {
			light.Hidden = off
			return s.renderer.Scene().LightsChanged()
		}
	}
	return nil
}

func (p *replay) setClock() {
	now := time.Duration(math.Round(p.frames[p.next].Time * float64(time.Second)))
	p.scene.clock = clock{started: true, now: now, pictured: now - p.frames[p.next].Elapsed}
}

// replayFrame gives the stage the next frame's views and time. A display that somebody watches keeps its lenses.
func (s *stage) replayFrame() {
	p := s.replay
	if !p.playing() || p.changed <= p.next {
		return
	}
	p.frames[p.next].Place(s.scene.Scene, s.views, s.paced)
	p.setClock()
	if p.next++; !p.playing() && s.paced {
		s.notice.flash("The replay has ended")
		s.config.say("the replay has ended")
	}
}
