package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
	"vrrender/visibility"
)

// stage flattens the tree of nodes into a scene.
type stage struct {
	*reader
	player *player
	scene  *scenes.Scene

	materialNames scenes.Names

	groups  map[shaping][]group
	centred map[*scenes.Mesh]*scenes.Mesh
	// hasPerspective says that the start is a perspective camera's, which no later camera replaces.
	hasPerspective bool
}

func newStage(r *reader, p *player) *stage {
	instances := 0
	for _, n := range r.tree.nodes {
		if n.model != nil {
			instances += len(n.copies) * len(n.model.parts)
		}
	}
	scene := &scenes.Scene{Instances: slices.Grow([]scenes.Instance(nil), instances)}
	for _, name := range namesOf(r.doc.Cameras) {
		scene.Cameras = append(scene.Cameras, scenes.Camera{Name: name})
	}
	return &stage{reader: r, player: p, scene: scene, materialNames: namesOf(r.doc.Materials), groups: map[shaping][]group{}, centred: map[*scenes.Mesh]*scenes.Mesh{}}
}

func (s *stage) set() (*scenes.Scene, error) {
	if err := s.chooseOrigin(); err != nil {
		return nil, err
	}
	for _, place := range []func(*node) error{s.name, s.placeModel, s.placeLight, s.placeCamera} {
		if err := s.tree.each(place); err != nil {
			return nil, err
		}
	}
	if s.player.moves {
		s.player.tightenBounds()
		s.scene.Animations = append(s.scene.Animations, s.player.animation())
		for _, c := range s.player.clocks {
			s.scene.Duration = max(s.scene.Duration, c.length)
		}
		s.scene.Animate(0)
	}
	return s.scene, nil
}

func (s *stage) name(n *node) error {
	n.named = &scenes.Node{Name: n.name, Index: int(n.index), Parent: n.parent.named}
	if m := n.model; m != nil {
		if n.named.Shows = m.name; m.name == "" && m.material.present && int(m.material.value) < len(s.materialNames) {
			n.named.Shows = s.materialNames[m.material.value]
		}
	}
	s.scene.Nodes = append(s.scene.Nodes, n.named)
	return nil
}

func (s *stage) placeModel(n *node) error {
	if n.model == nil || n.hidden && !n.blinks {
		return nil
	}
	groups, err := s.groupsOf(n)
	if err != nil {
		return err
	}
	for _, g := range groups {
		if g.skin != nil { // its joints alone place a skinned mesh
			if err := s.placeGroup(g, anchor{n, g.skin.frame}); err != nil {
				return err
			}
			continue
		}
		for _, offset := range n.copies {
			if err := s.placeGroup(g, anchor{n, offset}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *stage) placeGroup(g group, at anchor) error {
	world, moves := at.world(), at.node.clock != nil || g.morphs
	if g.skin != nil {
		world, moves = g.skin.frame, g.skin.clock != nil || g.morphs
	} else if !at.staysInRange() {
		return outOfRange("its transform")
	}
	var motion *scenes.Motion
	// What comes and goes, or has holes that do, must be left out of the shadows and the light that are kept, as what moves is.
	if moves || at.node.blinks || slices.ContainsFunc(g.parts, hasChangingHoles) {
		motion = &scenes.Motion{Flips: at.node.reach.flips}
		if g.skin != nil {
			motion.Flips = g.skin.joints[0].node.reach.flips
		}
		if g.skin != nil && moves {
			motion.Joints = g.skin.matrices
		}
		if g.morphs {
			motion.Weights = at.node.weights
		}
		if err := s.move(&mover{anchor: at, motion: motion, skin: g.skin, extent: g.extent}); err != nil {
			return err
		}
	}
	for _, part := range g.parts {
		if part.Transform, part.Motion, part.Node = narrow(world), motion, at.node.named; motion == nil {
			s.centre(&part, world)
		}
		if !boxInRange(part.Bounds()) {
			return outOfRange("a position of its mesh")
		}
		s.scene.Instances = append(s.scene.Instances, part)
	}
	return nil
}

func hasChangingHoles(part scenes.Instance) bool {
	return part.Material.Animated && part.Material.Alpha == scenes.Masked
}

func (s *stage) move(m *mover) error {
	if err := s.budget.spend(moverBytes + len(m.extent.pieces)*boxBytes); err != nil {
		return err
	}
	if m.motion.Bounds = m.reach(); !boxInRange(m.motion.Bounds) {
		return outOfRange("a position in its animation")
	}
	s.player.addMover(m)
	return nil
}

// pointExtent is that of a light.
var pointExtent = &extent{pieces: []piece{{box: visibility.Box{}}}}

func (s *stage) placeLight(n *node) error {
	lamp, err := s.lights.findOr(s.place("nodes", n.index), n.light, "the light is left out")
	if lamp == nil || n.hidden && !n.blinks {
		return err
	}
	beam, err := lamp.fullest()
	if err != nil {
		return fmt.Errorf("lights[%d]: %w", n.light.value, err)
	}
	light := scenes.Light{Kind: lamp.kind, Intensity: beam.Intensity, Range: beam.Range, InnerCone: beam.InnerCone, OuterCone: beam.OuterCone, Node: n.named}
	if lamp.tracks != nil || n.blinks {
		light.Beam = new(beam)
		s.player.beams = append(s.player.beams, animatedBeam{lamp, n, light.Beam})
	}
	light.Position, light.Direction = aim(n.world)
	if n.clock != nil || lamp.changesShape() {
		light.Motion = new(scenes.Motion)
		err = s.move(&mover{anchor: anchor{n, mgl64.Ident4()}, motion: light.Motion, extent: pointExtent, isLight: true})
	}
	s.scene.Lights = append(s.scene.Lights, light)
	return err
}

// placeCamera starts at a perspective camera if it can, as its distance is part of its picture.
// A camera keeps its number in the file, and is listed again for each further node that carries it.
func (s *stage) placeCamera(n *node) error {
	camera, err := s.cameras.findOr(s.place("nodes", n.index), n.camera, "the camera is left out")
	if camera == nil {
		return err
	}
	listed := &s.scene.Cameras[n.camera.value]
	placed := scenes.Camera{Name: listed.Name, Node: n.name, Viewpoint: new(viewpoint(n.world))}
	if n.clock != nil {
		s.player.addCamera(movingCamera{n, placed.Viewpoint})
	}
	if listed.Viewpoint == nil {
		*listed = placed
	} else {
		s.scene.Cameras = append(s.scene.Cameras, placed)
	}
	if s.scene.Start == nil || camera.isPerspective() && !s.hasPerspective {
		s.scene.Start, s.hasPerspective = new(*placed.Viewpoint), camera.isPerspective()
	}
	return nil
}

// skinOf returns the node's skin, posed, or nil.
func (s *stage) skinOf(n *node) (*skin, error) {
	skin, err := s.usableSkin(n)
	if err != nil || skin == nil || skin.matrices != nil {
		return skin, err
	}
	if err := skin.settle(); err != nil {
		return nil, fmt.Errorf("skins[%d]: %w", n.skin.value, err)
	}
	if skin.clock != nil {
		s.player.skins = append(s.player.skins, skin)
	}
	return skin, nil
}
