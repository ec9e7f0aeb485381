package app

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
	"vrrender/scenes/gltf"
	"vrrender/scenes/sky"
)

// Choices are what the user has chosen of a scene, by flags or in the panel. What is empty or nil is left to the scene.
type Choices struct {
	// These are each a name or a number. Animation may be [gltf.NoAnimation].
	Camera, Variant, Animation string
	// Time holds animation at so many seconds.
	Time *float64
	Sun  *sky.Bearing
	// Environment is a Radiance picture to use as the sky. Its rotation is in degrees about +Y.
	Environment         string
	EnvironmentStrength *float64
	EnvironmentRotation float64
}

func variantsOf(offer scenes.Offer) scenes.Names   { return offer.Variants }
func animationsOf(offer scenes.Offer) scenes.Names { return offer.Animations }

// checkChoices fails unless some file has the variant, and some file the animation.
func (s *loadedScene) checkChoices() error {
	err := s.checkOffered("variant", s.source.Variant, variantsOf)
	if err == nil && s.source.Animation != gltf.NoAnimation {
		err = s.checkOffered("animation", s.source.Animation, animationsOf)
	}
	return err
}

func (s *loadedScene) checkOffered(what, choice string, namesOf func(scenes.Offer) scenes.Names) error {
	if choice == "" {
		return nil
	}
	var lists []string
	for _, offer := range s.Offers {
		if _, found := namesOf(offer).Find(choice); found {
			return nil
		} else if len(namesOf(offer)) > 0 {
			lists = append(lists, namesOf(offer).String())
		}
	}
	return s.lacks(what, choice, strings.Join(lists, "; "))
}

func (s *loadedScene) lacks(what, choice, list string) error {
	return fmt.Errorf("%s: there is no %s %q: it has %s", s.source, what, choice, cmp.Or(list, "none"))
}

// startAtCamera starts where the chosen one, if any, now is.
func (s *loadedScene) startAtCamera() error {
	choice := s.source.Camera
	switch index, found := s.FindCamera(choice); {
	case choice == "":
	case !found:
		return s.lacks("camera", choice, s.CameraNames().String())
	case s.Cameras[index].Viewpoint == nil:
		return fmt.Errorf("%s: camera %q has no place, since no node of this scene carries it: it has %s", s.source, choice, s.CameraNames())
	default:
		s.Start, s.hasFloor = new(*s.Cameras[index].Viewpoint), false
	}
	return nil
}

// surround gives the scene the environment, if there is one.
func (c *Config) surround(scene *loadedScene) (err error) {
	name := scene.source.Environment
	if name == "" {
		return nil
	}
	if err := c.protectInput(name); err != nil {
		return err
	}
	started := time.Now()
	path := c.folder.resolve(name)
	scene.Files = append(scene.Files, path)
	if scene.Sky, err = sky.LoadRadiance(path); err != nil {
		return c.folder.errorAsTyped(name, err)
	}
	if scene.fittedStrength = scene.fitEnvironment(); scene.fittedStrength != 0 && scene.source.EnvironmentStrength == nil {
		scene.remark = fmt.Sprintf("the environment is too dim to show beside the scene's sun, so its strength is %s; --environment-strength 1 keeps it as it is",
			decimal(scene.fittedStrength))
		c.say(scene.remark)
	}
	scene.readTime += time.Since(started)
	return nil
}

const (
	// A sun of more lux than blackSky times a picture's mean luminance leaves that picture black.
	blackSky = 1000
	// fittingSky is that ratio on a clear day. Even a picture that is all sun then stays dimmer than the scene's, as 4π is less.
	fittingSky = 16
	// StrongestEnvironment keeps a picture's light within float32.
	StrongestEnvironment = 1e9
)

// fitEnvironment returns the strength that the picture needs beside the scene's own sun, or zero if it needs none.
func (s *loadedScene) fitEnvironment() float64 {
	var lux float64
	for _, light := range s.Lights {
		if light.Kind == scenes.Sun && !light.Hidden {
			lux = max(lux, float64(sky.Luminance(light.Intensity)))
		}
	}
	if lux == 0 {
		return 0
	}
	mean := float64(s.Sky.Survey().Average)
	if mean == 0 || lux <= blackSky*mean {
		return 0
	}
	return min(twoDigits(lux/fittingSky/mean), StrongestEnvironment)
}

// twoDigits rounds, so that a number is short to say and gives the same picture as a flag.
func twoDigits(number float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 2, 64), 64) // it has just been formatted
	return rounded
}

func decimal(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (s *loadedScene) environmentStrength() float64 {
	if chosen := s.source.EnvironmentStrength; chosen != nil {
		return *chosen
	}
	return cmp.Or(s.fittedStrength, 1)
}

// light puts the sun and the sky as they have been chosen.
func (s *loadedScene) light() {
	if s.ToSun = nil; s.source.Sun != nil {
		s.ToSun = new(s.source.Sun.Toward())
	}
	s.SkyStrength, s.SkyTurn = new(float32(s.environmentStrength())), float32(mgl64.DegToRad(s.source.EnvironmentRotation))
}

// choose takes up those choices that need no file to be read again.
func (s *stage) choose(wanted Choices) error {
	scene, layout := s.scene, s.renderer.Scene()
	was, now := scene.source.Choices, &scene.source.Choices
	if wanted == was {
		return nil
	}
	if now.Time, now.Sun = wanted.Time, wanted.Sun; was.Time != nil && wanted.Time == nil {
		scene.clock.jumpTo(*was.Time)
	}
	if wanted.Environment == was.Environment {
		now.EnvironmentStrength, now.EnvironmentRotation = wanted.EnvironmentStrength, wanted.EnvironmentRotation
	}
	if now.Sun != was.Sun || now.EnvironmentStrength != was.EnvironmentStrength || now.EnvironmentRotation != was.EnvironmentRotation {
		scene.light()
		if err := layout.LightsChanged(); err != nil {
			return err
		}
	}
	if wanted.Variant != was.Variant && scene.HasEveryVariant() {
		now.Variant = wanted.Variant
		for _, instance := range scene.ChooseVariant(wanted.Variant) {
			if err := layout.InstanceChanged(instance); err != nil {
				return err
			}
		}
	}
	return nil
}
