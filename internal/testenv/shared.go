// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Shared returns a path inside the folder of third-party test data, which lies
// beside the repository. It skips the test only if that whole folder is absent:
// a file missing from it is the test's failure to report.
func Shared(t testing.TB, path ...string) string {
	t.Helper()
	shared := filepath.Join(repositoryRoot(t), "..", "shared")
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("no third-party test data: %s is absent", shared)
	}
	return filepath.Join(shared, filepath.Join(path...))
}

// repositoryRoot climbs from the package under test to the folder of go.mod.
func repositoryRoot(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			t.Fatal("no go.mod above the working directory")
		}
		folder = parent
	}
}
