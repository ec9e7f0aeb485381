package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

// cameraJSON leaves out the projection, which is the display's to choose.
type cameraJSON struct {
	Type string `json:"type"`
}

func camera(c cameraJSON) (cameraJSON, error) {
	if !c.isPerspective() && c.Type != "orthographic" {
		return c, fmt.Errorf("type %q is unknown", c.Type)
	}
	return c, nil
}

func (c cameraJSON) isPerspective() bool { return c.Type == "perspective" }

func viewpoint(world mgl64.Mat4) *scenes.Viewpoint {
	position, direction := aim(world)
	// Far from the origin, rounding would swallow a step of one metre.
	step := max(1, position.Len()/1000)
	return &scenes.Viewpoint{Position: position, LookAt: position.Add(direction.Mul(step))}
}
