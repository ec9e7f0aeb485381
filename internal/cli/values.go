package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/app"
	"vrrender/internal/settings"
	"vrrender/scenes/sky"
)

const (
	largestSide = 16384
	farthest    = 1e9 // metres
	latest      = 1e9 // seconds
	mostDegrees = 1e9
)

// value is a flag that a function parses.
type value[T any] struct {
	target     *T
	form, text string
	parse      func(string) (T, error)
}

func parsed[T any](target *T, form string, parse func(string) (T, error)) *value[T] {
	return &value[T]{target: target, form: form, parse: parse}
}

func (v *value[T]) String() string { return v.text }
func (v *value[T]) Type() string   { return v.form }

func (v *value[T]) Set(text string) (err error) {
	v.text = text
	*v.target, err = v.parse(text)
	return err
}

func parsePoint(text string) (*mgl64.Vec3, error) {
	var point mgl64.Vec3
	parts := strings.Split(text, ",")
	for axis, part := range parts {
		number, ok := settings.ParseNumber(part, -farthest, farthest)
		if !ok || len(parts) != len(point) {
			return nil, errors.New("give three numbers of metres, such as -9,1.7,0")
		}
		point[axis] = number
	}
	return &point, nil
}

func parseHeight(text string) (*float64, error) {
	metres, ok := settings.ParseNumber(text, -farthest, farthest)
	if !ok {
		return nil, errors.New("give a number of metres, such as 1.2")
	}
	return &metres, nil
}

func parseTime(text string) (*float64, error) {
	seconds, ok := settings.ParseNumber(text, 0, latest)
	if !ok {
		return nil, errors.New("give a number of seconds from 0 up, such as 1.5")
	}
	return &seconds, nil
}

func parseStrength(text string) (*float64, error) {
	factor, ok := settings.ParseNumber(text, 0, app.StrongestEnvironment)
	if !ok {
		return nil, fmt.Errorf("give a factor from 0 to %g, such as 2.5", app.StrongestEnvironment)
	}
	return &factor, nil
}

// parseDegrees gives an angle from 0 to 360.
func parseDegrees(text string) (float64, error) {
	degrees, ok := settings.ParseNumber(text, -mostDegrees, mostDegrees)
	if !ok {
		return 0, errors.New("give a number of degrees, such as -90")
	}
	return degrees - 360*math.Floor(degrees/360), nil
}

func parseBearing(text string) (*sky.Bearing, error) {
	first, second, _ := strings.Cut(text, ",")
	azimuth, err := parseDegrees(first)
	elevation, ok := settings.ParseNumber(second, -90, 90)
	if err != nil || !ok {
		return nil, errors.New("give an azimuth and an elevation from -90 to 90, in degrees, such as 135,40")
	}
	return &sky.Bearing{Azimuth: azimuth, Elevation: elevation}, nil
}

func parseSize(text string) (image.Point, error) {
	first, second, _ := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(strings.TrimSpace(first))
	height, _ := strconv.Atoi(strings.TrimSpace(second))
	if min(width, height) < 1 || max(width, height) > largestSide {
		return image.Point{}, fmt.Errorf("give a width and a height from 1 to %d, such as 2064x2240", largestSide)
	}
	return image.Pt(width, height), nil
}

// parsePath refuses what an unset shell variable leaves, which would pass for no flag at all.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("give a file's name")
	}
	return text, nil
}

func parseChoice(text string) (string, error) {
	if text == "" {
		return "", errors.New("give a name, or a number from 0")
	}
	return text, nil
}

func parseFrame(text string) (int, error) {
	frame, err := strconv.Atoi(text)
	if err != nil || frame < 1 {
		return 0, errors.New("give a whole number; frames count from 1")
	}
	return frame, nil
}

// durationIn reads an environment variable, which is zero if it is not set.
func durationIn(variable string) (time.Duration, error) {
	text := os.Getenv(variable)
	duration, _ := time.ParseDuration(text)
	if text != "" && duration <= 0 {
		return 0, fmt.Errorf("%s cannot be %q: give a time above 0 with its unit, such as 20ms or 30s", variable, text)
	}
	return duration, nil
}
