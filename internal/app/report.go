package app

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"vrrender/capture/outfile"
	"vrrender/internal/diagnose/report"
)

// reportFrames is enough for the exposure and the history to settle.
const reportFrames = 8

// transcript is what a command prints, from whichever goroutine.
type transcript struct {
	mutex sync.Mutex
	text  []byte
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, p...)
	return len(p), nil
}

// Report writes one zip for a bug report. What fails is the very thing to report, so it goes in the zip too.
func Report(ctx context.Context, config Config, path string) error {
	if err := outfile.Check(path); err != nil {
		return err
	}
	if err := checkReplacesNone(path, append(config.sceneFiles(), config.Headset, config.Environment, config.SettingsFile.Path)); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "vrrender-report-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	files := map[string][]byte{"system.txt": report.System()}
	transcribe := func(name string, command func(Config) error) {
		config.say("collecting " + name)
		var text transcript
		c := config
		c.Results, c.Messages = &text, &text
		if err := command(c); err != nil {
			fmt.Fprintln(&text, "failed:", err)
		}
		files[name] = text.text
	}
	profile, stats := filepath.Join(scratch, "headset.json"), filepath.Join(scratch, "stats.json")
	transcribe("info.txt", func(c Config) error { return describeDisplays(ctx, c, profile, false) })
	transcribe("offscreen.txt", func(c Config) error {
		if _, err := os.Stat(profile); err == nil {
			c.Headset = profile
		}
		c.Mode, c.Frames, c.Stats, c.Diagnostics, c.isStep = Offscreen, reportFrames, stats, true, true
		c.Settings.Scale.Factor = min(c.Settings.Scale.Factor, 0.25)
		return Run(ctx, c)
	})
	info := bytes.NewBuffer(files["info.txt"])
	describeTools(info)
	files["info.txt"] = info.Bytes()
	for name, source := range map[string]string{"headset.json": profile, "stats.json": stats, "settings.toml": config.SettingsFile.Path} {
		if content, err := os.ReadFile(source); err == nil {
			files[name] = content
		}
	}
	if err := report.Write(path, files); err != nil {
		return err
	}
	fmt.Fprintln(config.Results, path)
	return nil
}
