package catalog_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"forebay/core/api"
)

func (l language) fuzz(f *testing.F) {
	for _, sample := range l.samples(f) {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) { l.run(t, text) })
}

func FuzzPinotSQL(f *testing.F)        { pinotSQL.fuzz(f) }
func FuzzPinotTransform(f *testing.F)  { pinotTransform.fuzz(f) }
func FuzzDPL(f *testing.F)             { dplQuery.fuzz(f) }
func FuzzDruidExpression(f *testing.F) { druidExpression.fuzz(f) }
func FuzzDruidFlattening(f *testing.F) { druidFlattening.fuzz(f) }

// explain asks for each explanation of a run.
func explain(t *testing.T, operation string, files, options texts, place uint8) {
	row, column := place%4+1, []string{"", ":id", ":1", ":ts"}[place/4%4]
	for name, text := range (texts{"why": fmt.Sprint(row, column), "follow": fmt.Sprint(row), "until": fmt.Sprint(row)}) {
		options[name] = text
		run(t, operation, files, options)
		delete(options, name)
	}
}

func FuzzPinotConfigs(f *testing.F) {
	for i, path := range append(filesAt(f, "examples/*/table.json"), filesAt(f, "conformance/pinot/cases/*/table.json")...) {
		f.Add(read(f, filepath.Dir(path), "schema.json"), read(f, path), firstEvents(f, path), uint8(i))
	}
	f.Fuzz(func(t *testing.T, schema, table, events string, place uint8) {
		files := texts{"schema": schema, "table": table, "events": events}
		if response := run(t, "pinot/run", files, texts{"trace": "true", "partitions": "2"}); response.Outcome() == api.Done {
			explain(t, "pinot/run", files, texts{}, place)
		}
	})
}

func FuzzDruidSpec(f *testing.F) {
	for i, path := range filesAt(f, "conformance/druid/recorded/*/spec.json") {
		f.Add(read(f, path), firstEvents(f, path), uint8(i))
	}
	f.Fuzz(func(t *testing.T, spec, events string, place uint8) {
		files := texts{"spec": spec, "events": events}
		if response := run(t, "druid/run", files, texts{"trace": "true"}); response.Outcome() == api.Done {
			explain(t, "druid/run", files, texts{}, place)
		}
	})
}

func FuzzExplainedQuery(f *testing.F) {
	f.Add("SELECT id, sum(d) FROM t WHERE n > 0 GROUP BY id ORDER BY 2", "n>0 | eval e=d*2 | stats sum(e) by id | sort id", uint8(0))
	f.Add("SELECT * FROM t LIMIT 1, 2", "| mvexpand tags | dedup id | append [| makeresults] | table id ts", uint8(5))
	f.Add("SET useMultistageEngine=true; SELECT a.id FROM t a JOIN t b ON a.id = b.id", "| join id [search *] | top id", uint8(9))
	f.Fuzz(func(t *testing.T, sql, query string, place uint8) {
		explain(t, "pinot/run", pinotFiles(""), texts{"sql": sql}, place)
		explain(t, "dpl/run", texts{"events": events}, texts{"query": query}, place)
	})
}

// FuzzOption gives any text to any option of any operation.
func FuzzOption(f *testing.F) {
	requests := map[string][2]texts{
		"infer": {{"events": events}}, "pinot/run": {pinotFiles("")}, "druid/run": {druidFiles("", "")},
		"pinot/JsonToPinotSchema": {{"jsonFile": events}, {"pinotSchemaName": "t"}},
		"druid/spec":              {{"proto": read(f, filesAt(f, "examples/druid-plain-proto/*.proto")[0])}, {"message": "Reading", "timestamp": "header.sent_at"}},
		"dpl/run":                 {{"events": events}, {"query": "*"}}, "dpl/spark": {{"events": events}, {"query": "*", "job": "true"}},
		"hbase/shell":      {{"script": "create 't','f'\nput 't','r','f:q','v'\n"}, {"picture": "true"}},
		"clickhouse/build": {{"events": events, "ddl": "CREATE TABLE t (id Int8, s String) ENGINE MergeTree ORDER BY id"}, {"skip-unknown": "true"}},
	}
	var options [][2]string
	for _, operation := range operations {
		for _, option := range operation.Options {
			if _, given := requests[operation.Name]; given && option.Type != api.Switch {
				options = append(options, [2]string{operation.Name, option.Name})
			}
		}
	}
	for i := range options {
		for _, text := range []string{"1:id", "events:2", "1,2", "1.5KiB", `{"s":"x"}`, "a=kafka://h:1/t", "a STRUCT<b: ARRAY<DECIMAL(9,2)>>, `c` INT", "+03:00"} {
			f.Add(uint8(i), text)
		}
	}
	f.Fuzz(func(t *testing.T, pick uint8, text string) {
		picked := options[int(pick)%len(options)]
		request, given := requests[picked[0]], texts{}
		maps.Copy(given, request[1])
		given[picked[1]] = text
		run(t, picked[0], request[0], given)
	})
}

