// Package parallel spreads work over the cores without changing its result.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Ordered passes each item of next through a stage, several at once, and gives the results to consume
// in the items' order. Calls of next never overlap, nor do calls of consume, and each worker has its own
// stage. It stops at consume's first error. A panic on any worker reaches the caller.
func Ordered[In, Out any](next func() (In, bool), newStage func() func(In) Out, consume func(Out) error) error {
	return OrderedOn(0, next, newStage, consume)
}

// OrderedOn is Ordered on at most so many workers, for stages that hold much memory. Zero means no bound.
func OrderedOn[In, Out any](workers int, next func() (In, bool), newStage func() func(In) Out, consume func(Out) error) error {
	return run(workers, func() (any, bool) { return next() }, func() func(any) func() error {
		stage := newStage()
		return func(item any) func() error {
			result := stage(item.(In))
			return func() error { return consume(result) }
		}
	})
}

// pipeline has no type parameters, so that its code is in the binary once.
type pipeline struct {
	next     func() (any, bool)
	newStage func() func(item any) (consume func() error)

	taking   sync.Mutex
	lastTurn chan struct{}
	unhired  int

	workers  sync.WaitGroup
	stopped  atomic.Bool
	err      error
	panicked atomic.Pointer[any]
}

func run(workers int, next func() (any, bool), newStage func() func(any) func() error) error {
	// The caller works too. A worker beyond the cores would move between them, away from what their caches hold.
	p := &pipeline{next: next, newStage: newStage, unhired: runtime.GOMAXPROCS(0) - 1}
	if workers > 0 {
		p.unhired = min(p.unhired, workers-1)
	}
	p.work()
	p.workers.Wait()
	if cause := p.panicked.Load(); cause != nil {
		panic(*cause)
	}
	return p.err
}

func (p *pipeline) work() {
	stage := sync.OnceValue(p.newStage)
	for more := true; more; {
		more = p.step(stage)
	}
}

func (p *pipeline) step(stage func() func(any) func() error) bool {
	done := make(chan struct{})
	defer close(done)
	defer func() {
		if cause := recover(); cause != nil {
			p.panicked.CompareAndSwap(nil, &cause)
			p.stopped.Store(true)
		}
	}()
	item, turn, ok := p.take(done)
	if !ok {
		return false
	}
	consume := stage()(item)
	if turn != nil {
		<-turn
	}
	if p.stopped.Load() {
		return false
	}
	if p.err = consume(); p.err != nil {
		p.stopped.Store(true)
	}
	return true
}

// take gives the next item, and the channel that closes when the item before it has been consumed.
func (p *pipeline) take(done chan struct{}) (item any, turn chan struct{}, ok bool) {
	p.taking.Lock()
	defer p.taking.Unlock()
	if p.stopped.Load() {
		return nil, nil, false
	}
	if item, ok = p.next(); !ok {
		return nil, nil, false
	}
	if p.unhired > 0 {
		p.unhired--
		p.workers.Go(p.work)
	}
	turn, p.lastTurn = p.lastTurn, done
	return item, turn, true
}
