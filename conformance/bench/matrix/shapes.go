package matrix

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

const (
	firstMillisecond = 1_714_521_600_000
	regions          = 72
	eventsPerKey     = 4
)

// shape is a kind of input. Whatever else they hold, all events have the fields of an event.
type shape struct {
	name, ending string
	// head comes before the lines, and tail after them.
	head, tail string
	// line writes one event, without its line feed.
	line func(out []byte, e *event) []byte
	// vary changes an event before it is written.
	vary func(e *event)
	// group is the field that aggregates go by, if it is not region.
	group string
}

type event struct {
	*rand.Rand
	number, key, region, items int
	ts                         int64
	// amount is in quarters, which add up exactly in any order.
	amount float64
	// note is as JSON spells it.
	note string
}

var (
	plainWords   = strings.Fields("river dam turbine history station valley bridge northern list battle album season county railway museum")
	escapedWords = strings.Fields(`river turbine \"quoted\" C:\\dam\\gate line\nbreak tab\there caf\u00e9 \u6771\u4eac https:\/\/wiki.example station`)
	foreignWords = strings.Fields("école Zürich 東京 Ελλάδα водохранилище 水力発電所 سدّ बाँध 저수지 jäähdytys")
)

var (
	plain = &shape{name: "flat JSON", ending: ".jsonl", line: func(out []byte, e *event) []byte { return e.object(out, e.extras()...) }}
	wide  = &shape{name: "2,000 columns", ending: ".jsonl", line: func(out []byte, e *event) []byte {
		return e.object(out, e.numbered(1994, func(i int) int { return i })...)
	}}
	sparse = &shape{name: "sparse fields", ending: ".jsonl", line: func(out []byte, e *event) []byte {
		return e.object(out, e.numbered(6, func(i int) int { return 25*i + e.IntN(25) })...)
	}}
	nested = &shape{name: "deep nesting", ending: ".jsonl", line: func(out []byte, e *event) []byte {
		inner := e.extras()[0]
		for depth := range 24 {
			inner = `"in":{"n":` + strconv.Itoa(e.IntN(10+depth)) + "," + inner + "}"
		}
		return e.object(out, inner)
	}}
	shuffled = &shape{name: "keys in changing order", ending: ".jsonl", line: func(out []byte, e *event) []byte {
		members := append(e.members(), e.extras()...)
		e.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return appendObject(out, members)
	}}
	escaped  = plain.with("long, escaped strings", "", func(e *event) { e.note = e.phrase(escapedWords, 50+e.IntN(300)) })
	foreign  = plain.with("non-ASCII text", "", func(e *event) { e.note = e.phrase(foreignWords, 2+e.IntN(16)) })
	distinct = plain.with("all keys distinct", "id", func(e *event) { e.key = int(e.scattered()) })
	hot      = plain.with("one hot key", "id", func(e *event) { e.key = max(0, e.IntN(10_000)-9000) })
	gzipped  = &shape{name: "gzip", ending: ".jsonl.gz", line: plain.line}

	// orders gives each row a time of its own, in no order, so that every query has one right answer.
	orders = &shape{
		name: "CSV", ending: ".csv", head: "id,region,ts,amount,items,note\n",
		vary: func(e *event) { e.ts, e.note = firstMillisecond+10*e.scattered(), e.phrase(plainWords, 2) },
		line: func(out []byte, e *event) []byte {
			return fmt.Appendf(out, "key%d,region%d,%d,%.2f,%d,%s", e.key, e.region, e.ts, e.amount, e.items, e.note)
		},
	}
	accessLog = &shape{name: "access log", ending: ".log", line: func(out []byte, e *event) []byte {
		return fmt.Appendf(out, `192.0.2.%d - - [01/May/2024:%02d:%02d:%02d +0000] "GET /%s?id=%d HTTP/1.1" %d %d "-" "%s"`,
			e.region, e.number/3600%24, e.number/60%60, e.number%60, e.phrase(plainWords, 1), e.key, 200+100*(e.items%4), e.IntN(90_000), e.note)
	}}
	script = &shape{name: "puts and gets", ending: ".hbase", head: "create 't', {NAME => 'f', VERSIONS => 3}\n", line: func(out []byte, e *event) []byte {
		if e.items == 1 {
			return fmt.Appendf(out, "get 't', 'key%d'", e.key)
		}
		return fmt.Appendf(out, "put 't', 'key%d', 'f:region%d', '%s', %d", e.key, e.region, e.note, e.ts)
	}}
	messages = &shape{name: "many messages", ending: ".proto", head: "syntax = \"proto3\";\nmessage Order { int64 ts = 1; string id = 2; }\n", line: func(out []byte, e *event) []byte {
		return fmt.Appendf(out, "message Part%d { string region%d = 1; double amount = 2; Order order = 3; }", e.number, e.region)
	}}
	fieldSpecs = &shape{
		name: "a schema", ending: ".json", head: `{"schemaName": "t", "dimensionFieldSpecs": [`, tail: `{"name": "id", "dataType": "STRING"}]}`,
		line: func(out []byte, e *event) []byte {
			return fmt.Appendf(out, `{"name": "region%d_%d", "dataType": "STRING"},`, e.region, e.number)
		},
	}
)

