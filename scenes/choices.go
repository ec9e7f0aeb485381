package scenes

import (
	"fmt"
	"slices"
)

// Camera is a viewpoint that a file gives.
type Camera struct {
	// Name is its own, and Node that of the node which carries it. Either may be empty.
	Name, Node string
	// Viewpoint follows the animation. It is nil if no node of the scene carries the camera.
	Viewpoint *Viewpoint
}

// Label has both names, since some exporters keep the author's in one and some in the other.
func (c Camera) Label() string {
	switch {
	case c.Name == "" || c.Name == c.Node:
		return c.Node
	case c.Node == "":
		return c.Name
	}
	return fmt.Sprintf("%s (%s)", c.Node, c.Name)
}

// CameraNames has each camera's label.
func (s *Scene) CameraNames() (names Names) {
	for _, camera := range s.Cameras {
		names = append(names, camera.Label())
	}
	return names
}

// FindCamera takes a number, a label or either name.
func (s *Scene) FindCamera(choice string) (index int, found bool) {
	if index, found = s.CameraNames().Find(choice); found || choice == "" {
		return index, found
	}
	index = slices.IndexFunc(s.Cameras, func(c Camera) bool { return c.Name == choice || c.Node == choice })
	return index, index >= 0
}

// Offer is what one file lets the user choose among.
type Offer struct {
	Scenes, Variants, Animations Names
	// The file's instances run from First up to End.
	First, End int
	// HasEveryVariant says that those which change have, as their Variants, the file's own material and then one for each variant.
	HasEveryVariant bool
}

// HasEveryVariant reports whether [Scene.ChooseVariant] can do without reading the files again.
func (s *Scene) HasEveryVariant() bool {
	return !slices.ContainsFunc(s.Offers, func(o Offer) bool { return len(o.Variants) > 0 && !o.HasEveryVariant })
}

// ChooseVariant gives a variant to each file that has it, and the others their own materials. It returns the instances that change.
func (s *Scene) ChooseVariant(choice string) (changed []int) {
	for _, offer := range s.Offers {
		slot := 0
		if index, found := offer.Variants.Find(choice); found {
			slot = 1 + index
		}
		for n := offer.First; offer.HasEveryVariant && n < offer.End; n++ {
			if instance := &s.Instances[n]; len(instance.Variants) > 0 && instance.Material != instance.Variants[slot] {
				instance.Material, changed = instance.Variants[slot], append(changed, n)
			}
		}
	}
	return changed
}
