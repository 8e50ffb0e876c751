package attach

import (
	"os"
	"testing"
)

func FuzzJournal(f *testing.F) {
	sample, err := os.ReadFile("testdata/journal-1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(sample))
	f.Fuzz(func(t *testing.T, text string) {
		j := journal{entries: map[string]entry{}}
		if j.parse(text) != nil {
			return
		}
		for part, e := range j.entries {
			if e.State != done && e.Disk == "" {
				t.Errorf("%s is neither attached nor anywhere", part)
			}
		}
	})
}
