package tools

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Length is in metres to the millimetre, or below a metre in millimetres to four figures.
func Length(metres float64) string {
	if math.Abs(metres) < 0.99995 {
		return fmt.Sprintf("%.4g mm", 1000*metres)
	}
	return fmt.Sprintf("%.3f m", metres)
}

// coordinates are as --position takes them.
func coordinates(point mgl64.Vec3) string {
	return fmt.Sprintf("%.4f,%.4f,%.4f", point.X(), point.Y(), point.Z())
}

// oneLine keeps a name from being read as a label's lines and columns.
func oneLine(name string) string {
	return fmt.Sprintf("%.80s", strings.Join(strings.Fields(name), " "))
}
