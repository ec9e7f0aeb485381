package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vrrender/internal/diagnose/bench"
	"vrrender/internal/settings"
)

const repository = "../.."

var (
	fenced   = regexp.MustCompile("(?s)```.*?```")
	codeSpan = regexp.MustCompile("`([^`]+)`")
	longFlag = regexp.MustCompile(`(?:^|[^\w#-])--([a-z][a-z-]*)`)
)

func text(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// pages gives the text of the manual and the pages beside the README, by path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(repository), "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, name := range append(names, "README.md", "CHANGELOG.md", "THIRD_PARTY.md") {
		all[name] = text(t, name)
	}
	return all
}

func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// meantBy gives the commands that a piece of code may be for: none, if it runs another program.
func meantBy(code string) []*cobra.Command {
	all, words := commands(), strings.Fields(strings.Replace(code, "./task run --", "vrrender", 1))
	if n := slices.IndexFunc(words, func(word string) bool { return filepath.Base(word) == "vrrender" }); n >= 0 {
		command, _, _ := all[0].Find(words[n+1:])
		return []*cobra.Command{command}
	}
	if len(words) > 0 && (strings.HasPrefix(words[0], "-") || slices.ContainsFunc(all, func(c *cobra.Command) bool { return c.Name() == words[0] })) {
		return all
	}
	return nil
}

func checkFlags(t *testing.T, source, passage string, meant []*cobra.Command) {
	t.Helper()
	for _, name := range captures(longFlag, passage) {
		if meant != nil && !slices.ContainsFunc(meant, func(command *cobra.Command) bool {
			command.InitDefaultHelpFlag()
			command.InitDefaultVersionFlag()
			return command.Flags().Lookup(name) != nil
		}) {
			t.Errorf("%s has --%s, which its command does not take", source, name)
		}
	}
}

func TestEveryFlagThatIsWrittenExists(t *testing.T) {
	all := pages(t)
	for _, command := range commands() {
		all["the help of "+command.Name()] = "```\n" + command.Example + "\n```"
	}
	for name, page := range all {
		prose := fenced.ReplaceAllString(page, "")
		checkFlags(t, name, codeSpan.ReplaceAllString(prose, ""), commands())
		lines := strings.Split(strings.Join(fenced.FindAllString(page, -1), "\n"), "\n")
		for _, code := range append(lines, captures(codeSpan, prose)...) {
			if strings.Contains(code, "--") {
				checkFlags(t, name, code, meantBy(code))
			}
		}
	}
}

// The settings have a page of their own, and their package has its test.
func TestEveryFlagIsInTheManual(t *testing.T) {
	written := captures(longFlag, text(t, "docs/flags.md"))
	for _, command := range commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, isSetting := flag.Value.(*settings.Field); !isSetting && !slices.Contains(written, flag.Name) {
				t.Errorf("docs/flags.md lacks --%s", flag.Name)
			}
		})
	}
}

func TestEveryStatisticIsInTheManual(t *testing.T) {
	written := captures(codeSpan, text(t, "docs/flags.md"))
	var check func(reflect.Type)
	check = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice:
			check(of.Elem())
		case reflect.Struct:
			for field := range of.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" && !slices.Contains(written, key) {
					t.Errorf("docs/flags.md lacks the key %s", key)
				}
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[bench.Result]())
}

func TestEveryMessageInTheManualIsInTheProgram(t *testing.T) {
	var source strings.Builder
	if err := fs.WalkDir(os.DirFS(repository), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			source.WriteString(text(t, name))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	firstCells := captures(regexp.MustCompile(`(?m)^\|([^|]*)\|`), text(t, "docs/troubleshooting.md"))
	for _, message := range captures(codeSpan, strings.Join(firstCells, "")) {
		for part := range strings.SplitSeq(message, " … ") {
			if !strings.Contains(source.String(), part) {
				t.Errorf("no message has %q", part)
			}
		}
	}
}

// anchors are the names that a page's headings get.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range captures(regexp.MustCompile(`(?m)^#+ (.*)`), fenced.ReplaceAllString(page, "")) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return names
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	relativeLink := regexp.MustCompile(`\]\(([^):]+)\)`)
	for name, page := range pages(t) {
		for _, link := range captures(relativeLink, fenced.ReplaceAllString(page, "")) {
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = filepath.Join(filepath.Dir(name), file)
			}
			if _, err := os.Stat(filepath.Join(repository, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if anchor != "" && !slices.Contains(anchors(text(t, target)), anchor) {
				t.Errorf("%s links to %s, which is no heading", name, link)
			}
		}
	}
}
