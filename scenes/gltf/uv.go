package gltf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vrrender/scenes"
)

const (
	// uvSlots is how many UV sets a mesh holds, of any number that a file has.
	uvSlots  = len(scenes.Mesh{}.UVs)
	uvPrefix = "TEXCOORD_"
)

func uvName(set integer) string { return fmt.Sprint(uvPrefix, set) }

func (a *attributesJSON) uvs() [uvSlots]*optional[integer] {
	return [...]*optional[integer]{&a.UV0, &a.UV1}
}

// uvSets are the file's numbers for the sets that a material reads from each slot.
type uvSets [uvSlots]optional[integer]

// slotFor prefers the slot of the set's own number. It gives -1 if all are taken.
func (s *uvSets) slotFor(set integer) int {
	wanted := optional[integer]{set, true}
	slot := slices.Index(s[:], wanted)
	switch {
	case slot >= 0:
		return slot
	case int(set) < uvSlots && !s[set].present:
		slot = int(set)
	default:
		slot = slices.Index(s[:], optional[integer]{})
	}
	if slot >= 0 {
		s[slot] = wanted
	}
	return slot
}

// chooseUVs points the slots that a material reads at its sets. For one that the primitive lacks, the lowest stands in.
func (g *geometry) chooseUVs(at place, wanted uvSets, primitive []byte) error {
	var all struct {
		Attributes map[string]optional[integer] `json:"attributes"`
	}
	for slot, uvs := range g.attributes.uvs() {
		set := wanted[slot].or(integer(slot))
		if g.uvSets[slot] = set; !wanted[slot].present || int(set) == slot && uvs.present {
			continue
		}
		if all.Attributes == nil {
			if err := parse(at, primitive, &all); err != nil {
				return err
			}
		}
		if *uvs = all.Attributes[uvName(set)]; uvs.present {
			continue
		}
		remedy := "its textures are read at one point"
		if lowest := lowestUVSet(all.Attributes); lowest.present {
			name := uvName(lowest.value)
			*uvs, g.uvSets[slot], remedy = all.Attributes[name], lowest.value, name+" takes its place"
		}
		at.mend("it lacks the "+uvName(set)+" that its material reads", remedy)
	}
	return nil
}

func lowestUVSet(attributes map[string]optional[integer]) (lowest optional[integer]) {
	for name, accessor := range attributes {
		number, _ := strconv.ParseUint(strings.TrimPrefix(name, uvPrefix), 10, 16) // a wrong one does not give the name back
		if set := integer(number); accessor.present && name == uvName(set) && set <= lowest.or(set) {
			lowest = optional[integer]{set, true}
		}
	}
	return lowest
}
