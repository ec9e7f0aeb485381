package gltf

import (
	"fmt"
	"slices"

	"vrrender/scenes"
)

// group is the parts of a model that deform alike, and so share a motion.
type group struct {
	parts  []scenes.Instance
	skin   *skin
	morphs bool
	extent *extent
}

// shaping is all that decides a node's groups, so equal ones share their meshes.
type shaping struct {
	model *model
	skin  *skin
	// fixedWeights is the weights as text, or empty if they change.
	fixedWeights string
}

// groupsOf bakes into the meshes whatever no animation changes.
func (s *stage) groupsOf(n *node) ([]group, error) {
	skin, err := s.skinOf(n)
	if err != nil {
		return nil, err
	}
	key := shaping{model: n.model, skin: skin}
	if n.morphs == nil && len(n.weights) > 0 {
		key.fixedWeights = fmt.Sprint(n.weights)
	}
	groups, done := s.groups[key]
	if done {
		return groups, nil
	}
	for _, part := range n.model.parts {
		if part.Mesh.Targets != nil || part.Mesh.Influences != nil {
			if err := s.budget.spend(len(part.Mesh.Positions) * vertexBytes(part.Mesh)); err != nil {
				return nil, err
			}
		}
		if part.Mesh.Targets != nil && key.fixedWeights != "" {
			part.Mesh = part.Mesh.Morphed(n.weights)
		}
		groups = join(groups, part, skin)
	}
	for i := range groups {
		groups[i].finish()
	}
	s.groups[key] = groups
	return groups, nil
}

func join(groups []group, part scenes.Instance, skin *skin) []group {
	if part.Mesh.Influences == nil {
		skin = nil
	}
	morphs := part.Mesh.Targets != nil
	i := slices.IndexFunc(groups, func(g group) bool { return g.skin == skin && g.morphs == morphs })
	if i < 0 {
		return append(groups, group{parts: []scenes.Instance{part}, skin: skin, morphs: morphs})
	}
	groups[i].parts = append(groups[i].parts, part)
	return groups
}

func (g *group) finish() {
	if g.extent = extentOf(g.parts, g.skin != nil); g.skin == nil || g.skin.clock != nil || g.morphs {
		return
	}
	for i, part := range g.parts {
		g.parts[i].Mesh = part.Mesh.Skinned(g.skin.matrices)
	}
}
