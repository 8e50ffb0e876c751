package ingest

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/pinot/aggregate"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/stored"
	"forebay/core/pinot/upsert"
	"forebay/core/records"
)

// sink takes the workers' rows in input order, and is the only part of a run that has state.
type sink struct {
	tracedRun
	writer  *stored.Writer
	indexer stored.Indexer
	// upsert is the indexer again, in an upsert table.
	upsert *upsert.Upsert
	// at is the row that is being indexed, or the last one.
	at       arrival
	visits   int
	segments segmentSize
	// partitions counts those that are known so far, and mostPartitions those that there is room for.
	partitions, mostPartitions int

	// layout tells one file from the next.
	layout  *records.Layout
	misread diag.List
	// spareRows is how many more rows unnesting may still make.
	spareRows int
	// bytes counts the input so far.
	bytes int

	// counters has one for each topic, and counted lists them in the order of their first events.
	counters map[topic]*counter
	counted  []*counter
	// latest and late spare looking up the topics that come again and again.
	latest, late *counter
	coverage     coverage
}

// tracedRun is what explanations need of a sink, whose keys and buffers can then be freed.
type tracedRun struct {
	*plan
	// files names the files so far.
	files []string
	// trace is nil unless it was asked for.
	trace *trace
}

// topic is what one diagnostic counts: a cause of the stateless steps, or a code and a column of the indexer.
type topic struct {
	cause  *cause
	damage datatype.Damage
	code   string
	column *stored.Column
}

// counter counts a topic's events.
type counter struct {
	topic
	first diag.Diagnostic
	// events is their number, and last the latest one's record.
	events, last int
}

// add counts an event once, however many of its rows are touched.
func (c *counter) add(record int) {
	if c.last != record {
		c.events, c.last = c.events+1, record
	}
}

// arrival is a row of a worker's batch as it reaches the indexer.
type arrival struct {
	*worker
	row int
	// event indexes the worker's events, and record counts those of all files from 0, broken ones too.
	event, record int
	origin        stored.Origin
}

func newSink(p *plan) *sink {
	s := &sink{
		tracedRun: tracedRun{plan: p}, partitions: p.Partitions, segments: p.segmentSize(p.Partitions),
		spareRows: limits.CrossProductRows, counters: map[topic]*counter{}, latest: new(counter), coverage: coverage{plan: p, known: map[string]bool{}},
	}
	if s.open(p.Partitions); p.Trace {
		s.trace = newTrace()
	}
	return s
}

// open starts an empty table with room for so many partitions.
func (s *sink) open(partitions int) {
	s.mostPartitions = partitions
	s.writer = stored.NewWriter(s.columns, partitions, stored.Options{KeepHidden: s.KeepHidden, KeepOrigins: s.KeepOrigins || s.Trace})
	s.writer.OnMisfit = s.warnOfMisfit
	for column := range s.columns {
		if s.omits(column) {
			s.writer.Omit(column)
		}
	}
	switch {
	case s.table.Upsert != nil:
		s.upsert = upsert.New(s.table.Upsert, s.schema.PrimaryKey, s.table.SortedColumn, s.writer)
		s.indexer = s.upsert
	case s.table.Dedup != nil:
		s.indexer = upsert.NewDedup(s.table.Dedup, s.schema.PrimaryKey, s.writer)
	case s.metrics != nil:
		s.indexer = aggregate.NewFolder(s.metrics, s.writer)
	default:
		s.indexer = s.writer
	}
}

func (s *sink) read(events []records.File) diag.List {
	return records.Read(events, s.Environment.Host.Reading, func() func(*records.Block) *worker { return newWorker(s.plan).start }, s.consume)
}

