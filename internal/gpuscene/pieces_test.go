package gpuscene

import (
	"slices"
	"testing"

	"vrrender/internal/gpu"
)

func TestALongTableArrivesWholeThroughShortPieces(t *testing.T) {
	scope := device.NewScope()
	defer scope.Release()
	want, longest := make([][3]uint32, 3_000_001), 0
	for n := range want {
		want[n] = [3]uint32{uint32(n), 1, 2}
	}
	buffer, upload := gpu.UploadInPieces(scope, "long", len(want), 0, 0, func(first int, to [][3]uint32) { longest = max(longest, copy(to, want[first:])) })
	if scope.Upload(t.Context(), upload); scope.Err() != nil {
		t.Fatal(scope.Err())
	}
	if got, err := gpu.DownloadBuffer[[3]uint32](device, buffer); !slices.Equal(got, want) || longest > len(want)/2 {
		t.Errorf("it differs (%v), or took %d rows at once", err, longest)
	}
}
