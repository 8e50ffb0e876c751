package shrink

import "slices"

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
// Every jump sets $pc and goes back to "dispatch", and a br_if to "unwind" follows every call. The browser's compiler
// then sees one loop in which any block may follow any other, and keeps little in registers.

// pcLocal is $pc, the parameter of every Go function. No code but a br_table reads what a jump puts in it.
const pcLocal = 0

// block is a basic block, but that it may jump out in the middle.
type block struct {
	pieces []piece
	// next is where it goes at its end, if anywhere.
	next *block
	// index is its place in the linker's order.
	index int
	// afterCall says that a return address names it.
	afterCall bool
	// isEntry says that it is reached through $pc, whose value is then counter.
	isEntry bool
	counter int

	sources []*block
	node    *node
}

// piece is code, and then where to jump if the value that the code leaves is not zero.
type piece struct {
	code   []instruction
	target *block
}

func (b *block) add(code ...instruction) {
	last := &b.pieces[len(b.pieces)-1]
	last.code = append(last.code, code...)
}

func (b *block) jumpIf(target *block) {
	b.pieces[len(b.pieces)-1].target = target
	b.pieces = append(b.pieces, piece{})
}

func (b *block) targets() (targets []*block) {
	for _, p := range b.pieces[:len(b.pieces)-1] {
		targets = append(targets, p.target)
	}
	if b.next != nil {
		targets = append(targets, b.next)
	}
	return targets
}

// flow is a function as blocks. The last one is the panic that all its nil checks share.
type flow struct {
	// prologue copies the stack pointer.
	prologue []instruction
	blocks   []*block
	// blockAt holds the index of the block that each of the linker's program counters is in.
	blockAt counters
	panics  func(call instruction) bool
}

// readFlow reports false for a function of one block, which has no br_table.
func readFlow(code []instruction, panics func(call instruction) bool) (*flow, bool) {
	f := &flow{panics: panics}
	if begins(code, opGlobalGet, opLocalSet) {
		f.prologue, code = code[:2], code[2:]
	}
	opened := slices.IndexFunc(code, func(i instruction) bool { return i.op() != opBlock && i.op() != opLoop })
	if !begins(code[opened:], opLocalGet, opBranchTable, opEnd) || code[opened].operand() != pcLocal {
		return nil, false
	}
	f.blockAt, code = code[opened+1].labels(), code[opened+3:]
	for index := range opened + 1 {
		f.blocks = append(f.blocks, &block{index: index, pieces: make([]piece, 1)})
	}
	for _, b := range f.blocks[:opened] {
		code = f.readBlock(b, code)
	}
	return f, true
}

// readBlock gives the code after the block's end.
func (f *flow) readBlock(b *block, code []instruction) []instruction {
	b.next = f.blocks[b.index+1]
	for depth := 0; ; {
		length := 1
		switch {
		case code[0].op() == opEnd && depth == 0:
			return code[1:]
		case begins(code, opIf, opI32Const, opLocalSet, opBranch, opEnd):
			b.jumpIf(f.blocks[f.blockAt.of(code[1].operand())])
			length = 5
		case begins(code, opI32Const, opLocalSet, opBranch):
			b.next, length = f.blocks[f.blockAt.of(code[0].operand())], 3
		case begins(code, nilCheck...) && f.panics(code[nilCheckCall]):
			shared := f.blocks[len(f.blocks)-1]
			shared.pieces[0].code = append(slices.Clone(code[1:nilCheckCall+1]), instruction{opReturn})
			b.jumpIf(shared)
			length = len(nilCheck)
		case begins(code, opCall, opGlobalGet, opLocalSet, opBranchIf) && depth == 0 && f.panics(code[0]):
			// A call that panics comes back only to unwind. Without the way on, no value need outlive it.
			b.add(code[0], instruction{opReturn})
			b.next.afterCall, b.next, length = true, nil, 4
		case code[0].op() == opBranchIf && code[0].operand() >= depth:
			b.add(instruction{opIf, noResult, opI32Const, 1, opReturn, opEnd})
			if depth == 0 {
				b.next.afterCall, b.next.isEntry = true, true
			}
		default:
			b.add(code[0])
			switch code[0].op() {
			case opBlock, opLoop, opIf:
				depth++
			case opEnd:
				depth--
			case opReturn, opUnreachable:
				if depth == 0 {
					b.next = nil
				}
			}
		}
		code = code[length:]
	}
}

// nilCheck follows a test of a pointer: it pushes a return address, and calls runtime.sigpanic.
var nilCheck = []byte{
	opIf, opLocalGet, opI32Const, opI32Subtract, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store,
	opI32Const, opCall, opGlobalGet, opLocalSet, opBranchIf, opEnd,
}

const nilCheckCall = 10

// reached gives the blocks that can run, in order, and tells each of its sources.
func (f *flow) reached(roots ...*block) []*block {
	seen := make([]bool, len(f.blocks))
	var visit func(*block)
	visit = func(b *block) {
		if seen[b.index] {
			return
		}
		seen[b.index] = true
		for _, target := range b.targets() {
			target.sources = append(target.sources, b)
			visit(target)
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return slices.DeleteFunc(slices.Clone(f.blocks), func(b *block) bool { return !seen[b.index] })
}

func begins(code []instruction, ops ...byte) bool {
	for i, op := range ops {
		if i == len(code) || code[i].op() != op {
			return false
		}
	}
	return true
}
