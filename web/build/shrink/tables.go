package shrink

import (
	"bytes"
	"slices"
)

// anonymous replaces a function's name. runtime.panicwrap parses the name of a method, and dies on any other form.
const anonymous = "go.(*unnamed).function\x00"

// trimmer drops what only a stack trace or a profile reads: files, lines, names, inlined calls and arguments.
// The garbage collector, stack growth, defer and recover keep all that they read.
type trimmer struct {
	names, byPC, data *packer
	dataStarts        []int
}

// newTrimmer empties the tables. Trimming a function puts back what it needs.
func newTrimmer(t tables) trimmer {
	clear(t.units)
	clear(t.files)
	for buckets := range slices.Chunk(t.buckets, bucketsPerFunction*bucketSize) {
		clear(buckets[bucketSize:])
	}
	return trimmer{repack(t.names, 1), repack(t.byPC, 1), repack(t.data, 0), t.dataStarts()}
}

// dataStarts gives the offsets in t.data, in order, and its end. Nothing else tells how long an entry is.
func (t tables) dataStarts() []int {
	starts := []int{len(t.data)}
	for _, function := range t.functions {
		for kind := range function.dataCount() {
			starts = append(starts, function.get(function.data(kind)))
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// trim also renumbers the program counters, if they are given.
func (t trimmer) trim(function record, pcs counters) {
	inlined := function.showsInlinedCalls()
	for kind := range function.dataCount() {
		needed := kind == dataArgumentPointers || kind == dataLocalPointers || kind == dataStackObjects ||
			kind == dataOpenDefers || kind == dataInlineCalls && inlined
		t.moveData(function, function.data(kind), needed)
	}
	for kind := range function.get(funcPCTables) {
		t.movePCTable(function, function.pcTable(kind), pcs, kind == pcStackMaps || kind == pcInlineCalls && inlined)
	}
	t.movePCTable(function, funcFrameSizes, pcs, true)
	if recovery := function.get(funcRecovery); recovery != 0 && pcs != nil {
		function.set(funcRecovery, pcs.of(recovery))
	}
	function.set(funcName, t.names.add(neededName(t.names.old[function.get(funcName):])))
	for _, field := range []int{funcFiles, funcLines, funcUnit, funcStartLine} {
		function.set(field, 0)
	}
}

// neededName keeps the names by which the runtime knows its own goroutines, and the stubs of reflect.
func neededName(name []byte) []byte {
	if bytes.HasPrefix(name, []byte("runtime.")) || bytes.HasPrefix(name, []byte("reflect.")) {
		return name[:bytes.IndexByte(name, 0)+1]
	}
	return []byte(anonymous)
}

func (t trimmer) moveData(function record, field int, needed bool) {
	start := function.get(field)
	if !needed || start == noData {
		function.set(field, noData)
		return
	}
	i, _ := slices.BinarySearch(t.dataStarts, start)
	function.set(field, t.data.add(t.data.old[start:t.dataStarts[i+1]]))
}

func (t trimmer) movePCTable(function record, field int, pcs counters, needed bool) {
	start := function.get(field)
	if !needed || start == 0 {
		function.set(field, 0)
		return
	}
	values := readValues(t.byPC.old[start:])
	if pcs != nil {
		values = pcs.renumberValues(values)
	}
	function.set(field, t.byPC.add(writeValues(values)))
}

// packer writes a table anew, with each entry once.
type packer struct {
	old, table []byte
	used       int
	offsets    map[string]int
}

// repack empties a table. The first entry will go at start.
func repack(table []byte, start int) *packer {
	old := slices.Clone(table)
	clear(table)
	return &packer{old, table, start, map[string]int{}}
}

func (p *packer) add(entry []byte) (offset int) {
	offset, found := p.offsets[string(entry)]
	if !found {
		offset, p.offsets[string(entry)] = p.used, p.used
		p.used += copy(p.table[offset:offset+len(entry)], entry)
	}
	return offset
}
