package shaders

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"vrrender/shaders/glsl"
)

func TestAnEditThatTheProgramCannotFollowIsRefused(t *testing.T) {
	for _, c := range []struct{ file, old, edit, want string }{
		{"include/shared.glsl", "\n", "\r\n", ""},
		{"include/shared.glsl", "SHOW_FINAL = 0", "SHOW_FINAL = 77", "other numbers"},
		{"include/views.glsl", "vec2 layerToUV;", "vec4 added; vec2 layerToUV;", "in another way"},
	} {
		files := fstest.MapFS{}
		for _, name := range (glsl.Folder{Path: "."}).Files() {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			if name == c.file {
				text = []byte(strings.ReplaceAll(string(text), c.old, c.edit))
			}
			if strings.HasPrefix(name, "include/") || name == "post/compose.frag" {
				files[name] = &fstest.MapFile{Data: text}
			}
		}
		folder := glsl.Folder{Path: t.TempDir()}
		if err := os.CopyFS(folder.Path, files); err != nil {
			t.Fatal(err)
		}
		build, err := folder.Compile(t.Context(), glsl.Build{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Edited(build); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %s gives %v, want %q", c.edit, c.file, err, c.want)
		}
	}
}
