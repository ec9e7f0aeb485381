package app

import (
	"fmt"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/bookmarks"
	"vrrender/internal/ui"
	"vrrender/scenes"
)

// recall lists a scene's viewpoints, and puts its files among the recent ones.
func (p *scenePage) recall(scene *loadedScene) {
	config := p.stage.config
	viewpoints, err := config.Bookmarks.Viewpoints(config.wholeName(scene.source.names[0]))
	if p.listViewpoints(viewpoints); err != nil {
		p.stage.notice.post("", fmt.Errorf("the saved viewpoints are left out: %w", err))
	}
	var paths []string
	for _, name := range scene.source.names {
		if !isNamed(name) {
			paths = append(paths, config.wholeName(name))
		}
	}
	if paths, err = config.Bookmarks.Remember(paths...); err != nil {
		config.say(fmt.Sprintf("the recent files are not kept: %v", err))
	}
	p.model.Recent = nil
	for _, path := range paths {
		p.model.Recent = append(p.model.Recent, ui.File{Name: filepath.Base(path), Path: path})
	}
}

func (p *scenePage) listViewpoints(viewpoints []bookmarks.Viewpoint) {
	p.viewpoints, p.model.Viewpoints = viewpoints, nil
	for n, viewpoint := range viewpoints {
		p.model.Viewpoints = append(p.model.Viewpoints, labelOr(viewpoint.Name, "Viewpoint", n+1))
	}
}

func (p *scenePage) useViewpoint(r ui.SceneRequest) {
	config, scene, here := p.stage.config, p.scene, p.visitor.viewpoint()
	key := config.wholeName(scene.source.names[0])
	switch r.Verb {
	case ui.GoToViewpoint:
		saved := p.viewpoints[r.Index]
		p.visitor.visit(scenes.Viewpoint{Position: scene.Locate(saved.Position), LookAt: scene.Locate(saved.LookAt)})
	case ui.CopyViewpoint:
		p.copyFlags(p.viewpoints[r.Index].Position, p.viewpoints[r.Index].LookAt)
	case ui.CopyView:
		p.copyFlags(scene.InFile(here.Position), scene.InFile(here.LookAt))
	case ui.SaveViewpoint:
		p.takeViewpoints(config.Bookmarks.AddViewpoint(key, scene.InFile(here.Position), scene.InFile(here.LookAt)))
	case ui.DeleteViewpoint:
		p.takeViewpoints(config.Bookmarks.RemoveViewpoint(key, p.viewpoints[r.Index]))
	}
}

func (p *scenePage) takeViewpoints(viewpoints []bookmarks.Viewpoint, err error) {
	if err != nil {
		p.stage.notice.post("", fmt.Errorf("the viewpoints are not saved: %w", err))
		return
	}
	p.listViewpoints(viewpoints)
	p.stage.notice.post("", nil)
}

// copyFlags prints them too, as a headset may have no window, and so no clipboard.
func (p *scenePage) copyFlags(position, lookAt mgl64.Vec3) {
	flags, done := p.scene.flagsFor(position, lookAt), "Copied "
	if fmt.Fprintln(p.stage.config.Results, flags); p.visitor.copyText(flags) != nil {
		done = "There is no clipboard, so this is only printed: "
	}
	p.stage.notice.post(done+flags, nil)
}
