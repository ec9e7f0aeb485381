package gltf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vrrender/scenes"
)

type sceneJSON struct {
	Name  string    `json:"name"`
	Nodes []integer `json:"nodes"`
}

func (r *reader) scene(choice string) (*scenes.Scene, error) {
	roots, err := r.roots(choice)
	if err != nil {
		return nil, err
	}
	if err := r.readTree(roots); err != nil {
		return nil, err
	}
	animations, err := r.chooseAnimations()
	if err != nil {
		return nil, err
	}
	return newStage(r, newPlayer(animations, r.tree.nodes)).set()
}

// roots returns the top nodes of the chosen scene. With no choice it takes the default, or the first.
func (r *reader) roots(choice string) (roots []integer, err error) {
	names, index := r.sceneNames(), r.doc.Scene
	switch number, err := strconv.Atoi(choice); {
	case choice == "" && len(names) == 0 && index == 0:
		r.warnOnce("the file has no scene, so nothing of it is drawn")
		return nil, nil
	case choice == "" && len(names) > 1:
		r.warnOnce(fmt.Sprintf("showing scene %d; add # and a number or a name to the file's name for another: %s", index, listScenes(names)))
	case choice == "":
	case err == nil && number >= 0 && number < len(names):
		index = integer(number)
	case slices.Contains(names, choice):
		index = integer(slices.Index(names, choice))
	default:
		return nil, fmt.Errorf("there is no scene %q among its %d: %s", choice, len(names), listScenes(names))
	}
	err = useEntry("scenes", r.doc.Scenes, index, func(s sceneJSON) error {
		roots = s.Nodes
		return nil
	})
	return roots, err
}

// sceneNames leaves a broken scene unnamed, as that matters only if it is chosen.
func (r *reader) sceneNames() []string {
	names := make([]string, len(r.doc.Scenes))
	for i, entry := range r.doc.Scenes {
		if s := new(sceneJSON); unmarshal(entry, s) == nil {
			names[i] = s.Name
		}
	}
	return names
}

func listScenes(names []string) string {
	const shown = 12
	var entries []string
	for i, name := range names[:min(len(names), shown)] {
		entries = append(entries, strings.TrimSuffix(fmt.Sprintf("%d %.60q", i, name), ` ""`))
	}
	if len(names) > shown {
		entries = append(entries, "...")
	}
	return strings.Join(entries, ", ")
}
