package cli

import "github.com/spf13/cobra"

// Cobra would otherwise refuse a double click, and a scene dropped on the program's icon.
func init() { cobra.MousetrapHelpText = "" }
