// Package runtimes finds the installed OpenXR runtimes, and picks one for this process alone.
package runtimes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vrrender/internal/paths"
)

// overrideVariable names the manifest that the loader reads in place of the active one.
const overrideVariable = "XR_RUNTIME_JSON"

// ErrElevated is why a process with raised rights cannot have a runtime of its own.
var ErrElevated = errors.New("the OpenXR loader ignores " + overrideVariable + " in an elevated process")

// Runtime is one manifest.
type Runtime struct {
	// Name is one word in lower case. Two versions of a runtime share theirs.
	Name string
	// Manifest is an absolute path, with its links followed.
	Manifest string
	// Active marks the system's choice, and Chosen the one that overrides it in this process.
	Active, Chosen bool
	// Fault, if set, is why the loader could not use it.
	Fault error

	library string
}

// system is what the platform says of its runtimes.
type system struct {
	// active is a manifest, or empty.
	active    string
	installed []string
	elevated  bool
}

// Find lists the runtimes, the active one first.
func Find() []Runtime { return thisSystem().find() }

// Use makes the loader take a runtime, given by its manifest or a part of its name.
// Call it before any OpenXR instance exists.
func Use(choice string) error { return thisSystem().use(choice) }

// CheckOverride returns [ErrElevated] if the environment names a runtime that the loader will not take.
func CheckOverride() error {
	if os.Getenv(overrideVariable) != "" && isElevated() {
		return ErrElevated
	}
	return nil
}

func thisSystem() system {
	active, registered := registrations()
	return system{active, append(registered, inUsualPlaces()...), isElevated()}
}

func (s system) find() (found []Runtime) {
	add := func(manifest string) *Runtime {
		r := read(manifest)
		n := slices.IndexFunc(found, func(other Runtime) bool { return r.isAt(other.Manifest) })
		if n < 0 {
			n, found = len(found), append(found, r)
		}
		return &found[n]
	}
	if s.active != "" {
		add(s.active).Active = true
	}
	for _, manifest := range s.installed {
		add(manifest)
	}
	if override := os.Getenv(overrideVariable); override != "" {
		add(override).Chosen = !s.elevated
	}
	return found
}

func (s system) use(choice string) error {
	found := s.find()
	r, err := choose(found, choice)
	switch {
	case err != nil:
		return fmt.Errorf("%w\n%s", err, list(found))
	case r.Fault != nil:
		return fmt.Errorf("cannot use the OpenXR runtime %s: %w\n%s", r.Manifest, r.Fault, list(found))
	case s.elevated && !r.isAt(s.active):
		return fmt.Errorf("cannot choose %s, as %w: run without an administrator's rights, or make it the active runtime", r.Name, ErrElevated)
	}
	return os.Setenv(overrideVariable, r.Manifest)
}

func choose(found []Runtime, choice string) (Runtime, error) {
	if strings.ContainsAny(choice, `/\`) || strings.EqualFold(filepath.Ext(choice), ".json") {
		return read(choice), nil
	}
	name := oneWord(choice)
	matches := those(found, func(r Runtime) bool { return r.Name == name })
	if len(matches) == 0 && name != "" {
		matches = those(found, func(r Runtime) bool { return strings.Contains(r.Name, name) })
	}
	if sound := those(matches, func(r Runtime) bool { return r.Fault == nil }); len(sound) > 0 {
		matches = sound
	}
	switch {
	case len(matches) == 0:
		return Runtime{}, fmt.Errorf("there is no OpenXR runtime %q: give a name, or the path of a .json manifest", choice)
	// The active manifest may be a copy of an installed one.
	case slices.ContainsFunc(matches, func(r Runtime) bool { return r.library != matches[0].library }):
		return Runtime{}, fmt.Errorf("%q fits more than one OpenXR runtime: give the whole name, or the manifest's path", choice)
	}
	return matches[0], nil
}

func those(all []Runtime, wanted func(Runtime) bool) []Runtime {
	return slices.DeleteFunc(slices.Clone(all), func(r Runtime) bool { return !wanted(r) })
}

func list(found []Runtime) string {
	if len(found) == 0 {
		return "No installed runtime was found."
	}
	lines := []string{"These were found:"}
	for _, r := range found {
		lines = append(lines, "  "+r.Name+": "+r.Describe())
	}
	return strings.Join(lines, "\n")
}

// Describe gives the manifest, and what there is to say of it.
func (r Runtime) Describe() string {
	text := r.Manifest
	if r.Active {
		text += " (active)"
	}
	if r.Chosen {
		text += " (chosen for this run)"
	}
	if r.Fault != nil {
		text += fmt.Sprintf(" (broken: %v)", r.Fault)
	}
	return text
}

// isAt holds for a manifest that is missing too.
func (r Runtime) isAt(manifest string) bool {
	return r.Manifest == manifest || paths.Same(r.Manifest, manifest)
}
