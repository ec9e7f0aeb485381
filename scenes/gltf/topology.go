package gltf

// The modes of a primitive.
const (
	modePoints integer = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

func triangleCount(mode integer, indexCount int) int {
	if mode == modeTriangles {
		return indexCount / 3
	}
	return max(indexCount-2, 0)
}

// triangleList turns a primitive's indices into three for each whole triangle.
func triangleList(mode integer, indices []uint32) []uint32 {
	count := triangleCount(mode, len(indices))
	if mode == modeTriangles {
		return indices[:3*count]
	}
	list := make([]uint32, 0, 3*count)
	for i := range count {
		if mode == modeTriangleFan {
			list = append(list, indices[i+1], indices[i+2], indices[0])
		} else { // every other triangle of a strip is reversed, so that all face one way
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		}
	}
	return list
}
