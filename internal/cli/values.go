package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/renderer"
)

const (
	largestSide  = 16384
	largestScale = 4
	widestEV     = 40
	farthest     = 1e9 // metres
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

type enumeration interface {
	~int
	fmt.Stringer
}

// oneOf is a flag that takes the name of any value from zero to last.
func oneOf[T enumeration](target *T, last T) *value[T] {
	var names []string
	for option := T(0); option <= last; option++ {
		names = append(names, option.String())
	}
	return &value[T]{target, strings.Join(names, "|"), (*target).String(), func(text string) (T, error) {
		if n := slices.Index(names, strings.ToLower(text)); n >= 0 {
			return T(n), nil
		}
		return 0, fmt.Errorf("choose from %s", strings.Join(names, ", "))
	}}
}

// parseNumber accepts numbers in a range, which leaves out NaN.
func parseNumber(text string, lowest, highest float64) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && number >= lowest && number <= highest
}

func parsePoint(text string) (*mgl32.Vec3, error) {
	var point mgl32.Vec3
	parts := strings.Split(text, ",")
	for axis, part := range parts {
		number, ok := parseNumber(part, -farthest, farthest)
		if !ok || len(parts) != len(point) {
			return nil, errors.New("give three numbers of metres, such as -9,1.7,0")
		}
		point[axis] = float32(number)
	}
	return &point, nil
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

func (f *flags) parseScale(text string) (float64, error) {
	if f.AutoScale = strings.EqualFold(text, "auto"); f.AutoScale {
		return 1, nil
	}
	scale, ok := parseNumber(text, math.SmallestNonzeroFloat64, largestScale)
	if !ok {
		return 0, fmt.Errorf("give auto, or a number above 0 and up to %d, such as 0.8", largestScale)
	}
	return scale, nil
}

// parsePath refuses what an unset shell variable leaves, which would pass for no flag at all.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("give a file's name")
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

func parseExposure(text string) (renderer.Exposure, error) {
	if strings.EqualFold(text, "auto") {
		return renderer.Exposure{}, nil
	}
	ev, ok := parseNumber(text, -widestEV, widestEV)
	if !ok {
		return renderer.Exposure{}, fmt.Errorf("give auto, or an EV100 from -%d to %[1]d, such as 15 for 100,000 lux", widestEV)
	}
	return renderer.Exposure{Fixed: true, EV: ev}, nil
}
