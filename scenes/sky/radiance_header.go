package sky

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const (
	maxWidth, maxHeight = 16384, 8192
	longestHeaderLine   = 1 << 16
)

// otherFormats are what a file may be instead, by its first bytes.
var otherFormats = map[string]string{
	"\x76\x2f\x31\x01": "an OpenEXR picture: convert it to Radiance .hdr",
	"\x89PNG":          "a PNG picture, which has no high dynamic range: give a Radiance .hdr",
	"\xff\xd8\xff":     "a JPEG picture, which has no high dynamic range: give a Radiance .hdr",
	"version https://": "a Git LFS pointer: run `git lfs pull`",
}

var resolutionLine = regexp.MustCompile(`^([-+][XY])\s+(\d+)\s+([-+][XY])\s+(\d+)$`)

type header struct {
	// Scanlines follow each other across one axis, and run along the other.
	across, along axis
	// exposure is what the light has been multiplied by.
	exposure float64
}

type axis struct {
	length             int
	vertical, backward bool
}

func (a axis) index(x, y int) int {
	if a.vertical {
		x = y
	}
	if a.backward {
		return a.length - 1 - x
	}
	return x
}

func (h *header) size() (width, height int) {
	if h.along.vertical {
		return h.across.length, h.along.length
	}
	return h.along.length, h.across.length
}

func readHeader(in *bufio.Reader) (*header, error) {
	if err := checkSignature(in); err != nil {
		return nil, err
	}
	h := &header{exposure: 1}
	for ended := false; ; {
		raw, err := in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return nil, errors.New("a line of the header never ends: the file is damaged")
		} else if err != nil {
			return nil, err
		}
		line := strings.TrimSpace(string(raw))
		if ended {
			return h, h.setResolution(line)
		}
		if err := h.setVariable(line); err != nil {
			return nil, err
		}
		ended = strings.TrimRight(string(raw), "\r\n") == ""
	}
}

func checkSignature(in *bufio.Reader) error {
	head, err := in.Peek(16)
	if err != nil && !errors.Is(err, io.EOF) || len(head) == 0 {
		return err
	}
	for signature, format := range otherFormats {
		if strings.HasPrefix(string(head), signature) {
			return errors.New("it is " + format)
		}
	}
	if !strings.HasPrefix(string(head), "#?") { // the rest of the line names the program that wrote it
		return errors.New("it does not begin with #?RADIANCE or #?RGBE: give a Radiance .hdr")
	}
	return nil
}

func (h *header) setVariable(line string) error {
	name, value, _ := strings.Cut(line, "=")
	switch value = strings.TrimSpace(value); name {
	case "FORMAT":
		if value != "32-bit_rle_rgbe" {
			return fmt.Errorf("its format is %.40q: save it as RGBE", value)
		}
	case "EXPOSURE":
		factor, err := strconv.ParseFloat(value, 64)
		h.exposure *= factor
		if valid := err == nil && h.exposure > 0 && h.exposure <= math.MaxFloat64; !valid {
			return fmt.Errorf("EXPOSURE=%.40q is not a usable factor: the file is damaged", value)
		}
	}
	return nil
}

// setResolution reads a line such as "-Y 512 +X 1024", in which +Y is up.
func (h *header) setResolution(line string) error {
	parts := resolutionLine.FindStringSubmatch(line)
	if parts == nil || parts[1][1] == parts[3][1] {
		return fmt.Errorf(`its size is %.40q, not of the form "-Y 512 +X 1024": the file is damaged`, line)
	}
	parse := func(direction, digits string) axis {
		length, _ := strconv.Atoi(digits) // too many digits give the greatest int
		return axis{length, direction[1] == 'Y', direction == "+Y" || direction == "-X"}
	}
	h.across, h.along = parse(parts[1], parts[2]), parse(parts[3], parts[4])
	if width, height := h.size(); min(width, height) < 1 || width > maxWidth || height > maxHeight {
		return fmt.Errorf("it is %dx%d: resize it to between 1x1 and the limit of %dx%d", width, height, maxWidth, maxHeight)
	}
	return nil
}
