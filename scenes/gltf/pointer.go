package gltf

import (
	"bytes"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	pointerExtension = "KHR_animation_pointer"
	lightsArray      = "extensions/KHR_lights_punctual/lights"
	visibleProperty  = "extensions/KHR_node_visibility/visible"
)

// entry is one that a pointer may lead into.
type entry struct {
	array string
	index integer
}

// pointer is what a channel of KHR_animation_pointer sets.
type pointer struct {
	entry
	property string
}

var pointerForm = regexp.MustCompile(`^/(nodes|materials|cameras|` + lightsArray + `)/(\d{1,9})/(.+)$`)

// parsePointer is zero for one that leads anywhere else.
func parsePointer(text string) pointer {
	parts := pointerForm.FindStringSubmatch(text)
	if parts == nil {
		return pointer{}
	}
	index, _ := strconv.Atoi(parts[2])
	return pointer{entry{parts[1], integer(index)}, parts[3]}
}

// pointed are the properties of an entry that some animation sets.
type pointed []string

func (p pointed) mention(name string) bool {
	return slices.ContainsFunc(p, func(property string) bool { return strings.Contains(property, name) })
}

// findPointers comes before nodes and materials are read, since they must allow for what they may become.
// Faults are left to the reading of the animations.
func (r *reader) findPointers() error {
	r.pointed = map[entry]pointed{}
	for index, text := range r.doc.Animations {
		if !bytes.Contains(text, []byte(pointerExtension)) {
			continue
		}
		at := r.place("animations", integer(index))
		err := useEntry(at, r.doc.Animations, func(a animationJSON) error {
			for i := range integer(len(a.Channels)) {
				if err := useEntry(at.inner("channels").at(i), a.Channels, func(c channelJSON) error {
					p := parsePointer(c.Target.Extensions.Pointer.Pointer)
					r.pointed[p.entry] = append(r.pointed[p.entry], p.property)
					return nil
				}); isRefusal(err) {
					return err
				}
			}
			return nil
		})
		if isRefusal(err) {
			return err
		}
	}
	return nil
}

var errNotAnimatable = errors.New("that cannot be animated")

// pointerTarget is zero for what the scene does not use.
func (r *reader) pointerTarget(p pointer) (target, error) {
	index := optional[integer]{p.index, true}
	switch p.array {
	case "nodes":
		return r.nodePointerTarget(index, p.property)
	case "materials":
		if m := r.materials.converted(p.index); m != nil {
			if m.mixer == nil { // findPointers knows the extension only by its exact spelling
				return target{}, errNotAnimatable
			}
			return r.propertyTarget(p, m, reflect.ValueOf(m.mixer.from))
		}
	case lightsArray:
		if l, err := r.lights.get(p.index); err == nil {
			return r.propertyTarget(p, l, reflect.ValueOf(&l.lightJSON))
		}
	case "cameras": // whose projection is the display's
	default:
		return target{}, errNotAnimatable
	}
	return target{}, nil
}

func (r *reader) nodePointerTarget(index optional[integer], property string) (target, error) {
	if path, known := paths[property]; known {
		return r.nodeTarget(index, path)
	}
	if property == visibleProperty {
		return r.nodeTarget(index, visiblePath)
	}
	number, isWeight := strings.CutPrefix(property, "weights/")
	weight, err := strconv.ParseUint(number, 10, 31)
	if !isWeight || err != nil {
		return target{}, errNotAnimatable
	}
	t, err := r.nodeTarget(index, weightsPath)
	if t.node == nil {
		return t, err
	}
	if int(weight) >= len(t.node.weights) {
		return target{}, errNotAnimatable
	}
	t.weight = optional[integer]{integer(weight), true}
	return t, nil
}

// property is some numbers within a material's or a light's entry. A track sets them there, and the owner takes them up as it did at first.
type property struct {
	owner   owner
	numbers []float32
	// present, unless nil, is to be set if the track plays, as the entry may have left the numbers to their default.
	present *bool
}

type owner interface {
	// willChange tells of a track that goes on setting one of its properties.
	willChange(t *track)
	refresh()
}

func (r *reader) propertyTarget(p pointer, of owner, entry reflect.Value) (target, error) {
	found, err := r.properties.get(p, func() (*property, error) {
		found := &property{owner: of}
		if found.find(entry.Elem(), p.property); found.numbers == nil {
			return nil, errNotAnimatable
		}
		return found, nil
	})
	if err != nil {
		return target{}, err
	}
	return target{path: propertyPath, property: found}, nil
}

// wrapper is an optional of any type.
type wrapper interface {
	unwrap() (value reflect.Value, present *bool)
}

func (o *optional[T]) unwrap() (reflect.Value, *bool) {
	return reflect.ValueOf(&o.value).Elem(), &o.present
}

// find follows names through the structs that an entry was parsed into, so every number that is read can be animated.
func (p *property) find(value reflect.Value, names string) {
	if p.present = nil; value.Addr().Type().Implements(reflect.TypeFor[wrapper]()) {
		value, p.present = value.Addr().Interface().(wrapper).unwrap()
	}
	name, rest, _ := strings.Cut(names, "/")
	switch {
	case value.Kind() == reflect.Struct:
		for field, inner := range value.Fields() {
			if name != "" && field.Tag.Get("json") == name {
				p.find(inner, rest)
			}
		}
	case names != "":
	case value.Kind() == reflect.Float32:
		p.numbers = alone(value.Addr().Interface().(*float32))
	case value.Kind() == reflect.Array:
		p.numbers, _ = value.Slice(0, value.Len()).Interface().([]float32)
	}
}
