package cli

import "github.com/spf13/cobra"

// addStudy adds the flags for studying the renderer, which a showing and the benchmark share.
func (f *flags) addStudy(command *cobra.Command) {
	set := command.Flags()
	set.Var(parsed(&f.Shaders, "DIR", parsePath), "shaders", "compile the GLSL in this folder, and again when it changes")
}
