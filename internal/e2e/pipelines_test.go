package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestThePipelineCacheIsKeptMendedOrDoneWithout(t *testing.T) {
	m := bare(t)
	m = m.with("XDG_CACHE_HOME=" + m.path("cache"))
	scene := append(m.spotScene(1), "--validate")
	run := func() os.FileInfo {
		m.glance(scene...).succeeded().valid()
		files, _ := filepath.Glob(m.path("cache/vrrender/pipelines/*"))
		if len(files) != 1 {
			t.Fatalf("the cache holds %v, want one file", files)
		}
		info, err := os.Stat(files[0])
		check(t, err)
		return info
	}
	first := run()
	if !os.SameFile(first, run()) {
		t.Error("a run that compiled nothing new wrote the cache again")
	}
	name, damaged := "cache/vrrender/pipelines/"+first.Name(), bytes.Repeat([]byte{0xff}, int(first.Size()))
	m.write(name, damaged)
	if run(); bytes.Equal(m.read(name), damaged) {
		t.Error("a damaged cache was kept")
	}
	check(t, os.RemoveAll(m.path("cache/vrrender")))
	m.write("cache/vrrender", nil) // where a folder must go
	m.glance(scene...).succeeded()
}

func TestEachDisplayHasItsPipelinesBeforeItsFirstFrame(t *testing.T) {
	m := rigged(t)
	for _, mode := range []string{"--require-xr", "--desktop", "--offscreen"} {
		m.run(append(m.spotScene(1), mode, "--eye-size", "64x72", "--frames", "2", "--stats", "stats.json")...).succeeded()
		if late := m.statistics("stats.json").LatePipelines; late == nil || *late != 0 {
			t.Errorf("%s compiled pipelines while showing: %s", mode, m.read("stats.json"))
		}
	}
}
