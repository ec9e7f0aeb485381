package cli

import (
	"context"

	"github.com/spf13/cobra"

	"vrrender/internal/app"
)

func verifyCommand() *cobra.Command {
	f := newFlags()
	var v app.Verification
	verify := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check that both eyes are right on this GPU, scene and headset",
		Long: `Check that both eyes are right on this GPU, scene and headset. It needs no display.

It compares each pass of each eye with a render of that eye alone, and culling, the mask and
the foveated centre with renders without them. A failure names the pass and saves pictures.`,
		Example: "  vrrender verify --scene sponza --headset index",
	}
	set := verify.Flags()
	verify.RunE = f.runs(func(ctx context.Context, config app.Config) error {
		v.SizeChosen = sizeChosen(verify)
		return app.Verify(ctx, config, v)
	})
	set.SortFlags = false
	f.addScene(verify)
	f.addDevice(verify)
	f.addSettings(verify)
	set.StringVar(&v.Differences, "differences", "", "save the pictures of a failure in a new folder inside `DIR` (default: the temporary folder)")
	return verify
}
