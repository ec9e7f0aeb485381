package sky

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"
)

// Light outside this range, in candela per square metre, is beyond any exposure.
const (
	faintest  = 1e-9
	brightest = 1e12
)

// rgbe is three mantissas and the exponent that they share.
type rgbe [4]byte

// LoadRadiance reads an equirectangular Radiance picture, which is what .hdr files hold.
func LoadRadiance(path string) (*Panorama, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the environment: %w", err)
	}
	defer file.Close()
	panorama, err := readRadiance(bufio.NewReaderSize(file, longestHeaderLine))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is truncated: fetch or save it again")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the environment %s: %w", path, err)
	}
	return panorama, nil
}

func readRadiance(in *bufio.Reader) (*Panorama, error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	var scanlines [][]rgbe // made as they are read, so that a header alone claims no memory
	for n := range h.across.length {
		scanline := make([]rgbe, h.along.length)
		if err := readScanline(in, scanline); err != nil {
			return nil, fmt.Errorf("scanline %d: %w", n, err)
		}
		scanlines = append(scanlines, scanline)
	}
	var units [256]float64
	for exponent := 1; exponent < len(units); exponent++ {
		if ceiling := math.Ldexp(1, exponent-128) / h.exposure; ceiling >= faintest {
			units[exponent] = min(ceiling, brightest) / 256
		}
	}
	width, height := h.size()
	return &Panorama{width, height, func(x, y int) (colour mgl32.Vec3) {
		pixel := scanlines[h.across.index(x, y)][h.along.index(x, y)]
		for n := range colour {
			// Writers round down, so the middle of the step is the best guess.
			colour[n] = float32((float64(pixel[n]) + 0.5) * units[pixel[3]])
		}
		return colour
	}}, nil
}

// readScanline tells a run-length scanline from a flat one by its first pixel, which no colour can be.
func readScanline(in *bufio.Reader, into []rgbe) error {
	const shortestEncoded = 8
	if _, err := io.ReadFull(in, into[0][:]); err != nil {
		return err
	}
	if first := into[0]; len(into) >= shortestEncoded && first[0] == 2 && first[1] == 2 && first[2] < 128 {
		if length := int(first[2])<<8 | int(first[3]); length != len(into) {
			return fmt.Errorf("it has %d pixels instead of %d: the file is damaged", length, len(into))
		}
		for channel := range first {
			if err := readRuns(in, into, channel); err != nil {
				return err
			}
		}
		return nil
	}
	for n := 1; n < len(into); n++ {
		if _, err := io.ReadFull(in, into[n][:]); err != nil {
			return err
		}
		if bytes.HasPrefix(into[n][:], []byte{1, 1, 1}) && into[n][3] > 0 {
			return errors.New("it has the run-length encoding from before Radiance 2.0: save it again")
		}
	}
	return nil
}

// readRuns fills one channel. A count up to 128 is followed by that many values, and a greater one by a value to repeat.
func readRuns(in *bufio.Reader, into []rgbe, channel int) error {
	for len(into) > 0 {
		count, err := in.ReadByte()
		if err != nil {
			return err
		}
		repeats := count > 128
		if repeats {
			count -= 128
		}
		if count == 0 || int(count) > len(into) {
			return fmt.Errorf("it has a run of %d where %d pixels remain: the file is damaged", count, len(into))
		}
		var value byte
		for n := range count {
			if n == 0 || !repeats {
				if value, err = in.ReadByte(); err != nil {
					return err
				}
			}
			into[n][channel] = value
		}
		into = into[count:]
	}
	return nil
}
