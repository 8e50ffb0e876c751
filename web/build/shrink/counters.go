package shrink

import (
	"encoding/binary"
	"slices"
)

// counters gives a rising number to each of the linker's program counters in a function.
//
// Go spends a counter on every block, inlined call and nil check, for the sake of stack traces, so that no two br_tables
// are alike. Renumbered, 0 is still the entry, and each call ends a counter.
type counters []int

// of gives the number of an old counter. Those past the table have the last.
func (c counters) of(pc int) int { return c[min(pc, len(c)-1)] }

// ofReturn renumbers a return address. The only call that does not end a counter is the panic of a nil check.
// It never returns and the runtime asks only for the size of its frame, so all of them share one counter.
func (c counters) ofReturn(pc int) int {
	if c.of(pc) == c.of(pc-1) {
		return 1
	}
	return c.of(pc)
}

// renumberValues renumbers what a table says of each counter. A new one gets the value of the last of its old ones, which
// is that of its call: the runtime finds a frame's live pointers at the counter before the return address.
func (c counters) renumberValues(old []int) []int {
	values := []int{old[0]}
	for counter := range c[len(c)-1] {
		next, _ := slices.BinarySearch(c, counter+2)
		values = append(values, old[min(next, len(old))-1])
	}
	return values
}

// readValues gives the value of each counter in one of the runtime's tables. Each step of it is a change of the
// value, then how many counters have that value. After the first step, no change ends it.
func readValues(table cursor) (values []int) {
	for value := -1; ; {
		change, size := binary.Varint(table)
		if table.take(size); change == 0 && values != nil {
			return values
		}
		value += int(change)
		values = append(values, slices.Repeat([]int{value}, table.number())...)
	}
}

func writeValues(values []int) (table []byte) {
	for previous := -1; len(values) > 0; {
		run := 1
		for run < len(values) && values[run] == values[0] {
			run++
		}
		table = appendNumber(binary.AppendVarint(table, int64(values[0]-previous)), run)
		previous, values = values[0], values[run:]
	}
	return append(table, 0)
}
