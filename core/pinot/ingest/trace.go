package ingest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/jsondoc"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// outcome is what finally became of an event.
type outcome string

const (
	visible    outcome = "stored"
	replaced   outcome = "replaced"
	merged     outcome = "merged"
	outOfOrder outcome = "out of order"
	deleted    outcome = "deleted"
	duplicate  outcome = "duplicate"
	aggregated outcome = "aggregated"
	filtered   outcome = "filtered"
	dropped    outcome = "dropped"
)

// verdict is an outcome with the setting that decided it, if one did, and the reason in words.
type verdict struct {
	outcome outcome
	setting *jsondoc.Node
	detail  string
}

// ruling is a verdict as a story keeps it. It has no pointers for the collector to follow, and no words until they are read.
type ruling struct {
	// verdict is a place in trace.verdicts. If line is not zero, that of file takes the place of the %s in its detail.
	verdict, line, file int32
}

// story is what happened to the rows of one event.
type story struct {
	line, file int
	rows, live int32
	// shown is the ruling on its latest row that was stored, lost that on the latest one that is not visible,
	// and damage the first thing that was changed on the way.
	shown, lost, damage ruling
}

// trace holds a story for each event. A nil trace records nothing.
type trace struct {
	stories []story
	// verdicts starts with the blank one, and shared lists those that many rulings have.
	verdicts []verdict
	shared   []int32
	families
}

func newTrace() *trace { return &trace{verdicts: []verdict{{}}} }

// rule keeps a verdict that is worded for one event.
func (t *trace) rule(v verdict) ruling {
	t.verdicts = append(t.verdicts, v)
	return ruling{verdict: int32(len(t.verdicts) - 1)}
}

// cite keeps a verdict whose words many events share. They may name the line of another row.
func (t *trace) cite(v verdict, other *stored.Origin) (r ruling) {
	if at := slices.IndexFunc(t.shared, func(place int32) bool { return t.verdicts[place] == v }); at >= 0 {
		r.verdict = t.shared[at]
	} else {
		r = t.rule(v)
		t.shared = append(t.shared, r.verdict)
	}
	if other != nil {
		r.line, r.file = int32(other.Line), other.File
	}
	return r
}

func (t *trace) begin(w *worker, file int) {
	if t == nil {
		return
	}
	if t.stories == nil {
		t.stories = make([]story, 0, w.block.Expected())
	}
	t.stories = append(t.stories, make([]story, w.block.Count)...)
	stories := t.stories[w.block.FirstOrdinal:]
	for _, event := range w.events {
		stories[event.Ordinal] = story{line: event.Line, file: file}
	}
	for i := range w.block.Messages {
		if m := &w.block.Messages[i]; m.IsTombstone() {
			stories[i] = story{line: m.Line, file: file, lost: t.rule(verdict{dropped, nil, "its value is null, which Pinot passes over"})}
		}
	}
	for _, broken := range w.block.Broken {
		stories[broken.Ordinal] = story{line: broken.Line, file: file, lost: t.rule(verdict{dropped, nil, "it cannot be read: " + broken.Reason})}
	}
}

func (t *trace) addRow(record int, r ruling) {
	story := &t.stories[record]
	story.rows++
	if t.verdicts[r.verdict].outcome == visible {
		story.shown, story.live = r, story.live+1
	} else {
		story.lost = r
	}
}

// hide takes back a row that was visible.
func (t *trace) hide(row stored.Origin, r ruling) {
	story := &t.stories[t.visits[row.Visit].record]
	story.lost, story.live = r, story.live-1
}

func (t *trace) addMark(record int, m *mark) {
	if t == nil {
		return
	}
	switch story := &t.stories[record]; {
	case m.outcome == dropped:
		story.rows, story.lost = 0, t.rule(verdict{dropped, m.setting, m.describe(m).Message})
	case m.outcome == filtered:
		if story.rows++; story.lost.verdict == 0 {
			story.lost = t.cite(verdict{filtered, m.setting, "the filter is true for it"}, nil)
		}
	case story.damage.verdict == 0:
		story.damage = t.rule(verdict{setting: m.setting, detail: m.describe(m).Message})
	}
}

