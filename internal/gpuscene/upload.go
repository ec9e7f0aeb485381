package gpuscene

import (
	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
)

// uploader gathers uploads, so that all of a scene is decoded and copied in parallel.
type uploader struct {
	scope   *gpu.Scope
	uploads []gpu.Upload
}

func table[Row any](u *uploader, name string, rows prepare.Table[Row], usage gpu.BufferUsage) *gpu.Buffer {
	return tableWithRoom(u, name, rows, 0, usage)
}

func tableWithRoom[Row any](u *uploader, name string, rows prepare.Table[Row], room int, usage gpu.BufferUsage) *gpu.Buffer {
	buffer, upload := gpu.UploadInPieces(u.scope, name, rows.Len, room, usage|gpu.StorageBuffer, rows.Fill)
	u.uploads = append(u.uploads, upload)
	return buffer
}

func (u *uploader) image(spec gpu.ImageSpec, bytesPerTexel int, fill func([]byte) error) *gpu.Image {
	created, upload := gpu.UploadImage(u.scope, spec, bytesPerTexel, fill)
	u.uploads = append(u.uploads, upload)
	return created
}
