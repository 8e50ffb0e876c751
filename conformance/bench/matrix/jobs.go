package matrix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// job is one piece of work, as Forebay and DuckDB are each asked for it.
type job struct {
	name, operation string
	// role is the name under which the operation takes the input, if not events.
	role           string
	files, options map[string]string
	// format is how the rows are written, if not as the JSON response.
	format string
	// peer is DuckDB's query, which knows the input as t. Without one, only growth is judged.
	peer string
	// columns are declared to DuckDB, if they are not those of an event.
	columns string
	answer  answerKind
	// goal is the least ratio, if it is above 1.
	goal float64
}

// suite is jobs on the same input.
type suite struct {
	title, key string
	shape      *shape
	jobs       []job
	// usually lists the interfaces of a default run.
	usually []*via
	// loaded says that the page and the package load the input once, and only the queries are timed.
	loaded bool
	// fraction divides the sizes, for jobs that do much for each byte.
	fraction int
}

func suites() (all []suite) {
	for _, s := range []*shape{plain, wide, nested, shuffled, sparse, escaped, foreign, distinct, hot, gzipped, orders} {
		usually := []*via{cli}
		if s == plain || s == orders {
			usually = interfaces
		}
		jobs := []job{inference(s), upsertSum, stats(s), rollup(s)}
		if s == orders {
			jobs = append(jobs, loading)
		}
		all = append(all, suite{title: "Reading events", key: "read", shape: s, jobs: jobs, usually: usually})
	}
	return append(all,
		suite{title: "Upsert strategies", key: "strategy", shape: plain, jobs: strategies(), usually: []*via{cli}, fraction: 2},
		suite{title: "SQL", key: "sql", shape: orders, jobs: sqlJobs, usually: []*via{cli, page}, loaded: true, fraction: 2},
		suite{title: "DPL commands", key: "dpl", shape: orders, jobs: commandJobs(), usually: []*via{cli}, fraction: 4},
		suite{title: "DPL commands", key: "dpl", shape: accessLog, jobs: logJobs, usually: []*via{cli}, fraction: 2},
		suite{title: "Writing every row", key: "write", shape: orders, jobs: writing("json", "jsonl", "csv", "table"), usually: []*via{cli}, fraction: 2},
		suite{title: "Writing every row", key: "write", shape: escaped, jobs: writing("json", "csv"), usually: []*via{cli}, fraction: 2},
		suite{title: "Writing every row", key: "write", shape: foreign, jobs: writing("csv", "table"), usually: []*via{cli}, fraction: 2},
		suite{title: "Writing every row", key: "export", shape: orders, jobs: writing("csv"), usually: []*via{page, npm}, loaded: true, fraction: 4},
		suite{title: "Other operations", key: "other", shape: plain, jobs: otherJobs, usually: []*via{cli}, fraction: 4},
		suite{title: "Other operations", key: "other", shape: script, jobs: []job{hbaseShell}, usually: []*via{cli, page}, fraction: 40},
		suite{title: "Other operations", key: "other", shape: messages, jobs: []job{druidSpec}, usually: []*via{cli, page}, fraction: 100},
		suite{title: "Other operations", key: "other", shape: fieldSpecs, jobs: []job{pinotCheck}, usually: []*via{cli, page}, fraction: 125},
		suite{title: "Explanations", key: "explain", shape: plain, jobs: explanations(), usually: []*via{cli}, fraction: 4},
	)
}

func inference(s *shape) job {
	j := job{name: "infer", operation: "infer", peer: "SELECT column_name, column_type FROM (DESCRIBE FROM t)", answer: fieldTypes, goal: 3}
	if s == nested {
		j.peer = "SELECT column_name, column_type FROM (DESCRIBE SELECT unnest(t, recursive := true, keep_parent_names := true) FROM t)"
	}
	return j
}

const (
	idAndNote = `{"name": "id", "dataType": "STRING"}, {"name": "note", "dataType": "STRING", "maxLength": 100000}`
	upsertAll = `"upsertConfig": {"mode": "FULL"}`
)

