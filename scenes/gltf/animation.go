package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

type animationJSON struct {
	Channels []channelJSON `json:"channels"`
	Samplers array         `json:"samplers"`
}

type channelJSON struct {
	Sampler integer `json:"sampler"`
	Target  struct {
		Node optional[integer] `json:"node"`
		Path string            `json:"path"`
	} `json:"target"`
}

type keysJSON struct {
	Input         optional[integer] `json:"input"`
	Output        optional[integer] `json:"output"`
	Interpolation string            `json:"interpolation"`
}

var (
	paths          = map[string]path{"translation": translationPath, "rotation": rotationPath, "scale": scalePath, "weights": weightsPath}
	pathTypes      = [pathCount]string{translationPath: "VEC3", rotationPath: "VEC4", scalePath: "VEC3", weightsPath: "SCALAR"}
	interpolations = map[string]interpolation{"": linear, "LINEAR": linear, "STEP": step, "CUBICSPLINE": cubicSpline}
)

// claims are the properties that the chosen animations set.
type claims map[target]bool

// chooseAnimations returns the tracks of each animation that wants nothing that an earlier one has.
// Those in which nothing changes, such as a rest pose, come last, so that they hold up no other.
func (r *reader) chooseAnimations() (chosen [][]*track, err error) {
	claimed := claims{}
	var stills [][]*track
	for index := range integer(len(r.doc.Animations)) {
		err := useEntry("animations", r.doc.Animations, index, func(a animationJSON) error {
			tracks, err := r.tracks(a, claimed)
			if !slices.ContainsFunc(tracks, (*track).changes) {
				stills = append(stills, tracks)
			} else if claimed.take(tracks) {
				chosen = append(chosen, tracks)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, tracks := range stills {
		if claimed.take(tracks) {
			chosen = append(chosen, tracks)
		}
	}
	return chosen, nil
}

// take claims the targets of all the tracks, or of none.
func (c claims) take(tracks []*track) bool {
	if slices.ContainsFunc(tracks, func(t *track) bool { return c[t.target] }) {
		return false
	}
	for _, t := range tracks {
		c[t.target] = true
	}
	return true
}

// tracks gives none, and reads no keys, for an animation that wants what is claimed.
func (r *reader) tracks(a animationJSON, claimed claims) (tracks []*track, err error) {
	if slices.ContainsFunc(a.Channels, func(c channelJSON) bool { return claimed[r.targetOf(c)] }) {
		return nil, nil
	}
	samplers := newTable("samplers", a.Samplers, r.keyframes)
	tracks = make([]*track, len(a.Channels))
	err = onAllCores(len(tracks), entriesPerCore, func(i int) (err error) {
		if tracks[i], err = r.track(a.Channels[i], samplers); err != nil {
			return fmt.Errorf("channels[%d]: %w", i, err)
		}
		return nil
	})
	return slices.DeleteFunc(tracks, func(t *track) bool { return t == nil }), err
}

// targetOf has no node if the channel sets nothing in the scene.
func (r *reader) targetOf(c channelJSON) target {
	path, known := paths[c.Target.Path]
	n := r.tree.find(c.Target.Node.value)
	if !known || !c.Target.Node.present || n == nil || path == weightsPath && len(n.weights) == 0 {
		return target{}
	}
	return target{n, path}
}

func (r *reader) track(c channelJSON, samplers table[keysJSON, keyframes]) (*track, error) {
	if index := c.Target.Node; index.present && int(index.value) >= len(r.doc.Nodes) {
		return nil, fmt.Errorf("nodes[%d] does not exist", index.value)
	}
	target := r.targetOf(c)
	if target.node == nil {
		return nil, nil
	}
	keys, err := samplers.get(c.Sampler)
	if err != nil {
		return nil, err
	}
	if keys.kind != pathTypes[target.path] {
		return nil, fmt.Errorf("samplers[%d] gives %s where %s takes %s", c.Sampler, keys.kind, c.Target.Path, pathTypes[target.path])
	}
	t := &track{target: target, interpolation: keys.interpolation, times: keys.times, values: keys.numbers, width: componentCounts[keys.kind]}
	if t.path == weightsPath {
		t.width = len(t.node.weights)
	}
	wanted := len(t.times) * t.width
	if t.interpolation == cubicSpline {
		wanted *= 3
	}
	if len(t.values) != wanted {
		return nil, fmt.Errorf("samplers[%d] has %d numbers where its %d times need %d", c.Sampler, len(t.values), len(t.times), wanted)
	}
	// Shared keys are charged to each track too, since each is searched for its limits.
	return t, r.budget.spend(trackBytes + wanted*numberBytes)
}

// keyframes is an animation's sampler.
type keyframes struct {
	keyValues
	times         []float32
	interpolation interpolation
}

// keyValues is the numbers of an accessor, one element after another.
type keyValues struct {
	kind    string
	numbers []float32
}

func (r *reader) keyframes(k keysJSON) (keys keyframes, err error) {
	var known bool
	if keys.interpolation, known = interpolations[k.Interpolation]; !known {
		return keys, fmt.Errorf("interpolation %q is unknown", k.Interpolation)
	}
	if keys.times, err = r.times.require("input", k.Input); err != nil {
		return keys, err
	}
	keys.keyValues, err = r.keys.require("output", k.Output)
	return keys, err
}

// readTimes allows a time to repeat, which is how some exporters write a jump.
func (r *reader) readTimes(a accessorJSON) ([]float32, error) {
	times, err := readNumbers[scalar](r, a, "SCALAR")
	if err == nil && len(times) == 0 {
		return nil, errors.New("it has no times")
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return nil, fmt.Errorf("time %d is earlier than the one before it", i)
		}
	}
	return times, err
}

func (r *reader) readKeyValues(a accessorJSON) (values keyValues, err error) {
	switch values.kind = a.Type; a.Type {
	case "SCALAR":
		values.numbers, err = readNumbers[scalar](r, a, a.Type)
	case "VEC4":
		values.numbers, err = readNumbers[mgl32.Vec4](r, a, a.Type)
	default:
		values.numbers, err = readNumbers[mgl32.Vec3](r, a, "VEC3")
	}
	return values, err
}

func readNumbers[V vector](r *reader, a accessorJSON, wantedType string) ([]float32, error) {
	vectors, err := readVectors[V](r, a, wantedType)
	return numbersOf(vectors), err
}
