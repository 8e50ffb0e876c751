package parallel

// Each calls work for every index below count, several at once.
func Each(count int, work func(index int)) {
	if count == 1 {
		work(0)
		return
	}
	taken := 0
	next := func() (any, bool) {
		taken++
		return taken - 1, taken <= count
	}
	_ = run(0, next, func() func(any) func() error {
		return func(index any) func() error {
			work(index.(int))
			return func() error { return nil }
		}
	})
}
