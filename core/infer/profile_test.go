package infer_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"forebay/core/infer"
	"forebay/core/records"
)

func read(t *testing.T, text string) *infer.Profile {
	t.Helper()
	profile, diagnostics := infer.Read([]records.File{records.TextFile("events", text)}, records.Options{}, nil)
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	return profile
}

// repeat writes count lines from a format that takes the line's index.
func repeat(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func leafNames(profile *infer.Profile) string {
	var names []string
	for field := range profile.Root.Leaves() {
		names = append(names, field.Name())
	}
	return strings.Join(names, " ")
}

func TestCellsAreSniffed(t *testing.T) {
	for want, cells := range map[string]string{
		"integers":                "0 -7 9223372036854775807",
		"integers beyond 64 bits": "9223372036854775808",
		"fractions":               "1.50 -0.5 .5 1e5 2.5E-3",
		"booleans":                "true FALSE True",
		"text":                    "007 +358401234567 -01 1. - 1_000 0x1F 12e4567 1e NaN Infinity yes 1.2.3",
	} {
		for cell := range strings.FieldsSeq(cells) {
			if got := read(t, "a,b\n"+cell+",x\n").Root.Children[0].Describe(); got != want {
				t.Errorf("%s: got %s, want %s", cell, got, want)
			}
		}
	}
}

func TestDigitsThatAFloatLoses(t *testing.T) {
	for number, lost := range map[string]bool{
		"0.1": false, "0.30000000000000004": false, "1.5000000000000000000000": false, "-1e21": false, "0.0e9": false,
		"9007199254740993.0": true, "3.14159265358979323846": true, "1e400": true, "1e-400": true,
	} {
		for _, record := range []string{`{"a":%s}`, `{"a":[%s]}`, `{"a":[{"b":%s}]}`} {
			field := read(t, fmt.Sprintf(record, number)).Root.Children[0]
			if got := field.Anywhere(infer.Inexact).Count > 0; got != lost {
				t.Errorf(record+": got %v", number, got)
			}
		}
	}
}

func TestEventTime(t *testing.T) {
	const iso, date = `"2024-01-02T03:04:05Z"`, `"2024-01-02"`
	for record, want := range map[string]string{
		`{"created_at":` + iso + `,"updated_at":` + iso + `}`:  "updated_at",
		`{"shipped":` + iso + `,"timestamp":1696357910}`:       "timestamp",
		`{"user":{"ts":` + iso + `},"created_at":` + iso + `}`: "created_at",
		`{"day":` + date + `,"x":` + iso + `}`:                 "x",
		`{"meta":{"dt":` + iso + `}}`:                          "meta.dt",
		`{"order_id":1696357910,"x":1696357910}`:               "x",
		`{"order_id":1696357910,"birth_date":` + date + `}`:    "",
		`{"date":"03/04/2024","time":12}`:                      "",
	} {
		got := ""
		if field := read(t, record).EventTime(); field != nil {
			got = field.Name()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", record, got, want)
		}
	}
}

func TestMapsBecomeOneField(t *testing.T) {
	for _, test := range []struct{ events, want string }{
		{repeat(3, `{"m":{"k%d":1}}`), "m.k0 m.k1 m.k2"},
		{repeat(30, `{"m":{"k%d":1}}`), "m"},
		{repeat(100_000, `{"doc":{"id":1,"m":{"k%d":{"on":true}}}}`), "doc.id doc.m"},
		{`{"m":{` + strings.ReplaceAll(repeat(30_000, `"k%d":1,`), "\n", "") + `"on":true},"after":1}`, "m after"},
	} {
		profile := read(t, test.events)
		if got := leafNames(profile); got != test.want {
			t.Errorf("got %.100s, want %s", got, test.want)
		}
		if got, want := profile.Root.Inside(infer.Bool).Count, strings.Count(test.events, "true"); got != want {
			t.Errorf("%s: %d booleans counted, want %d", test.want, got, want)
		}
	}
}

func TestTooManyFields(t *testing.T) {
	_, got := infer.Read([]records.File{records.TextFile("events", repeat(50_000, `{"k%d":1}`))}, records.Options{}, nil)
	const want = "events:10001:1: error: by this line the events have more than 10,000 fields, which is the limit [limit/columns]"
	if len(got) != 1 || got[0].Error() != want {
		t.Errorf("got %v", got)
	}
}

func TestManyBlocks(t *testing.T) {
	const count = 60_000
	events := repeat(count, `{"n":%[1]d,"ts":"2024-01-02T03:04:05Z","name":"user %[1]d"}`) + `{"n":0.5,"late":"😀"}`
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	profile := read(t, events)
	runtime.GOMAXPROCS(4)
	if !reflect.DeepEqual(profile, read(t, events)) {
		t.Error("the profile depends on the number of cores")
	}
	n, late := profile.Root.Children[0], profile.Root.Children[3]
	if n.Least != 0 || n.Greatest != count-1 || n.Seen(infer.Fraction).First.Line != count+1 {
		t.Errorf("n: %d to %d, first fraction %+v", n.Least, n.Greatest, n.Seen(infer.Fraction))
	}
	if distinct := n.DistinctValues(); distinct < count*93/100 {
		t.Errorf("n: %d distinct values", distinct)
	}
	if late.Longest != 2 || profile.Absent(late) != count {
		t.Errorf("late: %d units long, absent %d times", late.Longest, profile.Absent(late))
	}
}
