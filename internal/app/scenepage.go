package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"vrrender/internal/bookmarks"
	"vrrender/internal/ui"
	"vrrender/scenes"
	"vrrender/scenes/gltf"
	"vrrender/scenes/sky"
)

// visitor is a controller that has somebody to move about.
type visitor interface {
	// visit takes them to a viewpoint. The start stays what it was.
	visit(at scenes.Viewpoint)
	// viewpoint is where their head is in the world.
	viewpoint() scenes.Viewpoint
	// copyText puts it on the clipboard.
	copyText(text string) error
}

// scenePage is behind the panel's Scene page. What is asked for there is noted at once, and done between frames.
type scenePage struct {
	stage   *stage
	loader  *loader
	visitor visitor

	// scene is the one that the lists are of.
	scene                *loadedScene
	model                ui.Scene
	cameras              []*scenes.Viewpoint
	viewpoints           []bookmarks.Viewpoint
	variants, animations menu
	browser              browser

	wanted Choices
	// rereading says that the scene's files are being read again, for the choices in asked.
	asked     Choices
	rereading bool
	// opening, unless empty, is a scene to load next.
	opening string
	shot    shot
}

// menu is some choices, and what to call each.
type menu struct{ choices, labels []string }

func (m *menu) add(choice, label string) {
	m.choices, m.labels = append(m.choices, choice), append(m.labels, label)
}

// menuOf has some choices of its own, and then those of the files. It is empty if they have none.
func menuOf(own menu, offers []scenes.Offer, namesOf func(scenes.Offer) scenes.Names, what string) menu {
	all, listed := own, map[string]bool{}
	for _, offer := range offers {
		names := namesOf(offer)
		for n, choice := range names.Choices() {
			if choice == gltf.NoAnimation {
				choice = fmt.Sprint(n)
			}
			if !listed[choice] {
				listed[choice] = true
				all.add(choice, labelOr(names[n], what, n))
			}
		}
	}
	if len(listed) == 0 {
		return menu{}
	}
	return all
}

func labelOr(name, what string, number int) string {
	return cmp.Or(strings.TrimSpace(name), fmt.Sprint(what, " ", number))
}

// listedAs turns a flag's choice, which may be a number, into the menu's word for it.
func (m *menu) listedAs(choice string, offers []scenes.Offer, namesOf func(scenes.Offer) scenes.Names) int {
	if n := slices.Index(m.choices, choice); n >= 0 {
		return n
	}
	for _, offer := range offers {
		if n, found := namesOf(offer).Find(choice); found {
			return slices.Index(m.choices, namesOf(offer)[n])
		}
	}
	return -1
}

// adopt takes up a scene that has come on show. One that was only read again keeps what is wanted of it.
func (p *scenePage) adopt(scene *loadedScene) {
	if scene == p.scene {
		return
	}
	if p.scene == nil || !slices.Equal(p.scene.source.names, scene.source.names) {
		p.wanted, p.browser = scene.source.Choices, browser{}
		p.recall(scene)
	}
	if scene.remark != "" && (p.scene == nil || p.scene.remark != scene.remark) && p.stage.notice.text == "" {
		p.stage.notice.alert(scene.remark)
	}
	p.scene, p.cameras, p.model.Cameras = scene, nil, nil
	for n, camera := range scene.Cameras {
		if camera.Viewpoint != nil {
			p.cameras, p.model.Cameras = append(p.cameras, camera.Viewpoint), append(p.model.Cameras, labelOr(camera.Label(), "Camera", n))
		}
	}
	p.model.Name = scene.source.title()
	p.variants = menuOf(menu{[]string{""}, []string{"Original"}}, scene.Offers, variantsOf, "Variant")
	p.animations = menuOf(menu{[]string{"", gltf.NoAnimation}, []string{"Automatic", "None"}}, scene.Offers, animationsOf, "Animation")
}

// describe brings the page up to date, and tells of a load that the user is waiting for.
func (p *scenePage) describe(to *ui.Model) {
	m, scene := &p.model, p.scene
	if scene == nil {
		return
	}
	m.Variants = ui.Options{Names: p.variants.labels, Chosen: p.variants.listedAs(p.wanted.Variant, scene.Offers, variantsOf)}
	m.Animations = ui.Options{Names: p.animations.labels, Chosen: p.animations.listedAs(p.wanted.Animation, scene.Offers, animationsOf)}
	if m.Duration, m.Time, m.Paused = scene.Duration, 0, p.wanted.Time != nil; m.Duration > 0 {
		m.Time = math.Mod(scene.seconds(), m.Duration)
	}
	if p.stage.ready() {
		layout := p.stage.renderer.Scene()
		m.Sun, m.HasSun = sky.BearingOf(layout.Sun.Toward), layout.HasSun()
	}
	if m.SunMoved = p.wanted.Sun != nil; m.SunMoved {
		m.Sun = *p.wanted.Sun
	}
	if m.Environment = ""; p.wanted.Environment != "" {
		m.Environment = filepath.Base(p.wanted.Environment)
	}
	m.Strength, m.Rotation, m.Folder = scene.environmentStrength(), p.wanted.EnvironmentRotation, p.browser.folder()
	if m.UsualStrength = cmp.Or(scene.fittedStrength, 1); p.stage.config.EnvironmentStrength != nil && p.wanted.Environment == p.stage.config.Environment {
		m.UsualStrength = cmp.Or(*p.stage.config.EnvironmentStrength, 1)
	}
	if a := p.loader.coming; a != nil && (a.dropped || p.rereading) {
		to.Notice = a.progress.String()
	}
	to.Scene = *m
}

