package prepare

import (
	"context"
	"sort"

	"vrrender/internal/parallel"
)

// Table is the rows of a buffer. Fill writes any run of them.
type Table[Row any] struct {
	Len  int
	Fill func(first int, to []Row)
}

// TableOf is a table of rows that are ready.
func TableOf[Row any](rows []Row) Table[Row] {
	return Table[Row]{len(rows), func(first int, to []Row) { copy(to, rows[first:]) }}
}

func tableFrom[Row any](count int, row func(int) Row) Table[Row] {
	return Table[Row]{count, func(first int, to []Row) { fill(to, first, row) }}
}

// filled has all of the rows made now.
func (t Table[Row]) filled() Table[Row] {
	rows := make([]Row, t.Len)
	t.Fill(0, rows)
	return TableOf(rows)
}

// then is this table followed by another.
func (t Table[Row]) then(next Table[Row]) Table[Row] {
	return Table[Row]{t.Len + next.Len, func(first int, to []Row) {
		own := min(max(t.Len-first, 0), len(to))
		if own > 0 {
			t.Fill(first, to[:own])
		}
		next.Fill(max(first-t.Len, 0), to[own:])
	}}
}

// joined is some stretches of rows, one after another, and where each starts and the last ends.
// They are filled on all cores, be they many or long. part writes some rows of one, from its own first on.
func joined[Row any](stretches int, length func(stretch int) int, part func(stretch, first int, to []Row)) (Table[Row], []int) {
	const share = 1 << 14
	starts := make([]int, stretches+1)
	for n := range stretches {
		starts[n+1] = starts[n] + length(n)
	}
	return Table[Row]{starts[stretches], func(first int, to []Row) {
		if err := parallel.Each(context.Background(), (len(to)+share-1)/share, func(n int) error {
			at, end := first+n*share, first+min(n*share+share, len(to))
			for stretch := sort.SearchInts(starts, at+1) - 1; at < end; at, stretch = starts[stretch+1], stretch+1 {
				part(stretch, at-starts[stretch], to[at-first:min(starts[stretch+1], end)-first])
			}
			return nil
		}); err != nil {
			panic(err) // passed on from a worker
		}
	}}, starts
}
