// Every limit of docs/limits.md, as a request that grows with a number. Each is tried at `under`, where it must be
// answered, and at `over`, where a diagnostic must match `refusal`.
import { gzipSync } from "node:zlib";

const mebibyte = 2 ** 20;
const event = '{"ts":1700000000000,"n":1,"s":"a","a":[1,2]}\n';
const nest = (open, core, close, n) => open.repeat(n) + core + close.repeat(n);
const list = (n, item, separator = ",") => Array.from({ length: n }, (_, i) => item(i)).join(separator);
const numbers = (n) => `[${list(n, (i) => i)}]`;
const eventWith = (members) => `{"ts":1700000000000,${members}}\n`;
/** Gzip members follow each other, so a gigabyte costs one megabyte to make. */
const inflatingTo = (mebibytes, piece) =>
  Buffer.concat(Array(mebibytes).fill(gzipSync(piece.repeat(mebibyte / piece.length))));

const schemaOf = (columns) =>
  JSON.stringify({
    schemaName: "t",
    dimensionFieldSpecs: Object.entries(columns).map(([name, dataType]) => ({ name, dataType })),
    dateTimeFieldSpecs: [{ name: "ts", dataType: "LONG", format: "EPOCH|MILLISECONDS", granularity: "1:SECONDS" }],
  });
const tableOf = (ingestionConfig) =>
  JSON.stringify({
    tableName: "t",
    tableType: "OFFLINE",
    segmentsConfig: { timeColumnName: "ts", replication: "1" },
    tenants: {},
    tableIndexConfig: {},
    ingestionConfig,
  });
const pinot = ({ events = event, columns = { n: "INT", s: "STRING" }, ingestion = {}, ...options }) => [
  "pinot/run",
  { events, schema: schemaOf(columns), table: tableOf(ingestion) },
  options,
];
const sql = (text, events) => pinot({ sql: `SET useMultistageEngine=true; ${text}`, events });
const select = (expression) => pinot({ sql: `SELECT ${expression} FROM t` });
const transform = (transformFunction) =>
  pinot({ columns: { x: "STRING" }, ingestion: { transformConfigs: [{ columnName: "x", transformFunction }] } });

function druid({ events = event, dimensions = ["x"], fields, ...transformSpec }) {
  const dataSchema = {
    dataSource: "t",
    timestampSpec: { column: "ts" },
    dimensionsSpec: { dimensions },
    transformSpec,
  };
  const inputFormat = { type: "json", flattenSpec: fields && { fields } };
  const ioConfig = { type: "index_parallel", inputSource: { type: "local", baseDir: ".", filter: "*" }, inputFormat };
  return ["druid/run", { events, spec: JSON.stringify({ type: "index_parallel", spec: { dataSchema, ioConfig } }) }];
}
const expression = (text, events) =>
  druid({ events, transforms: [{ type: "expression", name: "x", expression: text }] });
const flatten = (type, expr, events) => druid({ events, fields: [{ type, name: "x", expr }] });
const proto = (text) => ["druid/spec", { proto: `syntax = "proto3";\n${text}` }, { message: "M", samples: true }];

const dpl = (query, events = event) => ["dpl/run", { events }, { query }];
const spark = (query, events = event) => ["dpl/spark", { events }, { query }];
const hbase = (script) => ["hbase/shell", { script }, { noninteractive: true }];
const scan = (filter) => hbase(`create 't', 'f'\nput 't', 'r', 'f:q', 'v'\nscan 't', FILTER => "${filter}"`);
const clickhouse = (columns, events = event, rest = "") => [
  "clickhouse/build",
  { events, ddl: `CREATE TABLE t (${columns}) ENGINE = MergeTree ORDER BY tuple() ${rest}` },
  { "skip-unknown": true },
];

