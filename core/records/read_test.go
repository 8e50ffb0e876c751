package records

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"forebay/core/limits"
)

// transcript lists each record as "line value", then the diagnostics.
func transcript(size int, options Options, files ...File) string {
	var out strings.Builder
	found := read(&splitter{files: files, options: options, blockBytes: size}, func() func(*Block) func() error {
		scanner := Scanner{ExactFractions: true}
		return func(block *Block) func() error {
			var lines strings.Builder
			for record, tokens := range scanner.Records(block) {
				fmt.Fprintf(&lines, "%d %s\n", record.Line, scanner.Value(tokens))
			}
			return func() error {
				out.WriteString(lines.String())
				return nil
			}
		}
	})
	for _, d := range found {
		out.WriteString(d.Error() + "\n")
	}
	return out.String()
}

func transcriptOf(text string) string { return transcript(blockBytes, Options{}, TextFile("f", text)) }

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return packed.String()
}

func asUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestReading(t *testing.T) {
	const two = "1 {\"a\":1}\n2 {\"a\":2}\n"
	const cells = "2 {\"a\":\"1\",\"b\":\"x\"}\n"
	titled := func(lines string) string {
		return "f:1:1: note: " + lines + " above the header taken as a title and skipped [input/title-skipped]\n"
	}
	for _, c := range []struct{ name, text, want string }{
		{"lines", "{\"a\":1}\n{\"a\":2}", two},
		{"CRLF and BOM", "\ufeff{\"a\":1}\r\n{\"a\":2}\r\n\r\n", two},
		{"joined files", "\ufeff{\"a\":1}\n\ufeff{\"a\":2}\n", two},
		{"UTF-16", asUTF16("{\"a\":1}\n{\"a\":2}"), two},
		{"gzip members", gzipped("{\"a\":1}\n") + gzipped("{\"a\":2}\n"), two},
		{"array", "[{\"a\":1},\n {\"a\":2}]\n", two},
		{"pretty", "{\n\"a\": {\n  \"b\": [\n{}\n]}\n}\n\n{\n}", "1 {\"a\":{\"b\":[{}]}}\n8 {}\n"},
		{"exact", `{"a":9007199254740993,"b":-92233720368547758080,"c":0.10000000000000000001,"d":"\ud83d\ude00\u00e9\/\ud800"}`,
			`1 {"a":9007199254740993,"b":-92233720368547758080,"c":0.10000000000000000001,"d":"😀é/?"}` + "\n"},
		{"repeated key", `{"a":{"x":1},"b":2,"\u0061":{"y":[3]}}`, `1 {"a":{"y":[3]},"b":2}` + "\n"},
		{"array where a broken record repeated a key", "{\"a\":{\"x\":1,\"x\":?}}\n{\"a\":[1,2]}",
			"2 {\"a\":[1,2]}\nf:1:17: warning: expected a value; the record is skipped [input/broken-record]\n"},
		{"cut line", "{\"a\":\n{\"a\":2}\n{\"a\":3}",
			"2 {\"a\":2}\n3 {\"a\":3}\nf:1:6: warning: the record ends before its brackets are closed; the record is skipped [input/broken-record]\n"},
		{"broken first line", "a\":1}\n{\"a\":2}",
			"2 {\"a\":2}\nf:1:1: warning: expected a JSON object; the record is skipped [input/broken-record]\n"},
		{"array among lines", "{\"a\":1}\n[{\"a\":2}]",
			"1 {\"a\":1}\nf:2:1: warning: expected a JSON object; the record is skipped [input/broken-record]\n"},
		{"trailing text", "{\"a\":1} é x\n{\"a\":2}", two + "f:1:9: warning: the text after the object is ignored [input/trailing-text]\n"},
		{"broken pretty element", "[\n  {\n    \"a\": 1,\n    \"b\": [\n      {}\n    ],\n  },\n  {\"a\": 2}\n]",
			"8 {\"a\":2}\nf:7:3: warning: expected a key in double quotes; the record on lines 2 to 7 is skipped [input/broken-record]\n"},
		{"broken element on one line", `[{"a":x,"b":[{},{}]},{"a":2}]`,
			"1 {\"a\":2}\nf:1:7: warning: expected a value; the record is skipped [input/broken-record]\n"},
		{"cut array", "[{\"a\":1},\n{\"a\":2},", two + "f:2:7: warning: the array is not closed, so the file may be incomplete [input/cut-short]\n"},
		{"Latin-1", "{\"a\":1}\n{\"a\":\"\xe9\"}", "1 {\"a\":1}\nf:2:7: warning: the text is not UTF-8; the record is skipped [input/encoding]\n"},
		{"too deep", `{"a":` + strings.Repeat("[", 1<<20), "f:1:261: warning: the record nests deeper than the limit of 256 levels; " +
			"the record is skipped [limit/nesting]\nf: error: no record could be read [input/no-records]\n"},
		{"empty", " \n", "f: error: there are no records [input/no-records]\n"},
		{"prose", "not events\nat all\n", "f:1:1: error: the text is not JSON, CSV or TSV [input/unknown-format]\n"},
		{"workbook", "PK\x03\x04…", "f:1:1: error: the file is a zip archive or an Excel workbook [input/unknown-format]\n"},
		{"cut gzip", gzipped(strings.Repeat("{}\n", 99))[:20], "f: error: the gzip data ends early, so the file is incomplete [input/cut-short]\n"},

		{"CSV", "a,b\n1,x\n", cells},
		{"TSV", "a\tb\r\n1\tx\r\n\t\r\n", cells},
		{"blanks after commas", "a, b\n1, \"x\"", cells},
		{"delimiter at every line's end", "a,b,\n1,x,\n", cells},
		{"decimal commas", "a;b\n1,5;2,5\n", "2 {\"a\":\"1,5\",\"b\":\"2,5\"}\n"},
		{"one column", "id\n1\n2,3\n4\n", "2 {\"id\":\"1\"}\n4 {\"id\":\"4\"}\n" +
			"f:3:3: warning: the row has 2 cells and the header 1; the record is skipped [input/broken-record]\n"},
		{"quotes", "a,b\n\"x,\"\"y\"\"\r\nz\",5\" disk\n\"\",2", "2 {\"a\":\"x,\\\"y\\\"\\nz\",\"b\":\"5\\\" disk\"}\n4 {\"a\":null,\"b\":\"2\"}\n"},
		{"bare quotes in TSV", "a\tb\n\"Hi\" there\tx\n", "2 {\"a\":\"\\\"Hi\\\" there\",\"b\":\"x\"}\n"},
		{"title", "Sales,\n\na,b\n1,x\n", "4 {\"a\":\"1\",\"b\":\"x\"}\nf:1:1: note: 1 line above the header taken as a title and skipped [input/title-skipped]\n"},
		{"title with a comma", "Sales, March\na,b,c\n1,x,y\n", "3 {\"a\":\"1\",\"b\":\"x\",\"c\":\"y\"}\n" + titled("1 line")},
		{"details of an export", "Report,Sales,\nDate,2024-01-01,\n,,\na,b,c\n1,x,y\n", "5 {\"a\":\"1\",\"b\":\"x\",\"c\":\"y\"}\n" + titled("2 lines")},
		{"names of groups", "Who,,What,\na,b,c,d\n1,x,,\n", "3 {\"a\":\"1\",\"b\":\"x\",\"c\":null,\"d\":null}\n" + titled("1 line")},
		{"index column above words", ",b\nx,none\ny,1\n", "2 {\"column_1\":\"x\",\"b\":\"none\"}\n3 {\"column_1\":\"y\",\"b\":\"1\"}\n"},
		{"stray comma in the first row", "a,b\nx,y,none\nz,1\n", "3 {\"a\":\"z\",\"b\":\"1\"}\n" +
			"f:2:5: warning: the row has 3 cells and the header 2; the record is skipped [input/broken-record]\n"},
		{"only the first name", "a,\n1,2\n", "2 {\"a\":\"1\",\"column_2\":\"2\"}\n"},
		{"one column of decimal commas", "a\n1,5\n2\n3,5\n", "2 {\"a\":\"1,5\"}\n3 {\"a\":\"2\"}\n4 {\"a\":\"3,5\"}\n"},
		{"invisible in names", "\ufeff\ufeffa\u00a0,\u200bb\n1,x\n", cells},
		{"joined CSV", "\ufeffa,b\n1,x\n\ufeffa,b\n", cells + "f:3:1: warning: the header row is repeated, and skipped [input/repeated-header]\n"},
		{"dates and no header", "x,2024-01-01\n", "f:1:1: warning: the first row is read as the header, but \"2024-01-01\" looks like data [input/no-header]\n" +
			"f: error: there are no records [input/no-records]\n"},
		{"Markdown table", "| a | b |\n|---|---|\n| 1 | x |\n", "f:1:1: error: the text is a table drawn for reading, as in Markdown or a SQL shell [input/unknown-format]\n"},
		{"names", ",a,a\n1,2,3\n", "2 {\"column_1\":\"1\",\"a\":\"2\",\"a_column_3\":\"3\"}\n" +
			"f:1:1: warning: the header repeats \"a\"; column 3 is read as \"a_column_3\" [input/repeated-name]\n"},
		{"unclosed quote", "a,b\n1,\"x\n2,\"y\"\n", "3 {\"a\":\"2\",\"b\":\"y\"}\nf:2:3: warning: the quoted cell is not closed; the record is skipped [input/broken-record]\n"},
		{"short row", "a,b\n1,x\n2,y\n3\n", cells + "3 {\"a\":\"2\",\"b\":\"y\"}\n4 {\"a\":\"3\"}\n" +
			"f:4:1: warning: the row has fewer cells than the header; the last columns are read as empty [input/short-row]\n"},
		{"short of a column without a name", "a,b,\n1,x\n2,y,\n3,z,\n", cells + "3 {\"a\":\"2\",\"b\":\"y\"}\n4 {\"a\":\"3\",\"b\":\"z\"}\n" +
			"f:2:1: warning: the row has fewer cells than the header; the last columns are read as empty [input/short-row]\n"},
		{"CR alone", "a,b\r1,x\r", cells},
		{"CR alone in JSON", "{\"a\":1}\r{\"a\":2}\r", two},
		{"doubled CR", "a,b\r\r\n1,x\r\r\n", cells},
		{"fenced CSV", "```csv\na,b\n1,x\n```\n", "3" + cells[1:]},
		{"fenced array", "\n```json\n[{\"a\":1}]\n```", "3 {\"a\":1}\n"},
		{"fence alone", "```", "f: error: there are no records [input/no-records]\n"},
		{"total", "a,b\n1,x\nTotal,\n", cells + "3 {\"a\":\"Total\",\"b\":null}\n" +
			"f:3:1: warning: the last row looks like a total, but is read as a record [input/total-row]\n"},
		{"header alone", "a,b\n", "f: error: there are no records [input/no-records]\n"},
	} {
		if got := transcriptOf(c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestCarriageReturnsEndLinesInEveryBlock(t *testing.T) {
	if got := transcriptOf("a,b\r" + strings.Repeat("1,x\r", blockBytes/2)); strings.Count(got, "\n") != blockBytes/2 {
		t.Errorf("got %s", got[max(0, len(got)-200):])
	}
}

func TestManyBrokenRecordsAreCounted(t *testing.T) {
	got := transcriptOf(strings.Repeat("{x}\n", 1500) + "{}")
	want := "f:21:2: warning: 1,480 more broken records skipped, from here on; 1,500 of 1,501 in all [input/broken-record]\n"
	if !strings.HasSuffix(got, want) || strings.Count(got, "\n") != mostListed+2 {
		t.Errorf("got %s", got)
	}
}

func TestSizeLimits(t *testing.T) {
	record := func(size int) string { return `{"a":"` + strings.Repeat("x", size-8) + "\"}\n" }
	if got := transcriptOf("{}\n" + record(limits.RecordBytes) + "{}\n"); !strings.HasSuffix(got, "x\"}\n3 {}\n") {
		t.Errorf("a record at the limit: %s", got[max(0, len(got)-200):])
	}
	want := "1 {}\nf:2:1: error: the record is over the limit of 16 MiB [limit/record-size]\n"
	if got := transcriptOf("{}\n" + record(limits.RecordBytes+1<<20)); got != want {
		t.Errorf("a record over the limit: %.200s", got)
	}
	want = "f: error: the events are over the limit of 1 MiB, uncompressed [limit/input-size]\n"
	if got := transcript(blockBytes, Options{MaxBytes: 1 << 20}, TextFile("f", gzipped(strings.Repeat(record(99), 20_000)))); !strings.HasSuffix(got, want) {
		t.Errorf("input over the limit: %s", got[max(0, len(got)-200):])
	}
}