// pinotFiles makes a table of ts, amount and the dimensions. With a setting, its key is id.
func pinotFiles(dimensions, setting string) map[string]string {
	key := ""
	if setting != "" {
		key, setting = `"primaryKeyColumns": ["id"],`, setting+`, "routing": {"instanceSelectorType": "strictReplicaGroup"},`
	}
	return map[string]string{
		"schema": `{"schemaName": "t", ` + key + ` "dimensionFieldSpecs": [` + dimensions + `], "metricFieldSpecs": [{"name": "amount", "dataType": "DOUBLE"}],
			"dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG", "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}`,
		"table": `{"tableName": "t", "tableType": "REALTIME", "tenants": {}, "metadata": {}, ` + setting + `
			"segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
			"tableIndexConfig": {"nullHandlingEnabled": true, "streamConfigs": {"streamType": "kafka", "stream.kafka.topic.name": "t",
				"stream.kafka.broker.list": "localhost:9092", "stream.kafka.consumer.prop.auto.offset.reset": "smallest",
				"stream.kafka.consumer.factory.class.name": "org.apache.pinot.plugin.stream.kafka30.KafkaConsumerFactory",
				"stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder"}}}`,
	}
}

var upsertSum = job{
	name: "upsert and sum", operation: "pinot/run", files: pinotFiles(idAndNote, upsertAll), goal: 2,
	options: map[string]string{"sql": "SELECT COUNT(*), SUM(amount), SUM(LENGTH(note)) FROM t"},
	peer:    "SELECT count(*), sum(amount), sum(length(note)) FROM (SELECT arg_max(amount, ts) AS amount, arg_max(note, ts) AS note FROM t GROUP BY id)",
}

var loading = job{
	name: "load a table", operation: "pinot/run", files: ordersTable, options: map[string]string{"sql": "SELECT COUNT(*) FROM t"},
	peer: "CREATE OR REPLACE TABLE stored AS FROM t; SELECT count(*) FROM stored", goal: 2,
}

func stats(s *shape) job {
	by := cmp.Or(s.group, "region")
	j := dplJob("dpl stats", "| stats count, sum(amount) by "+by, "SELECT "+by+", count(*), sum(amount) FROM t GROUP BY 1 ORDER BY 1")
	j.goal = 2
	return j
}

func rollup(s *shape) job {
	by, format := cmp.Or(s.group, "region"), `"type": "json"`
	if s == orders {
		format = `"type": "csv", "findColumnsFromHeader": true`
	}
	spec := fmt.Sprintf(`{"type": "index_parallel", "spec": {
		"ioConfig": {"type": "index_parallel", "inputSource": {"type": "local", "baseDir": ".", "filter": "*"}, "inputFormat": {%s}},
		"dataSchema": {"dataSource": "t", "timestampSpec": {"column": "ts", "format": "millis"}, "dimensionsSpec": {"dimensions": [%q]},
			"metricsSpec": [{"type": "count", "name": "events"}, {"type": "doubleSum", "name": "total", "fieldName": "amount"}],
			"granularitySpec": {"segmentGranularity": "day", "queryGranularity": "hour", "rollup": true}}}}`, format, by)
	return job{
		name: "druid rollup", operation: "druid/run", files: map[string]string{"spec": spec}, goal: 2,
		peer: "SELECT ts - ts % 3600000, " + by + ", count(*), sum(amount) FROM t GROUP BY 1, 2 ORDER BY 1, 2",
	}
}

// strategies counts on the events being in the order of their times.
func strategies() []job {
	const id = `{"name": "id", "dataType": "STRING"}`
	merged := func(name, dimensions, setting, ours, theirs string) job {
		return job{
			name: name, operation: "pinot/run", files: pinotFiles(dimensions, setting),
			options: map[string]string{"sql": "SELECT COUNT(*), SUM(amount)" + ours + " FROM t"},
			peer:    "SELECT count(*), sum(COLUMNS(*)) FROM (SELECT " + theirs + " FROM t GROUP BY id)",
		}
	}
	partial := func(column, strategy string) string {
		return fmt.Sprintf(`"upsertConfig": {"mode": "PARTIAL", "partialUpsertStrategies": {%q: %q}}`, column, strategy)
	}
	jobs := []job{merged("dedup", id, `"dedupConfig": {"dedupEnabled": true}`, "", "arg_min(amount, ts)")}
	for _, s := range [][2]string{
		{"OVERWRITE", "arg_max(amount, ts)"}, {"FORCE_OVERWRITE", "arg_max_null(amount, ts)"}, {"IGNORE", "arg_min(amount, ts)"},
		{"INCREMENT", "sum(amount)"}, {"MAX", "max(amount)"}, {"MIN", "min(amount)"},
	} {
		jobs = append(jobs, merged(s[0], id, partial("amount", s[0]), "", s[1]))
	}
	for _, s := range [][2]string{{"APPEND", "flatten(list(tags))"}, {"UNION", "list_distinct(flatten(list(tags)))"}} {
		j := merged(s[0], id+`, {"name": "tags", "dataType": "STRING", "singleValueField": false}`, partial("tags", s[0]),
			", SUM(ARRAYLENGTH(tags))", "arg_max(amount, ts), len("+s[1]+")")
		j.columns = "id: 'VARCHAR', ts: 'BIGINT', amount: 'DOUBLE', tags: 'VARCHAR[]'"
		jobs = append(jobs, j)
	}
	return jobs
}