// FuzzEvents infers configs for the events, and runs the events with them.
func FuzzEvents(f *testing.F) {
	for _, path := range append(filesAt(f, "conformance/pinot/cases/inferred-*/events.*"), filesAt(f, "examples/*/*.log")...) {
		lines := strings.SplitAfter(read(f, path), "\n")
		f.Add(strings.Join(lines[:min(len(lines), 3)], ""))
	}
	f.Add(`{"before":null,"after":{"id":1},"source":{"lsn":5,"ts_ms":1},"op":"c","ts_ms":1700000000000}`)
	f.Fuzz(func(t *testing.T, events string) {
		for engine, operation := range (texts{"pinot": "pinot/run", "druid": "druid/run", "clickhouse": "clickhouse/build"}) {
			files := texts{"events": events}
			for _, file := range run(t, "infer", files, texts{"to": engine, "fields": "true"}).Files {
				files[strings.NewReplacer("table.sql", "ddl", ".json", "").Replace(file.Name)] = file.Text
			}
			run(t, operation, files, nil)
		}
		run(t, "pinot/JsonToPinotSchema", texts{"jsonFile": events}, texts{"pinotSchemaName": "t"})
		run(t, "dpl/run", texts{"events": events}, texts{"query": "* | spath"})
	})
}

func FuzzProto(f *testing.F) {
	for _, path := range filesAt(f, "cmd/protoc-gen-druid-spec/testdata/*/*.proto") {
		f.Add(read(f, path))
	}
	f.Fuzz(func(t *testing.T, proto string) {
		run(t, "druid/spec", texts{"proto": proto}, texts{"samples": "true", "ready": "true"})
	})
}

func FuzzProtobufMessage(f *testing.F) {
	const proto = `syntax = "proto3"; import "google/protobuf/struct.proto"; import "google/protobuf/timestamp.proto";
message M { int64 ts = 1; M inner = 2; repeated sint32 n = 3; map<string, bytes> m = 4; google.protobuf.Value v = 5;
google.protobuf.Timestamp at = 6; enum E { A = 0; } E e = 7; float f = 8; }`
	const spec = `{"type":"index_parallel","spec":{"dataSchema":{"dataSource":"t","timestampSpec":{"column":"ts"},"dimensionsSpec":{"useSchemaDiscovery":true}},
"ioConfig":{"type":"index_parallel","inputSource":{"type":"local","baseDir":".","filter":"*"},"inputFormat":{"type":"protobuf","protoBytesDecoder":{"type":"file","descriptor":"file:///m.desc","protoMessageType":"M"}}}}}`
	f.Add([]byte("\x08\x01\x12\x02\x08\x02\x1a\x02\x01\x02\x22\x06\x0a\x01a\x12\x01b\x2a\x02\x20\x01\x32\x02\x08\x05\x38\x09"))
	f.Fuzz(func(t *testing.T, message []byte) {
		run(t, "druid/run", texts{"spec": spec, "proto": proto, "events": string(message)}, nil)
	})
}

func FuzzClickHouse(f *testing.F) {
	for table := range strings.SplitSeq(read(f, filesAt(f, "conformance/clickhouse/parts/testdata/tables.sql")[0]), ";\n") {
		f.Add(table, `{"id":1,"s":"x","t":"2024-01-02 03:04:05"}`)
	}
	f.Fuzz(func(t *testing.T, ddl, events string) {
		run(t, "clickhouse/build", texts{"ddl": ddl, "events": events}, texts{"rows": "true", "skip-unknown": "true"})
	})
}

// FuzzQuotedArgument reaches the small parsers of functions, such as those of subnets and formats, without breaking the query.
func FuzzQuotedArgument(f *testing.F) {
	type slot struct {
		language
		before, after string
	}
	var slots []slot
	for _, l := range []language{pinotTransform, dplQuery, druidExpression} {
		for _, sample := range l.samples(f) {
			for _, at := range regexp.MustCompile(`'[^']*'|"[^"]*"`).FindAllStringIndex(sample, 3) {
				f.Add(uint16(len(slots)), sample[at[0]+1:at[1]-1])
				slots = append(slots, slot{l, sample[:at[0]+1], sample[at[1]-1:]})
			}
		}
	}
	f.Fuzz(func(t *testing.T, pick uint16, text string) {
		picked := slots[int(pick)%len(slots)]
		picked.run(t, picked.before+text+picked.after)
	})
}
