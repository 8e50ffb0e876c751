package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	tripsDDL   = "CREATE TABLE city.trips (id UInt8, day Date, note Nullable(String)) ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY id"
	buildTrips = "clickhouse build --ddl t.sql "
	badTrips   = "id,day,note\n5,2024-01-05,e\nsix,2024-02-06,f\n"
	lastTrips  = "id,day,note\n5,2024-01-05,e\n6,2024-02-06,f\n"
)

func inFolderWithTrips(t *testing.T) {
	inFolderWith(t, map[string]string{
		"t.sql": tripsDDL, "in/a.csv": "id,day,note\n1,2024-01-01,a\n2,2024-02-02,\n", "in/b.csv": "id,day,note\n3,2024-01-03,c\n", "in/c.csv": lastTrips,
	})
}

func expectRun(t *testing.T, line string, status int, messages ...string) {
	t.Helper()
	got, stdout, stderr := forebay(line, "")
	if got != status || slices.ContainsFunc(messages, func(m string) bool { return !strings.Contains(stdout+stderr, m) }) || strings.Contains(stdout+stderr, "hunter2") {
		t.Fatalf("%s gave %d and not %q:\n%s%s", line, got, messages, stdout, stderr)
	}
}

func filesBelow(folder string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, _ error) error {
		if content, err := os.ReadFile(filepath.Join(folder, path)); err == nil {
			files[path] = string(content)
		}
		return nil
	})
	return files
}

// expectFreshLoad compares the folder out with an undisturbed build.
func expectFreshLoad(t *testing.T, flags string) {
	t.Helper()
	expectRun(t, buildTrips+flags+" -o fresh in", 0)
	got, want := filesBelow("out"), filesBelow("fresh")
	if drafts, _ := filepath.Glob(".*"); !reflect.DeepEqual(got, want) || len(got) != 3 || drafts != nil {
		t.Fatalf("got %q and %q, want %q", slices.Sorted(maps.Keys(got)), drafts, slices.Sorted(maps.Keys(want)))
	}
}

func TestABadValueLeavesNothing(t *testing.T) {
	inFolderWith(t, map[string]string{"t.sql": tripsDDL, "bad.csv": badTrips})
	expectRun(t, buildTrips+"-o out bad.csv", 1, "bad.csv:3:1: error")
	expectRun(t, buildTrips+"-o new/loads/out --scratch . bad.csv", 1, "bad.csv:3:1: error")
	expectRun(t, buildTrips+"-o new/loads/out bad.csv", 1, "bad.csv:3:1: error")
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("left %v", left)
	}
}

func TestARerunResumesOnlyIfNothingHasChanged(t *testing.T) {
	for name, c := range map[string]struct {
		flags, want string
		change      func(t *testing.T)
	}{
		"nothing": {"", `resumed at "in/c.csv"`, func(*testing.T) {}},
		"a file, but not its size or time": {"", "started-over", func(t *testing.T) {
			info, _ := os.Stat("in/b.csv")
			write(t, "in/b.csv", "id,day,note\n4,2024-01-03,c\n")
			_ = os.Chtimes("in/b.csv", info.ModTime(), info.ModTime())
		}},
		"the list of files": {"", "started-over", func(t *testing.T) { write(t, "in/0.csv", lastTrips) }},
		"the table":         {"", "started-over", func(t *testing.T) { write(t, "t.sql", strings.Replace(tripsDDL, "UInt8", "Int64", 1)) }},
		"a setting":         {`--default-values {"note":"x"}`, "started-over", func(*testing.T) {}},
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWithTrips(t)
			write(t, "in/c.csv", badTrips)
			expectRun(t, buildTrips+"-o out in", 1, "2 finished files")
			if _, err := os.Stat("out"); err == nil {
				t.Fatal("a failed build has output")
			}
			write(t, "in/c.csv", lastTrips)
			c.change(t)
			expectRun(t, buildTrips+c.flags+" -o out in", 0, c.want)
			expectFreshLoad(t, c.flags)
		})
	}
}

