package ingest

import (
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/stored"
	"forebay/core/records"
	"forebay/core/table"
)

// worker takes one block at a time through the stateless steps. It reuses its memory for the next block.
type worker struct {
	*plan
	converter datatype.Converter
	decoder   *decoder

	block  *records.Block
	events []records.Record
	// tooSparse says that the block was not decoded to its end, which stops the run.
	tooSparse bool
	// mayHoldNUL is false if only a transform can put a NUL character in a field.
	mayHoldNUL bool
	// dropped holds the events that an error has cost all their rows.
	dropped table.Bitmap
	marks   []mark

	// ready is the frame that has passed all steps, if there is one, and batch holds its stored form.
	ready *frame
	batch stored.Batch
	// readyFrom and readyRows are its first event and its size before the filter.
	readyFrom int32
	readyRows int
	// waiting are later parts of a block that unnests into too many rows for one frame, the next one last.
	waiting []*frame

	doubtful table.Bitmap
	members  []table.Member
	text     []byte
}

func newWorker(p *plan) *worker {
	w := &worker{plan: p, decoder: newDecoder(p)}
	w.batch.Columns = make([]stored.Cells, len(p.columns)+len(p.rawInputs))
	w.converter.Zone = p.Environment.Zone
	return w
}

// start decodes a block and makes its first frame ready, unless the steps have to wait for its metadata.
func (w *worker) start(block *records.Block) *worker {
	w.block, w.dropped, w.marks = block, nil, w.marks[:0]
	w.converter.Arena.Recycle()
	w.decoder.scanner.Recycle()
	w.waiting = append(w.waiting[:0], w.decode())
	if !w.waitsForOrder() && !w.tooSparse {
		w.beginSteps()
	}
	return w
}

// waitsForOrder reports whether the steps need the events' numbers, which only the sink knows.
func (p *plan) waitsForOrder() bool { return p.metadata != nil || p.observer != nil }

func (w *worker) beginSteps() {
	f := w.waiting[0]
	w.addMetadata(f)
	if w.observer != nil {
		w.observer.narrow(w)
	}
	for _, step := range w.beforeUnnest {
		step(w, f)
	}
	w.advance()
}

// advance makes the next frame ready, or leaves none when the block is done.
func (w *worker) advance() {
	w.ready = nil
	for w.ready == nil && len(w.waiting) > 0 {
		f := w.waiting[len(w.waiting)-1]
		w.waiting = w.waiting[:len(w.waiting)-1]
		switch {
		case f.rows() == 0:
		case f.unnested < len(w.unnests):
			w.waiting = w.unnests[f.unnested].apply(w, f, w.waiting)
		default:
			w.finish(f)
		}
	}
}

func (w *worker) finish(f *frame) {
	w.readyFrom, w.readyRows = f.events[0], f.rows()
	for _, step := range w.afterUnnest {
		step(w, f)
	}
	for i, slot := range w.rawInputs {
		w.batch.Columns[len(w.columns)+i].Column = f.column(slot)
	}
	w.ready, w.batch.Rows = f, f.rows()
}
