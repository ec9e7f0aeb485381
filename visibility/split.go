package visibility

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Located is a numbered thing, to be grouped with its neighbours.
type Located struct {
	Centre mgl32.Vec3
	Number uint32
}

// BoxOfCentres returns the box around the things' centres.
func BoxOfCentres(things []Located) Box {
	centres := BoxAround()
	for n := range things {
		centres.Grow(&things[n].Centre)
	}
	return centres
}

// Split parts two or more things across the longest side of their centres' box.
// It returns where the upper part starts, and that side's axis. Neither part is empty.
func Split(things []Located, centres Box) (middle, axis int) {
	size := centres.HalfSize()
	axis = max(slices.Index(size[:], slices.Max(size[:])), 0)
	plane := centres.Centre()[axis]
	for n := range things {
		if things[n].Centre[axis] < plane {
			things[n], things[middle] = things[middle], things[n]
			middle++
		}
	}
	if middle == 0 || middle == len(things) { // all at one place
		return len(things) / 2, axis
	}
	return middle, axis
}
