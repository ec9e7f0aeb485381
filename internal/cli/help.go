package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vrrender/internal/settings"
)

const helpWidth = 110

// section is a heading of the help, and its flags.
type section struct {
	title string
	flags []string
}

// sections leave out the flags that belong to one command, which come first.
var sections = []section{
	{"Scene", []string{"scene", "assets", "environment", "environment-strength", "environment-rotation", "sun", "camera", "position", "look-at", "variant", "animation", "time", "hide", "section"}},
	{"Display", []string{"desktop", "offscreen", "require-xr", "runtime", "headset", "eye-size", "device"}},
	{"Output", []string{"frames", "screenshot", "stats", "record", "capture", "capture-path", "renderdoc"}},
	{"Picture", keysOf(settings.Picture)},
	{"Quality", keysOf(settings.Quality)},
	{"Moving", keysOf(settings.Moving)},
	{"Headset", keysOf(settings.Headset)},
	{"Debugging", append(keysOf(settings.Debug), "diagnostics", "validate", "replay", "shaders", "rings", "gaze")},
	{"General", []string{"config", "version", "help"}},
}

// examples are for the commands that do not bring their own.
var examples = map[string]string{
	"info": `  vrrender info
  vrrender info model.glb                   its cameras, variants, animations and sizes
  vrrender info --runtime steamvr           what another runtime offers
  vrrender info --save-headset mine.json    record the headset as a profile`,
	"report": `  vrrender report
  vrrender report model.glb -o report.zip   with the scene that shows the fault`,
	"completion": `  source <(vrrender completion bash)
  vrrender completion powershell | Out-String | Invoke-Expression`,
	"help": "  vrrender help bench",
}

func keysOf(group settings.Group) (keys []string) {
	for _, field := range new(settings.Defaults()).Fields() {
		if field.Group == group {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Example == "" {
			command.Example = examples[command.Name()]
		}
	}
	root.SetUsageFunc(func(command *cobra.Command) error {
		_, err := fmt.Fprint(command.OutOrStderr(), usage(command))
		return err
	})
}

func usage(command *cobra.Command) string {
	var blocks []string
	add := func(title, lines string) {
		if lines != "" {
			blocks = append(blocks, title+":\n"+strings.TrimRight(lines, "\n")+"\n")
		}
	}
	var commands strings.Builder
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			fmt.Fprintf(&commands, "  %-*s %s\n", child.NamePadding(), child.Name(), child.Short)
		}
	}
	add("Usage", "  "+command.UseLine())
	add("Examples", command.Example)
	add("Commands, each with its own --help", commands.String())
	add("Flags", flagUsages(command, ownFlags(command)))
	for _, s := range sections {
		add(s.title, flagUsages(command, s.flags))
	}
	if command.Flags().Lookup("bloom") != nil {
		blocks = append(blocks, "A switch is turned off with an equals sign, as in --bloom=false.\n")
	}
	return strings.Join(blocks, "\n")
}

func ownFlags(command *cobra.Command) (names []string) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !slices.ContainsFunc(sections, func(s section) bool { return slices.Contains(s.flags, flag.Name) }) {
			names = append(names, flag.Name)
		}
	})
	return names
}

func flagUsages(command *cobra.Command, names []string) string {
	var set pflag.FlagSet
	for _, name := range names {
		if flag := command.Flags().Lookup(name); flag != nil {
			set.AddFlag(shown(command, *flag))
		}
	}
	return set.FlagUsagesWrapped(helpWidth)
}

// shown moves a list of choices into the description, where it does not widen the first column.
func shown(command *cobra.Command, flag pflag.Flag) *pflag.Flag {
	if flag.Name == "render-scale" && command.HasParent() { // which refuses auto
		flag.Usage = "a factor `F` on the size of each eye"
	}
	if field, ok := flag.Value.(*settings.Field); ok && len(field.Choices) > 0 {
		flag.Usage += "; `CHOICE` is " + strings.Join(field.Choices, "|")
	}
	return &flag
}
