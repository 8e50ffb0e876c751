package ingest

import "forebay/core/table"

// visit is one row's arrival at the indexer. Rows that meet, by their key or their dimensions, are one family.
type visit struct {
	record int
	// nth counts the rows that its event has brought before.
	nth, family int32
}

// families remembers every visit. It is the part of a trace that explanations start from.
type families struct {
	visits []visit
	count  int32
}

// note records a visit, and the earlier one that it has met unless that is -1.
func (f *families) note(record, met int) {
	v := visit{record: record, family: f.count}
	if last := len(f.visits) - 1; last >= 0 && f.visits[last].record == record {
		v.nth = f.visits[last].nth + 1
	}
	if met >= 0 {
		v.family = f.visits[met].family
	} else {
		f.count++
	}
	f.visits = append(table.WithRoom(f.visits, 1), v)
}

// among gives the visits of the families in which some visit is chosen.
func (f *families) among(chosen func(visit int) bool) (visits table.Bitmap) {
	var wanted table.Bitmap
	for i, v := range f.visits {
		if chosen(i) {
			wanted.Add(int(v.family))
		}
	}
	for i, v := range f.visits {
		if wanted.Has(int(v.family)) {
			visits.Add(i)
		}
	}
	return visits
}
