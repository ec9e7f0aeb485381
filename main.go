// Vrrender draws glTF scenes in an OpenXR headset.
package main

import (
	"os"

	"vrrender/internal/cli"
)

func main() { os.Exit(cli.Main()) }
