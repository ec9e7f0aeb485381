package gltf

import (
	"fmt"

	"vrrender/scenes"
)

type sceneJSON struct {
	Nodes []optional[integer] `json:"nodes"`
}

func (r *reader) scene(choice Choice) (*scenes.Scene, error) {
	offer := scenes.Offer{Scenes: namesOf(r.doc.Scenes), Variants: r.chooseVariant(choice), Animations: namesOf(r.doc.Animations)}
	at, roots, err := r.roots(offer.Scenes, choice.Scene)
	if err != nil {
		return nil, err
	}
	if err := r.findPointers(); err != nil {
		return nil, err
	}
	if err := r.readTree(at, roots); err != nil {
		return nil, err
	}
	animations, err := r.chooseAnimations(offer.Animations, choice.Animation)
	if err != nil {
		return nil, err
	}
	scene, err := newStage(r, newPlayer(animations, r.tree.nodes)).set()
	if err != nil {
		return nil, err
	}
	offer.End, offer.HasEveryVariant = len(scene.Instances), r.hasEveryVariant.Load()
	scene.Offers = []scenes.Offer{offer}
	return scene, nil
}

// roots returns the chosen scene and its top nodes. With no choice it takes the default, or the first.
func (r *reader) roots(names scenes.Names, choice string) (at place, roots []optional[integer], err error) {
	index := r.doc.Scene.value
	switch chosen, found := names.Find(choice); {
	case found:
		index = integer(chosen)
	case choice != "":
		return at, nil, fmt.Errorf("there is no scene %q among its %d: %s", choice, len(names), names)
	case len(names) == 0:
		return r.place("", 0), r.everyNode(), nil
	case int(index) >= len(names):
		r.place("", 0).mend("scene: "+missingEntry("scenes", r.doc.Scenes, index).Error(), "the first is shown")
		index = 0
	}
	if choice == "" && len(names) > 1 {
		r.warnings.once(fmt.Sprintf("showing scene %d; add # and a number or a name to the file's name for another: %s", index, names))
	}
	at = r.place("scenes", index)
	err = useEntry(at, r.doc.Scenes, func(s sceneJSON) error {
		roots = s.Nodes
		return nil
	})
	return at, roots, err
}

// everyNode stands in for a scene. A file without nodes gets one for each mesh.
func (r *reader) everyNode() (indices []optional[integer]) {
	remedy := "all its nodes are drawn"
	if len(r.doc.Nodes) == 0 {
		remedy = "all its meshes are drawn"
		for index := range r.doc.Meshes {
			r.doc.Nodes = append(r.doc.Nodes, fmt.Appendf(nil, `{"mesh":%d}`, index))
		}
	}
	r.place("", 0).mend("the file has no scenes", remedy)
	for index := range integer(len(r.doc.Nodes)) {
		indices = append(indices, optional[integer]{index, true})
	}
	return indices
}

// namesOf leaves a broken entry unnamed, as that matters only if it is chosen.
func namesOf(entries array) (names scenes.Names) {
	for _, entry := range entries {
		var named struct {
			Name string `json:"name"`
		}
		_ = unmarshal(entry, &named)
		names = append(names, named.Name)
	}
	return names
}
