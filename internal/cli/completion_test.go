package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func printed(t *testing.T, arguments ...string) string {
	t.Helper()
	var results strings.Builder
	root := rootCommand()
	root.SetArgs(arguments)
	root.SetOut(&results)
	root.SetErr(io.Discard)
	if status := execute(t.Context(), root); status != done {
		t.Fatalf("%q exited with %d", arguments, status)
	}
	return results.String()
}

// complete gives the words for the end of a line, and then cobra's directive.
func complete(t *testing.T, line string) string {
	t.Helper()
	arguments := append([]string{cobra.ShellCompNoDescRequestCmd}, strings.Split(line, " ")...)
	return strings.Join(strings.Fields(printed(t, arguments...)), " ")
}

func commands() []*cobra.Command {
	root := rootCommand()
	return append([]*cobra.Command{root}, root.Commands()...)
}

func path(command *cobra.Command) []string { return strings.Fields(command.CommandPath())[1:] }

func TestCompletion(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XR_RUNTIME_JSON", "models/acme.json")
	for _, name := range []string{"car.glb", "cat.GLTF", "cat.bin", "mine.json", "models/acme.json", "scans/a.glb"} {
		manifest := `{"file_format_version": "1.0.0", "runtime": {"library_path": "acme.so"}}`
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(manifest), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"--scene ":             "atrium city sponza car.glb cat.GLTF models/ scans/ :4",
		"verify c":             "city car.glb cat.GLTF :4",
		"--scene models/":      "gltf glb zip :8",
		"ver":                  "verify :4",
		"info ":                "atrium city sponza car.glb cat.GLTF models/ scans/ :4",
		"bench --headset q":    "quest3 :4",
		"--headset mi":         "json :8",
		"info --runtime ac":    "acme :4",
		"bench --case walk,ma": "walk,mask walk,mask-off walk,mask-on :4",
		"--foveation ":         "off low medium high :36",
		"--mask=":              "true false :36",
		"--exposure ":          "auto :36",
		"--render-scale ":      "auto :36",
		"--refresh-rate ":      "auto :36",
		"--frames ":            ":36",
		"--environment ":       "hdr :8",
		"report -o ":           "zip :8",
		"--assets ":            ":16",
		"help be":              "bench :4",
	} {
		if got := complete(t, line); got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}

func TestEveryFlagThatTakesAPathCompletesIt(t *testing.T) {
	for _, command := range commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if form, _ := pflag.UnquoteUsage(flag); (form == "FILE" || form == "DIR") && completions[flag.Name] == nil {
				t.Errorf("--%s has no completion", flag.Name)
			}
		})
	}
}

func TestHelpHasExamplesAndEachFlagOnce(t *testing.T) {
	for _, command := range commands() {
		help := printed(t, slices.Concat(path(command), []string{"--help"})...)
		if !regexp.MustCompile(`Examples:\n  .*` + command.CommandPath()).MatchString(help) {
			t.Errorf("%s has no example", command.CommandPath())
		}
		if !command.HasParent() && strings.Contains(help, "\nFlags:") {
			t.Errorf("a flag of the main command is in no section:\n%s", help)
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if rows := regexp.MustCompile(fmt.Sprintf(`(?m)^  (-.,|   ) --%s `, flag.Name)).FindAllString(help, -1); len(rows) != 1 {
				t.Errorf("%s lists --%s %d times", command.CommandPath(), flag.Name, len(rows))
			}
		})
	}
}
