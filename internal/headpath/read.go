package headpath

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"vrrender/visibility"
)

// A field of view is at least this wide, in radians, and its edges are this far from a right angle.
const leastAngle = 1e-3

var (
	seconds = span{high: latest}
	share   = span{low: -1.01, high: 1.01}
	angle   = span{low: leastAngle - math.Pi/2, high: math.Pi/2 - leastAngle}

	frameForm = form{numbers: []span{seconds, seconds, metres, metres, metres}}
	eyeForm   = form{numbers: slices.Concat(
		slices.Repeat([]span{metres}, 3), slices.Repeat([]span{share}, 4), slices.Repeat([]span{angle}, 4), slices.Repeat([]span{share}, 6))}
)

type reader struct {
	frames []Frame
	// changes are for the next frame.
	changes []Change
	line    int
	ended   bool
}

// Read returns at least one frame, each with one or two eyes. Its errors begin with a line's number and a colon.
func Read(from io.Reader) ([]Frame, error) {
	r := reader{line: 1}
	if err := r.read(linesOf(from)); err != nil {
		return nil, fmt.Errorf("%d: %w", r.line, err)
	}
	return r.frames, nil
}

// IsPath says that a text begins as a path of any version does.
func IsPath(text io.Reader) bool { return readVersion(linesOf(text)) != "" }

// linesOf honours the byte-order mark with which Notepad or PowerShell saves an edit.
func linesOf(text io.Reader) *bufio.Scanner {
	return bufio.NewScanner(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
}

// readVersion is empty unless the first line is a path's.
func readVersion(lines *bufio.Scanner) string {
	lines.Scan()
	if header := strings.Fields(lines.Text()); len(header) == 2 && header[0] == signature {
		return header[1]
	}
	return ""
}

func (r *reader) read(lines *bufio.Scanner) error {
	if found := readVersion(lines); lines.Err() != nil && !errors.Is(lines.Err(), bufio.ErrTooLong) {
		return lines.Err()
	} else if found == "" {
		return errors.New("this is no head's path: name a file that --record wrote")
	} else if found != version {
		return fmt.Errorf("the path has version %.20q, and this vrrender reads version %s", found, version)
	}
	for r.line++; lines.Scan(); r.line++ {
		if line := strings.TrimSpace(lines.Text()); line != "" && line[0] != '#' {
			if err := r.take(cutWord(line)); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("the line is too long")
	} else if lines.Err() == nil && !r.ended {
		return errors.New(`the path is cut short: to replay what there is, add a line "end" after its last whole frame`)
	}
	return lines.Err()
}

func cutWord(text string) (word, rest string) {
	if n := strings.IndexAny(text, " \t"); n >= 0 {
		return text[:n], strings.TrimSpace(text[n:])
	}
	return text, ""
}

func (r *reader) take(word, rest string) error {
	switch {
	case r.ended:
		return errors.New("there is more after the end")
	case word == "eye":
		return r.takeEye(rest)
	case len(r.frames) > 0 && len(r.frames[len(r.frames)-1].Eyes) == 0:
		return errors.New("the frame before this line has no eye")
	case word == "end" && rest == "":
		if r.ended = true; len(r.frames) == 0 {
			return errors.New("the path has no frame")
		}
		return nil
	case word == "frame":
		n, _, err := frameForm.parse(word, rest)
		if err == nil {
			elapsed := time.Duration(math.Round(n[1] * float64(time.Second)))
			r.frames, r.changes = append(r.frames, Frame{Changes: r.changes, Time: n[0], Elapsed: elapsed, Head: mgl64.Vec3(n[2:])}), nil
		}
		return err
	}
	form, known := changeForms[Kind(word)]
	if !known {
		return fmt.Errorf("no line of a path begins with %.40q", word)
	}
	numbers, text, err := form.parse(word, rest)
	r.changes = append(r.changes, Change{Kind(word), numbers, text, r.line})
	return err
}

func (r *reader) takeEye(rest string) error {
	if len(r.frames) == 0 || len(r.changes) > 0 || len(r.frames[len(r.frames)-1].Eyes) == visibility.Eyes {
		return errors.New("an eye must follow its frame, which has at most two")
	}
	wide, _, err := eyeForm.parse("eye", rest)
	if err != nil {
		return err
	}
	var n []float32
	for _, number := range wide[3:] {
		n = append(n, float32(number))
	}
	eye := Eye{
		Position: mgl64.Vec3(wide), Orientation: mgl32.Quat{V: mgl32.Vec3(n), W: n[3]},
		FOV: visibility.FOV{Left: n[4], Right: n[5], Up: n[6], Down: n[7]}, Ahead: mgl32.Vec3(n[8:]), Gaze: mgl32.Vec3(n[11:]),
	}
	if max(mgl32.Abs(eye.Orientation.Len()-1), mgl32.Abs(eye.Ahead.Len()-1), mgl32.Abs(eye.Gaze.Len()-1)) > 0.01 {
		return errors.New("the eye's orientation and directions must have a length of 1")
	}
	if min(eye.FOV.Right-eye.FOV.Left, eye.FOV.Up-eye.FOV.Down) < leastAngle {
		return errors.New("the eye's field of view is empty")
	}
	frame := &r.frames[len(r.frames)-1]
	frame.Eyes = append(frame.Eyes, eye)
	return nil
}

func (f form) parse(kind, rest string) (numbers []float64, text string, err error) {
	if f.optional && rest == none {
		return nil, "", nil
	}
	for n, allowed := range f.numbers {
		var word string
		if word, rest = cutWord(rest); word == "" {
			return nil, "", fmt.Errorf("%s has %d of its %d numbers", kind, n, len(f.numbers))
		}
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || !allowed.holds(number) {
			return nil, "", fmt.Errorf("number %d of %s is %.40q, and must be %s", n+1, kind, word, allowed)
		}
		numbers = append(numbers, number)
	}
	if f.text {
		if text, err = strconv.Unquote(rest); err != nil {
			return nil, "", fmt.Errorf("%s must end with a name in quotes", kind)
		}
	} else if rest != "" {
		return nil, "", fmt.Errorf("%s has more than its %d numbers", kind, len(f.numbers))
	}
	return numbers, text, nil
}

// holds is false of NaN.
func (s span) holds(number float64) bool {
	return number >= s.low && number <= s.high && (!s.whole || number == math.Trunc(number))
}

func (s span) String() string {
	if s.whole {
		return "a whole number from 0"
	}
	return fmt.Sprintf("from %.4g to %.4g", s.low, s.high)
}
