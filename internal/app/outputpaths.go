package app

import (
	"fmt"
	"slices"

	"vrrender/capture"
	"vrrender/capture/outfile"
	"vrrender/internal/paths"
	"vrrender/passes"
)

func (c *Config) outputs() []string {
	return slices.DeleteFunc([]string{c.Screenshot, c.Stats, c.Record}, func(path string) bool { return path == "" })
}

func (c *Config) checkOutputs() error {
	if show := c.Settings.Render.Show; !show.IsLit() && capture.IsRadiance(c.Screenshot) {
		return fmt.Errorf("cannot write %q: the debug view %s has no luminance; save a PNG, or give --show %s", c.Screenshot, show, passes.Final)
	}
	for _, path := range c.outputs() {
		if err := outfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// protectInput refuses an output that would replace an input, under whatever name.
func (c *Config) protectInput(inputs ...string) error {
	for _, output := range c.outputs() {
		if err := checkReplacesNone(output, inputs); err != nil {
			return err
		}
	}
	return nil
}

func checkReplacesNone(output string, inputs []string) error {
	for _, input := range inputs {
		if paths.Same(input, output) {
			return fmt.Errorf("cannot write %q: it would replace %s, which this run reads; name another file", output, input)
		}
	}
	return nil
}
