package caps

import (
	"context"
	"time"

	"vrrender/scenes"
)

// Follower keeps a section's caps up to date. A large scene's take longer than a frame, and the last ones stand in meanwhile.
type Follower struct {
	// latest is the cut that was last begun, or nil if that is out of date. coming has its result until that is taken.
	latest *Cut
	coming chan result
}

type result struct {
	outlines []scenes.Outline
	err      error
}

// Forever is the patience of one who wants the right caps in every picture.
const Forever = time.Duration(1<<63 - 1)

// Forget says that something has been hidden or shown, or that the section is a new one.
func (f *Follower) Forget() { f.latest = nil }

// Follow takes up the section's height and what has moved. With no change it does nothing.
func (f *Follower) Follow(ctx context.Context, scene *scenes.Scene, patience time.Duration) error {
	if len(f.coming) > 0 || f.coming != nil && patience == Forever {
		if err := f.take(scene, <-f.coming); err != nil {
			return err
		}
	}
	if f.coming != nil || scene.Section == nil || f.latest != nil && f.latest.height == scene.Section.Height && !f.latest.HasMoved() {
		return nil
	}
	cut, coming := Through(scene, scene.Section.Height), make(chan result, 1)
	f.latest, f.coming = cut, coming
	go func() {
		outlines, err := cut.Outlines(ctx)
		coming <- result{outlines, err}
	}()
	select {
	case done := <-coming:
		return f.take(scene, done)
	case <-time.After(patience):
		return nil
	}
}

func (f *Follower) take(scene *scenes.Scene, done result) error {
	if f.coming = nil; done.err == nil && scene.Section != nil {
		scene.Section.Caps = done.outlines
	}
	return done.err
}