/** Each way to read events. Where they can, they keep the field x, and answer in few bytes. */
const readers = {
  infer: (events) => ["infer", { events }],
  "infer for Druid": (events) => ["infer", { events }, { to: "druid" }],
  JsonToPinotSchema: (events) => ["pinot/JsonToPinotSchema", { jsonFile: events }, { pinotSchemaName: "t" }],
  Pinot: (events) => pinot({ events, columns: { x: "JSON" }, sql: "SELECT count(*), max(length(x)) FROM t" }),
  Druid: (events) => druid({ events, dimensions: [], transforms: [] }),
  DPL: (events) => dpl("* | head 1", events),
  "DPL for Spark": (events) => spark("* | head 1", events),
  ClickHouse: (events) => clickhouse("ts Int64, x String", events),
};
const inEachReader = (title, events, limit, except = {}) =>
  Object.entries(readers)
    .filter(([name]) => except[name] !== false)
    .map(([name, read]) => ({
      title: `${title} in ${name}`,
      request: (n) => (except[name] ?? read)(events(n)),
      ...limit,
    }));

const entries = (all, shared) =>
  Object.entries(all).map(([title, [request, own]]) => ({ title, request, ...shared, ...own }));

/** A level or two go to what holds the nesting. */
const nesting = { under: 250, over: 12_000, refusal: /\b(256|520)\b/ };
const chain = { under: 500, refusal: /\b520\b/ };
const jqText = { over: 1000 };
const sparkDepth = { under: 10, over: 250, refusal: /nested this deeply/ };

