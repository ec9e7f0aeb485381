package scenes

import (
	"fmt"
	"slices"
)

// Node is a place in a file's hierarchy. It gives a name to the instances and lights that are there.
type Node struct {
	// Name may be empty, and need not be unique. Index is the node's number in its file.
	Name   string
	Index  int
	Parent *Node
	// Shows is the name of its mesh, or else of a material of that. It may be empty.
	Shows string
}

// Label is the node's name, or else its number.
func (n *Node) Label() string {
	if n.Name == "" {
		return fmt.Sprint("node ", n.Index)
	}
	return n.Name
}

// Label is what to call an instance. That of a generated scene has no node, and goes by its own number.
func (s *Scene) Label(instance int) string {
	if node := s.Instances[instance].Node; node != nil {
		return node.Label()
	}
	return fmt.Sprint("part ", instance)
}

// Labels has each node's once.
func (s *Scene) Labels() (labels Names) {
	for _, node := range s.Nodes {
		labels = append(labels, node.Label())
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// Hide hides the instances and lights at and below the nodes that have a label, and reports whether any node has.
func (s *Scene) Hide(label string) (found bool) {
	hidden := map[*Node]bool{}
	for _, node := range s.Nodes {
		if hidden[node.Parent] || node.Label() == label {
			hidden[node] = true
		}
	}
	for n := range s.Instances {
		s.Instances[n].Hidden = s.Instances[n].Hidden || hidden[s.Instances[n].Node]
	}
	for n := range s.Lights {
		s.Lights[n].Hidden = s.Lights[n].Hidden || hidden[s.Lights[n].Node]
	}
	return len(hidden) > 0
}
