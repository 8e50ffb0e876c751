package query

import (
	"math/bits"

	"forebay/core/table"
)

// sightings is the pairs of an argument and a group that a Distinct measure has met. It has no use for their numbers,
// so it keeps a bit for each pair that could be, until hashing those that are takes less memory.
type sightings struct {
	arguments Grouper
	// A pair is the number of an argument above a group of groupBits.
	groupBits int
	marks     table.Bitmap
	marked    int
	hashed    *numbering
}

// first gives those of the rows whose pair is new. A row's group is groups[row], and there are groupCount.
func (s *sightings) first(args table.Batch, rows []int32, groups []uint32, groupCount int) []int32 {
	scratch, arguments := args.Scratch, s.arguments.Number(take(args, rows).Columns, len(rows))
	s.makeRoom(bits.Len(uint(max(groupCount, 1)-1)), len(rows))
	pairs, shift := table.Room[int64](scratch, len(rows)), s.groupBits&63
	for i, row := range rows {
		pairs[i] = int64(arguments[i])<<shift | int64(groups[row])
	}
	if s.hashed == nil {
		return s.mark(table.Room[int32](scratch, len(rows)), rows, pairs)
	}
	before, numbers := s.hashed.count(), table.Room[uint32](scratch, len(rows))
	s.hashed.number(pairs, nil, numbers)
	s.hashed.foresee(len(rows), s.arguments.ahead)
	return table.GatherIn(scratch, rows, firstRows(scratch, numbers, before, s.hashed.count()))
}

func (s *sightings) mark(fresh, rows []int32, pairs []int64) []int32 {
	marks, count := s.marks, 0
	for i, pair := range pairs {
		word, bit := &marks[pair>>6], pair&63
		fresh[count] = rows[i]
		count += int(^*word >> bit & 1)
		*word |= 1 << bit
	}
	s.marked += count
	return fresh[:count]
}

// makeRoom is for so many more rows, whose groups need so many bits.
func (s *sightings) makeRoom(groupBits, rows int) {
	const wordsPerHashedPair, hashedGroupBits = 3, 31
	if s.hashed != nil {
		return
	}
	words := s.arguments.Count()<<groupBits/64 + 1
	switch {
	case words > wordsPerHashedPair*(s.marked+rows+1):
		known := s.widened(hashedGroupBits)
		s.hashed, s.marks = new(numbering), nil
		s.hashed.number(known, nil, make([]uint32, len(known)))
	case groupBits > s.groupBits:
		known := s.widened(groupBits)
		s.marks = make(table.Bitmap, words)
		for _, pair := range known {
			s.marks.Add(int(pair))
		}
	default:
		s.marks = grown(s.marks, words)
	}
}

// widened gives groups more bits, and lists the marked pairs as they then are.
func (s *sightings) widened(groupBits int) []int64 {
	known := make([]int64, 0, s.marked)
	for pair := range s.marks.All() {
		known = append(known, int64(pair>>s.groupBits<<groupBits|pair&(1<<s.groupBits-1)))
	}
	s.groupBits = groupBits
	return known
}
