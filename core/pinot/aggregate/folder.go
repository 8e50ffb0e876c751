package aggregate

import (
	"errors"

	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// ErrMisplaced follows from a group whose first row failed: Pinot has given its doc id away, and from then on
// adds new groups into rows that do not exist.
var ErrMisplaced = errors.New("an earlier event of this segment failed to aggregate, and since then new groups get no row")

// Folder stores one row for each group of a segment, and keeps its totals.
type Folder struct {
	*stored.Writer
	metrics    []Metric
	dimensions []int
	segments   []segment
	// totals holds, for each stored row, a value for each metric.
	totals  []table.Value
	pending []table.Value
	misfits []*stored.Column
	key     []byte
}

// segment is a partition's consuming segment. A group's number is its doc id.
type segment struct {
	groups table.Dictionary
	docs   []doc
}

type doc struct {
	origin stored.Origin
	// firstTotal indexes Folder.totals.
	firstTotal int
}

// NewFolder starts with no rows. The writer must get none from elsewhere.
func NewFolder(metrics []Metric, writer *stored.Writer) *Folder {
	f := &Folder{Writer: writer, metrics: metrics, segments: make([]segment, writer.Partitions())}
	f.pending = make([]table.Value, len(metrics))
	for index, column := range writer.Columns {
		if column.Kind != config.Metric && column.Kind != config.Complex {
			f.dimensions = append(f.dimensions, index)
		}
	}
	return f
}

// Open implements stored.Indexer.
func (f *Folder) Open(batch *stored.Batch) {
	f.Writer.Open(batch)
	for column := range f.Columns {
		f.Spread(column)
	}
}

// Index implements stored.Indexer.
func (f *Folder) Index(row int, origin stored.Origin, decision *stored.Decision) *stored.Failure {
	segment := &f.segments[origin.Partition]
	f.key = f.Batch.AppendKey(f.key[:0], row, f.dimensions)
	switch id := int(segment.groups.Code(table.View(f.key))); {
	case id < len(segment.docs):
		doc := &segment.docs[id]
		decision.Outcome, decision.Relation, decision.Earlier = stored.Folds, stored.Met, doc.origin
		return f.add(f.totals[doc.firstTotal:], row)
	case id > len(segment.docs):
		return &stored.Failure{Err: ErrMisplaced}
	}
	clear(f.pending)
	failure := f.add(f.pending, row)
	if failure == nil {
		f.Add(row, origin)
		segment.docs = append(table.WithRoom(segment.docs, 1), doc{origin, len(f.totals)})
		f.totals = append(table.WithRoom(f.totals, len(f.pending)), f.pending...)
	}
	return failure
}

// add stops at a metric that fails, and like Pinot leaves the earlier ones changed.
func (f *Folder) add(totals []table.Value, row int) *stored.Failure {
	f.misfits = f.misfits[:0]
	for i := range f.metrics {
		metric := &f.metrics[i]
		value := table.OfInt(1)
		if metric.Input >= 0 {
			value = f.Batch.Columns[metric.Input].Cell(row)
		}
		total, err := metric.add(totals[i], value)
		switch column := &f.Columns[metric.Column]; {
		case err == nil:
		case errors.Is(err, errInexact):
			f.misfits = append(f.misfits, column)
		default:
			return &stored.Failure{Err: err, Column: column}
		}
		totals[i] = total
	}
	for _, column := range f.misfits {
		f.OnMisfit(row, column)
	}
	return nil
}

// Seal implements stored.Indexer. Rows are never folded across segments.
func (f *Folder) Seal(last stored.Origin) stored.Sealing {
	f.segments[last.Partition] = segment{}
	return f.Writer.Seal(last)
}

// Finish implements stored.Indexer. It puts the totals into the metric columns.
func (f *Folder) Finish(name string) *stored.Table {
	finished := f.Writer.Finish(name)
	for i, metric := range f.metrics {
		column := table.NewBuilder(metric.dataType.Kind())
		for row := range finished.Rows {
			column.Append(f.totals[row*len(f.metrics)+i])
		}
		finished.Replace(metric.Column, *column.Column())
	}
	return finished
}