func (s *sink) consume(w *worker) error {
	if w.tooSparse {
		d := diag.Errorf("limit/sparse-events", "%s from here on would fill over %s, nearly all null, which is past Forebay's limit",
			diag.Plural(len(w.events), "short event"), diag.Plural(limits.BlockCells, "cell"))
		return w.block.Place(w.events[0].Span, d.WithFix("Keep rare fields in one JSON or MAP column, or use fewer events."))
	}
	if err := s.fitPartitions(w); err != nil {
		return err
	}
	if w.block.Layout != s.layout {
		if s.isBatch() && s.layout != nil {
			s.writer.Seal(stored.Origin{}) // a job makes one segment of each file
		}
		if s.isBatch() && s.misread == nil {
			s.misread = misreading(w.block)
		}
		s.layout, s.files = w.block.Layout, append(s.files, w.block.File)
		s.writer.Borrow(w.block.Input)
	}
	if s.waitsForOrder() {
		w.beginSteps()
	}
	s.trace.begin(w, len(s.files)-1)
	s.spareRows, s.bytes = s.spareRows+len(w.block.Text), s.bytes+len(w.block.Text)
	s.writer.Expect(1 + float64(w.block.Ahead)/float64(max(1, s.bytes)))
	for ; w.ready != nil; w.advance() {
		if s.spareRows -= w.readyRows; s.spareRows < 0 {
			d := diag.Errorf(codeUnnestLimit, "unnesting has made %s more than the input has bytes, which is past Forebay's limit",
				diag.Plural(limits.CrossProductRows, "row"))
			return w.block.Place(w.events[w.readyFrom].Span, d.WithFix(fixUnnestLimit))
		}
		s.index(w)
	}
	for i := range w.marks {
		s.report(w, &w.marks[i])
	}
	s.coverage.add(w)
	w.block.Release()
	return nil
}

func (s *sink) index(w *worker) {
	events, at := w.ready.events, &s.at
	w.batch.Partitions = w.batch.Partitions[:0]
	for row := 0; s.mostPartitions > 1 && row < len(events); row++ {
		w.batch.Partitions = append(w.batch.Partitions, w.partitionOf(&w.events[events[row]]))
	}
	s.indexer.Open(&w.batch)
	if s.observer != nil {
		s.writer.Spread(s.observer.column)
	}
	at.worker = w
	origin, decision := stored.Origin{Visit: s.visits, File: int32(len(s.files) - 1)}, new(stored.Decision)
	for row, event := range events {
		if w.dropped.Has(int(event)) {
			continue
		}
		if origin.Line = w.events[event].Line; s.mostPartitions > 1 {
			origin.Partition = w.batch.Partitions[row]
		}
		at.row, at.event, at.record, at.origin = row, int(event), w.recordOf(event), origin
		if s.observer != nil {
			s.observer.see(s, w, at)
		}
		*decision = stored.Decision{}
		failure := s.indexer.Index(row, origin, decision)
		if failure != nil || decision.Outcome == stored.OutOfOrder || decision.Relation > stored.Met {
			s.warnOf(at, decision, failure)
		}
		if s.trace != nil {
			s.traceDecision(at, decision, failure)
		}
		// A segment ends only between messages.
		if s.writer.Docs(origin.Partition) >= s.segments.rows && (row+1 == len(events) || events[row+1] != event) {
			s.seal(at)
		}
		origin.Visit++
	}
	s.visits = origin.Visit
	s.indexer.Close()
}

func (w *worker) recordOf(event int32) int { return w.block.FirstOrdinal + w.events[event].Ordinal }

// report counts a mark. Of a dropped event only the reason matters.
func (s *sink) report(w *worker, m *mark) {
	if m.outcome != dropped && w.dropped.Has(int(m.event)) {
		return
	}
	at := arrival{worker: w, event: int(m.event), record: w.recordOf(m.event)}
	if m.outcome != filtered {
		s.count(&at, topic{cause: m.cause, damage: m.damage}, func() diag.Diagnostic { return m.describe(m) })
	}
	s.trace.addMark(at.record, m)
}

// count adds an event to a topic.
func (s *sink) count(at *arrival, topic topic, describe func() diag.Diagnostic) *counter {
	if s.latest.topic != topic {
		if s.counters[topic] == nil {
			s.counters[topic] = &counter{topic: topic, first: at.block.Place(at.events[at.event].Span, describe()), last: -1}
			s.counted = append(s.counted, s.counters[topic])
		}
		s.latest = s.counters[topic]
	}
	s.latest.add(at.record)
	return s.latest
}

func (s *sink) diagnostics() diag.List {
	var tally diag.Tally[*counter]
	for _, c := range s.counted {
		tally.Add(c, c.events, func() diag.Diagnostic { return c.first })
	}
	return slices.Concat(s.misread, tally.Diagnostics("event"), s.coverage.diagnostics())
}
