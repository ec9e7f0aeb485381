package app

import "context"

// loan is a job that has the renderer to itself. Its result goes to then, on the loop's goroutine.
type loan struct {
	*job
	then   func(error) error
	cancel func()
}

// lend waits for the work unless the display repeats its picture. An interrupt ends the wait, and tells the work to stop.
func (s *stage) lend(ctx context.Context, work func(context.Context) error, then func(context.Context, error) error) error {
	own, cancel := context.WithCancel(ctx)
	if s.loan = (&loan{startJob(func() error { return work(own) }), func(err error) error { return then(ctx, err) }, cancel}); s.repeats {
		return nil
	}
	select {
	case <-s.loan.done:
		return s.endLoan()
	case <-ctx.Done():
		return nil
	}
}

func (s *stage) lent() bool { return s.loan != nil }

// reclaim ends a loan whose work is done.
func (s *stage) reclaim() error {
	if s.lent() && s.loan.finished() {
		return s.endLoan()
	}
	return nil
}

func (s *stage) endLoan() error {
	ending := s.loan
	s.loan = nil
	defer ending.cancel()
	return ending.then(ending.wait())
}
