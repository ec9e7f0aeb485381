package gltf

import "vrrender/scenes"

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

func topology(mode integer) scenes.Topology {
	switch {
	case mode == modePoints:
		return scenes.Points
	case mode < modeTriangles:
		return scenes.Lines
	}
	return scenes.Triangles
}

// cornerCount is the length of cornerList's result.
func cornerCount(mode integer, indexCount int) int {
	corners := topology(mode).Corners()
	switch {
	case isList(mode) || indexCount < corners:
		return indexCount - indexCount%corners
	case mode == modeLineLoop:
		return corners * indexCount
	}
	return corners * (indexCount - corners + 1)
}

func isList(mode integer) bool {
	return mode == modePoints || mode == modeLines || mode == modeTriangles
}

// cornerList turns a primitive's indices into the corners of each whole triangle, line or point.
func cornerList(mode integer, indices []uint32) []uint32 {
	count := cornerCount(mode, len(indices))
	if isList(mode) {
		return indices[:count]
	}
	list := make([]uint32, 0, count)
	for i := 0; len(list) < count; i++ {
		switch mode {
		case modeTriangleFan:
			list = append(list, indices[i+1], indices[i+2], indices[0])
		case modeTriangleStrip: // every other triangle is reversed, so that all face one way
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		default:
			list = append(list, indices[i], indices[(i+1)%len(indices)])
		}
	}
	return list
}
