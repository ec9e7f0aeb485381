package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/assets"
	"vrrender/internal/headpath"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/scenes/caps"
	"vrrender/scenes/clusters"
	"vrrender/scenes/gltf"
)

// sponzaStart looks down the nave from one end.
var sponzaStart = scenes.Viewpoint{Position: mgl32.Vec3{-9, scenes.EyeHeight, 0}, LookAt: mgl32.Vec3{0, 2.5, 0}}

// source is the scenes that are shown as one, and the choices that the user made of them.
type source struct {
	names            []string
	position, lookAt *mgl64.Vec3
	Choices
	opening Opening
	// mayChooseAgain says that there is a panel or a replay, so every variant must be read.
	mayChooseAgain bool
	enlargement    enlargement
}

func (s source) String() string { return strings.Join(s.names, ", ") }

// title leaves out the folders.
func (s source) title() string {
	var names []string
	for _, name := range s.names {
		names = append(names, filepath.Base(name))
	}
	return strings.Join(names, ", ")
}

// source is that of the latest scene, which may have been dropped in place of the command line's.
func (r *run) source() source {
	if r.scene != nil {
		return r.scene.source
	}
	return source{names: r.config.Scenes, position: r.config.Position, lookAt: r.config.LookAt, Choices: r.config.Choices, opening: r.config.Opening, mayChooseAgain: r.replay != nil}
}

type loadedScene struct {
	*scenes.Scene
	source source
	// hasFloor says that the start is known to be at eye height above one.
	hasFloor             bool
	readAt               time.Time
	readTime, uploadTime time.Duration
	// settleTime runs from readAt to the first settled frame, and is zero until there is one.
	settleTime time.Duration
	clock      clock
	index      sceneIndex
	caps       caps.Follower
	subject    subject
	// fittedStrength, unless zero, is what the environment needs beside the scene's sun.
	fittedStrength float64
	// remark, unless empty, has been said, and is for a wearer to see too.
	remark string
}

// loadScene reads and merges the scenes. The result's Files are all that it was made from or looked for, even after a failure.
func (c *Config) loadScene(ctx context.Context, from source, progress *progress) (*loadedScene, error) {
	all := &loadedScene{Scene: &scenes.Scene{}, source: from, readAt: time.Now()}
	go clusters.WarmUp()
	for _, name := range from.names {
		progress.stage("fetching")
		path, err := c.locate(ctx, name)
		if err != nil {
			return all, err
		}
		if err := c.protectInput(path); err != nil {
			return all, err
		}
		if progress.stage("reading"); path != "" {
			all.Files = append(all.Files, c.folder.resolve(path))
		}
		started := time.Now()
		scene, err := unlessInterrupted(ctx, func() (*scenes.Scene, error) { return c.read(name, path, from, progress) })
		if unread, ok := errors.AsType[*gltf.Error](err); ok {
			all.Files = append(all.Files, unread.Files...)
		}
		if err != nil {
			return all, c.folder.errorAsTyped(path, err)
		}
		if err := c.protectInput(scene.Files...); err != nil {
			return all, err
		}
		if all.Start == nil {
			all.hasFloor = isNamed(name) && !isLamps(name)
		}
		all.Merge(scene)
		all.readTime += time.Since(started)
	}
	all.animate() // the camera, and the sun that the first exposure is for, are as they are at that time
	if err := cmp.Or(
		c.blameOpening(headpath.Variant, from.Variant, all.checkVariant()), c.blameOpening(headpath.Animation, from.Animation, all.checkAnimation()), all.startAtCamera(),
	); err != nil {
		return all, err
	}
	if err := all.hideParts(); err != nil {
		return all, err
	}
	if len(all.Instances) == 0 {
		c.say(fmt.Sprintf("%s: there is nothing to draw: the scene has no visible mesh", from))
	}
	c.enlargeIfSmall(all)
	if err := c.cutOpen(ctx, all); err != nil {
		return all, err
	}
	err := c.surround(all)
	all.light()
	return all, c.blameOpening(headpath.Environment, from.Environment, err)
}

func (c *Config) locate(ctx context.Context, name string) (path string, err error) {
	switch {
	case name == Atrium, isCity(name), isLamps(name):
		return "", nil
	case name == Sponza:
		return assets.FindSponza(ctx, c.AssetsDir, c.Messages)
	}
	return c.fileOf(name), nil
}

func (c *Config) read(name, path string, from source, progress *progress) (*scenes.Scene, error) {
	if name == Atrium {
		return atrium.New(), nil
	}
	if isCity(name) {
		return generateCity(name)
	}
	if isLamps(name) {
		return generateLamps(name)
	}
	warn := func(message string) {
		c.say(c.folder.asTyped(path, message))
		progress.warn(strings.TrimPrefix(message, filepath.Dir(c.folder.resolve(path))+string(filepath.Separator)))
	}
	if name != Sponza {
		return gltf.LoadChosen(c.folder.resolve(path), gltf.Choice{
			Scene: strings.TrimPrefix(name[len(path):], "#"), Variant: from.Variant, Animation: from.Animation, EveryVariant: from.mayChooseAgain,
		}, warn)
	}
	scene, err := gltf.Load(c.folder.resolve(path), warn)
	if err == nil {
		scene.Start = &sponzaStart
	}
	return scene, err
}
