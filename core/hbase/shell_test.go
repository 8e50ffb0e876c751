package hbase_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/hbase"
	"forebay/core/hbase/store"
)

const setUp = "create 't', 'f'\n"

// codes gives "line:column code" for each diagnostic.
func codes(response api.Response) string {
	var found []string
	for _, d := range response.Diagnostics {
		found = append(found, fmt.Sprintf("%d:%d %s", d.Line, d.Column, strings.TrimPrefix(d.Code, "hbase/")))
	}
	return strings.Join(found, ", ")
}

func TestDiagnostics(t *testing.T) {
	for _, c := range []struct{ script, want string }{
		{"scan 'nope'", "2:1 command-failed"},
		{"3.times do\n  put 't', 'r', 'x:q', 1\nend", "3:3 command-failed"},
		{"def f\n  1 + wiki\nend\nf", "3:7 ruby-error"},
		{"put 't', 'r' + 1, 'f:q', 1", "2:10 ruby-error"},
		{"put 't', 'open", "2:10 ruby-error"},
		{"x = 'a'.unicode_normalize", "2:5 not-simulated"},
		{"x = File.read('a')", "2:5 not-simulated"},
		{"class A\n  list\nend", "2:1 not-simulated"},
		{"x = <<~TEXT\n  drop 't'\nTEXT", "2:5 not-simulated"},
		{"begin; grant 'u', 'R'; rescue Exception; end", "2:8 not-simulated"},
		{"scan 'hbase:meta'", "2:1 not-simulated"},
		{"x = 2 ** 99999999", "2:5 not-simulated"},
		{"while true do end", "2:1 over-budget"},
		{"def f() f end; f", "2:9 over-budget"},
		{"x = 'a' * 2 ** 40", "2:5 over-budget"},
		{"a = []; a << a", "2:9 over-budget"},
		{strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "2:257 over-budget"},
		{"puts " + strings.Repeat(`"#{`, 300) + strings.Repeat(`}"`, 300) + "\nscan 't', LIMIT: 1", "2:6 over-budget, 3:1 ignored-option"},
		{"scan 't', LIMIT: 1", "2:1 ignored-option"},
		{"create 'u', 'f', VERSIONS => 3", "2:1 ignored-option"},
		{"scan 't', ROWPREFIXFILTER => 'a', REVERSED => true", "2:1 empty-range"},
		{`put 't', '\x00', 'f:q', 1`, "2:1 literal-escape"},
		{"delete 't', 'r', 'f'", "2:1 deletes-nothing"},
		{"put 't', 'r', 'f:http://a', 1", "2:1 second-colon"},
		{"put 't', 'r', 'f:q', 1\nget 't', 'r', COLUMN => 'f', VERSIONS => 2", "3:1 one-version"},
		{"%w[a b c].each { |q| put 't', 'r', \"f:#{q}\", 1 }\ncount 't', FILTER => \"SingleColumnValueFilter('f', 'c', =, 'binary:2')\"", "3:1 count-differs"},
		{"create 'u', NAME => 'f', COMPRESSION => 'LZO'", "2:1 codec"},
		{"deleteall 't', 'r'\nput 't', 'r', 'f:q', 1, 5", "3:1 masked-put"},
		{"for i in 1..2 do\n  2.times do\n    sleep 100\n  end\nend", ""},
	} {
		if got := codes(run(nil, setUp+c.script)); got != c.want {
			t.Errorf("%.80s\n got: %s\nwant: %s", c.script, got, c.want)
		}
	}
}

func TestAnErrorStopsOnlyANonInteractiveShell(t *testing.T) {
	for _, failing := range []string{"scan 'nope'", "'a' + 1", "wiki", "File"} {
		script := failing + "\nputs 6 * 7\n"
		if transcript := run(nil, script).Files[0].Text; !strings.Contains(transcript, "\n42\n") {
			t.Errorf("stopped:\n%s", transcript)
		}
		if transcript := run(map[string]string{"noninteractive": "true"}, script, "puts 42").Files[0].Text; strings.Contains(transcript, "42") {
			t.Errorf("went on:\n%s", transcript)
		}
	}
}

func TestTheOldAPIWritesOneTimestampInASecondShell(t *testing.T) {
	response := run(map[string]string{"epoch": "true"}, setUp+"mine = 1", `include Java
java_import 'org.apache.hadoop.hbase.client.HTable', 'org.apache.hadoop.hbase.client.Put'
p = Put.new('r'.to_java_bytes)
%w[a b c].each { |q| p.add(*['f', q, 'v'].map(&:to_java_bytes)) }
HTable.new(HBaseConfiguration.create, 't').put(p)
get 't', 'r'
mine`)
	if got, want := codes(response), "1:1 old-api, 4:22 old-api, 5:1 old-api, 7:1 ruby-error"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantOneTimestamp(t, response.Files[0].Text)
}

