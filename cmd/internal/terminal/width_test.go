package terminal

import (
	"math/rand/v2"
	"testing"
	"unicode"

	"github.com/rivo/uniseg"
)

func TestRememberedWidthsAreThoseOfClusters(t *testing.T) {
	tricky := []rune("a 1東저각\u1100\u1161\u11a8\u0301\u200d\ufe0f\ufe0e❤⌚©👩🇫🇮\u0600बा\u094d\u0e33ｶﾞ🏽𠀋\ufffd")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		runes := make([]rune, 1+random.IntN(6))
		for i := range runes {
			if runes[i] = tricky[random.IntN(len(tricky))]; random.IntN(3) == 0 {
				runes[i] = random.Int32N(0x21000)
			}
		}
		text := Escape(string(runes))
		if got, want := widthOf(text), uniseg.StringWidth(text); got != want {
			t.Fatalf("%+q is %d wide, want %d", text, got, want)
		}
	}
}

func TestEveryControlIsEscaped(t *testing.T) {
	for r := range rune(0x20000) {
		if want := unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp); isControl(r) != want {
			t.Errorf("isControl(%U) is not %v", r, want)
		}
	}
}
