//go:build conformance

package jobs_test

import (
	"path/filepath"
	"strings"
	"testing"

	"forebay/conformance/manual"
	"forebay/conformance/spark/cluster"
)

// The page's stream reads a folder in place of Kafka, and stops when it has read it.
func TestThePageOnJobs(t *testing.T) {
	data := t.TempDir()
	write(t, data+"/web/a.jsonl", events(0))
	setup := "mkdir " + data + "/logs; cp examples/web-access/access.log " + data + "/logs\n" + cluster.SubmitFunction("../start")
	manual.Shell{Repository: "../../..", Program: filepath.Join(scratch, "forebay"), Setup: setup, StandIns: []string{
		"kafka://broker:9092/web", data + "/logs", "--checkpoint /state", "--once --checkpoint " + data + "/state", "/reports", data + "/reports",
		"sc://spark.internal:15002", cluster.Address(), "s3a://logs", data,
	}}.TypePage(t, "dpl-spark-jobs.md")
	want := localRows(t, "status>=500 | stats count by uri_path | sort -count", "../../../examples/web-access/access.log")
	expectRows(t, sorted(rowsOf(strings.TrimSpace(written(data+"/reports/errors/*/*.json")))), sorted(want))
}
