package times

import (
	"errors"
	"fmt"

	"forebay/core/java"
)

// FloorInChunks gives some rows the start of their instant's bucket, but none before the start of its chunk.
// It stops at the first row that fails.
func FloorInChunks(buckets, chunks Granularity, rows []int32, instants, starts []int64) (failed int32, err error) {
	bucketWidth, bucketsAreEven := buckets.(even)
	if chunkWidth, chunksAreEven := chunks.(even); bucketsAreEven && chunksAreEven {
		// The wider is a multiple of the narrower, which so decides alone.
		width := int64(min(bucketWidth, chunkWidth))
		for _, row := range rows {
			starts[row] = instants[row] - java.FloorMod(instants[row], width)
		}
		return 0, nil
	}
	var chunk Interval // that of the last row most often holds the next one too
	for _, row := range rows {
		instant := instants[row]
		if !chunk.Holds(instant) {
			start, startErr := chunks.Floor(instant)
			end, endErr := chunks.Next(start)
			if chunk = (Interval{start, end}); startErr != nil || endErr != nil {
				return row, errors.Join(startErr, endErr)
			}
		}
		start, err := buckets.Floor(instant)
		if err != nil {
			return row, err
		}
		if starts[row] = max(start, chunk.Start); !chunk.Holds(starts[row]) || !chunk.Holds(instant) {
			return row, fmt.Errorf("the granularity moves %s out of its time chunk", Format(instant))
		}
	}
	return 0, nil
}
