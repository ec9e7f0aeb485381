package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
)

// A flaw costs only the part that has it. What has an obvious meaning is repaired, through [place.mend].
// What has none is left out, through [place.forgive], by the smallest part that can be drawn without it.
// Nothing forgives the container, positions, indices or a cycle, so their faults end the load, as a [refusal] does.

// place is an entry of one of the file's arrays, or with no name the whole file.
type place struct {
	load *shared
	// within is the entry that has the array, as a prefix.
	within, name string
	index        integer
}

func (r *reader) place(name string, index integer) place { return place{r.shared, "", name, index} }

// inner is the first entry of one of an entry's own arrays.
func (p place) inner(name string) place { return place{p.load, p.prefix(), name, 0} }

func (p place) at(index integer) place {
	p.index = index
	return p
}

func (p place) prefix() string {
	if p.name == "" {
		return ""
	}
	return fmt.Sprintf("%s%s[%d]: ", p.within, p.name, p.index)
}

// mend tells of a flaw, and of what is done about it.
func (p place) mend(flaw, remedy string) { p.mendValue(flaw, remedy, 0) }

// mendValue is mend for a value in the JSON that holds some nulls, each of which may have been a NaN.
func (p place) mendValue(flaw, remedy string, nulls int) {
	p.load.warnings.add(p.prefix()+flaw+"; "+remedy, nulls)
}

// refusal is a fault that ends the load whichever part has it: a limit's, or a zip's.
type refusal struct{ error }

func isRefusal(err error) bool { return errors.As(err, new(refusal)) }

// forgive turns a fault into a warning, unless it is a refusal.
func (p place) forgive(fault error, remedy string) error {
	if fault == nil || isRefusal(fault) {
		return fault
	}
	p.mend(fault.Error(), remedy)
	return nil
}

// The commonest remedies.
const (
	leftOut = "it is left out"
	ignored = "it is ignored"
)

// within adds a property's name to an error, if there is one.
func within(property string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", property, err)
}

// warnings gives each message once.
type warnings struct {
	lock sync.Mutex
	warn func(message string)
	// given has, for each message, how many nulls it tells of.
	given      map[string]int
	nonNumbers nonNumbers
	// released says that the load is over, and that messages wait no longer.
	released bool
}

func (w *warnings) once(message string) { w.add(message, 0) }

func (w *warnings) add(message string, nulls int) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if _, given := w.given[message]; w.released && !given {
		w.warn(message)
	}
	w.given[message] = nulls
}

var numberOrName = regexp.MustCompile(`-?\d[\d.e+-]*|"(\\.|[^"\\])*"`)

// release gives the load's messages, in an order that does not depend on the cores.
// An exporter makes one mistake a thousand times, so of those that differ only in their numbers it gives the first.
func (w *warnings) release() {
	type group struct {
		first string
		count int
	}
	unplaced := w.nonNumbers.count
	for _, nulls := range w.given {
		unplaced -= nulls
	}
	if unplaced > 0 {
		w.once(w.nonNumbers.message)
	}
	groups := map[string]group{}
	for message := range w.given {
		kind := numberOrName.ReplaceAllStringFunc(message, func(found string) string {
			if found[0] == '"' {
				return found
			}
			return "0"
		})
		g := groups[kind]
		if g.count++; g.count == 1 || cmp.Or(len(message)-len(g.first), cmp.Compare(message, g.first)) < 0 {
			g.first = message
		}
		groups[kind] = g
	}
	for _, kind := range slices.Sorted(maps.Keys(groups)) {
		if g := groups[kind]; g.count > 1 {
			w.warn(fmt.Sprintf("%s (and %d more like it)", g.first, g.count-1))
		} else {
			w.warn(g.first)
		}
	}
	w.released = true
}
