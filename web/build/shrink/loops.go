package shrink

import (
	"cmp"
	"slices"
)

// node is a block or a loop. Among a loop's nodes every jump goes forward, or back to the first, which is a block.
// A whole function is a loop to which nothing jumps back.
type node struct {
	// block is the first one, for a loop.
	block  *block
	inside []*node
	parent *node
	// place is its index in its parent.
	place int
	// entries are the blocks inside that are reached through $pc, in order.
	entries []*block
	// label is the level of the branch target that ends before it, and start that of a loop's own. The outermost is 1.
	label, start int
	isTarget     bool
}

// dispatches holds for a loop that can be entered in the middle, and so must look at $pc.
func (n *node) dispatches() bool {
	return slices.ContainsFunc(n.entries, func(entry *block) bool { return entry != n.block })
}

// nest arranges blocks in a loop that starts at one of them, and makes a loop of each cycle among the others.
func nest(blocks []*block, first *block) *node {
	loop := &node{block: first}
	for _, b := range blocks {
		b.node = loop
	}
	first.node = &node{block: first}
	loop.inside = []*node{first.node}
	for _, cycle := range cycles(blocks, loop) {
		only := cycle[0]
		if len(cycle) > 1 || slices.Contains(only.sources, only) {
			loop.inside = append(loop.inside, nest(cycle, wayIn(cycle)))
			continue
		}
		only.node = &node{block: only}
		loop.inside = append(loop.inside, only.node)
	}
	for place, n := range loop.inside {
		n.parent, n.place = loop, place
	}
	loop.entries = slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return !b.isEntry })
	return loop
}

// wayIn gives the block at which a cycle is entered. After a goto there can be more, which become entries.
func wayIn(cycle []*block) (first *block) {
	isOutside := func(b *block) bool {
		_, found := slices.BinarySearchFunc(cycle, b, inOrder)
		return !found
	}
	for _, b := range cycle {
		if slices.ContainsFunc(b.sources, isOutside) {
			b.isEntry = b.isEntry || first != nil
			first = cmp.Or(first, b)
		}
	}
	return cmp.Or(first, cycle[0])
}

func inOrder(a, b *block) int { return a.index - b.index }

// cycles gives the strongly connected components of the blocks that a loop has yet to place. It is Tarjan's algorithm
// run against the jumps, so that each comes after its sources and otherwise in the linker's order.
func cycles(blocks []*block, loop *node) (found [][]*block) {
	var stack []*block
	// heights holds the place of each visited block on the stack, or one past all places once it has left.
	heights := map[*block]int{}
	var visit func(*block) (lowest int)
	visit = func(b *block) (lowest int) {
		if b.node != loop {
			return len(blocks)
		}
		if height, visited := heights[b]; visited {
			return height
		}
		heights[b], lowest, stack = len(stack), len(stack), append(stack, b)
		for _, source := range b.sources {
			lowest = min(lowest, visit(source))
		}
		if lowest == heights[b] {
			found = append(found, slices.SortedFunc(slices.Values(stack[lowest:]), inOrder))
			for _, member := range stack[lowest:] {
				heights[member] = len(blocks)
			}
			stack = stack[:lowest]
		}
		return lowest
	}
	for _, b := range blocks {
		visit(b)
	}
	return found
}

// holding gives the loop's node that a block is in, or nil.
func (n *node) holding(b *block) *node {
	inner := b.node
	for inner != nil && inner.parent != n {
		inner = inner.parent
	}
	return inner
}
