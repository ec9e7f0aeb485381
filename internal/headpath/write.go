package headpath

import "strconv"

// Header begins a file, and Footer ends it.
const (
	Header = signature + " " + version + "\n"
	Footer = "end\n"
)

// Append adds the frame's lines to a text. Each number has the fewest digits that read back the same.
func (f *Frame) Append(text []byte) []byte {
	for _, c := range f.Changes {
		text = appendNumbers(append(text, c.Kind...), 64, c.Numbers...)
		if form := changeForms[c.Kind]; form.text {
			text = strconv.AppendQuote(append(text, ' '), c.Text)
		} else if len(c.Numbers) == 0 {
			text = append(text, " "+none...)
		}
		text = append(text, '\n')
	}
	text = appendNumbers(append(text, "frame"...), 64, f.Time, f.Elapsed.Seconds(), f.Head[0], f.Head[1], f.Head[2])
	for _, e := range f.Eyes {
		q, fov := e.Orientation, e.FOV
		text = appendNumbers(append(text, "\neye"...), 64, e.Position[:]...)
		text = appendNumbers(text, 32, q.V[0], q.V[1], q.V[2], q.W, fov.Left, fov.Right, fov.Up, fov.Down)
		text = appendNumbers(appendNumbers(text, 32, e.Ahead[:]...), 32, e.Gaze[:]...)
	}
	return append(text, '\n')
}

func appendNumbers[T float32 | float64](text []byte, bits int, numbers ...T) []byte {
	for _, number := range numbers {
		text = strconv.AppendFloat(append(text, ' '), float64(number), 'f', -1, bits)
	}
	return text
}
