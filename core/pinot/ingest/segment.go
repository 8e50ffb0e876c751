package ingest

import (
	"math"
	"strconv"

	"forebay/core/diag"
	"forebay/core/pinot/config"
)

// segmentSize says when a consuming segment is sealed. Time never seals one here: the events arrive at once.
type segmentSize struct {
	rows int
	// guessed says that Pinot sizes all but the first segment by their bytes.
	guessed bool
}

func (p *plan) segmentSize(partitions int) segmentSize {
	const defaultRows, firstRowsWhenTuned = 5_000_000, 100_000
	// An observer sees too few events to say where segments end, and a family never spans an end that matters.
	if p.isBatch() || p.observer != nil {
		return segmentSize{rows: math.MaxInt}
	}
	// All partitions are taken to be on one server, which shares the threshold among them.
	switch stream := p.table.Streams[0]; {
	case stream.FlushRows.Value > 0:
		return segmentSize{rows: max(1, stream.FlushRows.Value/partitions)}
	case stream.FlushSegmentRows.Value > 0:
		return segmentSize{rows: stream.FlushSegmentRows.Value}
	case stream.FlushSegmentSize.Exists() || stream.FlushRows.Exists() && stream.FlushRows.Value == 0:
		rows, err := strconv.Atoi(stream.Get("realtime.segment.flush.autotune.initialRows").Text)
		if err != nil || rows < 1 {
			rows = firstRowsWhenTuned
		}
		return segmentSize{rows, true}
	default:
		return segmentSize{rows: defaultRows / partitions}
	}
}

// segmentsChangeRows reports whether it matters to the rows where segments end.
func (p *plan) segmentsChangeRows() bool {
	upsert := p.table.Upsert
	return p.metrics != nil || upsert != nil && (upsert.MetadataTTL.Value > 0 || upsert.DeletedKeysTTL.Value > 0)
}

func (s *sink) seal(at *arrival) {
	sealing := s.indexer.Seal(at.origin)
	report := func(d diag.Diagnostic) { s.count(at, topic{code: d.Code}, func() diag.Diagnostic { return d }) }
	if s.segments.guessed && s.segmentsChangeRows() {
		report(diag.Warningf("pinot/segment-size-guessed", "a segment ends here, and Pinot sizes the next ones by their bytes; "+
			"Forebay assumes %s for each, which can change the rows", diag.Plural(s.segments.rows, "row")).
			WithFix("Set %srows for an exact answer.", config.FlushPrefix))
	}
	if tie := sealing.Reordered; tie != nil {
		report(diag.Errorf(codeNotSimulated, "a segment ends here, and sorting it by sortedColumn brings back an earlier row that ties with %s; "+
			"that is not simulated", s.lineOf(tie, at)).WithFix("Remove sortedColumn, or compare by a column that has no ties."))
	}
	for _, lost := range sealing.Lost {
		const why = "its row does not hold all the comparison values that its key has seen"
		report(diag.Warningf("pinot/row-lost-at-seal", "a segment ends here, and Pinot loses the key of %s: %s", s.lineOf(&lost, at), why).
			WithFix("Use PARTIAL mode with several comparison columns, and send a comparison value in every event."))
		if s.trace != nil {
			s.trace.hide(lost, s.trace.rule(verdict{dropped, s.table.Upsert.ComparisonColumns[0].Node, "it is lost when its segment is sealed: " + why}))
		}
	}
}
