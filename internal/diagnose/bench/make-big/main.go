// Make-big writes a large or costly scene of a kind that users bring, to time loading and drawing with.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"vrrender/capture/outfile"
)

const usage = `usage: make-big KIND N OUT.glb

scan      one rough 10 m terrain of N triangles
cad       N pipes, each a mesh and a material of its own
textures  N cubes, each with a 4096 texture
animated  N bobbing cubes
blockout  N crates on a floor that is the same cube
dome      N small spheres on a large one that is the same mesh
sheets    N 20 m squares, each a mesh of its own
mirrors   N balls in a room of mirrors
glass     N balls of solid glass in a room
trees     N trees of cut-out leaves`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	if len(arguments) != 3 || kinds[arguments[0]] == nil {
		return errors.New(usage)
	}
	count, err := strconv.Atoi(arguments[1])
	if err != nil || count < 2 {
		return fmt.Errorf("%q will not do for N: give a whole number from 2 up", arguments[1])
	}
	return outfile.Write(arguments[2], func(w io.Writer) error {
		d := newDocument()
		kinds[arguments[0]](d, count)
		return d.write(w)
	})
}
