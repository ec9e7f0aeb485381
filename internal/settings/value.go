package settings

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"vrrender/renderer"
)

// Auto is the text of a number that the program or the runtime chooses.
const Auto = "auto"

const (
	switchForm   = "bool" // pflag shows no argument for this type
	largestScale = 4
	widestEV     = 40
	fastestRate  = 1000
)

// Value reads and writes a setting as text. It is a switch, a choice or a number.
type Value struct {
	// Choices are the texts that a choice takes.
	Choices []string
	// Slider is set for a number that is worth dragging.
	Slider *Slider

	form string
	get  func() string
	set  func(string) error
}

// Slider is the useful part of a number's range. Set accepts more.
type Slider struct {
	Min, Max, Step float64
	// Unit follows the number.
	Unit        string
	Logarithmic bool
	// HasAuto says that [Auto] is a value too, and Manual is the number to offer in its place.
	HasAuto bool
	Manual  float64
	// Costly says that a change is too slow to make on every frame of a drag.
	Costly bool
}

// Set parses text, and leaves the setting alone if it is wrong.
func (v Value) Set(text string) error { return v.set(strings.ToLower(strings.TrimSpace(text))) }

func (v Value) String() string { return v.get() }

// Type is the form of the text, for a flag's help.
func (v Value) Type() string { return v.form }

// IsBoolFlag says that it is a switch, whose flag needs no argument.
func (v Value) IsBoolFlag() bool { return v.form == switchForm }

// bind makes a value from a parser, and the advice for text that it refuses.
func bind[T any](target *T, form, advice string, format func(T) string, parse func(string) (T, bool)) Value {
	return Value{form: form, get: func() string { return format(*target) }, set: func(text string) error {
		parsed, ok := parse(text)
		if !ok {
			return errors.New(advice)
		}
		*target = parsed
		return nil
	}}
}

func (v Value) dragged(slider Slider) Value {
	v.Slider = &slider
	return v
}

// orAuto lets [Auto] stand for one value of the target.
func orAuto[T comparable](target *T, automatic T, manual Value) Value {
	return Value{
		form: Auto + "|" + manual.form,
		get: func() string {
			if *target == automatic {
				return Auto
			}
			return manual.get()
		},
		set: func(text string) error {
			if text == Auto {
				*target = automatic
			} else if err := manual.set(text); err != nil {
				return fmt.Errorf("%w, or %s", err, Auto)
			}
			return nil
		},
	}
}

func onOff(target *bool) Value {
	return bind(target, switchForm, "give true or false", strconv.FormatBool, func(text string) (bool, bool) {
		on, err := strconv.ParseBool(text)
		return on, err == nil
	})
}

type enumeration interface {
	~int
	fmt.Stringer
}

// oneOf takes the name of any value from zero to last.
func oneOf[T enumeration](target *T, last T) Value {
	var names []string
	for option := T(0); option <= last; option++ {
		names = append(names, option.String())
	}
	choice := bind(target, strings.Join(names, "|"), "choose from "+strings.Join(names, ", "), T.String, func(text string) (T, bool) {
		n := slices.Index(names, text)
		return T(n), n >= 0
	})
	choice.Choices = names
	return choice
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }

// ParseNumber accepts numbers in a range, which leaves out NaN.
func ParseNumber(text string, lowest, highest float64) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && n >= lowest && n <= highest
}

func between(target *float64, form string, lowest, highest float64) Value {
	return bind(target, form, fmt.Sprintf("give a number from %g to %g", lowest, highest), formatNumber,
		func(text string) (float64, bool) { return ParseNumber(text, lowest, highest) })
}

func number(target *float64, form string, lowest, highest float64, slider Slider) Value {
	return between(target, form, lowest, highest).dragged(slider)
}

func refreshRate(target *float64) Value {
	return orAuto(target, 0, between(target, "HZ", 0, fastestRate))
}

func scale(target *Scale) Value {
	fixed := bind(target, "F", fmt.Sprintf("give a number above 0 and up to %d, such as 0.8", largestScale),
		func(s Scale) string { return formatNumber(s.Factor) },
		func(text string) (Scale, bool) {
			factor, ok := ParseNumber(text, math.SmallestNonzeroFloat64, largestScale)
			return Scale{Factor: factor}, ok
		})
	return orAuto(target, Scale{Auto: true, Factor: 1}, fixed).dragged(Slider{Min: 0.25, Max: 2, Step: 0.05, Unit: "×", HasAuto: true, Manual: 1, Costly: true})
}

func exposure(target *renderer.Exposure) Value {
	fixed := bind(target, "EV", fmt.Sprintf("give an EV100 from -%d to %[1]d, such as 15 for 100,000 lux", widestEV),
		func(e renderer.Exposure) string { return formatNumber(e.EV) },
		func(text string) (renderer.Exposure, bool) {
			ev, ok := ParseNumber(text, -widestEV, widestEV)
			return renderer.Exposure{Fixed: true, EV: ev}, ok
		})
	return orAuto(target, renderer.Exposure{}, fixed).dragged(Slider{Min: -4, Max: 20, Step: 0.25, Unit: " EV", HasAuto: true, Manual: 12})
}
