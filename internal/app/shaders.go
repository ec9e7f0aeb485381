package app

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"vrrender/internal/app/watch"
	"vrrender/shaders"
	"vrrender/shaders/glsl"
)

// liveShaders compiles a folder of GLSL beside the loop, whenever it changes.
type liveShaders struct {
	folder  glsl.Folder
	watcher *watch.Watcher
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
	r.shaders = &liveShaders{folder: glsl.Folder{Path: c.folder.resolve(c.Shaders), Debug: true}}
	if err := r.shaders.watch(); err != nil {
		return err
	}
	if err := r.shaders.compile(ctx); err != nil {
		return fmt.Errorf("--shaders: %w", c.folder.errorAsTyped(c.Shaders, err))
	}
	c.editedShaders = r.shaders.set
	return nil
}

// watch comes before each compilation, to take in files that are new.
func (s *liveShaders) watch() error {
	var paths []string
	for _, file := range s.folder.Files() {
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
	if s.compiling != nil {
		<-s.compiling.done
	}
	s.watcher.Close()
}

// followShaders begins to compile an edit, or gives the renderer one that has compiled.
func (l *loop) followShaders(ctx context.Context) error {
	live := l.run.shaders
	switch {
	case live == nil:
	case live.compiling == nil && live.watcher.Changed():
		live.compiling = startJob(func() error {
			if err := live.watch(); err != nil {
				return err
			}
			return live.compile(ctx)
		})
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
