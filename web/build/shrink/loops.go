package shrink

import (
	"bytes"
	"slices"
)

// A backward jump through "dispatch" costs an indirect branch, and keeps the browser from telling one loop's
// variables from another's. So the blocks that a backward jump spans get a loop of their own:
//
//	end … end                  ;; the labels of all its blocks, so a jump from outside stops here
//	loop
//	  block … block            ;; those labels again, but for the first
//	    (if $pc is past the first block, br_table …)
//	    (code)  end  (code) …
//	end
//
// Go enters most loops at their condition, which it puts last, and resumes after any call in them: hence the br_table.

// mostBlocks leaves out the long loops, which gain least and would add most to the module.
const mostBlocks = 10

// loop is the blocks from head to tail.
type loop struct{ head, tail int }

// loops are in the order of their heads, and nest.
type loops []loop

// loopsOf finds the loops of a function's code.
func (f frame) loopsOf(code []instruction) (found loops) {
	for at := range f.walk(code) {
		if target, jumps := f.jumpAt(at); jumps && target <= at.block && at.block-target < mostBlocks {
			found = append(slices.DeleteFunc(found, func(l loop) bool { return l.head == target }), loop{target, at.block})
		}
	}
	slices.SortFunc(found, func(a, b loop) int { return a.head - b.head })
	for i := range slices.Backward(found) {
		for _, later := range found[i+1:] {
			if later.head <= found[i].tail {
				found[i].tail = max(found[i].tail, later.tail)
			}
		}
	}
	return found
}

func (l loop) has(block int) bool { return l.head <= block && block <= l.tail }

// around counts the loops that hold a block, and a label of their own for another.
func (all loops) around(inner, block int) (count int) {
	for _, l := range all {
		if l.head < inner && l.has(inner) && l.has(block) {
			count++
		}
	}
	return count
}

// from gives the loop that a block begins.
func (all loops) from(block int) (loop, bool) {
	if i := slices.IndexFunc(all, func(l loop) bool { return l.head == block }); i >= 0 {
		return all[i], true
	}
	return loop{}, false
}

func (all loops) holding(block int) (count int) {
	for _, l := range all {
		if l.has(block) {
			count++
		}
	}
	return count
}

// readCounter reports whether the way from one block to another passes the top of a loop, which reads $pc.
func (all loops) readCounter(from, to int) bool {
	return slices.ContainsFunc(all, func(l loop) bool { return l.head < l.tail && l.has(to) && (to == l.head || !l.has(from)) })
}

// boundary gives what stands between a block and the one before it.
func (all loops) boundary(block int) []byte {
	out := bytes.Repeat([]byte{opEnd}, all.holding(block-1)-all.around(block, block-1))
	l, begins := all.from(block)
	switch inner := l.tail - l.head; {
	case !begins:
		return append(out, opEnd)
	case inner == 0:
		return append(out, opEnd, opLoop, noResult)
	default:
		out = append(out, opI32Const, 0, opLocalSet, pcLocal)
		out = append(append(out, bytes.Repeat([]byte{opEnd}, inner+1)...), opLoop, noResult)
		out = append(out, bytes.Repeat([]byte{opBlock, noResult}, inner)...)
		past := appendSigned([]byte{opLocalGet, pcLocal, opI32Const}, block+1)
		out = slices.Concat(out, past, []byte{opI32Above, opIf, noResult}, past, []byte{opI32Subtract})
		out = appendNumber(append(out, opBranchTable), inner)
		for label := range inner + 1 {
			out = appendNumber(out, label)
		}
		return append(out, opEnd)
	}
}
