package app

import (
	"cmp"
	"fmt"
	"strings"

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

func (s *loadedScene) checkVariant() error {
	return s.checkOffered("variant", s.source.Variant, variantsOf)
}

func (s *loadedScene) checkAnimation() error {
	if s.source.Animation == gltf.NoAnimation {
		return nil
	}
	return s.checkOffered("animation", s.source.Animation, animationsOf)
}

// checkOffered fails unless some file has the choice.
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
