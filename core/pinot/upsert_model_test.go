package pinot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"forebay/core/java"
	"forebay/core/pinot/ingest"
	"forebay/core/table"
)

// change is an event of the model's table. A zero count, an empty note and no tags are left out of its JSON.
type change struct {
	id, note    string
	time, count int
	tags        []int
	deletes     bool
}

func (c change) json() string {
	text := fmt.Sprintf(`{"id": %q, "ts": %d, "gone": %t`, c.id, c.time, c.deletes)
	if c.count != 0 {
		text += fmt.Sprintf(`, "count": %d`, c.count)
	}
	if c.note != "" {
		text += fmt.Sprintf(`, "note": %q`, c.note)
	}
	if c.tags != nil {
		text += fmt.Sprintf(`, "tags": [%d]`, c.tags[0])
	}
	return text + "}\n"
}

// row gives the columns count, gone, id, note, tags and ts, with their defaults.
func (c change) row() string {
	if c.count == 0 {
		c.count = math.MinInt32
	}
	if c.note == "" {
		c.note = "null"
	}
	if c.tags == nil {
		c.tags = []int{math.MinInt32}
	}
	return fmt.Sprintf(`[%d,%t,%q,%q,%s,%d]`, c.count, c.deletes, c.id, c.note, strings.ReplaceAll(fmt.Sprint(c.tags), " ", ","), c.time)
}

// upsertModel stores every change, and lists them all and the visible ones in the order of arrival.
// Without a strategy for the tags, the mode is FULL.
func upsertModel(changes []change, partitions int, tagsStrategy string) (all, visible []string) {
	type key struct {
		partition int
		id        string
	}
	changes = slices.Clone(changes)
	current := map[key]int{}
	for i := range changes {
		arriving := &changes[i]
		at, known := current[key{i % partitions, arriving.id}]
		old := changes[at]
		if known && arriving.time < old.time {
			continue
		}
		if tagsStrategy != "" && known && !old.deletes && !arriving.deletes {
			arriving.count += old.count
			unites := tagsStrategy == "UNION" && old.tags != nil && arriving.tags != nil
			if arriving.tags = slices.Concat(old.tags, arriving.tags); unites {
				slices.Sort(arriving.tags)
				arriving.tags = slices.Compact(arriving.tags)
			}
			if arriving.note == "" {
				arriving.note = old.note
			}
		}
		current[key{i % partitions, arriving.id}] = i
	}
	for i, c := range changes {
		all = append(all, c.row())
		if current[key{i % partitions, c.id}] == i && !c.deletes {
			visible = append(visible, all[i])
		}
	}
	return all, visible
}

func randomChanges(random *rand.Rand, count, keys int) []change {
	changes := make([]change, count)
	for i := range changes {
		changes[i] = change{
			id: fmt.Sprint("k", random.IntN(keys)), time: 1700000000000 + i/2 + random.IntN(keys),
			count: random.IntN(4), deletes: random.IntN(8) == 0,
		}
		if random.IntN(2) == 0 {
			changes[i].note = fmt.Sprint("note ", i)
		}
		if random.IntN(2) == 0 {
			changes[i].tags = []int{random.IntN(9)}
		}
	}
	return changes
}

func TestUpsertAgreesWithANaiveModel(t *testing.T) {
	for seed := range 40 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		count, keys, partitions := 1+random.IntN(300), 1+random.IntN(20), 1+random.IntN(3)
		tagsStrategy := []string{"", "APPEND", "UNION"}[seed%3]
		if seed < 3 {
			count, keys = 60_000, 3000 // many blocks, and enough replaced rows to be compacted
		}
		settings := `"mode": "FULL"`
		if tagsStrategy != "" {
			settings = `"mode": "PARTIAL", "partialUpsertStrategies": {"count": "INCREMENT", "tags": "` + tagsStrategy + `"}`
		}
		changes := randomChanges(random, count, keys)
		var events strings.Builder
		for _, c := range changes {
			events.WriteString(c.json())
		}
		input := configs{
			dimensions: "count:INT gone:BOOLEAN id:STRING note:STRING tags:INT[]", schema: keyedByID,
			table:  `, "upsertConfig": {"deleteRecordColumn": "gone", ` + settings + `}`,
			stream: `, "realtime.segment.flush.threshold.rows": "50"`,
		}.input(events.String())
		input.Partitions = partitions

		all, visible := upsertModel(changes, partitions, tagsStrategy)
		lean := allRows(ingestTexts(t, input, ingest.Options{}).Table, java.UTC)
		kept := ingestTexts(t, input, ingest.Options{KeepHidden: true}).Table
		whole := allRows(kept, java.UTC)
		if !slices.Equal(shownRows(&lean), visible) {
			t.Errorf("seed %d: the visible rows differ", seed)
		}
		if !slices.Equal(shownRows(&whole), all) {
			t.Errorf("seed %d: the stored rows differ", seed)
		}
		unhidden := slices.DeleteFunc(table.RowRange(0, kept.Rows), func(row int32) bool { return kept.Hidden.Has(int(row)) })
		if whole.Data = whole.Data.Take(unhidden); !slices.Equal(shownRows(&whole), visible) {
			t.Errorf("seed %d: the wrong rows are marked hidden", seed)
		}
	}
}
