//go:build corpus

package pinot

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"forebay/conformance/pinot/casefile"
	"forebay/core/pinot/ingest"
)

func corpusFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(os.Getenv("FOREBAY_CORPUS"), "pinot", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPinotsExamplesLoadUnedited(t *testing.T) {
	examples := []struct {
		folder, events string
		rows           int
	}{
		{"dailySales", "dailySales/data.jsonl", 6}, // 10 events, folded by day and product,
		{"githubEvents", "githubEvents/data.jsonl", 200},
		{"githubComplexTypeEvents", "githubEvents/data.jsonl", 280},
		{"clickstreamFunnel", "clickstreamFunnel/data.csv", 16},
		// These come without events, and get an empty one.
		{"meetupRsvp", "", 1},
		{"meetupRsvpJson", "", 1},
		{"upsertMeetupRsvp", "", 1},
		{"upsertPartialMeetupRsvp", "", 1},
		{"pullRequestMergedEvents", "", 1},
		{"fineFoodReviews", "", 1},
	}
	for _, example := range examples {
		t.Run(example.folder, func(t *testing.T) {
			input := casefile.Input{Schema: corpusFile(t, example.folder+"/schema.json"), Table: corpusFile(t, example.folder+"/table.json"), Events: "{}"}
			if example.events != "" {
				input.Events = corpusFile(t, example.events)
			}
			response := runOn(input)
			if response.Tables == nil {
				t.Fatal(response.Diagnostics)
			}
			if rows := response.Tables[0].Data.Rows; rows != example.rows || slices.Contains(response.Tables[1].Data.Columns[1].Texts, "dropped") {
				t.Errorf("%d rows, want %d and none dropped: %v", rows, example.rows, response.Diagnostics)
			}
		})
	}
}

// The visible records are those that Pinot's own tests assert.
func TestPinotsUpsertAndDedupFixtures(t *testing.T) {
	fixtures := []struct {
		folder, settings string
		visible          []int
	}{
		{"upsertFixture", `"upsertConfig": {"mode": "FULL"}`, []int{1, 5}},
		{"upsertFixture", `"upsertConfig": {"mode": "PARTIAL", "comparisonColumns": ["secondsSinceEpoch", "otherComparisonColumn"]}`, []int{2, 5}},
		{"dedupFixture", `"dedupConfig": {}`, []int{0, 1}},
		{"dedupFixture", `"dedupConfig": {"metadataTTL": 1000}`, []int{0, 1, 3}},
		{"dedupFixture", `"dedupConfig": {"metadataTTL": 1000, "dedupTimeColumn": "dedupTime"}`, []int{0, 1}},
	}
	for _, fixture := range fixtures {
		input := configs{table: ", " + fixture.settings}.input(corpusFile(t, fixture.folder+"/data.json"))
		input.Schema = strings.Replace(corpusFile(t, fixture.folder+"/schema.json"), `"testTable"`, `"t"`, 1)
		input.Table = strings.Replace(input.Table, `"ts"`, `"secondsSinceEpoch"`, 1)
		var visible []int
		for _, origin := range ingestTexts(t, input, ingest.Options{KeepOrigins: true}).Table.Origins {
			visible = append(visible, origin.Visit)
		}
		if !slices.Equal(visible, fixture.visible) {
			t.Errorf("%s leaves records %v, want %v", fixture.settings, visible, fixture.visible)
		}
	}
}
