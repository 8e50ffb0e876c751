package matrix

import (
	"fmt"
	"strings"
)

// dplCommands has a query for each command that reads events, and DuckDB's where SQL says the same.
// DPL gives events newest first, so DuckDB sorts them too.
var dplCommands = [][3]string{
	{"accum", "accum items as n | table id, n", "SELECT id, sum(items) OVER (ORDER BY ts DESC ROWS UNBOUNDED PRECEDING) FROM t ORDER BY ts DESC"},
	{"addcoltotals", "table id, amount, items | addcoltotals"},
	{"addinfo", "addinfo | stats count by info_min_time"},
	{"addtotals", "addtotals amount items | stats sum(Total)", "SELECT sum(amount + items) FROM t"},
	{"append", "stats count by id | append [| stats count by region]"},
	{"appendcols", "stats count by id | appendcols [| stats sum(items) as n by id]"},
	{"appendpipe", "stats count by id | appendpipe [stats sum(count) as count]"},
	{"autoregress", "autoregress items p=1-2 | table items_p1, items_p2", "SELECT lag(items) OVER w, lag(items, 2) OVER w FROM t WINDOW w AS (ORDER BY ts DESC) ORDER BY ts DESC"},
	{"bin", "bin span=100 amount | stats count by amount"},
	{"chart", "chart count over region by items"},
	{"convert", "convert ctime(_time) as clock | stats dc(clock)", "SELECT count(DISTINCT strftime(epoch_ms(ts), '%m/%d/%Y %H:%M:%S')) FROM t"},
	{"dedup", "dedup id | table id, amount", "SELECT id, arg_max(amount, ts) FROM t GROUP BY id ORDER BY max(ts) DESC"},
	{"delta", "delta amount as d | table d", "SELECT amount - lag(amount) OVER (ORDER BY ts DESC) FROM t ORDER BY ts DESC"},
	{
		"eval", `eval n = if(items > 4, amount * items, len(upper(note) . id)) | stats sum(n)`,
		"SELECT sum(if(items > 4, amount * items, length(upper(note) || id))) FROM t",
	},
	{"eventstats", "eventstats avg(amount) as mean by id | where amount > mean | stats count", "SELECT count(*) FROM (FROM t QUALIFY amount > avg(amount) OVER (PARTITION BY id))"},
	{"extract", `eval _raw = "who=" . id . ";place=" . region | extract pairdelim=";" kvdelim="=" | stats count by place`},
	{"fieldformat", `fieldformat amount = amount . " EUR" | table id, amount`},
	{"fields", "fields id, amount", "SELECT id, amount FROM t ORDER BY ts DESC"},
	{"fieldsummary", "fieldsummary maxvals=3 id, amount"},
	{"filldown", "eval n = if(items > 7, amount, null()) | filldown n | stats sum(n)"},
	{"fillnull", "eval r = if(items > 7, region, null()) | fillnull value=none r | stats count by r", "SELECT coalesce(if(items > 7, region, NULL), 'none'), count(*) FROM t GROUP BY 1 ORDER BY 1"},
	{"foreach", "foreach id note [eval <<FIELD>>_n = len('<<FIELD>>')] | stats sum(id_n), sum(note_n)", "SELECT sum(length(id)), sum(length(note)) FROM t"},
	{"format", "stats count by id | fields id | format"},
	{"head", "head 100 | table id, amount", "SELECT id, amount FROM t ORDER BY ts DESC LIMIT 100"},
	{"inputlookup", "stats count by id | inputlookup append=true lookup"},
	{"join", "join id [| stats count as n by id] | stats sum(R_n)", "SELECT sum(n) FROM t JOIN (SELECT id, count(*) AS n FROM t GROUP BY id) USING (id)"},
	{"lookup", "lookup lookup region OUTPUT team | stats count by team"},
	{"makemv", "makemv note | stats sum(eval(mvcount(note)))", "SELECT sum(len(split(note, ' '))) FROM t"},
	{"mvcombine", "table id, region | mvcombine region"},
	{"mvexpand", `eval word = split(note, " ") | mvexpand word | stats count by word`, "SELECT word, count(*) FROM (SELECT unnest(split(note, ' ')) AS word FROM t) GROUP BY 1 ORDER BY 1"},
	{"nomv", "makemv note | nomv note | stats dc(note)"},
	{"predict", "timechart span=1m count | predict count"},
	{"rangemap", "rangemap field=amount low=0-999 high=1000-9000 | stats count by range"},
	{"rare", "rare 0 showperc=false note", "SELECT note, count(*) FROM t GROUP BY 1 ORDER BY 2"},
	{"regex", `regex note="^(dam|river) .*n" | stats count`, "SELECT count(*) FROM t WHERE regexp_matches(note, '^(dam|river) .*n')"},
	{"rename", "rename amount as price | stats sum(price)", "SELECT sum(amount) FROM t"},
	{"replace", "replace region* with area* in region | stats count by region", "SELECT regexp_replace(region, '^region', 'area'), count(*) FROM t GROUP BY 1 ORDER BY 1"},
	{"return", "return 5 id"},
	{"reverse", "reverse | table id, amount", "SELECT id, amount FROM t ORDER BY ts"},
	{"rex", `rex field=note "(?<second>\w+)$" | stats count by second`, `SELECT regexp_extract(note, '(\w+)$', 1), count(*) FROM t GROUP BY 1 ORDER BY 1`},
	{"rex4j", `rex4j field=id mode=sed "s/key(\d)/$1-/g" | stats dc(id)`, `SELECT count(DISTINCT regexp_replace(id, 'key(\d)', '\1-', 'g')) FROM t`},
	{"search", "search turbine items>=5 NOT region=region1* | stats count", "SELECT count(*) FROM t WHERE note ILIKE '%turbine%' AND items >= 5 AND region NOT ILIKE 'region1%'"},
	{"setfields", `setfields stage="test" | stats count by stage`},
	{"sort", "sort -amount, ts | table id, amount", "SELECT id, amount FROM t ORDER BY amount DESC, ts"},
	{"spath", `eval doc = "{\"t\":" . ts . ",\"a\":{\"b\":" . items . "}}" | spath input=doc path=a.b output=b | stats sum(b)`},
	{
		"stats", "stats dc(id), min(ts), max(amount), avg(amount) by region, items",
		"SELECT region, items, count(DISTINCT id), min(ts), max(amount), avg(amount) FROM t GROUP BY 1, 2 ORDER BY 1, 2",
	},
	{"strcat", `strcat region "@" items label | stats count by label`, "SELECT region || '@' || items, count(*) FROM t GROUP BY 1 ORDER BY 1"},
	{
		"streamstats", "streamstats sum(amount) as n by id | table id, n",
		"SELECT id, sum(amount) OVER (PARTITION BY id ORDER BY ts DESC ROWS UNBOUNDED PRECEDING) FROM t ORDER BY ts DESC",
	},
	{"table", "table id, region, amount, items, note", "SELECT id, region, amount, items, note FROM t ORDER BY ts DESC"},
	{"tail", "tail 100 | table id, amount", "SELECT id, amount FROM t ORDER BY ts LIMIT 100"},
	{"teragrep", "teragrep exec tokenizer input note output words | stats sum(eval(mvcount(words)))"},
	{"timechart", "timechart span=1h count, avg(amount) by items"},
	{"top", "top 0 showperc=false id", "SELECT id, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC"},
	{"transaction", "transaction id maxpause=1d | stats count, sum(eventcount)"},
	{"transpose", "stats count, avg(amount) by region | transpose 0 header_field=region"},
	{"trendline", "trendline sma50(amount) as trend | table trend"},
	{"uniq", "table items | uniq", "SELECT items FROM t QUALIFY items IS DISTINCT FROM lag(items) OVER (ORDER BY ts DESC) ORDER BY ts DESC"},
	{"untable", "table id, amount, items | untable id measure value"},
	{"where", `where amount > 9000 AND like(note, "%dam%") | stats count`, "SELECT count(*) FROM t WHERE amount > 9000 AND note LIKE '%dam%'"},
	{"xmlkv", `eval doc = "<a><t>" . ts . "</t><n>" . items . "</n></a>" | xmlkv doc | stats sum(n)`},
	{"xmlunescape", `eval _raw = "&lt;" . region . "&gt;" | xmlunescape | stats count by _raw`},
	{"xyseries", "stats sum(amount) as total by id, items | xyseries id items total"},
}

var logJobs = []job{
	dplJob("search and stats", "turbine status>=400 | stats count, sum(bytes) by uri_path", ""),
	dplJob("whole events", "status=500", ""),
}

func commandJobs() []job {
	teams := []byte("region,team\n")
	for region := range regions {
		teams = fmt.Appendf(teams, "region%d,team%d\n", region, region%5)
	}
	jobs := make([]job, len(dplCommands))
	for i, c := range dplCommands {
		jobs[i] = dplJob(c[0], "| "+c[1], c[2])
		if strings.HasSuffix(c[0], "lookup") {
			jobs[i].files = map[string]string{"lookup": string(teams)} // a table is called by its file's name
		}
		if c[0] == "top" || c[0] == "rare" {
			jobs[i].answer = rowsInAnyOrder // equal counts have no one order
		}
	}
	return jobs
}

func dplJob(name, query, peer string) job {
	return job{name: name, operation: "dpl/run", options: map[string]string{"query": query}, peer: peer, answer: rowsInOrder}
}
