package gpu

import "context"

// pieceBytes is the staging memory that a table takes, however long it is.
const pieceBytes = 16 << 20

// UploadInPieces creates a buffer of count values and room for some more, and the upload that has fill write one run of them after another.
func UploadInPieces[T any](s *Scope, name string, count, room int, usage BufferUsage, fill func(first int, to []T)) (*Buffer, Upload) {
	buffer, piece := s.Buffer(name, SizeOf[T](count+room), usage, OnDevice), min(count, pieceBytes/SizeOf[T](1))
	return buffer, Upload{
		size: SizeOf[T](piece),
		fill: func([]byte) error { return nil },
		send: func(ctx context.Context, c *Commands, staging *Buffer) (err error) {
			for first := 0; first < count && err == nil && ctx.Err() == nil; first += piece {
				values := As[T](staging.Bytes)[:min(piece, count-first)]
				fill(first, values)
				err = c.runAndWait(func() {
					c.use(staging, CopyFrom)
					c.use(buffer, CopyTo)
					c.CopyBuffer(staging, buffer, SizeOf[T](first), SizeOf[T](len(values)))
				})
			}
			return err
		},
	}
}