func TestRejectsAreKeptOnceAcrossARerun(t *testing.T) {
	inFolderWithTrips(t)
	write(t, "in/b.csv", badTrips)
	write(t, "in/c.csv", "\x1f\x8b cut short")
	expectRun(t, buildTrips+"--rejects rejects.csv -o out in", 1)
	write(t, "in/c.csv", "id,day,note\n7,never,\"g,h\"\n")
	expectRun(t, buildTrips+"--rejects rejects.csv -o out in", 0, "resumed", "Wrote 3 rows", "2 rejected records")
	if got := filesBelow(".")["rejects.csv"]; got != "id,day,note\nsix,2024-02-06,f\n7,never,\"g,h\"\n" {
		t.Errorf("the rejects are %q", got)
	}
	expectRun(t, buildTrips+"--rejects rejects.csv -o more rejects.csv", 2, "is one of the inputs")
}

func TestALoadIsReplacedOnlyOnRequest(t *testing.T) {
	inFolderWithTrips(t)
	expectRun(t, buildTrips+"-o out in/a.csv", 0)
	expectRun(t, buildTrips+"-o out in/a.csv", 0)
	earlier := filesBelow("out")
	expectRun(t, buildTrips+"-o out in/c.csv", 1, "clickhouse/other-load")
	if !reflect.DeepEqual(filesBelow("out"), earlier) {
		t.Error("the refusal changed the load")
	}
	expectRun(t, buildTrips+"--replace --scratch "+t.TempDir()+" -o out in", 0)
	expectFreshLoad(t, "")
	write(t, "report_1_1_0.zip", "mine")
	if expectRun(t, buildTrips+"-o . in", 0); filesBelow(".")["report_1_1_0.zip"] != "mine" {
		t.Error("another file in the folder was lost")
	}
}

func TestACheckpointOfALaterReleaseIsLeftAlone(t *testing.T) {
	inFolderWithTrips(t)
	write(t, ".out.forebay-build/checkpoint.json", `{"version": 2}`)
	expectRun(t, buildTrips+"-o out in", 1, "has version 2")
	expectRun(t, buildTrips+"-o out in", 1, "has version 2")
}

func TestGatherTakesOneAttemptOfEachTask(t *testing.T) {
	inFolderWithTrips(t)
	for _, attempt := range []string{"0-0", "0-2", "1-1"} {
		expectRun(t, buildTrips+"--label "+attempt[:1]+" -o out/_attempts/"+attempt+" in/a.csv", 0)
	}
	if expectRun(t, "clickhouse gather -o out 0-2 1-1", 0, "4 rows in 4 parts"); len(filesBelow("out")) != 5 {
		t.Errorf("got %q", slices.Collect(maps.Keys(filesBelow("out"))))
	}
}

func TestAJobFileBuildsWithTheServersTable(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sql, _ := io.ReadAll(r.Body)
		switch _, password, _ := r.BasicAuth(); {
		case password != "hunter2":
			w.Header().Set("X-ClickHouse-Exception-Code", "516")
			http.Error(w, "not "+password, http.StatusForbidden)
		case strings.Contains(string(sql), "database = 'city' AND name = 'trips'"):
			_ = json.NewEncoder(w).Encode(map[string]string{"create_table_query": tripsDDL})
		default:
			fmt.Fprintln(w, `{"value":"Asia/Tokyo"}`)
		}
	}))
	defer server.Close()
	inFolderWithTrips(t)
	write(t, "job.conf", `input { file { path = "in/*.csv", format = csv, options.header = true } }
		output { ClickhouseOfflineBuild { host = "${server}", database = city, table = trips, tmpUploadPath = out
			username = me, password = "${secret}", defaultValues = {"note": "x", "a": "b"} } }`)
	t.Setenv("secret", "hunter2")
	job := "clickhouse job job.conf -i server=" + server.URL
	expectRun(t, job, 0, "warning", "Wrote 5 rows")
	expectFreshLoad(t, `--zone Asia/Tokyo --default-values {"note":"x"}`)
	expectRun(t, job+" --spark", 0, tripsDDL, "--zone=Asia/Tokyo", `events="file:///`)
	expectRun(t, job+" -i secret=hunter22", 1, "remote/denied")
}
