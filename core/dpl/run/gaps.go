package run

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/limits"
	"forebay/core/query"
	"forebay/core/table"
)

func fillGaps(op bound.FillGaps, from input, want demand) relation {
	names := bound.Union([]string{op.Column}, want.columns)
	rows := from(demand{columns: names, ordered: true}).inOrder(0).only(names)
	kinds := rows.plan.Kinds()
	filler := table.Batch{Rows: 1}
	for i, name := range names {
		kinds[i] = commonKind(kinds[i], op.Cells[name].Kind())
		filler = filler.Beside(table.Blank(kinds[i], 1))
		filler.Columns[i].Set(0, op.Cells[name])
	}
	rows.plan = wholeBatch{withKinds(rows.plan, kinds), func(_ *query.Execution, batch table.Batch) (table.Batch, error) {
		order, times, err := gapless(op, batch.Columns[0].Ints)
		if err != nil {
			return batch, err
		}
		all := slices.Concat(kinds, query.Values{Batch: batch}.Kinds()[len(kinds):]) // a lineage may follow the known columns
		filled := table.Concat(all, []table.Batch{batch, filler.Beside(table.NullBatch(all[len(kinds):], 1).Columns...)}).Take(order)
		filled.Columns[0] = table.Column{Kind: table.Timestamp, Ints: times}
		return filled, nil
	}}
	return rows
}

// gapless lists the rows and their times, with the row after the last in each gap.
func gapless(op bound.FillGaps, given []int64) (order []int32, times []int64, err error) {
	ends := slices.Clone(given)
	for _, end := range []table.Value{op.From, op.To} {
		if !end.IsNull() {
			ends = append(ends, end.Int())
		}
	}
	if len(ends) == 0 {
		return nil, nil, nil
	}
	first, last := slices.Min(ends), slices.Max(ends)
	if (last-first)/op.Step >= int64(limits.TimeBuckets) {
		tooMany := diag.Errorf("limit/time-buckets", "this makes more than %s", diag.Plural(limits.TimeBuckets, "bucket"))
		return nil, nil, eval.Error{Diagnostic: tooMany.WithFix("Choose a longer span, or set cont=false."), At: op.At}
	}
	row := 0
	for bucket := first; bucket <= last; bucket += op.Step {
		if row == len(given) || given[row] != bucket {
			order, times = append(order, int32(len(given))), append(times, bucket)
		}
		for ; row < len(given) && given[row] == bucket; row++ {
			order, times = append(order, int32(row)), append(times, bucket)
		}
	}
	return order, times, nil
}
