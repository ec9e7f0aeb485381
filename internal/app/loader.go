package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"vrrender/internal/app/watch"
	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// loader brings scenes to the stage, one at a time. The scene that is on show stays until the next is ready.
type loader struct {
	config *Config
	stage  *stage
	// watches has it reload a scene whose files change, and carriesProps readies each for hands, tools and labels.
	watches, carriesProps bool

	// surround hears of an environment that has been dropped.
	surround func(path string)

	coming  *arrival // nil while there is none
	watcher *watch.Watcher
	// discards are the goroutines that free what has been replaced.
	discards sync.WaitGroup
}

// arrival is a scene on its way to the device.
type arrival struct {
	source source
	// dropped says that it is another scene than the one on show, and first that there is none.
	dropped, first bool
	settings       renderer.Settings
	progress       *progress
	job            *job
	cancel         func()

	scene    *loadedScene
	renderer *renderer.Renderer
	watcher  *watch.Watcher
}

// follow begins to load the files that were dropped, or else those on show if they have changed.
func (l *loader) follow(ctx context.Context, takeDropped func() []string) {
	if l.coming != nil {
		return
	}
	if dropped := takeDropped(); len(dropped) == 1 && isEnvironmentFile(dropped[0]) {
		l.surround(dropped[0])
	} else if len(dropped) > 0 {
		l.open(ctx, scenesAmong(dropped))
	} else if l.watcher.Changed() {
		l.load(ctx, &arrival{source: l.stage.scene.source})
	}
}

// open begins to load other scenes in place of those on show, under the same sun and sky.
func (l *loader) open(ctx context.Context, names []string) {
	choices := l.stage.scene.source.Choices
	choices.Camera, choices.Variant, choices.Animation, choices.Time = "", "", "", l.config.Time
	l.load(ctx, &arrival{source: source{names: names, Choices: choices}, dropped: true})
}

// scenesAmong leaves out the buffers and textures that were dropped along with a scene.
func scenesAmong(paths []string) []string {
	found := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isSceneFile(path) })
	if len(found) == 0 {
		return paths // the reader will say what is wrong with them
	}
	return found
}

// load begins an arrival. One that has a scene already needs no reading.
func (l *loader) load(ctx context.Context, a *arrival) {
	device, shown := l.stage.display.Device(), l.stage.scene
	target, known := l.stage.display.Upcoming()
	if known {
		target = target.Description()
	}
	views, floor := slices.Clone(l.stage.views), wantsFloor(&l.config.Settings)
	a.source.mayChooseAgain = l.watches || l.config.Replay != ""
	ctx, a.cancel = context.WithCancel(ctx)
	l.coming, a.first, a.settings, a.progress = a, shown == nil, l.config.Settings.Render, l.config.newProgress(a.source)
	a.job = startJob(func() (err error) {
		defer a.progress.end()
		if err := l.read(ctx, a, shown); err != nil {
			return err
		}
		a.scene.layFloor(floor, l.watches)
		if l.carriesProps {
			surveyed := startJob(func() error {
				a.scene.survey(l.stage.repeats)
				return nil
			})
			defer func() {
				select {
				case <-surveyed.done:
					err = cmp.Or(err, surveyed.err)
				case <-ctx.Done():
				}
			}()
		}
		if err := l.upload(ctx, a, device); err != nil || !known || ctx.Err() != nil {
			return err
		}
		a.progress.stage("compiling shaders")
		a.renderer.Expect(views)
		return a.renderer.Prepare(ctx, target)
	})
}

// read watches every file that it tried, since one that is missing or broken may be on its way.
func (l *loader) read(ctx context.Context, a *arrival, shown *loadedScene) (err error) {
	if a.scene == nil {
		a.scene, err = l.config.loadScene(ctx, a.source, a.progress)
	}
	files := a.scene.Files
	if err != nil && shown != nil {
		files = slices.Concat(files, shown.Files) // those that it did not come to
	}
	if l.watches && len(files) > 0 && (err == nil || a.reloads()) {
		var unwatched error
		if a.watcher, unwatched = watch.Files(files, a.scene.readAt); unwatched != nil {
			l.config.say(fmt.Sprintf("the scene will not reload when its files change: %v", unwatched))
		}
	}
	return err
}

func (a *arrival) reloads() bool { return !a.first && !a.dropped }

func (l *loader) upload(ctx context.Context, a *arrival, device *gpu.Device) (err error) {
	a.progress.stage("sending it to the GPU")
	started := time.Now()
	if a.renderer, err = renderer.New(ctx, device, a.scene.Scene, a.settings, l.stage.outputs.recorder); err != nil {
		return fmt.Errorf("%s: %w", a.source, err)
	}
	if a.scene.uploadTime = time.Since(started); l.carriesProps {
		a.renderer.CarryProps()
	}
	return nil
}

// wait returns when there is nothing more to do for the arrival, if any, than to deliver it.
func (l *loader) wait() {
	if l.coming != nil {
		<-l.coming.job.done
	}
}

// deliver puts a scene that has loaded on the stage, and returns it. Only the first one's failure ends the run.
func (l *loader) deliver(ctx context.Context) (*arrival, error) {
	a, s := l.coming, l.stage
	if a == nil || !a.job.finished() || ctx.Err() != nil {
		return nil, nil
	}
	// The arrival takes away whatever it replaces.
	defer l.discard()
	err := a.job.err
	if err == nil || a.reloads() && a.watcher != nil {
		if a.reloads() {
			a.watcher.Inherit(l.watcher)
		}
		l.watcher, a.watcher = a.watcher, l.watcher
	}
	switch {
	case err == nil:
		s.outputs.keep(s)
		s.scene, s.applied.render = a.scene, a.settings
		if s.renderer, a.renderer = a.renderer, s.renderer; !a.first {
			s.notice.post("", nil)
			l.config.say(fmt.Sprint("loaded ", a.source))
			if l.config.showsHints() {
				s.notice.flash("Loaded " + a.progress.subject)
			}
		}
		if warned := a.progress.warned(); warned != "" && l.config.Settings.Render.Show.IsLit() {
			s.notice.alert(warned)
		}
		if a.source.Sun != nil && !s.renderer.Scene().HasSun() {
			l.config.say("neither the scene nor the environment has a sun, so --sun only brings the night")
		}
		return a, nil
	case a.first || isFatal(err):
		return nil, err
	}
	s.notice.post("", fmt.Errorf("keeping the old scene: %w", err))
	return nil, nil
}

// discard stops the arrival, and frees what it holds without holding up a frame.
func (l *loader) discard() {
	a := l.coming
	l.coming = nil
	l.discards.Go(func() {
		a.cancel()
		if <-a.job.done; a.renderer != nil {
			a.renderer.Close()
		}
		a.watcher.Close()
	})
}

func (l *loader) close() {
	if l.coming != nil {
		l.discard()
	}
	l.watcher.Close()
	l.discards.Wait()
}
