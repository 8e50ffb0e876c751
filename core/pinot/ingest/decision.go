package ingest

import (
	"errors"
	"fmt"
	"strings"

	"forebay/core/diag"
	"forebay/core/jsondoc"
	"forebay/core/pinot/aggregate"
	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/pinot/upsert"
)

// warnOf counts the silent damage in an indexer's decision.
func (s *sink) warnOf(at *arrival, d *stored.Decision, failure *stored.Failure) {
	warn := func(topic topic, describe func() (message, fix string)) *counter {
		return s.count(at, topic, func() diag.Diagnostic {
			message, fix := describe()
			return diag.Warningf(topic.code, "%s", message).WithFix("%s", fix)
		})
	}
	switch {
	case failure != nil:
		warn(topic{code: "pinot/row-dropped", column: failure.Column}, func() (string, string) {
			_, fix := s.blame(failure)
			return "Pinot drops the row: " + failureOf(failure), fix
		})
	case d.Outcome == stored.OutOfOrder && s.late != nil:
		s.late.add(at.record)
	case d.Outcome == stored.OutOfOrder:
		s.late = warn(topic{code: "pinot/out-of-order"}, func() (string, string) {
			return "the update is lost, because it is out of order: " + s.lateness(at, d),
				"If it should win, compare by a column that grows with every update."
		})
	case d.Relation == stored.Elsewhere:
		warn(topic{code: "pinot/key-in-two-partitions"}, func() (string, string) {
			return fmt.Sprintf("the key %s reaches partition %d, and %s took it to partition %d, so both rows stay visible",
					s.keyOf(at), at.origin.Partition, s.lineOf(&d.Earlier, at), d.Earlier.Partition),
				"Make the producer partition by the primary key."
		})
	case d.Relation == stored.Forgotten && s.upsert != nil && !d.Deleted:
		warn(topic{code: "pinot/key-forgotten"}, func() (string, string) {
			return fmt.Sprintf("metadataTTL has let the key %s go, so the row of %s stays visible whatever comes now",
				s.keyOf(at), s.lineOf(&d.Earlier, at)), "Raise metadataTTL above the longest time between two updates of a key."
		})
	case d.Relation == stored.Forgotten && d.Deleted && d.Outcome == stored.Adds && d.Older:
		warn(topic{code: "pinot/deleted-key-returns"}, func() (string, string) {
			return fmt.Sprintf("a TTL has let go of the delete on %s, so this older event brings the key %s back",
				s.lineOf(&d.Earlier, at), s.keyOf(at)), "Raise the TTL above the longest delay of an event."
		})
	}
}

func (s *sink) warnOfMisfit(row int, column *stored.Column) {
	const code = "pinot/total-changed"
	w, effect := s.at.worker, "wraps around"
	if s.upsert == nil {
		effect = "is cut to fit after every event"
	}
	event := w.ready.events[row]
	s.count(&arrival{worker: w, event: int(event), record: w.recordOf(event)}, topic{code: code, column: column}, func() diag.Diagnostic {
		return diag.Warningf(code, "the running total does not fit the %s column %s, and %s",
			column.Type.Value, diag.Quote(column.Name.Value), effect).WithFix("Give the column a wider type, such as LONG or DOUBLE.")
	})
}

func failureOf(failure *stored.Failure) string {
	if failure.Column == nil {
		return failure.Err.Error()
	}
	return "in column " + diag.Quote(failure.Column.Name.Value) + ", " + failure.Err.Error()
}

// blame gives the setting behind a row that fails, and the fix.
func (s *sink) blame(failure *stored.Failure) (setting *jsondoc.Node, fix string) {
	switch {
	case s.table.Dedup != nil:
		return s.table.Dedup.TimeColumn.Node, "Set dedupTimeColumn to a numeric column."
	case errors.Is(failure.Err, aggregate.ErrMisplaced):
		return s.aggregation(), "Correct the earlier event, or filter it out."
	case s.table.Upsert == nil:
		return s.aggregation(), "Convert the value in a transform, and aggregate that."
	case errors.Is(failure.Err, upsert.ErrDefaultStrategy):
		return s.table.Upsert.DefaultStrategy.Node, "List the strategy for each column in partialUpsertStrategies."
	case failure.Column != nil:
		return s.table.Upsert.StrategyFor(failure.Column.Name.Value).Node, "Choose another strategy or another type for the column."
	default:
		return s.table.Upsert.ComparisonColumns[0].Node, "Send one comparison value, a number or text, in each event."
	}
}

func (s *sink) aggregation() *jsondoc.Node {
	if s.table.AggregateMetrics.Value {
		return s.table.AggregateMetrics.Node
	}
	return s.table.Ingestion.Get("aggregationConfigs")
}

