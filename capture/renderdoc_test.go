package capture

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"vrrender/internal/gpu"
)

func TestFunctionTableMatchesRenderDocsHeader(t *testing.T) {
	if output, err := exec.Command("gcc", "-fsyntax-only", "testdata/api_layout.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestOpenRenderDocExplainsFailures(t *testing.T) {
	for name, test := range map[string]struct{ library, prefix, want string }{
		"missing library": {"./absent.so", "frame", "https://renderdoc.org"},
		"another library": {"libm.so.6", "frame", "is not RenderDoc"},
		"missing folder":  {"", "absent/frame", "the folder absent does not exist"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv(libraryVariable, test.library)
			if _, err := OpenRenderDoc(test.prefix); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want a message with %q", err, test.want)
			}
		})
	}
}

func TestFrameKeepsOnlyAFrameThatRendered(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "frame")
	renderDoc, err := OpenRenderDoc(prefix)
	if err != nil {
		t.Fatal(err)
	}
	device, err := gpu.Open(gpu.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	instance := uintptr(device.Instance.Handle)

	failure := errors.New("render failed")
	if _, err := renderDoc.Frame(instance, func() error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v, want the render's error", err)
	}
	path, err := renderDoc.Frame(instance, device.WaitIdle)
	if err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob(prefix + "*"); len(files) != 1 || files[0] != path {
		t.Errorf("saved %q, want only %q", files, path)
	}
	if content, err := os.ReadFile(path); !strings.HasPrefix(string(content), "RDOC") {
		t.Errorf("%s is not a RenderDoc capture (%v)", path, err)
	}
}

// unlayeredInstance stands for a VkInstance that RenderDoc's layer never saw.
var unlayeredInstance = struct{ dispatchTable *int }{new(int)}

func TestFrameExplainsAMissingLayer(t *testing.T) {
	renderDoc, err := OpenRenderDoc(filepath.Join(t.TempDir(), "frame"))
	if err != nil {
		t.Fatal(err)
	}
	renders := 0
	_, err = renderDoc.Frame(uintptr(unsafe.Pointer(&unlayeredInstance)), func() error {
		renders++
		return nil
	})
	if !errors.Is(err, errNoLayer) || renders != 1 {
		t.Errorf("got %v after %d renders, want the missing layer after one", err, renders)
	}
}
