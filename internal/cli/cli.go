// Package cli is the command line: commands, flags and exit statuses.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"vrrender/internal/app"
	"vrrender/internal/diagnose/bug"
)

// The exit statuses.
const (
	done = iota
	failed
	wrongUsage
)

// failure marks an error that arose after the command line was accepted.
type failure struct{ error }

// exitTime is how long an interrupted command has to end, which leaves a second of five for the system to free its memory.
// Nothing can stop a call into a driver, a runtime or a window system.
const exitTime = 4 * time.Second

// Main runs the program on the main thread, and returns its exit status.
func Main() (status int) {
	limit, err := durationIn("VRRENDER_EXIT_TIME")
	if err != nil {
		fmt.Fprintln(os.Stderr, "vrrender:", err)
		return wrongUsage
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends the program at once
		exitAfter(cmp.Or(limit, exitTime))
	})()
	app.Main(func() { status = execute(ctx, rootCommand()) })
	return status
}

func exitAfter(limit time.Duration) {
	time.Sleep(limit)
	fmt.Fprintf(os.Stderr, "leaving after %v: the GPU, the OpenXR runtime or the window system is busy or does not answer\n", limit)
	if err := app.Abandon(); err != nil {
		fmt.Fprintln(os.Stderr, "vrrender:", app.Explain(err))
		os.Exit(failed)
	}
	os.Exit(done)
}

func execute(ctx context.Context, root *cobra.Command) int {
	messages, command := root.ErrOrStderr(), root
	err := bug.Catch(func() (err error) {
		command, err = root.ExecuteContextC(ctx)
		return err
	})
	if err == nil {
		return done
	}
	fmt.Fprintln(messages, "vrrender:", err)
	if errors.As(err, &failure{}) || errors.As(err, new(*bug.Error)) {
		return failed
	}
	fmt.Fprintf(messages, "See '%s --help'.\n", command.CommandPath())
	return wrongUsage
}

func rootCommand() *cobra.Command {
	f := newFlags()
	root := &cobra.Command{
		Use:   "vrrender [FILE...]",
		Short: "Draw glTF scenes in an OpenXR headset",
		Long: `Draw glTF scenes in an OpenXR headset.

With no mode given, it tries the headset, then a window, then saves one offscreen picture.`,
		Example: `  vrrender --scene sponza                   in the headset
  vrrender model.glb --desktop              in a window
  vrrender --scene sponza --capture 100     a RenderDoc capture of frame 100
  vrrender --offscreen --screenshot a.png   both eyes, with no headset and no display`,
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          f.runs(app.Run),
	}
	root.Flags().SortFlags = false
	f.addScene(root)
	f.addModes(root)
	f.addRuntime(root)
	f.addDevice(root)
	f.addSettings(root)
	f.addWearerSettings(root)
	f.addOutputs(root)
	f.addStudy(root)
	root.AddCommand(infoCommand(), reportCommand(), benchCommand(), verifyCommand())
	addCompletion(root)
	addHelp(root)
	return root
}

func infoCommand() *cobra.Command {
	f := newFlags()
	var profile string
	info := &cobra.Command{
		Use:   "info [FILE...]",
		Short: "List the devices and the OpenXR runtimes, which features are on, and what a file holds",
		RunE:  f.runs(func(ctx context.Context, config app.Config) error { return app.Info(ctx, config, profile) }),
	}
	info.Flags().Var(parsed(&profile, "FILE", parsePath), "save-headset", "record the connected headset's geometry and mask, for --headset")
	f.addAssets(info)
	f.addRuntime(info)
	f.addDevice(info)
	return info
}

func reportCommand() *cobra.Command {
	f := newFlags()
	path := time.Now().Format("vrrender-report-20060102-150405.zip")
	report := &cobra.Command{
		Use:   "report [FILE...]",
		Short: "Write one zip for a bug report, with the home path removed",
		RunE:  f.runs(func(ctx context.Context, config app.Config) error { return app.Report(ctx, config, path) }),
	}
	report.Flags().VarP(parsed(&path, "FILE", parsePath), "output", "o", "the zip to write (default: a dated name in this folder)")
	f.addScene(report)
	f.addRuntime(report)
	f.addDevice(report)
	f.addSettings(report)
	return report
}

// runs makes a command's body: it checks the flags, then acts on them.
func (f *flags) runs(action func(context.Context, app.Config) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, files []string) error {
		if err := f.readSettings(command); err != nil {
			return err
		}
		config, err := f.config(command, files)
		if err != nil {
			return err
		}
		if err := f.useRuntime(command, &config); err != nil {
			return err
		}
		if err := action(command.Context(), config); err != nil {
			return failure{app.Explain(err)}
		}
		return nil
	}
}