const nestings = [
  ...inEachReader("nested objects", (n) => eventWith(`"x":${nest('{"k":', "1", "}", n)}`), { ...nesting, under: 255 }),
  ...inEachReader(
    "nested arrays",
    (n) => eventWith(`"x":${nest("[", "1", "]", n)}`),
    { ...nesting, under: 255 },
    { "DPL for Spark": false },
  ),
  ...entries(
    {
      "a Pinot config": [
        (n) => [
          "pinot/check",
          { schema: schemaOf({}), table: tableOf({ x: "N" }).replace('"N"', nest("[", "", "]", n)) },
        ],
      ],
      "a Druid filter": [
        (n) => {
          const [operation, files] = druid({ filter: "N" });
          const filter = nest('{"type":"not","field":', '{"type":"true"}', "}", n);
          return [operation, { ...files, spec: files.spec.replace('"N"', filter) }];
        },
      ],
      "SQL brackets": [(n) => select(nest("(", "n", ")", n))],
      "SQL calls": [(n) => select(nest("abs(", "n", ")", n))],
      "SQL calls, explained": [(n) => pinot({ sql: `SELECT ${nest("abs(", "n", ")", n)} AS x FROM t`, why: "1:x" })],
      "SQL CASE": [(n) => select(nest("CASE WHEN n > 0 THEN ", "n", " ELSE 0 END", n))],
      "SQL NOT": [(n) => pinot({ sql: `SELECT n FROM t WHERE ${nest("NOT ", "n = 1", "", n)}` })],
      "SQL subqueries": [(n) => sql(nest("SELECT n FROM (", "SELECT n FROM t", ")", n))],
      "a SQL sum": [(n) => select(nest("n + ", "n", "", n)), chain],
      "SQL unions": [(n) => sql(nest("SELECT n FROM t UNION ALL ", "SELECT n FROM t", "", n)), { over: 2000 }],
      "SQL joins": [
        (n) => sql(`SELECT t.n FROM t ${list(n, (i) => `JOIN t t${i} ON t${i}.n = t.n`, " ")}`),
        { over: 1000 },
      ],
      "JSON in a SQL text": [(n) => select(`jsonPathString('${nest("[", "1", "]", n)}', '$..*')`)],
      "a SQL regex": [(n) => select(`regexpExtract(s, '${nest("(", "a", ")", n)}')`)],
      "a Pinot transform": [(n) => transform(nest("abs(", "n", ")", n))],
      "a Pinot JsonPath": [(n) => transform(`jsonPathString(a, '$[?(${nest("(", "@ > 1", ")", n)})]')`)],
      "Druid brackets": [(n) => expression(nest("(", "n", ")", n))],
      "Druid calls": [(n) => expression(nest("abs(", "n", ")", n))],
      "Druid signs": [(n) => expression(nest("!", "n", "", n))],
      "Druid lambdas": [(n) => expression(nest("map((x) -> ", "x", ", [1])", n)), { under: 120 }],
      "a Druid sum": [(n) => expression(nest("n + ", "n", "", n)), chain],
      "a Druid power": [(n) => expression(nest("n ^ ", "n", "", n)), { under: 500 }],
      "JSON in a Druid text": [(n) => expression(`to_json_string(parse_json('${nest("[", "1", "]", n)}'))`)],
      "a Druid regex": [(n) => expression(`regexp_extract(s, '${nest("(?:", "a", ")+", n)}')`)],
      "JsonPath steps": [(n) => flatten("path", `$${".k".repeat(n)}`)],
      "a JsonPath filter": [(n) => flatten("path", `$.a[?(${nest("!(", "@ > 1", ")", n)})]`), { under: 125 }],
      "JsonPath filters in filters": [(n) => flatten("path", `$.a${nest("[?(@", ".k", " == 1)]", n)}`), { under: 120 }],
      "a JsonPath scan": [(n) => flatten("path", "$..k", eventWith(`"x":${nest('{"k":', "1", "}", n)}`))],
      "jq brackets": [(n) => flatten("jq", nest("[", ".n", "]", n)), jqText],
      "jq objects": [(n) => flatten("jq", nest("{a:", ".n", "}", n)), jqText],
      "a jq sum": [(n) => flatten("jq", nest(".n+", "1", "", n)), jqText],
      "jq signs": [(n) => flatten("jq", nest("-", ".n", "", n)), jqText],
      "jq patterns": [(n) => flatten("jq", `null as ${nest("[", "$x", "]", n)} | $x`), jqText],
      "jq steps": [(n) => flatten("jq", `.a${"[]?".repeat(n)} // 1`), { ...jqText, under: 120 }],
      "what jq builds": [(n) => flatten("jq", `reduce range(${n}) as $i (1; [.])`)],
      "proto messages": [(n) => proto(nest("message M { int64 n = 1; ", "", "}", n)), { under: 31, over: 1000 }],
      "a proto option": [
        (n) => proto(`option (x) = ${nest("{ a ", ": 1", "}", n)}; message M {}`),
        { under: undefined },
      ],
      "DPL brackets": [(n) => dpl(nest("(", "n=1", ")", n))],
      "DPL calls": [(n) => dpl(`| eval x=${nest("abs(", "n", ")", n)}`)],
      "DPL calls for Spark": [(n) => spark(`| eval x=${nest("abs(", "n", ")", n)}`), sparkDepth],
      "DPL NOT": [(n) => dpl(`| where ${nest("NOT ", "n=1", "", n)}`)],
      "DPL subsearches": [(n) => dpl(nest("| append [", "| head 1", "]", n))],
      "DPL subsearches for Spark": [(n) => spark(nest("| append [", "| head 1", "]", n)), { under: 50 }],
      "a DPL sum": [(n) => dpl(`| eval x=${nest("n+", "n", "", n)}`), chain],
      "a DPL sum for Spark": [(n) => spark(`| eval x=${nest("n+", "n", "", n)}`), chain],
      "a DPL regex": [(n) => dpl(`| regex s="${nest("(a|", "a", ")*", n)}"`)],
      "a regex's classes": [(n) => select(`regexpExtract(s, '${nest("[a", "b", "]", n)}')`)],
      "Ruby arrays": [(n) => hbase(`p ${nest("[", "1", "]", n)}`)],
      "Ruby hashes": [(n) => hbase(`p(${nest("{1 => ", "1", "}", n)})`)],
      "Ruby blocks": [(n) => hbase(nest("1.times { ", "1", " }", n)), { under: 120 }],
      "Ruby conditions": [(n) => hbase(nest("if true then ", "1", " end", n))],
      "Ruby signs": [(n) => hbase(`p(${nest("!", "true", "", n)})`)],
      "Ruby interpolations": [(n) => hbase(nest('"#{', "1", '}"', n))],
      "a Ruby sum": [(n) => hbase(nest("1 + ", "1", "", n)), { under: 1400, refusal: /1,500 levels/ }],
      "Ruby recursion": [
        (n) => hbase(`def f(n) n == 0 ? 0 : 1 + f(n - 1) end\nf(${n})`),
        { under: 350, refusal: /1,500 levels/ },
      ],
      "what Ruby builds": [
        (n) => hbase(`a = 1\n${n}.times { a = [a] }\na == a.dup\na.inspect.size`),
        { under: 1400, refusal: /1,500 levels/ },
      ],
      "an HBase filter's brackets": [(n) => scan(nest("(KeyOnlyFilter() AND ", "PrefixFilter('r')", ")", n))],
      "an HBase filter's prefixes": [(n) => scan(nest("SKIP (", "PrefixFilter('r')", ")", n))],
      "an HBase filter's regex": [(n) => scan(`RowFilter(=, 'regexstring:${nest("(", "r", ")", n)}')`)],
      "a ClickHouse type": [
        (n) => clickhouse(`x ${nest("Array(", "Int8", ")", n)}`, `{"x":${nest("[", "1", "]", Math.min(n, 250))}}`),
      ],
      "ClickHouse calls": [(n) => clickhouse(`n Int8, x Int64 DEFAULT ${nest("toInt64(", "n", ")", n)}`)],
      "a ClickHouse sum": [(n) => clickhouse(`n Int8, x Int64 DEFAULT ${nest("n + ", "n", "", n)}`), chain],
    },
    nesting,
  ),
];

