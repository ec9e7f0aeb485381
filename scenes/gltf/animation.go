package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

type animationJSON struct {
	Channels array `json:"channels"`
	Samplers array `json:"samplers"`
}

type channelJSON struct {
	Sampler optional[integer] `json:"sampler"`
	Target  struct {
		Node optional[integer] `json:"node"`
		Path string            `json:"path"`

		Extensions struct {
			Pointer struct {
				Pointer string `json:"pointer"`
			} `json:"KHR_animation_pointer"`
		} `json:"extensions"`
	} `json:"target"`
}

type keysJSON struct {
	Input         optional[integer] `json:"input"`
	Output        optional[integer] `json:"output"`
	Interpolation string            `json:"interpolation"`
}

var (
	paths          = map[string]path{"translation": translationPath, "rotation": rotationPath, "scale": scalePath, "weights": weightsPath}
	pathTypes      = [propertyPath]string{translationPath: "VEC3", rotationPath: "VEC4", scalePath: "VEC3", weightsPath: "SCALAR", visiblePath: "SCALAR"}
	widthTypes     = [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
	interpolations = map[string]interpolation{"": linear, "LINEAR": linear, "STEP": step, "CUBICSPLINE": cubicSpline}
)

// claims are the properties that the chosen animations set.
type claims map[target]bool

// chooseAnimations returns the tracks of each animation that wants nothing that an earlier one has.
// Those in which nothing changes, such as a rest pose, come last, so that they hold up no other.
// One that the user has chosen plays alone.
func (r *reader) chooseAnimations(names scenes.Names, choice string) (chosen [][]*track, err error) {
	if choice == NoAnimation {
		return nil, nil
	}
	only, alone := names.Find(choice)
	claimed := claims{}
	var stills [][]*track
	for index := range integer(len(r.doc.Animations)) {
		if alone && int(index) != only {
			continue
		}
		at := r.place("animations", index)
		err := useEntry(at, r.doc.Animations, func(a animationJSON) error {
			tracks, err := r.tracks(at, a, claimed)
			if !slices.ContainsFunc(tracks, (*track).changes) {
				stills = append(stills, tracks)
			} else if claimed.take(tracks) {
				chosen = append(chosen, tracks)
			}
			return err
		})
		if err := r.place("", 0).forgive(err, leftOut); err != nil {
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

// channel is one that sets something in the scene.
type channel struct {
	target
	sampler optional[integer]
}

// tracks gives none, and reads no keys, for an animation that wants what is claimed.
func (r *reader) tracks(at place, a animationJSON, claimed claims) ([]*track, error) {
	first, channels := at.inner("channels"), make([]channel, len(a.Channels))
	err := onAllCores(len(channels), entriesPerCore, func(i int) error {
		return at.forgive(useEntry(first.at(integer(i)), a.Channels, func(c channelJSON) (err error) {
			channels[i].sampler = c.Sampler
			channels[i].target, err = r.targetOf(&c)
			return err
		}), leftOut)
	})
	if err != nil || slices.ContainsFunc(channels, func(c channel) bool { return claimed[c.target] }) {
		return nil, err
	}
	samplers, tracks := newTable(at.inner("samplers"), a.Samplers, r.keyframes), make([]*track, len(channels))
	err = onAllCores(len(tracks), entriesPerCore, func(i int) (err error) {
		if tracks[i], err = r.track(channels[i], samplers); err != nil {
			return at.forgive(fmt.Errorf("channels[%d]: %w", i, err), "the channel is left out")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.withTwins(slices.DeleteFunc(tracks, func(t *track) bool { return t == nil }))
}

// withTwins adds a copy of each track for the further nodes of its entry.
func (r *reader) withTwins(tracks []*track) ([]*track, error) {
	for _, t := range tracks {
		for n := t.node; n != nil && n.twin != nil; n = n.twin {
			if err := r.budget.spend(t.cost()); err != nil {
				return nil, err
			}
			tracks = append(tracks, new(*t))
			tracks[len(tracks)-1].node = n.twin
		}
	}
	return tracks, nil
}

// cost charges shared keys to each track too, since each is searched for its limits.
func (t *track) cost() int { return trackBytes + len(t.values)*numberBytes }

// targetOf is zero if the channel sets nothing in the scene.
func (r *reader) targetOf(c *channelJSON) (target, error) {
	if text := c.Target.Extensions.Pointer.Pointer; text != "" {
		t, err := r.pointerTarget(parsePointer(text))
		if err != nil {
			err = fmt.Errorf("%.200q: %w", text, err)
		}
		return t, err
	}
	path, known := paths[c.Target.Path]
	if !known && c.Target.Node.present {
		return target{}, fmt.Errorf("path %.80q is unknown", c.Target.Path)
	}
	return r.nodeTarget(c.Target.Node, path)
}

func (r *reader) nodeTarget(index optional[integer], path path) (target, error) {
	if index.present && int(index.value) >= len(r.doc.Nodes) {
		return target{}, missingEntry("nodes", r.doc.Nodes, index.value)
	}
	n := r.tree.find(index)
	if n == nil || path == weightsPath && len(n.weights) == 0 {
		return target{}, nil
	}
	return target{node: n, path: path}, nil
}

func (r *reader) track(c channel, samplers table[keysJSON, keyframes]) (*track, error) {
	if c.target == (target{}) {
		return nil, nil
	}
	keys, err := samplers.require("sampler", c.sampler)
	if err != nil {
		return nil, err
	}
	if kind := c.keyType(); keys.kind != kind {
		return nil, fmt.Errorf("samplers[%d] gives %s where its target takes %s", c.sampler.value, keys.kind, kind)
	}
	t := &track{target: c.target, interpolation: keys.interpolation, times: keys.times, values: keys.numbers, width: componentCounts[keys.kind]}
	if t.path == weightsPath {
		t.width = len(t.numbers())
	}
	if t.path == visiblePath { // there is nothing between seen and unseen
		t.interpolation = step
	}
	wanted := len(t.times) * t.width
	if t.interpolation == cubicSpline {
		wanted *= 3
	}
	if len(t.values) != wanted {
		return nil, fmt.Errorf("samplers[%d] has %d numbers where its %d times need %d", c.sampler.value, len(t.values), len(t.times), wanted)
	}
	for i := 0; t.path == propertyPath && i < t.width; i++ {
		if low, high := t.limits(i); !inRange([]float64{low, high}) {
			return nil, outOfRange("a key")
		}
	}
	return t, r.budget.spend(t.cost())
}

func (t target) keyType() string {
	if t.path == propertyPath {
		return widthTypes[len(t.property.numbers)]
	}
	return pathTypes[t.path]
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

func (r *reader) keyframes(at place, k keysJSON) (keys keyframes, err error) {
	var known bool
	if keys.interpolation, known = interpolations[strings.ToUpper(k.Interpolation)]; !known {
		at.mend(fmt.Sprintf("interpolation %q is unknown", k.Interpolation), "LINEAR is used")
	}
	if keys.times, err = r.times.require("input", k.Input); err != nil {
		return keys, err
	}
	keys.keyValues, err = r.keys.require("output", k.Output)
	return keys, err
}

// readTimes allows a time to repeat, which is how some exporters write a jump.
func (r *reader) readTimes(_ place, a accessorJSON) ([]float32, error) {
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

func (r *reader) readKeyValues(_ place, a accessorJSON) (values keyValues, err error) {
	switch values.kind = a.Type; a.Type {
	case "SCALAR":
		values.numbers, err = readNumbers[scalar](r, a, a.Type)
	case "VEC2":
		values.numbers, err = readNumbers[mgl32.Vec2](r, a, a.Type)
	case "VEC4":
		values.numbers, err = readNumbers[mgl32.Vec4](r, a, a.Type)
	default:
		values.numbers, err = readNumbers[mgl32.Vec3](r, a, "VEC3")
	}
	return values, err
}

func readNumbers[V vector](r *reader, a accessorJSON, wantedType string) ([]float32, error) {
	vectors, err := readFinite[V](r, a, wantedType)
	return numbersOf(vectors), err
}
