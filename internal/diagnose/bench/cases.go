// Package bench says what the benchmark measures, compares the measurements and reports them.
package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/renderer"
)

// The groups that are treated specially.
const (
	views     = "views"
	foveating = "foveation"
)

// ringsCase is there only with custom rings.
const ringsCase = foveating + "-rings"

// Case is one run of frames.
type Case struct {
	Name, Group string
	Settings    renderer.Settings
	Motion      Motion
	// Replays follows a recorded path in place of the motion.
	Replays bool
	// Against names the earlier case that has this one's feature turned off, if there is one.
	Against string
}

// HasPicture says that the case's last frame is compared with full rate.
func (c Case) HasPicture() bool { return c.Group == foveating }

// Replay is the case that follows a recorded path. It must be the last, since a path may change the scene.
func Replay(base renderer.Settings) Case {
	return Case{Name: "replay", Group: views, Settings: base, Replays: true}
}

func allCases(base renderer.Settings) []Case {
	cases := []Case{
		{Name: "start", Group: views, Settings: base},
		{Name: "left", Group: views, Settings: base, Motion: Motion{Turn: 90}},
		{Name: "behind", Group: views, Settings: base, Motion: Motion{Turn: 180}},
		{Name: "right", Group: views, Settings: base, Motion: Motion{Turn: -90}},
		{Name: "walk", Group: views, Settings: base, Motion: Motion{Walks: true}},
	}
	vary := func(feature string, options []string, choose func(s *renderer.Settings, option int)) {
		for n, option := range options {
			c := Case{Name: feature + "-" + option, Group: feature, Settings: base}
			if n > 0 {
				c.Against = feature + "-" + options[0]
			}
			choose(&c.Settings, n)
			cases = append(cases, c)
		}
	}
	offOn := []string{"off", "on"}
	vary("mask", offOn, func(s *renderer.Settings, n int) { s.Mask = n == 1 })
	vary("culling", namesUpTo(passes.CullOcclusion), func(s *renderer.Settings, n int) { s.Culling = passes.Culling(n) })
	vary("lod", offOn, func(s *renderer.Settings, n int) { s.LOD = n == 1 })
	vary("shadow-cache", offOn, func(s *renderer.Settings, n int) { s.CacheShadows = n == 1 })
	vary("insets", offOn, func(s *renderer.Settings, n int) { s.Insets = n == 1 })
	// These go last, so that their pictures are in no other case's peak memory.
	vary(foveating, namesUpTo(foveation.High), func(s *renderer.Settings, n int) {
		s.Foveation, s.CustomRings = foveation.Level(n), foveation.Rings{}
	})
	if base.CustomRings.On() {
		base.Foveation = cmp.Or(base.Foveation, foveation.Medium)
		cases = append(cases, Case{Name: ringsCase, Group: foveating, Settings: base, Against: foveating + "-off"})
	}
	return cases
}

func namesUpTo[T interface {
	~int
	fmt.Stringer
}](last T) (names []string) {
	for option := T(0); option <= last; option++ {
		names = append(names, option.String())
	}
	return names
}

// Names lists what Plan accepts: each group, followed by its cases.
func Names() (names []string) {
	for _, c := range allCases(renderer.Settings{}) {
		if !slices.Contains(names, c.Group) {
			names = append(names, c.Group)
		}
		names = append(names, c.Name)
	}
	return append(names, ringsCase)
}

// Plan returns the named cases and groups, with the cases that they are compared against.
// With no names it returns every case. Each varies the base settings in one way at most.
func Plan(base renderer.Settings, names []string) ([]Case, error) {
	for _, name := range names {
		if name == ringsCase && !base.CustomRings.On() {
			return nil, fmt.Errorf("the case %s needs --rings FINE,MID", name)
		} else if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("there is no case %q: choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	cases, wanted := allCases(base), map[string]bool{}
	for _, c := range cases {
		if len(names) == 0 || slices.Contains(names, c.Name) || slices.Contains(names, c.Group) {
			wanted[c.Name], wanted[c.Against] = true, true
		}
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return !wanted[c.Name] }), nil
}
