package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vrrender/assets"
	"vrrender/internal/app"
	"vrrender/internal/diagnose/bench"
	"vrrender/internal/display/headset/runtimes"
	"vrrender/internal/settings"
)

var completeScene = namesOrFiles(func() []string { return []string{app.Atrium, app.City, app.Sponza} }, "gltf", "glb", "zip")

// completions are for the flags that are not settings. One that is left out takes a number.
var completions = map[string]cobra.CompletionFunc{
	"scene":        completeScene,
	"headset":      namesOrFiles(assets.HeadsetNames, "json"),
	"runtime":      namesOrFiles(runtimeNames, "json"),
	"case":         completeCases,
	"environment":  files("hdr"),
	"config":       files("toml"),
	"screenshot":   files("png", "hdr"),
	"stats":        files("json"),
	"save-headset": files("json"),
	"record":       files("path"),
	"replay":       files("path"),
	"output":       files("zip"),
	"assets":       folders,
	"shaders":      folders,
	"pictures":     folders,
	"differences":  folders,
	"capture-path": folders,
}

var folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

func addCompletion(root *cobra.Command) {
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.ValidArgsFunction = cobra.NoFileCompletions
		if strings.Contains(command.Use, "FILE") {
			command.ValidArgsFunction = completeScene
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			_ = command.RegisterFlagCompletionFunc(flag.Name, completionOf(flag)) // it fails only for a flag that is absent or has one
		})
	}
}

func completionOf(flag *pflag.Flag) cobra.CompletionFunc {
	if complete, found := completions[flag.Name]; found {
		return complete
	}
	var words []string
	switch field, isSetting := flag.Value.(*settings.Field); {
	case flag.NoOptDefVal == "true":
		words = []string{"true", "false"}
	case isSetting && strings.Contains(field.Type(), settings.Auto):
		words = []string{settings.Auto}
	case isSetting:
		words = field.Choices
	}
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveKeepOrder)
}

func files(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

// namesOrFiles lists the working folder itself while a name fits, as a shell takes either words or a filter for files.
func namesOrFiles(names func() []string, extensions ...string) cobra.CompletionFunc {
	return func(command *cobra.Command, arguments []string, typed string) ([]string, cobra.ShellCompDirective) {
		words := startingWith(typed, names())
		if len(words) == 0 && !beginsCommand(command, arguments, typed) {
			return extensions, cobra.ShellCompDirectiveFilterFileExt
		}
		entries, _ := os.ReadDir(".") // the names are of use even so
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case entry.IsDir():
				words = append(words, name+"/")
			case slices.Contains(extensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))):
				words = append(words, name)
			}
		}
		if words = startingWith(typed, words); len(words) == 1 && strings.HasSuffix(words[0], "/") {
			return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

// beginsCommand tells when cobra adds commands to the answer, which a shell would take for a filter's extensions.
func beginsCommand(command *cobra.Command, arguments []string, typed string) bool {
	return len(arguments) == 0 && slices.ContainsFunc(command.Commands(), func(child *cobra.Command) bool {
		return strings.HasPrefix(child.Name(), typed)
	})
}

func runtimeNames() (names []string) {
	for _, r := range runtimes.Find() {
		if r.Fault == nil && !slices.Contains(names, r.Name) {
			names = append(names, r.Name)
		}
	}
	return names
}

// completeCases completes the last of a list.
func completeCases(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	for _, name := range bench.Names() {
		lists = append(lists, earlier+name)
	}
	return startingWith(typed, lists), cobra.ShellCompDirectiveNoFileComp
}

func startingWith(prefix string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, prefix) })
}
