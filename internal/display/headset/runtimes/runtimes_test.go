package runtimes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vrrender/internal/paths"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// install makes up a runtime, with a library of its own.
func install(t *testing.T, path, name string) string {
	t.Helper()
	library := write(t, path+".so", "")
	return write(t, path, fmt.Sprintf(`{"file_format_version": "1.0.0", "runtime": {"name": %q, "library_path": "./%s"}}`, name, filepath.Base(library)))
}

func TestAChoiceIsANameAPartOfOneOrAManifest(t *testing.T) {
	t.Chdir(t.TempDir())
	s := system{active: install(t, "a.json", "Acme"), installed: []string{
		write(t, "copy.json", `{"file_format_version": "1.0.0", "runtime": {"name": "Acme", "library_path": "./a.json.so"}}`),
		install(t, "b.json", "Acme Pro"), install(t, "oculus_openxr_64.json", "Oculus OpenXR"),
		"uninstalled/steamxr_win64.json", install(t, "steam/steamxr_win64.json", ""), write(t, "empty.json", "{}"),
		install(t, "v1/meta_openxr_simulator.json", ""), install(t, "v2/meta_openxr_simulator.json", ""),
	}}
	for choice, want := range map[string]string{
		"acme": "a.json", "ACME pro": "b.json", "link": "oculus_openxr_64.json", "SteamVR": "steam/steamxr_win64.json",
		install(t, "unlisted.json", ""): "unlisted.json",
	} {
		t.Setenv(overrideVariable, "")
		must(t, s.use(choice))
		if got := os.Getenv(overrideVariable); !filepath.IsAbs(got) || !paths.Same(got, want) {
			t.Errorf("%s chose %s, want %s", choice, got, want)
		}
	}
	t.Setenv(overrideVariable, "")
	for choice, cause := range map[string]string{
		"varjo": "there is no", "?": "there is no", "meta": "more than one", "meta-xr-simulator": "more than one",
		"empty": "library_path", "absent.json": "does not exist", "./v1": "not a manifest",
	} {
		got := fmt.Sprint(s.use(choice))
		if first, rest, _ := strings.Cut(got, "\n"); !strings.Contains(first, cause) || !strings.Contains(rest, "acme-pro: ") || os.Getenv(overrideVariable) != "" {
			t.Errorf("%s: got %s\nwant %q and the list", choice, got, cause)
		}
	}
}

func TestAnElevatedProcessCanHaveOnlyTheActiveRuntime(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(overrideVariable, install(t, "other.json", ""))
	s := system{active: install(t, "usual.json", ""), elevated: true}
	if found := s.find(); len(found) != 2 || !found[0].Active || found[1].Chosen {
		t.Errorf("found %+v", found)
	}
	if err := s.use("other"); !errors.Is(err, ErrElevated) {
		t.Errorf("got %v", err)
	}
	must(t, s.use("usual"))
}

func TestManifestsAreJudgedAsByTheLoader(t *testing.T) {
	const sound = `{"file_format_version": "1.0.0", "runtime": {"library_path": "bare.so"}}`
	for content, cause := range map[string]string{
		sound: "<nil>", "\uFEFF" + sound + "\x00": "<nil>",
		"// a\n" + `{"file_format_version": /* " */ "1.0.0", "runtime": {"name": "//\",}", "library_path": "bare.so",},}`: "<nil>",
		"": "JSON", sound[:30]: "JSON", "[]": "JSON", `{"api_layer": {}}`: "library_path",
		strings.Replace(sound, "1.0.0", "1.0.1", 1): "file_format_version",
		strings.Replace(sound, "bare", "./gone", 1): "gone.so does not exist",
	} {
		if got := read(write(t, filepath.Join(t.TempDir(), "m.json"), content)).Fault; !strings.Contains(fmt.Sprint(got), cause) {
			t.Errorf("%q: got %v, want %s", content, got, cause)
		}
	}
}

func TestProductsAreFoundWhereTheyInstallThemselves(t *testing.T) {
	root := filepath.Join(t.TempDir(), "Zoë [1]")
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA", "HOME"} {
		t.Setenv(variable, filepath.Join(root, variable))
	}
	for path, name := range map[string]string{
		"ProgramFiles/MetaXRSimulator/v207.1/meta_openxr_simulator.json":         "meta-xr-simulator",
		"LOCALAPPDATA/MetaXR/MetaXrSimulator/77.0.0/meta_openxr_simulator.json":  "meta-xr-simulator",
		"ProgramFiles/Meta Horizon/Support/oculus-runtime/oculus_openxr_64.json": "meta-link",
		"ProgramFiles(x86)/Steam/steamapps/common/SteamVR/steamxr_win64.json":    "steamvr",
		"HOME/.local/share/Steam/steamapps/common/SteamVR/steamxr_linux64.json":  "steamvr",
	} {
		path = install(t, filepath.Join(root, path), "")
		if found := Find(); !slices.ContainsFunc(found, func(r Runtime) bool { return r.Name == name && paths.Same(r.Manifest, path) }) {
			t.Errorf("%s is not among %+v", path, found)
		}
	}
}
