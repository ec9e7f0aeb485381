package gpu

import (
	"cmp"
	"image"

	"vrrender/internal/native/vk"
)

// Target is a display's image for one frame.
type Target struct {
	Image *Image
	Apart Apart
	// Area, unless zero, is the size of the part to draw, from the top left. An inset shrinks in proportion.
	Area image.Point
	// Depth, if set, is a depth attachment of the same size that takes the picture's depth.
	Depth *Image
	// Motion, if it has images, takes how the picture has moved since the last.
	Motion MotionTarget
	Handoff
	// Present leaves the image ready for a window. Otherwise it stays a colour attachment.
	Present bool
}

// Apart is the sizes of a wide view and an inset that share each layer of an image, and which the display takes as two views. It is zero in stereo.
type Apart struct{ Wide, Inset image.Point }

// MotionTarget is a colour and a depth attachment of a size of their own, which cover the whole picture.
type MotionTarget struct {
	Vectors, Depth *Image
	Apart          Apart
	// YUp says that the vectors' Y points up, and not down as Vulkan's does.
	YUp bool
}

// Capacity is the pixels of the largest picture, not counting an inset that is apart.
func (t Target) Capacity() image.Point { return cmp.Or(t.Apart.Wide, t.Image.Size) }

// Size is the pixels of the picture to draw.
func (t Target) Size() image.Point { return cmp.Or(t.Area, t.Capacity()) }

// Description is a copy that tells what the target is like, and lasts after the display has destroyed it.
func (t Target) Description() Target {
	describe := func(i *Image) *Image {
		if i == nil {
			return nil
		}
		return new(StandIn(i.ImageSpec))
	}
	return Target{
		Image: describe(t.Image), Apart: t.Apart, Depth: describe(t.Depth),
		Motion: MotionTarget{describe(t.Motion.Vectors), describe(t.Motion.Depth), t.Motion.Apart, t.Motion.YUp},
	}
}

// Borrow makes output stand for the target's image, whose content is given up.
func (t Target) Borrow(output *Image) {
	*output = *t.Image
	*output.history = history{write: Access{stages: colourTarget.stages, access: vk.Access2ColorAttachmentWriteBit}}
}

// BorrowDepth does the same for the target's depth.
func (t Target) BorrowDepth(output *Image) {
	*output = *t.Depth
	*output.history = history{write: Access{stages: depthTarget.stages, access: vk.Access2DepthStencilAttachmentWriteBit}}
}

// Continue makes output stand for the target's image, with what has just been drawn there.
func (t Target) Continue(output *Image) { *output = *t.Image }
