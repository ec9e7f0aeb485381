package paths

import (
	"errors"
	"os"
	"testing"
)

func TestOnlyNamesOfOneExistingFileAreTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("a", nil, 0o600), os.WriteFile("b", nil, 0o600), os.Link("a", "linked")); err != nil {
		t.Fatal(err)
	}
	for pair, want := range map[[2]string]bool{{"a", "./a"}: true, {"a", "linked"}: true, {"a", "b"}: false, {"missing", "missing"}: false} {
		if got := Same(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %v, want %v", pair, got, want)
		}
	}
}
