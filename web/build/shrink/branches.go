package shrink

import (
	"iter"
	"slices"
)

// WebAssembly has no goto and cannot suspend a call, so Go compiles a function to this frame:
//
//	block                      ;; "unwind"
//	  loop                     ;; "dispatch"
//	    block … block block    ;; one for each basic block, and for each call to resume after
//	      local.get $pc
//	      br_table …
//	    end  (code)  end  (code) …
//	  end
//	  unreachable
//	end
//	i32.const 1                ;; tells the caller to unwind too
//
// Every jump sets $pc and goes back to "dispatch", and a br_if to "unwind" follows every call. Both spell out
// their depth, which differs at each place and so does not compress.

// pcLocal is $pc, the parameter of every Go function. No code but the br_table reads what a jump puts in it.
const pcLocal = 0

// frame gives the levels of a function's labels, where the outermost is 0.
type frame struct {
	unwind, dispatch int
	// first is the level of the first block. Each later block is one level further out.
	first    int
	counters counters
}

// none is the level of a label that a function lacks. The function's own label is at -1.
const none = -2

// frameOf reports false for a function of one block, which has no br_table.
func frameOf(code []instruction) (frame, bool) {
	if begins(code, opGlobalGet, opLocalSet) { // the stack pointer is copied first
		code = code[2:]
	}
	opened := slices.IndexFunc(code, func(i instruction) bool { return i.op() != opBlock && i.op() != opLoop })
	if !begins(code[opened:], opLocalGet, opBranchTable) || code[opened].operand() != pcLocal {
		return frame{}, false
	}
	found := frame{unwind: none, dispatch: none, first: opened - 1, counters: code[opened+1].labels()}
	if begins(code[len(code)-3:], opEnd, opI32Const, opEnd) {
		found.unwind = 0
	}
	if loop := slices.IndexFunc(code[:opened], func(i instruction) bool { return i.op() == opLoop }); loop >= 0 {
		found.dispatch = loop
	}
	return found, true
}

// place is an instruction, with all that follow it.
type place struct {
	code []instruction
	// open counts the labels around it. The block is -1 up to the br_table, and one past the last after "dispatch".
	open, block int
	// opens says that it is the end after which its block begins.
	opens bool
}

// level gives that of a branch's label.
func (p place) level(branch instruction) int { return p.open - 1 - branch.operand() }

func (f frame) walk(code []instruction) iter.Seq[place] {
	return func(yield func(place) bool) {
		for at := (place{code: code, block: -1}); len(at.code) > 0; at.code = at.code[1:] {
			switch at.opens = false; at.code[0].op() {
			case opBlock, opLoop, opIf:
				at.open++
			case opEnd:
				if at.open--; at.open == f.first-at.block-1 && at.block < f.counters.blocks() {
					at.block, at.opens = at.block+1, true
				}
			}
			if !yield(at) {
				return
			}
		}
	}
}

// jumpAt gives the block that the next three instructions jump to.
func (f frame) jumpAt(at place) (block int, jumps bool) {
	if !begins(at.code, opI32Const, opLocalSet, opBranch) || at.code[1].operand() != pcLocal || at.level(at.code[2]) != f.dispatch {
		return 0, false
	}
	return f.counters.block(at.code[0].operand()), true
}

// labelFor gives the level of the label that takes a jump from one block to another.
func (f frame) labelFor(all loops, from, to int) int {
	level := f.first - to + all.around(to, from)
	if to > from {
		return level
	} else if own, isHead := all.from(to); isHead && own.has(from) {
		return level - (own.tail - own.head)
	}
	return f.dispatch
}

// rewrite encodes a function's code with most jumps as one branch, the same bytes after every call,
// and its program counters renumbered. entry is the address of the function.
func (f frame) rewrite(code []instruction, entry int) (out []byte) {
	loops, skipped := f.loopsOf(code), 0
	for at := range f.walk(code) {
		code := at.code
		switch target, jumps := f.jumpAt(at); {
		case at.opens:
			code[0] = loops.boundary(at.block)
		case code[0].op() == opBranchTable:
			code[0] = f.counters.table()
		case code[0].op() == opBranchIf && at.level(code[0]) == f.unwind:
			code[0] = instruction{opIf, noResult, opI32Const, 1, opReturn, opEnd}
		case jumps:
			level := f.labelFor(loops, at.block, target)
			code[0] = appendSigned([]byte{opI32Const}, target+1)
			code[2] = appendNumber([]byte{opBranch}, at.open+loops.holding(at.block)-1-level)
			if level != f.dispatch && !loops.readCounter(at.block, target) {
				skipped = 2
			}
		case begins(code, opGlobalSet, opLocalGet, opI64Const, opI64Store): // a call pushes its return address
			if pc := code[2].operand() - entry; pc > 0 && pc < countersPerFunction {
				code[2] = appendSigned([]byte{opI64Const}, entry+f.counters.renumberReturn(pc))
			}
		}
		if skipped--; skipped < 0 {
			out = append(out, code[0]...)
		}
	}
	return out
}

func begins(code []instruction, ops ...byte) bool {
	hasOp := func(i instruction, op byte) bool { return i.op() == op }
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, hasOp)
}
