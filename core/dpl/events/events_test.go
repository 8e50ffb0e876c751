package events

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"forebay/core/api"
	"forebay/core/dpl/eval/loose"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

func open(text string) *Events {
	return Open([]records.File{records.TextFile("app", text)}, time.Date(2025, 3, 5, 12, 0, 0, 0, time.UTC), api.Host{})
}

func collect(t testing.TB, plan query.Plan) table.Batch {
	t.Helper()
	rows, err := new(query.Execution).Collect(plan)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestOrigin(t *testing.T) {
	for file, want := range map[string]string{
		"/var/log/syslog.1": "syslog", `C:\logs\access.log.2.gz`: "access", "app-2024-03-05.1.log": "app", "auth.log-20240305.gz": "auth",
		"web1.jsonl": "web1", "shop.eu.CSV": "shop.eu", "events.csv": "events", ".log": ".log", "stdin": "main", "/dev/fd/63": "main",
	} {
		if got, _ := origin(file); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestManyBlocks(t *testing.T) {
	const count = 40_000
	for name, line := range map[string]string{
		"JSON": `{"ts": %d, "n": %d, "late": %s}`, "log": "ts=%d n=%d padding padding late=%s",
	} {
		var text strings.Builder
		for n := range count {
			written := fmt.Sprintf(line, 1700000000+n, n, "1")
			if n < count-1 {
				written = strings.Replace(written, "late", "soon", 1)
			}
			text.WriteString(written + "\r\n")
		}
		for _, e := range []*Events{open(text.String()), open(text.String()).Keep()} {
			if sample, complete := e.Columns(false); complete || slices.Contains(sample, "late") {
				t.Errorf("%s: the sample is %v, complete %v", name, sample, complete)
			}
			if all, _ := e.Columns(true); strings.Join(all, " ") != "_time _raw index source ts n soon late" {
				t.Errorf("%s: the columns are %v", name, all)
			}
			if first := collect(t, query.Limit{Input: e.Plan(nil), Count: 3}); first.Rows != 3 {
				t.Errorf("%s: got %d rows of 3", name, first.Rows)
			}
			rows := collect(t, e.Plan([]string{"n", "_time", "late"}))
			for n := range count {
				if rows.Columns[0].Value(n).Int() != int64(n) || rows.Columns[1].Ints[n] != int64(1700000000+n)*1e6 || rows.Columns[2].IsNull(n) != (n < count-1) {
					t.Fatalf("%s: row %d is wrong", name, n)
				}
			}
			if found := e.Diagnostics(); len(found) > 0 {
				t.Errorf("%s: %v", name, found)
			}
		}
	}
}

func TestLeapDayTakesALeapYear(t *testing.T) {
	got := collect(t, open("Feb 29 10:00:00 gate cron: ran\n").Plan([]string{"_time"})).Columns[0].Ints[0]
	if want := time.Date(2024, 2, 29, 10, 0, 0, 0, time.UTC); got != want.UnixMicro() {
		t.Errorf("got %v", time.UnixMicro(got))
	}
}

func TestTypedPrintsAsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		text := make([]byte, 1+random.IntN(20))
		for i := range text {
			text[i] = "000123456789.-"[random.IntN(14)]
		}
		if got := loose.Text(loose.Typed(string(text))); got != string(text) {
			t.Fatalf("%s prints as %s", text, got)
		}
	}
}

func TestEveryDamagedLineIsOneEvent(t *testing.T) {
	lines := []string{
		`192.0.2.1 - ada [05/Mar/2024:10:00:00 +0200] "GET /a?b=1 HTTP/1.1" 200 512 "-" "curl \"8\"" rt=0.25`,
		`<34>1 2024-03-05T09:00:00Z gate su - ID7 [o@1 ip="a\]"][p q="r"] denied a='b'`,
		`<13>Mar  5 10:00:00 gate sshd[41]: failed (user=root,port=22)`,
	}
	random, damaged := rand.New(rand.NewPCG(3, 4)), slices.Repeat(lines, 10)
	for range 20_000 {
		line, other := lines[random.IntN(len(lines))], lines[random.IntN(len(lines))]
		damaged = append(damaged, line[:1+random.IntN(len(line))]+other[random.IntN(len(other)+1):])
	}
	rows := collect(t, open(strings.Join(damaged, "\n")).Plan([]string{"_raw", "_time", "host"}))
	for i, line := range damaged {
		if got := rows.Columns[0].Value(i).Text(); got != line {
			t.Fatalf("got %q, want %q", got, line)
		}
	}
}

func TestBlockOfOnlyBrokenRecords(t *testing.T) {
	text := `{"n": 1}` + "\n" + strings.Repeat(`{"n": `+strings.Repeat("?", 1000)+"}\n", 2000)
	if rows := collect(t, open(text).Plan([]string{"index", "n"})); rows.Rows != 1 {
		t.Errorf("got %d rows", rows.Rows)
	}
}
