package expr

import (
	"slices"

	"forebay/core/table"
)

const (
	// fewestRepeating is the least number of rows among which repeats are looked for.
	fewestRepeating = 256
	// These bound the table of combinations, which has to be cleared for each batch.
	placesPerRow = 4
	mostPlaces   = 1 << 18
)

// applyToDistinct computes once for each combination of arguments, if all are coded texts or integers of a narrow
// range, and most rows repeat an earlier one.
func (c Call) applyToDistinct(scratch *table.Scratch, args []Result, varying []int, rows int) (result Result, repeats bool) {
	if rows < fewestRepeating || len(varying) == 0 || slices.ContainsFunc(varying, func(i int) bool { return !args[i].isCountable() }) {
		return result, false
	}
	own := table.BorrowScratch()
	defer own.Return()
	codes, places := table.Fill(table.Room[uint32](own, rows), 0), 1
	for _, i := range varying {
		if places = combine(codes, places, &args[i].Column); places == 0 {
			return result, false
		}
	}
	firstRows := renumber(own, codes, places)
	if len(firstRows) > rows/2 {
		return result, false
	}
	distinct, whole := make([]Result, len(args)), make([]table.Column, len(args))
	for _, i := range varying {
		distinct[i].Column, whole[i] = table.TakeIn(scratch, &args[i].Column, firstRows), args[i].Column
	}
	answers := c.apply(scratch, distinct, len(firstRows))
	if answers.Kind.Storage() == table.InTexts {
		answers.Column = answers.Coded()
	}
	result = answers.spread(scratch, &table.Column{Codes: codes})
	return result, !outgrows(&result.Column, whole)
}

func (r *Result) isCountable() bool { return r.Errors == nil && (r.Codes != nil || r.Ints != nil) }

// combine extends each row's place among so many by one more column, and gives the new number of places, or 0 if
// they would be too many. A null has a place of its own.
func combine(codes []uint32, places int, column *table.Column) int {
	most := uint64(min(placesPerRow*len(codes), mostPlaces) / places)
	least, span := int64(0), uint64(len(column.Texts))
	if column.Codes == nil {
		var greatest int64
		if least, greatest = boundsWithin(column.Ints, most); uint64(greatest-least) >= most {
			return 0
		}
		span = uint64(greatest-least) + 1
	}
	if span >= most {
		return 0
	}
	for row, code := range column.Codes {
		codes[row] += uint32(places) * code
	}
	for row, n := range column.Ints {
		codes[row] += uint32(places) * uint32(n-least)
	}
	for row := range column.Nulls.All() {
		codes[row] = codes[row]%uint32(places) + uint32(places)*uint32(span)
	}
	return places * int(span+1)
}

// boundsWithin stops as soon as the bounds are some distance apart.
func boundsWithin(numbers []int64, distance uint64) (least, greatest int64) {
	least, greatest = numbers[0], numbers[0]
	for _, n := range numbers {
		if n >= least && n <= greatest {
			continue
		}
		if least, greatest = min(least, n), max(greatest, n); uint64(greatest-least) >= distance {
			break
		}
	}
	return least, greatest
}

// renumber turns places into numbers from 0, in the order of their first rows, which it gives.
func renumber(scratch *table.Scratch, codes []uint32, places int) (firstRows []int32) {
	numbersPlusOne, count := table.Room[uint32](scratch, places), uint32(0)
	clear(numbersPlusOne)
	firstRows = table.Room[int32](scratch, len(codes))
	for row, place := range codes {
		if numbersPlusOne[place] == 0 {
			firstRows[count] = int32(row)
			count++
			numbersPlusOne[place] = count
		}
		codes[row] = numbersPlusOne[place] - 1
	}
	return firstRows[:count]
}
