package bench

import (
	"image"
	"path/filepath"

	"vrrender/capture"
)

// differenceGain makes an error of a few levels plain to see.
const differenceGain = 8

// savePictures writes a case's eyes into a folder, and how they differ from the references, if it has any.
func savePictures(folder, name string, eyes, references []*image.NRGBA) error {
	if folder == "" {
		return nil
	}
	if err := capture.SaveEyes(filepath.Join(folder, name+".png"), eyes); err != nil || references == nil {
		return err
	}
	var differences []*image.NRGBA
	for n, eye := range eyes {
		apart := image.NewNRGBA(eye.Rect)
		for at, level := range eye.Pix {
			other := references[n].Pix[at]
			apart.Pix[at] = uint8(min(differenceGain*int(max(level, other)-min(level, other)), 255))
		}
		differences = append(differences, apart)
	}
	return capture.SaveEyes(filepath.Join(folder, name+"-difference.png"), differences)
}
