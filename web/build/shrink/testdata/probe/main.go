// Command probe prints what depends on the runtime's tables and on resuming after a call.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
)

type counter struct{ n int }

func (c counter) Count() int { return c.n }

func (c counter) rescue() { fmt.Println("through a wrapper:", recover()) }

type rescuer interface{ rescue() }

// tooDeep is inlined into its wrapper. Its recover is one frame too far from the panic to stop it.
func tooDeep(label string) { report(label) }

func report(label string) { fmt.Println(label, recover()) }

func try(label string, act func()) {
	defer report(label)
	act()
}

// sum grows the stack, with pointers into it and out of it, and collects garbage at the bottom.
func sum(depth int, total *int) {
	own, text := 0, strings.Repeat("x", depth)
	if depth > 0 {
		sum(depth-1, &own)
	} else {
		runtime.GC()
		_ = strings.Repeat("y", 1<<20)
	}
	*total += own + strings.Count(text, "x")
}

func numbers(yield func(int) bool) {
	for n := 0; yield(n); n++ {
	}
}

// tangle has a loop with two ways in, inside another, and is suspended at several places of both.
func tangle(rounds int) (path []int) {
	for round := range rounds {
		step := 0
		if round%2 == 1 {
			goto middle
		}
	top:
		runtime.Gosched()
		path = append(path, step)
	middle:
		for range step {
			runtime.Gosched()
			path = append(path, -round)
		}
		if step++; step < 3 {
			goto top
		}
		runtime.GC()
	}
	return path
}

func main() {
	fmt.Println("tangle:", tangle(4))
	var absent *counter
	var empty []int
	try("nil:", func() { _ = absent.n })
	try("index:", func() { _ = empty[len(empty)+2] })
	try("division:", func() { _ = 1 / len(empty) })
	try("assertion:", func() { _ = any(empty).(string) })
	try("not recovered by a callee:", func() {
		defer tooDeep("too deep:")
		panic("passed on")
	})
	func() {
		defer rescuer(&counter{}).rescue()
		panic("caught")
	}()
	func() {
		defer func() { fmt.Println("value method of nil:", recover() != nil) }()
		callCount(absent)
	}()

	totals := make(chan int)
	for depth := range 3 {
		go func() {
			total := 0
			sum(500*depth, &total)
			totals <- total
		}()
	}
	fmt.Println("sums:", <-totals+<-totals+<-totals)

	double := reflect.MakeFunc(reflect.TypeFor[func(string) string](), func(in []reflect.Value) []reflect.Value {
		runtime.GC()
		return []reflect.Value{reflect.ValueOf(in[0].String() + in[0].String())}
	})
	fmt.Println("reflect:", double.Interface().(func(string) string)("ab"))

	for n := range numbers {
		defer fmt.Println("deferred in a loop:", n)
		if n == 1 {
			break
		}
	}
}

//go:noinline
func callCount(c interface{ Count() int }) { c.Count() }
