package gpu

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func savedCache(t *testing.T, data string) *cacheFile {
	t.Helper()
	f := &cacheFile{path: filepath.Join(t.TempDir(), "new", "cache.bin"), driver: "one"}
	if err := f.save([]byte(data)); err != nil {
		t.Fatal(err)
	}
	if got := string(f.load()); got != data {
		t.Fatalf("loaded %q, want %q", got, data)
	}
	return f
}

func TestAStaleOrDamagedCacheIsIgnored(t *testing.T) {
	f := savedCache(t, "pipelines")
	if got := (&cacheFile{path: f.path, driver: "another"}).load(); got != nil {
		t.Errorf("another driver loaded %q", got)
	}
	whole, err := os.ReadFile(f.path)
	if err != nil {
		t.Fatal(err)
	}
	for n := range whole {
		flipped := bytes.Clone(whole)
		flipped[n] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:n]} {
			if err := os.WriteFile(f.path, damaged, 0o644); err != nil || f.load() != nil {
				t.Errorf("damaged at byte %d, it loaded %q (%v)", n, f.load(), err)
			}
		}
	}
}

func TestACacheIsSavedOnlyIfItGrewWithinItsLimit(t *testing.T) {
	for want, data := range map[string][]byte{"old": []byte("new"), "longer": []byte("longer"), "": make([]byte, largestCache+1)} {
		f := savedCache(t, "old")
		if err := f.save(data); err != nil || string(f.load()) != want {
			t.Errorf("after saving %d bytes it holds %.20q (%v), want %q", len(data), f.load(), err, want)
		}
	}
}

func TestACacheIsAlwaysWholeWhileOthersSaveIt(t *testing.T) {
	shared := savedCache(t, "old")
	var runs sync.WaitGroup
	for run := range 4 {
		runs.Go(func() {
			for range 10 {
				f := cacheFile{path: shared.path, driver: shared.driver}
				if err := f.save(bytes.Repeat([]byte{byte(run)}, 50000*(run+1))); err != nil || f.load() == nil {
					t.Errorf("run %d found no whole cache (%v)", run, err)
				}
			}
		})
	}
	runs.Wait()
}
