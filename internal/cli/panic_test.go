package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestAPanicIsAFailureOfOneLine(t *testing.T) {
	for cause, body := range map[string]func(*cobra.Command, []string){
		"two lines":          func(*cobra.Command, []string) { panic("two\nlines") },
		"index out of range": func(command *cobra.Command, arguments []string) { command.Print(arguments[0]) },
	} {
		var messages strings.Builder
		command := &cobra.Command{Run: body}
		command.SetArgs([]string{})
		command.SetErr(&messages)
		want := regexp.MustCompile(`^vrrender: internal error at cli/panic_test.go:\d+: .*` + cause + `.*report it.*\n$`)
		if status := execute(t.Context(), command); status != failed || !want.MatchString(messages.String()) {
			t.Errorf("got status %d and %q, want %d and %v", status, &messages, failed, want)
		}
	}
}
