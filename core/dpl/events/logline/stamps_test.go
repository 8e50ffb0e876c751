package logline

import (
	"math/rand/v2"
	"testing"

	"forebay/core/timetext"
)

func TestStampsAgreeWithParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var stamps Stamps
	for _, sample := range []string{
		"10/Oct/2000:13:55:36 -0700", "10/Oct/2000:3:55:36 +03:00", "Mar  5 10:00:00 2024", "Mar 5 1:00:00.25 PM 2024",
		"2024-03-05T10:00:00+03:00", "2024-03-05 10:00+03:00", "20240305T100000Z", "Tue, 05 Mar 2024 23:59:59 GMT",
	} {
		for range 2000 {
			text := []byte(sample)
			text[random.IntN(len(text))] = "0123456789: x"[random.IntN(13)]
			for _, text := range []string{sample, string(text)} {
				var got timetext.Reading
				ok := stamps.Parse(text, &got)
				if want, wantOK := timetext.Parse(text); ok != wantOK || got != want {
					t.Fatalf("%q is %v, not %v", text, got, want)
				}
			}
		}
	}
}
