package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

// cameraJSON leaves out the projection, which is the display's to choose.
type cameraJSON struct {
	Type string `json:"type"`
}

func camera(_ place, c cameraJSON) (*cameraJSON, error) {
	if !c.isPerspective() && c.Type != "orthographic" {
		return nil, fmt.Errorf("type %q is unknown", c.Type)
	}
	return &c, nil
}

func (c cameraJSON) isPerspective() bool { return c.Type == "perspective" }

// movingCamera keeps a viewpoint at its node.
type movingCamera struct {
	node      *node
	viewpoint *scenes.Viewpoint
}

func viewpoint(world mgl64.Mat4) scenes.Viewpoint {
	position, direction := aim(world)
	// Straight down or up, a slight lean is all that says which way the picture's top is.
	if top := narrow(world).Col(1).Vec3(); mgl32.Abs(direction.Y()) > 0.9999 && top.Len() > 0 {
		direction = direction.Sub(top.Normalize().Mul(0.02 * direction.Y())).Normalize()
	}
	// Far from the origin, rounding would swallow a step of one metre.
	step := max(1, position.Len()/1000)
	return scenes.Viewpoint{Position: position, LookAt: position.Add(direction.Mul(step))}
}
