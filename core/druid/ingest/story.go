package ingest

import (
	"cmp"
	"sort"
	"strconv"

	"forebay/core/api"
	"forebay/core/explain"
	"forebay/core/jsondoc"
	"forebay/core/table"
)

// outcome is what became of an event.
type outcome string

const (
	stored     outcome = "stored"
	aggregated outcome = "aggregated"
	filtered   outcome = "filtered"
	dropped    outcome = "dropped"
)

// story is what a traced run keeps of each event. It is small, and put into words only when it is shown.
type story struct {
	line int
	// group numbers its stored row from 1.
	group int
	// verdict is nil if there is nothing to say but its row. Events may share one.
	verdict *verdict
}

// verdict is an event's outcome, with the setting that decided it, if one did, and the reason in words.
type verdict struct {
	outcome outcome
	setting *jsondoc.Node
	detail  string
}

// chronicle holds the stories of all events.
type chronicle struct {
	stories []story
	// openers holds the event that opens each stored row.
	openers []int
	// files holds the name of each file, and fileStarts its first event.
	files      []string
	fileStarts []int
	// probed holds the values of the plan's probes for each event, if there are any.
	probed        [][]string
	rollupSetting *jsondoc.Node
}

// add takes the stories of a worker, and the stored row of each of its rows.
func (c *chronicle) add(w *worker, groups []uint32) {
	first := len(c.stories)
	if c.files == nil || c.files[len(c.files)-1] != w.block.File {
		c.files, c.fileStarts = append(c.files, w.block.File), append(c.fileStarts, first)
	}
	c.stories = append(table.WithRoom(c.stories, max(len(w.stories), w.block.Expected()-first)), w.stories...)
	c.openers = table.WithRoom(c.openers, len(groups))
	for position, group := range groups {
		event := first + w.decoded[w.kept[position]].Ordinal
		if c.stories[event].group = int(group) + 1; int(group) == len(c.openers) {
			c.openers = append(c.openers, event)
		}
		if w.probes != nil {
			c.probed = append(append(c.probed, make([][]string, event-len(c.probed))...), w.probed[position])
		}
	}
}

func (c *chronicle) place(event int) explain.Place {
	return explain.Place{File: c.files[sort.SearchInts(c.fileStarts, event+1)-1], Line: c.stories[event].line}
}

// verdictOn adds what rollup did to an event.
func (c *chronicle) verdictOn(event int) verdict {
	s := &c.stories[event]
	v := *cmp.Or(s.verdict, &verdict{outcome: stored})
	if s.group == 0 || c.openers[s.group-1] == event {
		return v
	}
	if v.detail != "" {
		v.detail = "; " + v.detail
	}
	return verdict{aggregated, c.rollupSetting, "it is rolled up into the row of line " + strconv.Itoa(c.stories[c.openers[s.group-1]].line) + v.detail}
}

func (c *chronicle) traceTable(namesFiles bool) api.Table {
	t, events := api.Table{Name: "trace", Data: table.Batch{Rows: len(c.stories)}}, counting(len(c.stories))
	add := func(name, typeName string, cell func(event int) table.Value) {
		show := func(event table.Value, _ *api.Room) table.Value { return cell(int(event.Int())) }
		t.Columns, t.Data = append(t.Columns, api.Column{Name: name, Type: typeName, Show: show}), t.Data.Beside(events)
	}
	addText := func(name string, text func(event int) string) {
		add(name, "STRING", func(event int) table.Value { return table.OfString(text(event)) })
	}
	add("line", "LONG", func(event int) table.Value { return table.OfLong(int64(c.stories[event].line)) })
	addText("outcome", func(event int) string { return string(c.verdictOn(event).outcome) })
	addText("setting", func(event int) string {
		if setting := c.verdictOn(event).setting; setting != nil {
			return setting.Path()
		}
		return ""
	})
	addText("detail", func(event int) string { return c.verdictOn(event).detail })
	if namesFiles {
		addText("file", func(event int) string { return c.place(event).File })
	}
	return t
}

// counting gives a column that holds the number of each row.
func counting(rows int) table.Column {
	numbers := table.Blank(table.Long, rows)
	for row := range numbers.Ints {
		numbers.Ints[row] = int64(row)
	}
	return numbers
}