// verdict gives the last word on an event.
func (t *trace) verdict(record int, files []string) verdict {
	v, words := t.tell(nil, record, files)
	v.detail = string(words)
	return v
}

// tell is verdict with the detail appended to a buffer.
func (t *trace) tell(words []byte, record int, files []string) (verdict, []byte) {
	s := &t.stories[record]
	final, damage := s.lost, &t.verdicts[s.damage.verdict]
	if s.live > 0 {
		final = s.shown
	}
	v := t.verdicts[final.verdict]
	if s.live > 0 && v.setting == nil {
		v.setting = damage.setting
	}
	switch rows := int(s.rows); {
	case rows > 1 && s.live == s.rows:
		words = append(words, "it is unnested into "+diag.Plural(rows, "row")...)
	case rows > 1:
		words = fmt.Appendf(words, "it is unnested into %s and keeps %s; for the last one to go, ", diag.Plural(rows, "row"), diag.Thousands(int(s.live)))
		words = t.word(words, s.lost, s.file, files)
	default:
		words = t.word(words, final, s.file, files)
	}
	if damage.detail != "" {
		words = append(append(words, "; "...), damage.detail...)
	}
	return v, words
}

func (t *trace) word(words []byte, r ruling, file int, files []string) []byte {
	detail := t.verdicts[r.verdict].detail
	if r.line == 0 {
		return append(words, detail...)
	}
	before, after, _ := strings.Cut(detail, "%s")
	return append(appendLine(append(words, before...), int(r.line), int(r.file), file, files), after...)
}

// appendLine names a line, and its file unless the reader is there.
func appendLine(words []byte, line, file, readersFile int, files []string) []byte {
	if words = strconv.AppendInt(append(words, "line "...), int64(line), 10); file != readersFile {
		words = append(append(words, " of "...), files[file]...)
	}
	return words
}

func (t *trace) table(files []string) *api.Table {
	if t == nil {
		return nil
	}
	rows := len(t.stories)
	coded := func() table.Column { return table.Column{Kind: table.String, Codes: make([]uint32, rows)} }
	lines, details := table.Blank(table.Long, rows), table.Blank(table.String, rows)
	outcomes, settings, names := coded(), coded(), coded()
	codes := map[*jsondoc.Node]uint32{nil: 0}
	settings.Texts, names.Texts = []string{""}, files
	var (
		arena table.Arena
		v     verdict
		words []byte
	)
	for row := range t.stories {
		v, words = t.tell(words[:0], row, files)
		code, known := codes[v.setting]
		if !known {
			code = uint32(len(codes))
			codes[v.setting], settings.Texts = code, append(settings.Texts, v.setting.Path())
		}
		if !slices.Contains(outcomes.Texts, string(v.outcome)) {
			outcomes.Texts = append(outcomes.Texts, string(v.outcome))
		}
		lines.Ints[row], names.Codes[row], details.Texts[row] = int64(t.stories[row].line), uint32(t.stories[row].file), arena.Text(table.View(words))
		outcomes.Codes[row], settings.Codes[row] = uint32(slices.Index(outcomes.Texts, string(v.outcome))), code
	}
	result := &api.Table{
		Name: "trace",
		Columns: []api.Column{
			{Name: "line", Type: "LONG"}, {Name: "outcome", Type: "STRING"}, {Name: "setting", Type: "STRING"}, {Name: "detail", Type: "STRING"},
		},
		Data: table.Batch{Rows: rows, Columns: []table.Column{lines, outcomes, settings, details}},
	}
	if len(files) > 1 {
		result.Columns = append(result.Columns, api.Column{Name: "file", Type: "STRING"})
		result.Data.Columns = append(result.Data.Columns, names)
	}
	return result
}
