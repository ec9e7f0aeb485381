package gpuscene

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// Kind is what decides which passes draw an instance, and with which pipeline.
type Kind struct {
	Moving   bool
	Alpha    scenes.AlphaMode
	Topology scenes.Topology
	// Layered says that it has a clear coat, or a reflectance of its own.
	Emissive, Unlit, Layered, Transmits bool

	doubleSided, mirrored bool
}

func kindOf(instance scenes.Instance) Kind {
	m := instance.Material
	k := Kind{
		Moving: instance.Motion != nil, Alpha: m.Alpha, Topology: instance.Mesh.Topology, Unlit: m.Unlit,
		doubleSided: m.DoubleSided, mirrored: mirrors(instance.Transform),
	}
	if !m.Unlit {
		k.Emissive, k.Layered, k.Transmits = m.Emissive != mgl32.Vec3{}, m.Specular != nil || m.Clearcoat != nil, m.Transmission != nil
	}
	return k
}

func mirrors(transform mgl32.Mat4) bool { return linearPart(transform).Det() < 0 }

// rank puts what moves last, where one copy can rewrite it, and solid instances before those with holes, which they may hide.
func (k Kind) rank() int {
	rank := gpu.Flag(k.Moving)<<4 | int(k.Alpha)<<2 | int(k.Topology)
	for _, flag := range [...]bool{k.Emissive, k.Unlit, k.Layered, k.Transmits, k.doubleSided, k.mirrored} {
		rank = rank<<1 | gpu.Flag(flag)
	}
	return rank
}

// Blends says that it is drawn by order-independent transparency.
func (k Kind) Blends() bool { return k.Alpha == scenes.Blended }

// Solid says that it hides what is behind it, and so goes in the G-buffer.
func (k Kind) Solid() bool { return !k.Blends() && !k.Transmits }

// Rare says that the G-buffer cannot hold all of its material.
func (k Kind) Rare() bool { return k.Unlit || k.Layered }
