package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"vrrender/internal/app/watch"
	"vrrender/shaders"
	"vrrender/shaders/glsl"
)

// listingPeriod is how often the folder is searched for new files.
const listingPeriod = time.Second

// liveShaders compiles a folder of GLSL beside the loop, whenever it changes.
type liveShaders struct {
	folder  glsl.Folder
	watcher *watch.Watcher
	// watched has the files that the watcher knows, and added says that the folder has another.
	watched atomic.Pointer[[]string]
	added   atomic.Bool
	stop    func()
	// compiling, unless nil, owns the rest until it has finished.
	compiling *job
	// build is the last that compiled, and set is its code.
	build glsl.Build
	set   shaders.Set
}

// openShaders fails if they do not compile, since there is no old picture to keep.
func (r *run) openShaders(ctx context.Context) error {
	c := r.config
	if c.Shaders == "" {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	r.shaders = &liveShaders{folder: glsl.Folder{Path: c.folder.resolve(c.Shaders), Debug: true}, stop: stop}
	defer time.AfterFunc(slowLoad, func() { c.say("still loading the shaders in " + c.Shaders + ": compiling") }).Stop()
	if err := r.shaders.compile(ctx); ctx.Err() != nil {
		return errors.New("interrupted while compiling the shaders")
	} else if err != nil {
		return fmt.Errorf("--shaders: %w", c.folder.errorAsTyped(c.Shaders, err))
	}
	c.editedShaders = r.shaders.set
	go r.shaders.seekNewFiles(ctx)
	return nil
}

// seekNewFiles lists the folder now and then, since a watcher hears only of the paths that it was given.
func (s *liveShaders) seekNewFiles(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(listingPeriod):
			if slices.ContainsFunc(s.folder.Files(), func(file string) bool { return !slices.Contains(*s.watched.Load(), file) }) {
				s.added.Store(true)
			}
		}
	}
}

func (s *liveShaders) changed() bool { return s.watcher.Changed() || s.added.Load() }

// watch comes before each compilation, to take in files that are new.
func (s *liveShaders) watch() error {
	files := s.folder.Files()
	s.watched.Store(&files)
	s.added.Store(false)
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(s.folder.Path, file))
	}
	if len(paths) == 0 { // the old watcher will see the folder come back
		return nil
	}
	watcher, err := watch.Files(paths, time.Now())
	if err != nil {
		return fmt.Errorf("cannot watch the shaders: %w", err)
	}
	s.watcher.Close()
	s.watcher = watcher
	return nil
}

func (s *liveShaders) compile(ctx context.Context) error {
	if err := s.watch(); err != nil {
		return err
	}
	build, err := s.folder.Compile(ctx, s.build)
	if err != nil {
		return err
	}
	s.build = build
	s.set, err = shaders.Edited(build)
	return err
}

func (s *liveShaders) close() {
	if s == nil {
		return
	}
	if s.stop(); s.compiling != nil {
		<-s.compiling.done
	}
	s.watcher.Close()
}

// followShaders begins to compile an edit, or gives the renderer one that has compiled.
func (l *loop) followShaders(ctx context.Context) error {
	live := l.run.shaders
	switch {
	case live == nil:
	case live.compiling == nil && live.changed():
		live.compiling = startJob(func() error { return live.compile(ctx) })
	case live.compiling != nil && live.compiling.finished() && l.stage.ready() && l.loader.coming == nil:
		return l.stage.takeShaders(ctx, live)
	}
	return nil
}

func (s *stage) takeShaders(ctx context.Context, live *liveShaders) error {
	target, known := s.display.Upcoming()
	if !known {
		return nil
	}
	report := func(ctx context.Context, err error) error {
		switch {
		case isFatal(err):
			return err
		case ctx.Err() != nil:
		case err != nil:
			s.notice.post("", fmt.Errorf("keeping the old shaders: %w", err))
		default:
			s.config.editedShaders = live.set
			s.notice.post("", nil)
			s.notice.flash("New shaders")
			s.config.say("took the shaders in " + s.config.Shaders)
		}
		return nil //nolint:nilerr // the old shaders carry on
	}
	err := live.compiling.err
	if live.compiling = nil; err != nil {
		return report(ctx, err)
	}
	if err := s.renderer.Finish(); err != nil {
		return err
	}
	s.outputs.keep(s)
	description := target.Description()
	return s.lend(ctx, func(ctx context.Context) error { return s.renderer.UseShaders(ctx, live.set, description) }, report)
}