func (s *sink) lateness(at *arrival, d *stored.Decision) string {
	name := s.table.Upsert.ComparisonColumns[d.Compared].Value
	cells := &at.batch.Columns[s.columns.Index(name)]
	value := s.show(cells.Cell(at.row))
	if cells.Nulls.Has(at.row) {
		value = "null, and so " + value
	}
	return fmt.Sprintf("%s is %s, and its key has %s as of %s", diag.Quote(name), value, s.show(s.upsert.Held(at.row, d)), s.lineOf(&d.Earlier, at))
}

func (s *sink) keyOf(at *arrival) string {
	var parts []string
	for _, column := range s.columns.Indexes(s.schema.PrimaryKey) {
		parts = append(parts, s.show(at.batch.Columns[column].Cell(at.row)))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// lineOf names the event of a row, for a reader who is looking at another one.
func (s *sink) lineOf(origin *stored.Origin, from *arrival) string {
	return string(appendLine(nil, origin.Line, int(origin.File), int(from.origin.File), s.files))
}

// traceDecision records what a decision means for the arriving event, and for the one whose row it meets.
func (s *sink) traceDecision(at *arrival, d *stored.Decision, failure *stored.Failure) {
	met := -1
	if d.Relation == stored.Met {
		met = d.Earlier.Visit
	}
	if s.trace.note(at.record, met); failure != nil {
		setting, _ := s.blame(failure)
		s.trace.addRow(at.record, s.trace.rule(verdict{dropped, setting, failureOf(failure)}))
		return
	}
	if s.trace.addRow(at.record, s.rulingOn(at, d)); met < 0 || d.Deleted {
		return
	}
	switch settings := s.table.Upsert; d.Outcome {
	case stored.Replaces:
		s.trace.hide(d.Earlier, s.trace.cite(verdict{replaced, settings.Mode.Node, "%s has the same key and takes its place"}, &at.origin))
	case stored.Merges:
		s.trace.hide(d.Earlier, s.trace.cite(verdict{merged, settings.Mode.Node, "its values are merged into the row of %s"}, &at.origin))
	case stored.Deletes:
		s.trace.hide(d.Earlier, s.trace.cite(verdict{deleted, settings.DeleteColumn.Node, "%s deletes its key"}, &at.origin))
	}
}

func (s *sink) rulingOn(at *arrival, d *stored.Decision) ruling {
	switch settings := s.table.Upsert; d.Outcome {
	case stored.Replaces:
		return s.trace.cite(verdict{visible, settings.Mode.Node, "it replaces the row of %s"}, &d.Earlier)
	case stored.Merges:
		return s.trace.cite(verdict{visible, settings.Mode.Node, "it is merged with the row of %s"}, &d.Earlier)
	case stored.Deletes:
		return s.trace.rule(verdict{deleted, settings.DeleteColumn.Node, "it deletes the key " + s.keyOf(at)})
	case stored.OutOfOrder:
		if settings.DropOutOfOrder.Value {
			return s.trace.rule(verdict{outOfOrder, settings.DropOutOfOrder.Node, s.lateness(at, d)})
		}
		return s.trace.rule(verdict{outOfOrder, settings.ComparisonColumns[d.Compared].Node, s.lateness(at, d)})
	case stored.Duplicate:
		return s.trace.cite(verdict{duplicate, s.table.Dedup.Node, "%s has the same key"}, &d.Earlier)
	case stored.Folds:
		return s.trace.cite(verdict{aggregated, s.aggregation(), "it is added into the row of %s"}, &d.Earlier)
	}
	switch d.Relation {
	case stored.Met:
		return s.trace.cite(verdict{visible, s.table.Upsert.DeleteColumn.Node, "it brings back the key that %s deleted"}, &d.Earlier)
	case stored.Forgotten:
		return s.trace.cite(verdict{visible, s.ttlBehind(d).Node, "Pinot has forgotten that %s had the same key"}, &d.Earlier)
	case stored.Elsewhere:
		return s.trace.cite(verdict{visible, nil, "%s has the same key, but in another partition"}, &d.Earlier)
	}
	return s.trace.cite(verdict{visible, nil, "it adds a row"}, nil)
}

func (s *sink) ttlBehind(d *stored.Decision) config.Number {
	switch settings := s.table.Upsert; {
	case settings == nil:
		return s.table.Dedup.MetadataTTL
	case d.Deleted && settings.DeletedKeysTTL.Value > 0:
		return settings.DeletedKeysTTL
	default:
		return settings.MetadataTTL
	}
}
