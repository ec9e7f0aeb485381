package app

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
	"vrrender/scenes/sky"
)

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
