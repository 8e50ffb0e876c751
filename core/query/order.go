package query

import "forebay/core/table"

// Order lists a batch's rows as Sort would give them. Repeats holds the places whose keys equal those of the place before.
func Order(keys []SortKey, batch table.Batch) (order []int32, repeats table.Bitmap, err error) {
	columns, err := ranksOf(keys, batch)
	if err != nil {
		return nil, nil, err
	}
	order, repeats = sortedRows(columns, batch.Rows), make(table.Bitmap, batch.Rows/64+1)
places:
	for place := 1; place < len(order); place++ {
		for _, column := range columns {
			if column.ranks[order[place]] != column.ranks[order[place-1]] {
				continue places
			}
		}
		repeats.Add(place)
	}
	return order, repeats, nil
}