func (s *shape) with(name, group string, vary func(*event)) *shape {
	return &shape{name: name, ending: s.ending, line: s.line, vary: vary, group: group}
}

// scattered gives each of the first 67 million events a number of its own.
func (e *event) scattered() int64 { return int64(e.number) * 2_654_435_761 % (1 << 26) }

func (e *event) phrase(words []string, length int) string {
	picked := make([]string, length)
	for i := range picked {
		picked[i] = words[e.IntN(len(words))]
	}
	return strings.Join(picked, " ")
}

func (e *event) members() []string {
	return []string{
		`"id":"key` + strconv.Itoa(e.key) + `"`, `"region":"region` + strconv.Itoa(e.region) + `"`, `"ts":` + strconv.FormatInt(e.ts, 10),
		`"amount":` + strconv.FormatFloat(e.amount, 'f', 2, 64), `"items":` + strconv.Itoa(e.items), `"note":"` + e.note + `"`,
	}
}

func (e *event) extras() []string {
	return []string{
		`"request":"r` + strconv.FormatUint(e.Uint64(), 36) + `"`, `"paid":` + strconv.FormatBool(e.IntN(4) > 0),
		`"tags":["` + e.phrase(plainWords, 1) + `","by ` + e.phrase(plainWords, 1) + `"]`, `"bytes":` + strconv.Itoa(e.IntN(200_000)),
	}
}

// numbered gives fields such as f17, of which every third is text.
func (e *event) numbered(count int, numberOf func(int) int) []string {
	members := make([]string, count)
	for i := range members {
		number, value := numberOf(i), strconv.Itoa(e.IntN(100_000))
		if number%3 == 0 {
			value = `"v` + value + `"`
		}
		members[i] = `"f` + strconv.Itoa(number) + `":` + value
	}
	return members
}

// object puts the event's own fields on both sides of the others, so that no reader can stop early.
func (e *event) object(out []byte, others ...string) []byte {
	own := e.members()
	return appendObject(out, append(append(own[:3:3], others...), own[3:]...))
}

func appendObject(out []byte, members []string) []byte {
	opening := byte('{')
	for _, member := range members {
		out, opening = append(append(out, opening), member...), ','
	}
	return append(out, '}')
}

// write gives about so many bytes before compression, and the same ones for the same seed.
func (s *shape) write(w io.Writer, size int, seed uint64) error {
	random, out := rand.New(rand.NewPCG(seed, 0)), bufio.NewWriterSize(w, 1<<20)
	lineOf := func(buffer []byte, number, keys int) []byte {
		e := &event{
			Rand: random, number: number, key: random.IntN(keys), region: random.IntN(regions), items: 1 + random.IntN(9),
			ts: firstMillisecond + 40*int64(number), amount: float64(random.IntN(40_000)) / 4,
		}
		if e.note = e.phrase(plainWords, 1+random.IntN(6)); s.vary != nil {
			s.vary(e)
		}
		return append(s.line(buffer[:0], e), '\n')
	}
	line := lineOf(nil, 0, 1)
	keys := 1 + size/len(line)/eventsPerKey
	written, err := out.WriteString(s.head)
	for number := 0; written < size && err == nil; number++ {
		line = lineOf(line, number, keys)
		written += len(line)
		_, err = out.Write(line)
	}
	_, _ = out.WriteString(s.tail) // Flush repeats the error
	return cmp.Or(err, out.Flush())
}

func (s *shape) writeFile(path string, size int, seed uint64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if s != gzipped {
		return cmp.Or(s.write(file, size, seed), file.Close())
	}
	packed := gzip.NewWriter(file)
	return cmp.Or(s.write(packed, size, seed), packed.Close(), file.Close())
}
