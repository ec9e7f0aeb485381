package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vrrender/internal/app"
	"vrrender/internal/diagnose/bench"
)

func benchCommand() *cobra.Command {
	var (
		f       = newFlags()
		names   []string
		options app.BenchOptions
	)
	command := &cobra.Command{
		Use:   "bench [FILE...]",
		Short: "Time fixed views and a walk, and what each optimisation saves",
		Example: `  vrrender bench
  vrrender bench --scene city --case start,walk
  vrrender bench --scene sponza --case foveation --json`,
		PreRunE: func(command *cobra.Command, _ []string) (err error) {
			if err := f.readSettings(command); err != nil {
				return err
			}
			options.SizeChosen = sizeChosen(command)
			if f.Replay == "" || len(names) > 0 {
				options.Cases, err = bench.Plan(f.Settings.Render, names)
			}
			if f.Replay != "" {
				options.Cases = append(options.Cases, bench.Replay(f.Settings.Render))
			}
			if err == nil && options.Pictures != "" && !slices.ContainsFunc(options.Cases, bench.Case.HasPicture) {
				return errors.New("--pictures needs a foveation case: add it to --case")
			}
			return err
		},
		RunE: f.runs(func(ctx context.Context, config app.Config) error { return app.Bench(ctx, config, options) }),
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringSliceVar(&names, "case", nil, "run only these `NAMES`, of cases or groups: "+strings.Join(bench.Names(), ", "))
	set.Var(parsed(&f.Frames, "N", parseFrame), "frames", "frames in each case, with its warm-up (default: to suit the case and the device)")
	set.BoolVar(&options.JSON, "json", false, "write an array of statistics in place of the tables")
	set.Var(parsed(&options.Pictures, "DIR", parsePath), "pictures", "save each foveation level's picture here, and its difference from full rate")
	f.addScene(command)
	f.addDevice(command)
	f.addSettings(command)
	f.addStudy(command)
	return command
}