// wantOneTimestamp checks the last three cells of a transcript.
func wantOneTimestamp(t *testing.T, transcript string) {
	t.Helper()
	times := regexp.MustCompile(`timestamp=[^,]+`).FindAllString(transcript, -1)
	if len(times) < 3 || len(slices.Compact(times[len(times)-3:])) != 1 {
		t.Errorf("the cells do not share a timestamp:\n%s", transcript)
	}
}

func TestStepsAndTheClock(t *testing.T) {
	options := map[string]string{"now": "2024-05-01T12:00:00Z", "zone": "Europe/Helsinki"}
	steps := run(options, setUp+"# a comment\n\nsleep 3600\nput 't', 'r',\n 'f:a:b', 1\nget 't', 'r', 'f:a:b:toHex'").Tables[0]
	var lines strings.Builder
	if err := steps.WriteJSONLines(&lines); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"step":3,"script":"stdin","line":5,"endLine":6,`, `\n f:a:b timestamp=2024-05-01T16:00`, `value=31\n1 row(s)\n","failed":false`} {
		if !strings.Contains(lines.String(), want) {
			t.Errorf("no %s in\n%s", want, &lines)
		}
	}
}

func TestEveryExampleRuns(t *testing.T) {
	for _, command := range hbase.Commands() {
		if response := run(nil, setUp+command.Example+"\nhelp '"+command.Name+"'"); response.Diagnostics.HasErrors() {
			t.Errorf("%s: %v", command.Example, response.Diagnostics)
		}
	}
}

func TestIntegersNeverOverflow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a, b := big.NewInt(int64(random.Uint64())>>random.IntN(64)), big.NewInt(int64(random.Uint64())>>random.IntN(64)|1)
		script := fmt.Sprintf("a = %d; b = %d; [a + b, a - b, a * b, a / b * b + a %% b]", a, b)
		want := fmt.Sprintf("=> [%d, %d, %d, %d]\n", new(big.Int).Add(a, b), new(big.Int).Sub(a, b), new(big.Int).Mul(a, b), a)
		if got := run(nil, script).Files[0].Text; !strings.Contains(got, want) {
			t.Fatalf("%swant %s", got, want)
		}
	}
}

func recordedScripts(t testing.TB) (scripts []string) {
	paths, _ := filepath.Glob("testdata/recorded/*.hbase")
	for _, path := range paths {
		scripts = append(scripts, read(t, path))
	}
	return scripts
}

func wantNoFault(t *testing.T, script string) {
	t.Helper()
	if response := run(nil, script); response.Outcome() == api.Fault {
		t.Errorf("%v\n%s", response.Diagnostics, script)
	}
}

func TestMistypedScriptsNeverFault(t *testing.T) {
	random, words := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`'[^'\n]*'|\w+|\W`)
	for _, script := range recordedScripts(t) {
		if strings.Contains(script, "while") {
			continue // a mistake would make it endless, which is slow
		}
		for range 8 {
			pieces := words.FindAllString(script, -1)
			for range 1 + len(pieces)/100 {
				pieces[random.IntN(len(pieces))] = pieces[random.IntN(len(pieces))]
			}
			wantNoFault(t, strings.Join(pieces, ""))
		}
	}
}

func FuzzShell(f *testing.F) {
	for _, script := range recordedScripts(f) {
		f.Add(script)
	}
	f.Fuzz(wantNoFault)
}

// FuzzSavedTables uses whatever opens as a folder of tables, and opens it again.
func FuzzSavedTables(f *testing.F) {
	for _, name := range []string{"version-1.json", "version-2.json"} {
		text, err := os.ReadFile("store/testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	const script = `list.each { |t| describe t; scan t, RAW => true, VERSIONS => 9; count t; flush t; major_compact t; scan t }
list_snapshots.each { |s| clone_snapshot s, "of_#{s}" }
`
	f.Fuzz(func(t *testing.T, text []byte) {
		tables, err := store.Load(text)
		if err != nil {
			return
		}
		hbase.Play(&api.Request{Clock: time.UnixMilli(17e11).UTC()}, []*diag.Source{diag.NewSource("script", script)}, tables)
		if _, err := store.Load(tables.Save()); err != nil {
			t.Error(err)
		}
	})
}