// explanations asks each engine about the first row of its result, and about the third event.
func explanations() (jobs []job) {
	upsert := job{name: "upsert", operation: "pinot/run", files: upsertSum.files}
	for _, explained := range []job{upsert, stats(plain), rollup(plain), clickhouseRun} {
		for _, question := range [][2]string{{"why", "1"}, {"follow", "3"}} {
			options := map[string]string{question[0]: question[1]}
			maps.Copy(options, explained.options)
			jobs = append(jobs, job{name: explained.name + " --" + question[0], operation: explained.operation, files: explained.files, options: options})
		}
	}
	return jobs
}

func writing(formats ...string) (jobs []job) {
	for _, format := range formats {
		j := sqlJob("as "+format, "SELECT id, region, ts, amount, items, note FROM t")
		j.format, j.goal = format, 0
		jobs = append(jobs, j)
	}
	return jobs
}

var (
	otherJobs = []job{
		{name: "infer --to druid", operation: "infer", options: map[string]string{"to": "druid"}},
		{name: "pinot JsonToPinotSchema", operation: "pinot/JsonToPinotSchema", role: "jsonFile", options: map[string]string{"pinotSchemaName": "t"}},
		{name: "dpl spark", operation: "dpl/spark", options: map[string]string{"query": "items>2 | stats count, avg(amount) by region"}},
		clickhouseRun,
		{name: "clickhouse build", operation: "clickhouse/build", options: clickhouseRun.options, files: clickhouseRun.files},
	}
	clickhouseRun = job{name: "clickhouse run", operation: "clickhouse/run", options: map[string]string{"skip-unknown": "true"}, files: map[string]string{
		"ddl": "CREATE TABLE t (id String, region LowCardinality(String), ts Int64, amount Float64, note String) ENGINE = MergeTree ORDER BY (region, id)",
	}}
	pinotCheck = job{name: "pinot check", operation: "pinot/check", role: "schema", files: map[string]string{
		"table": `{"tableName": "t", "tableType": "OFFLINE", "segmentsConfig": {"replication": "1"}, "tenants": {}, "tableIndexConfig": {}, "metadata": {}}`,
	}}
	hbaseShell = job{name: "hbase shell", operation: "hbase/shell", role: "script"}
	druidSpec  = job{name: "druid spec", operation: "druid/spec", role: "proto", options: map[string]string{"message": "Order", "timestamp": "ts"}}
)

// peerReader is what t stands for. DuckDB is told the columns, except where finding them is the job.
func (j *job) peerReader(file string) string {
	reader, settings := "read_json", ", format = 'newline_delimited'"
	if strings.HasSuffix(file, orders.ending) {
		reader, settings = "read_csv", ", header = true"
	}
	switch {
	case j.answer != fieldTypes:
		settings += ", auto_detect = false, columns = {" +
			cmp.Or(j.columns, "id: 'VARCHAR', region: 'VARCHAR', ts: 'BIGINT', amount: 'DOUBLE', items: 'INTEGER', note: 'VARCHAR'") + "}"
	case reader == "read_json":
		settings += ", sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0"
	default:
		settings += ", sample_size = -1"
	}
	return fmt.Sprintf("%s('%s'%s)", reader, strings.ReplaceAll(file, "'", "''"), settings)
}

func (s *suite) runsOn(v *via, everywhere bool) bool {
	return slices.Contains(s.usually, v) || everywhere && s.key != "write" && s.key != "export"
}
