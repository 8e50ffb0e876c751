//go:build conformance

package loading_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"forebay/conformance/manual"
	"forebay/conformance/spark/cluster"
)

func shell(setup string, standIns ...string) manual.Shell {
	return manual.Shell{
		Repository: "../../..", Program: filepath.Join(scratch, "forebay"), Setup: setup,
		StandIns:    append(standIns, "clickhouse attach ", "clickhouse attach --server "+clickhouse.URL+" "),
		Environment: []string{"FOREBAY_CLICKHOUSE_PASSWORD=" + password, "HADOOP_USER_NAME=" + hdfsUser},
	}
}

func TestTheTutorial(t *testing.T) {
	query(t, "%s", forebayInfers(t))
	shell("").TypePage(t, "tutorials/clickhouse.md")
	if count := query(t, "SELECT count() FROM default.visits"); count != "64" {
		t.Errorf("the table has %s rows", count)
	}
}

func forebayInfers(t *testing.T) string {
	folder := shell("").Type(t, manual.Block{Script: "forebay infer --to clickhouse --name visits -o . examples/clickhouse-visits/visits.csv"})
	return string(must(os.ReadFile(folder + "/table.sql")))
}

func TestThePageOnLoading(t *testing.T) {
	const start = "../../spark/start"
	must(cluster.Start(start))() // it installs pyspark
	query(t, "CREATE TABLE test.shown %s ENGINE = MergeTree %s", columns, keys)
	query(t, "CREATE TABLE test.shown_on_spark %s ENGINE = MergeTree %s", columns, keys)
	events, load := flights(t, 1, 100, 2), hadoop.URL+"/loads/shown-on-spark"
	defer func() { must(0, superuser.RemoveAll("/loads/shown-on-spark")) }()
	setup := fmt.Sprintf("cp %s/00.csv.gz ontime.csv.gz; cp %s .\n%s", events, jobFile(t, events, "shown_on_spark", load), cluster.SubmitFunction(start))
	shell(setup, "=…", "='"+password+"'", "db1:8123", strings.TrimPrefix(clickhouse.URL, "http://"), "hdfs://namenode:9000", hadoop.URL,
		"test.ontime", "test.shown").TypePage(t, "clickhouse-loading.md")
	sameAsInsert(t, "shown", events)
	forebay(t, attaching(load)...)
	sameAsInsert(t, "shown_on_spark", events)
}
