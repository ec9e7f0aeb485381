package app

import (
	"fmt"
	"sync/atomic"
	"time"
)

// slowLoad is how long a load may take unannounced.
const slowLoad = time.Second

// progress is what a load is doing now. One goroutine sets it, and any may read it.
type progress struct {
	subject string
	text    atomic.Pointer[string]
	slow    atomic.Bool
	timer   *time.Timer
	// warning is the first of so many.
	warning  atomic.Pointer[string]
	warnings atomic.Int32
}

func (c *Config) newProgress(from source) *progress {
	p := &progress{subject: from.title()}
	p.stage("reading")
	p.timer = time.AfterFunc(slowLoad, func() {
		p.slow.Store(true)
		c.say("still " + p.String())
	})
	return p
}

func (p *progress) stage(doing string) { p.text.Store(new("loading " + p.subject + ": " + doing)) }

func (p *progress) String() string { return *p.text.Load() }

func (p *progress) end() { p.timer.Stop() }

func (p *progress) warn(message string) {
	p.warning.CompareAndSwap(nil, &message)
	p.warnings.Add(1)
}

// warned sums up the warnings, for somebody who cannot see the terminal.
func (p *progress) warned() string {
	switch count := p.warnings.Load(); count {
	case 0:
		return ""
	case 1:
		return *p.warning.Load()
	default:
		return fmt.Sprintf("%d warnings, all in the terminal. The first: %s", count, *p.warning.Load())
	}
}
