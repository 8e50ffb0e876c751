package sparkconnect

import (
	"bytes"
	"slices"
	"testing"
)

func FuzzMessage(f *testing.F) {
	f.Add([]byte("\x0a\x04\x10\x07\x18\x02\x10\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for stage := range message(data).fields(progressStages) {
			stage.number(stageTasks)
		}
		if found := slices.Collect(nested(data, responseProgress).fields(responseProgress)); len(found) != 1 || !bytes.Equal(found[0], data) {
			t.Errorf("%q came back as %q", data, found)
		}
	})
}