// hear takes a request from the frame in which describe was last called.
func (p *scenePage) hear(r ui.SceneRequest) {
	if p.scene == nil {
		return
	}
	switch wanted := &p.wanted; r.Verb {
	case ui.GoToCamera:
		p.visitor.visit(*p.cameras[r.Index])
	case ui.GoToViewpoint, ui.SaveViewpoint, ui.DeleteViewpoint, ui.CopyViewpoint, ui.CopyView:
		p.useViewpoint(r)
	case ui.ChooseVariant:
		wanted.Variant = p.variants.choices[r.Index]
	case ui.ChooseAnimation:
		wanted.Animation, wanted.Time = p.animations.choices[r.Index], nil
	case ui.HoldTime:
		wanted.Time = &r.Number
	case ui.Play:
		wanted.Time = nil
	case ui.MoveSun:
		wanted.Sun = changed(wanted.Sun, r.Sun)
	case ui.RestoreSun:
		wanted.Sun = nil
	case ui.SetStrength:
		wanted.EnvironmentStrength = changed(wanted.EnvironmentStrength, min(twoDigits(r.Number), StrongestEnvironment))
	case ui.SetRotation:
		wanted.EnvironmentRotation = r.Number
	case ui.RemoveEnvironment:
		p.surround("")
	case ui.Open:
		if isEnvironmentFile(r.Path) {
			p.surround(r.Path)
		} else {
			p.opening = r.Path
		}
	case ui.Browse:
		p.browser.open(cmp.Or(r.Path, p.firstFolder()))
	case ui.SavePicture, ui.SavePanorama:
		p.shot = shot{wanted: true, panorama: r.Verb == ui.SavePanorama, askedInFrame: p.stage.frames.drawn}
		p.stage.notice.post("Saving…", nil)
	}
}

// changed keeps the pointer while a slider rests, so that the light can settle under it.
func changed[T comparable](was *T, now T) *T {
	if was != nil && *was == now {
		return was
	}
	return &now
}

// surround asks for another environment, or for none.
func (p *scenePage) surround(path string) {
	p.adopt(p.stage.scene) // one may be dropped while a scene loads
	p.wanted.Environment, p.wanted.EnvironmentStrength, p.wanted.EnvironmentRotation = path, nil, 0
}

// firstFolder is the scene's own, or else the working one.
func (p *scenePage) firstFolder() string {
	config := p.stage.config
	if name := p.scene.source.names[0]; !isNamed(name) {
		return filepath.Dir(config.wholeName(config.fileOf(name)))
	}
	return cmp.Or(string(config.folder), ".")
}

// serve does what is wanted: at once if it can, and else by reading the files again.
func (p *scenePage) serve(ctx context.Context) error {
	scene := p.stage.scene
	if scene == nil {
		return nil
	}
	p.adopt(scene)
	if p.stage.replay.chooses() {
		p.wanted = scene.source.Choices
	}
	if err := p.stage.choose(p.wanted); err != nil {
		p.wanted = scene.source.Choices
		p.stage.notice.post("", fmt.Errorf("that choice was not taken: %w", err))
	}
	switch idle := p.loader.coming == nil; {
	case p.shot.wanted && p.stage.frames.drawn > p.shot.askedInFrame:
		p.shot.wanted = false
		return p.stage.share(ctx, p.visitor.viewpoint(), p.shot.panorama)
	case !idle:
	case p.opening != "":
		p.loader.open(ctx, []string{p.opening})
		p.opening = ""
	case p.rereading && p.wanted == p.asked: // and if that failed, the loader has said why
		p.wanted, p.rereading = scene.source.Choices, false
	case p.wanted != scene.source.Choices:
		from := scene.source
		from.Choices, p.asked, p.rereading = p.wanted, p.wanted, true
		p.loader.load(ctx, &arrival{source: from})
	default:
		p.rereading = false
	}
	return nil
}
