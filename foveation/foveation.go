// Package foveation lays out insets and makes shading-rate maps: every pixel around
// the gaze, and fewer in rings of true angle away from it.
package foveation

import "fmt"

// Level says how much of the picture is shaded coarsely.
type Level int

// The levels, with the angles from the gaze at which 1x1 and 2x2 shading end.
const (
	Off    Level = iota
	Low          // 40° and 60°
	Medium       // 30° and 50°
	High         // 20° and 35°
)

var levels = [...]struct {
	name  string
	rings Rings
}{
	Off:    {name: "off"},
	Low:    {"low", Rings{40, 60}},
	Medium: {"medium", Rings{30, 50}},
	High:   {"high", Rings{20, 35}},
}

// String returns the level's name on the command line.
func (l Level) String() string {
	if l < Off || l > High {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return levels[l].name
}

// Rings are the degrees from the gaze at which 1x1 and 2x2 shading end. The zero value is no foveation.
type Rings struct{ Fine, Mid float64 }

// Rings are the level's own.
func (l Level) Rings() Rings { return levels[l].rings }

// On says that there is any foveation.
func (r Rings) On() bool { return r != Rings{} }

// Rate is the size of a fragment, encoded as in a Vulkan shading-rate image.
// A finer rate is a smaller number.
type Rate uint8

// The rates hold log2 of the width in bits 2-3 and of the height in bits 0-1.
const (
	Rate1x1 Rate = 0
	Rate2x2 Rate = 1<<2 | 1
	Rate4x4 Rate = 2<<2 | 2
)

// Coarsest is the rate of a device whose fragments have at most some pixels a side.
func Coarsest(side int) Rate {
	if side >= 4 {
		return Rate4x4
	}
	return Rate2x2
}
