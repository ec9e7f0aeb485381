package gpu

import (
	"math/rand/v2"
	"testing"

	"vrrender/internal/native/vk"
)

func TestTransientsShareMemoryOnlyWhileTheirLivesDoNot(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 3))
	var apart, packed vk.DeviceSize
	for range 200 {
		var images []*transient
		for range 1 + random.IntN(20) {
			needs, first := vk.MemoryRequirements{Size: vk.DeviceSize(1 + random.IntN(5000)), Alignment: 1 << random.IntN(8)}, random.IntN(30)
			images, apart = append(images, &transient{needs: needs, first: first, last: first + random.IntN(6)}), apart+needs.Size
		}
		whole := pack(images)
		packed += whole.Size
		end := func(i *transient) uint64 { return i.offset + uint64(i.needs.Size) }
		for n, a := range images {
			if a.offset%uint64(a.needs.Alignment) != 0 || a.needs.Alignment > whole.Alignment || end(a) > uint64(whole.Size) {
				t.Fatalf("%+v is misplaced in %+v", a, whole)
			}
			for _, b := range images[:n] {
				if max(a.first, b.first) <= min(a.last, b.last) && max(a.offset, b.offset) < min(end(a), end(b)) {
					t.Fatalf("%+v and %+v live in the same memory at once", a, b)
				}
			}
		}
	}
	if packed > apart/2 {
		t.Errorf("they take %d bytes, against %d apart", packed, apart)
	}
}