const columns = { under: 10_000, over: 100_000, heavy: true, refusal: /limit\/columns.*10,000/ };
const wideEvent = (n) => eventWith(list(n - 1, (i) => `"f${i}":1`));
const wideCSV = (n) => `ts,${list(n - 1, (i) => `f${i}`)}\n1700000000000${",1".repeat(n - 1)}\n`;

const widths = [
  // Pinot and ClickHouse read only the fields that they have columns for.
  ...inEachReader("fields", wideEvent, columns, { Pinot: false, ClickHouse: false }),
  ...inEachReader("CSV columns", wideCSV, columns, {
    JsonToPinotSchema: false,
    Druid: false,
    "infer for Druid": false,
  }),
  ...entries(
    {
      "a ClickHouse table's columns": [(n) => clickhouse(list(n, (i) => `f${i} Int8`))],
      "a proto's fields": [
        (n) => proto(`message M { ${list(n, (i) => `int32 f${i} = ${20_000 + i};`, "\n")} }`),
        { over: 30_000, refusal: /too-large.*10,000/ },
      ],
      "the columns of a transpose": [(n) => dpl(`| makeresults count=${n - 1} | transpose 0`), { under: 1000 }],
    },
    columns,
  ),
];

const unnest = (arrays, n, events = 1) =>
  pinot({
    events: eventWith(list(arrays, (i) => `"a${i}":${numbers(n)}`)).repeat(events),
    columns: { a0: "INT" },
    ingestion: { complexTypeConfig: { fieldsToUnnest: list(arrays, (i) => `a${i}`).split(",") } },
    sql: "SELECT count(*) FROM t",
  });
