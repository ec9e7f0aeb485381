package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"vrrender/internal/settings"
)

// addSettings adds the flags that change the picture.
func (f *flags) addSettings(command *cobra.Command) {
	f.addFields(command, true)
	set := command.Flags()
	set.Var(parsed(&f.settingsPath, "FILE", parsePath), "config", "read settings from this TOML file, in place of the user's own")
	set.BoolVar(&f.Validate, "validate", false, "run the validation layers, and fail if they find an error")
}

// addWearerSettings adds the flags that only a showing has a use for.
func (f *flags) addWearerSettings(command *cobra.Command) {
	f.addFields(command, false)
}

// changesPicture goes by the panel's groups, but for two settings that it lists where a wearer would look.
func changesPicture(field settings.Field) bool {
	return field.Key == "insets" || field.Key != "hints" && (field.Group == settings.Picture || field.Group == settings.Quality)
}

func (f *flags) addFields(command *cobra.Command, ofThePicture bool) {
	for _, field := range f.Settings.FieldsIn(settings.FlagLayer) {
		if changesPicture(field) == ofThePicture {
			if flag := command.Flags().VarPF(&field, field.Key, "", field.Help); field.IsBoolFlag() {
				flag.NoOptDefVal = "true"
			}
		}
	}
}

// readSettings fills in, from the settings file, what the flags have left open.
// Commands whose results are compared between machines read only a file that is named.
func (f *flags) readSettings(command *cobra.Command) (err error) {
	if f.SettingsFile != nil {
		return nil
	}
	f.SettingsFile = &settings.File{}
	if f.settingsPath != "" {
		if f.SettingsFile, err = settings.Load(f.settingsPath); err != nil {
			return failure{err}
		}
	} else if !f.offscreen && (!command.HasParent() || command.Name() == "report") {
		f.readOwnSettings(command)
	}
	for _, warning := range f.SettingsFile.Warnings {
		command.PrintErrln(warning)
	}
	f.SettingsFile.Apply(&f.Settings)
	return nil
}

func (f *flags) readOwnSettings(command *cobra.Command) {
	path, err := settings.DefaultPath()
	if err == nil {
		f.SettingsFile, err = settings.Load(path)
	}
	if err != nil {
		command.PrintErrln(fmt.Sprintf("using the default settings: %v", err))
	}
}
