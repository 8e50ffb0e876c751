package shrink

import "slices"

// rewrite encodes a function with real loops and with each jump as one branch. It gives the new counter of each old one.
// entry is the function's address, and recovery the counter at which it goes on after a recover, or 0.
//
// A suspended call still resumes through $pc, but only the loops around it have a br_table, and only for a $pc that is not zero.
func (f *flow) rewrite(entry, recovery int) (code []byte, renumbered counters) {
	recovered := f.blocks[f.blockAt.of(recovery)]
	recovered.isEntry = recovery != 0
	blocks := f.reached(f.blocks[0], recovered)
	whole := nest(blocks, f.blocks[0])
	w := writer{entry: entry, counters: f.renumber()}
	for _, b := range blocks {
		markTargets(b)
	}
	w.write(f.prologue)
	w.writeInside(whole)
	return append(w.out, opUnreachable, opEnd), w.counters
}

// renumber gives one counter to each stretch of blocks that ends in a call or before an entry.
func (f *flow) renumber() (renumbered counters) {
	counter := 1
	for _, b := range f.blocks {
		if b.afterCall || b.isEntry {
			counter++
		}
		b.counter = counter
	}
	for _, index := range f.blockAt {
		renumbered = append(renumbered, f.blocks[index].counter)
	}
	return renumbered
}

// route gives the node that a jump goes to: the next turn of a loop around it, or a later node of such a loop.
func route(from, to *block) (target *node, isBack bool) {
	for loop := from.node.parent; ; loop = loop.parent {
		if loop.block == to {
			return loop, true
		}
		if target = loop.holding(to); target != nil {
			return target, false
		}
	}
}

// fallsInto reports whether a block needs no branch to get to a node.
func fallsInto(from *block, target *node) bool {
	last := from.node
	for last.parent != target.parent {
		if last.place != len(last.parent.inside)-1 {
			return false
		}
		last = last.parent
	}
	return last.place+1 == target.place
}

func markTargets(b *block) {
	for i, to := range b.targets() {
		isLast := i == len(b.pieces)-1
		if target, isBack := route(b, to); !isBack && (!isLast || !fallsInto(b, target)) {
			target.isTarget = true
		}
	}
}

type writer struct {
	out      []byte
	entry    int
	counters counters
	// open counts the labels around the next instruction.
	open int
}

func (w *writer) writeInside(loop *node) {
	dispatches := loop.dispatches()
	for _, entry := range loop.entries {
		target := loop.holding(entry)
		target.isTarget = target.isTarget || dispatches
	}
	for _, n := range slices.Backward(loop.inside) {
		if n.isTarget {
			n.label = w.begin(opBlock)
		}
	}
	if dispatches {
		w.dispatch(loop)
	}
	for _, n := range loop.inside {
		if n.isTarget {
			w.end()
		}
		if n.inside == nil {
			w.writeBlock(n.block)
			continue
		}
		n.start = w.begin(opLoop)
		w.writeInside(n)
		w.end()
	}
}

func (w *writer) begin(op byte) (level int) {
	w.out = append(w.out, op, noResult)
	w.open++
	return w.open
}

func (w *writer) end() {
	w.out = append(w.out, opEnd)
	w.open--
}

// dispatch goes to the node that holds the entry that $pc names, if it is not zero.
func (w *writer) dispatch(loop *node) {
	lowest, highest := loop.entries[0].counter, loop.entries[len(loop.entries)-1].counter
	w.out = append(w.out, opLocalGet, pcLocal)
	w.begin(opIf)
	w.out = append(appendSigned(append(w.out, opLocalGet, pcLocal, opI32Const), lowest), opI32Subtract)
	w.out = appendNumber(append(w.out, opBranchTable), highest-lowest)
	counter := lowest
	for _, entry := range loop.entries {
		for depth := w.open - loop.holding(entry).label; counter <= entry.counter; counter++ {
			w.out = appendNumber(w.out, depth)
		}
	}
	w.end()
}

func (w *writer) writeBlock(b *block) {
	for _, p := range b.pieces {
		if w.write(p.code); p.target != nil {
			w.jump(opBranchIf, b, p.target)
		}
	}
	if b.next != nil {
		w.jump(opBranch, b, b.next)
	}
}

func (w *writer) jump(op byte, from, to *block) {
	target, isBack := route(from, to)
	if target.dispatches() {
		pc := 0
		if to != target.block {
			pc = to.counter
		}
		w.out = append(appendSigned(append(w.out, opI32Const), pc), opLocalSet, pcLocal)
	}
	switch {
	case isBack:
		w.out = appendNumber(append(w.out, op), w.open-target.start)
	case op == opBranchIf || !fallsInto(from, target):
		w.out = appendNumber(append(w.out, op), w.open-target.label)
	}
}

// write renumbers the return addresses that calls push.
func (w *writer) write(code []instruction) {
	for ; len(code) > 0; code = code[1:] {
		if begins(code, opGlobalSet, opLocalGet, opI64Const, opI64Store) {
			if pc := code[2].operand() - w.entry; pc > 0 && pc < countersPerFunction {
				code[2] = appendSigned([]byte{opI64Const}, w.entry+w.counters.ofReturn(pc))
			}
		}
		w.out = append(w.out, code[0]...)
	}
}