const doubled = { over: 60, refusal: /limit of (16|256) MiB|Worker's 96 MiB/, heavy: true };
const inJQ = (step) => (n) => flatten("jq", `reduce range(${n}) as $i (.s; ${step}) | tojson | length`);
const doubling = (n) => list(n, () => "| eval s=s.s", " ");

/** Budgets differ between the endpoint and the others. `under` fits the smaller. */
const budgets = entries({
  "the unnesting of one event": [(n) => unnest(n, 10), { under: 5, over: 9, refusal: /100,000 rows/ }],
  "the unnesting of all events": [
    (n) => unnest(4, 10, n),
    { under: 45, over: 5000, refusal: /500,000 rows|5,000,000 rows/, heavy: true },
  ],
  "a cross join": [
    (n) => sql("SELECT count(*) FROM t a JOIN t b ON a.n = b.n", event.repeat(n)),
    { under: 990, over: 100_000, refusal: /limit\/query-rows/ },
  ],
  "common tables that double": [
    (n) =>
      sql(
        `WITH w0 AS (SELECT n FROM t), ${list(n, (i) => `w${i + 1} AS (SELECT n FROM w${i} UNION ALL SELECT n FROM w${i})`)} SELECT n FROM w${n}`,
      ),
    { under: 5, over: 60, refusal: /limit\/query-steps/ },
  ],
  "a repeat in SQL": [
    (n) => select(`length(repeat(s, ${n}))`),
    { under: 16e6, over: 2e9, refusal: /limit of (16|256) MiB/ },
  ],
  "a repeat in Druid": [
    (n) => expression(`strlen(repeat(s, ${n}))`),
    { under: 16e6, over: 2e9, refusal: /limit of (16|256) MiB/ },
  ],
  "a repeat in jq": [
    (n) => flatten("jq", `.s * ${n} | length`),
    { under: 1e6, over: 2e9, refusal: /limit of (16|256) MiB/ },
  ],
  "text that doubles in jq": [inJQ(". + ."), { ...doubled, under: 20 }],
  "text that jq interpolates twice": [inJQ('"\\(.)\\(.)"'), { ...doubled, under: 20 }],
  "text that jq joins to itself": [inJQ('[., .] | join("")'), { ...doubled, under: 20 }],
  "a jq list that holds itself twice": [inJQ("[., .]"), { ...doubled, under: 15, heavy: false }],
  "a repeat in Ruby": [(n) => hbase(`('a' * ${n}).size`), { under: 1e7, over: 2e9, refusal: /256 MiB/ }],
  "text that doubles in DPL": [(n) => dpl(`${doubling(n)} | eval s=len(s)`), { ...doubled, under: 20 }],
  "text that doubles in Druid": [
    (n) => expression(`strlen(fold((x, y) -> concat(y, y), ${numbers(n)}, s))`),
    { ...doubled, under: 20 },
  ],
  "text that doubles in SQL": [
    (n) => sql(`SELECT length(s) FROM ${nest("(SELECT concat(s, s) AS s FROM ", "t", ")", n)}`),
    { ...doubled, under: 20 },
  ],
  "text that doubles in a transform": [
    (n) => transform(`length(${nest("bytesToHex(toUtf8(", "s", "))", n)})`),
    { ...doubled, under: 20 },
  ],
  "text that doubles in ClickHouse": [
    (n) =>
      clickhouse(`s String, c0 String DEFAULT s, ${list(n, (i) => `c${i + 1} String DEFAULT concat(c${i}, c${i})`)}`),
    { ...doubled, under: 20 },
  ],
  "a Druid object that holds itself twice": [
    (n) =>
      expression(`strlen(to_json_string(fold((x, y) -> json_object('a', y, 'b', y), ${numbers(n)}, json_object())))`),
    { ...doubled, under: 15 },
  ],
  "a range in DPL": [
    (n) => dpl(`| eval x=mvcount(mvrange(0, ${n}))`),
    { under: 100_000, over: 2e9, refusal: /limit of (16|256) MiB/ },
  ],
  "made results in DPL": [
    (n) => dpl(`| makeresults count=${n} | stats count`),
    { under: 100_000, over: 2e9, refusal: /from 1 to 1,073,741,823/ },
  ],
  "a cross join in DPL": [
    (n) => dpl("* | table n | join max=0 n [search * | table n] | stats count", event.repeat(n)),
    { under: 990, over: 20_000, refusal: /limit\/query-rows/, heavy: true },
  ],
  "DPL commands": [
    (n) => dpl("| eval n=n+1 | where n>0".repeat(n / 2)),
    { under: 998, over: 20_000, refusal: /limit\/dpl-operations/ },
  ],
  "DPL commands for Spark": [
    (n) => spark("| eval n=n+1 | where n>0".repeat(n / 2)),
    { under: 998, over: 20_000, refusal: /limit\/dpl-operations/ },
  ],
  "pipes that double in DPL": [
    (n) => dpl("| appendpipe [| head 9]".repeat(n)),
    { under: 7, over: 60, refusal: /limit\/dpl-operations/ },
  ],
  "a time chart's buckets": [
    (n) =>
      dpl(
        "* | timechart span=1s cont=true count | stats count",
        `{"_time":1700000000}\n{"_time":${1700000000 + n - 1}}\n`,
      ),
    { under: 200_000, over: 1e9, refusal: /limit\/time-buckets/ },
  ],
  "Druid's cartesian map": [
    (n) => expression("array_length(cartesian_map((x, y, z) -> 1, a, a, a))", eventWith(`"a":${numbers(n)}`)),
    { under: 40, over: 5000, refusal: /500,?000|5,?000,?000/ },
  ],
  "a jq loop": [
    (n) => flatten("jq", `reduce range(${n}) as $i (0; . + 1)`),
    { under: 20_000, over: 1e15, refusal: /2,000,000 steps/ },
  ],
  "a Ruby loop": [
    (n) => hbase(`i = 0\ni += 1 while i < ${n}`),
    { under: 1e6, over: 1e15, refusal: /20,000,000 steps/, heavy: true },
  ],
  "a jq query's length": [(n) => flatten("jq", ".n".padEnd(n)), { under: 4096, over: 1e6, refusal: /4096 bytes/ }],
  "a regex's length": [
    (n) => dpl(`| regex s="${"a".repeat(n)}"`),
    { under: 99_000, over: 1e6, refusal: /100000 bytes/ },
  ],
  "a stream's partitions": [(n) => pinot({ partitions: n }), { under: 10_000, over: 2e9, refusal: /10,?000/ }],
});

const record = {
  under: 16,
  over: 1024,
  refusal: /limit\/record-size.*16 MiB/,
  heavy: true,
  hosts: ["command", "page"],
};
const longRecord = (n) =>
  Buffer.concat([
    gzipSync('{"ts":1700000000000,"x":"'),
    inflatingTo(n - 1, "x"),
    gzipSync(`${"x".repeat(mebibyte - 99)}"}\n`),
  ]);
const paddedEvents = (n) => inflatingTo(n, eventWith(`"x":"${"x".repeat(4096 - 28)}"`));
const padded = (text, n) => Buffer.concat([gzipSync(text), inflatingTo(n - 1, " ")]);
const counting = {
  Druid: (events) => druid({ events, dimensions: ["ts"] }),
  DPL: (events) => dpl("* | stats count", events),
};
const withPadded =
  (key, [operation, files, options]) =>
  (n) => [operation, { ...files, [key]: padded(files[key], n) }, options];

/** Each is a gzip bomb when it is over. */
const sizes = [
  ...inEachReader("the MiB of a record", longRecord, record),
  ...inEachReader(
    "the MiB of the page's input",
    paddedEvents,
    { ...record, under: 256, over: 4096, refusal: /limit\/input-size.*256 MiB/, hosts: ["page"] },
    counting,
  ),
  ...inEachReader(
    "the MiB of the endpoint's input",
    paddedEvents,
    { under: 7, over: 1024, refusal: /limit\/body-size.*8 MiB/, hosts: ["serve", "worker"] },
    counting,
  ),
  ...entries(
    {
      "the MiB of a schema": [withPadded("schema", pinot({}))],
      "the MiB of a spec": [withPadded("spec", druid({}))],
      "the MiB of a proto": [withPadded("proto", proto("message M { int64 n = 1; }"))],
      "the MiB of a script": [withPadded("script", hbase("list\n"))],
      "the MiB of a DDL": [withPadded("ddl", clickhouse("n Int8"))],
    },
    { ...record, refusal: /limit\/file-size.*16 MiB/ },
  ),
];

/** Work that needs little memory, and would take days. Where there is a user, Ctrl-C or the next edit ends it. */
const endless = entries(
  {
    "Druid folds in folds": [() => expression(nest("fold((x, y) -> ", "x + y", `, ${numbers(9)}, 0)`, 20))],
    "a jq loop for each of many events": [
      () => flatten("jq", "reduce range(20000) as $i (0; . + 1)", event.repeat(100_000)),
    ],
    "a linear regex on long text": [
      () => dpl(`| eval x=match(s, "${"[ab]{0,999}".repeat(20)}c")`, `{"s":"${"a".repeat(4e6)}-c"}`),
    ],
  },
  { over: 1, refusal: /limit\/(time|steps)/, heavy: true, hosts: ["serve", "worker"] },
);

/** Far over these, the Worker reaches its limit on memory first. Each holds what it is tried with besides. */
const roomy = {
  "fields in JsonToPinotSchema": { over: 20_000 },
  "fields in Druid": { over: 20_000 },
  "fields in DPL for Spark": { over: 20_000 },
  "CSV columns in DPL for Spark": { over: 20_000 },
  "a proto's fields": { over: 20_000 },
  "the unnesting of all events": { under: 22, refusal: /500,000 rows|limit\/memory/ },
};

export const limitCases = [...nestings, ...widths, ...budgets, ...sizes, ...endless].flatMap((limit) => {
  if (!roomy[limit.title]) return limit;
  const refusal = new RegExp(`${limit.refusal.source}|limit/memory`);
  return [
    { ...limit, hosts: ["command", "page", "serve"] },
    { ...limit, hosts: ["worker"], ...roomy[limit.title] },
    { ...limit, hosts: ["worker"], title: `${limit.title}, far over`, refusal, under: undefined },
  ];
});
export const smallRequest = dpl("* | stats count");
