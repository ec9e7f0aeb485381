package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"vrrender/foveation"
	"vrrender/internal/settings"
)

// addStudy adds the flags for studying the renderer, which a showing and the benchmark share.
func (f *flags) addStudy(command *cobra.Command) {
	set := command.Flags()
	set.Var(parsed(&f.Shaders, "DIR", parsePath), "shaders", "compile the GLSL in this folder, and again when it changes")
	set.Var(parsed(&f.Replay, "FILE", parsePath), "replay", "follow a head's path that --record saved")
	set.Var(parsed(&f.Settings.Render.CustomRings, "FINE,MID", parseRings), "rings", "the degrees from the gaze at which 1x1 and 2x2 shading end, in place of the foveation level's")
	set.Var(parsed(&f.Gaze, "RIGHT,UP|wander", parseGaze), "gaze", "simulate an eye tracker: so many degrees from straight ahead, or jumping about")
}

func parseRings(text string) (foveation.Rings, error) {
	first, second, _ := strings.Cut(text, ",")
	fine, fineOK := settings.ParseNumber(first, 1, 80)
	mid, midOK := settings.ParseNumber(second, fine, 180)
	if !fineOK || !midOK {
		return foveation.Rings{}, errors.New("give degrees from 1 to 80, and then as many or more up to 180, such as 25,45")
	}
	return foveation.Rings{Fine: fine, Mid: mid}, nil
}

func parseGaze(text string) (*foveation.SimulatedGaze, error) {
	if text == "wander" {
		return &foveation.SimulatedGaze{Wanders: true}, nil
	}
	first, second, _ := strings.Cut(text, ",")
	right, rightOK := settings.ParseNumber(first, -60, 60)
	up, upOK := settings.ParseNumber(second, -60, 60)
	if !rightOK || !upOK {
		return nil, errors.New("give degrees to the right and up, from -60 to 60, such as 15,-10; or wander")
	}
	return &foveation.SimulatedGaze{Right: right, Up: up}, nil
}
