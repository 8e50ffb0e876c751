package functions

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"math"
	"strings"
	"unicode/utf8"

	"forebay/core/dpl/eval/pattern"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/regex"
	"forebay/core/java/uri"
	"forebay/core/limits"
	"forebay/core/table"
)

func addText(r *registry) {
	r.add("len(text)", "Counts characters.", `len("häst")`, `4`,
		strict(table.Long, func(r *row) table.Value { return table.OfLong(int64(utf8.RuneCountInString(r.text(0)))) }))
	r.add("lower(text)", "Puts a text in lower case.", `lower("GET")`, `"get"`, mapping(java.ToLower))
	r.add("upper(text)", "Puts a text in upper case.", `upper("straße")`, `"STRASSE"`, mapping(java.ToUpper))
	r.add("substr(text, start[, length])", "Cuts characters out of a text. The first is 1, and a negative start counts from the end.",
		`substr("access.log", -3)`, `"log"`, strict(table.String, substring))
	r.add("trim(text[, characters])", "Strips the characters, or blanks and tabs, from both ends.", `trim("[db]", "[]")`, `"db"`, trimming(strings.Trim))
	r.add("ltrim(text[, characters])", "Is `trim` at the start.", `ltrim("0042", "0")`, `"42"`, trimming(strings.TrimLeft))
	r.add("rtrim(text[, characters])", "Is `trim` at the end.", `rtrim("/a/b//", "/")`, `"/a/b"`, trimming(strings.TrimRight))
	r.add("replace(text, regex, replacement)", "Replaces every match of a regular expression. Groups are `$1` or `${name}`.",
		`replace("16/04", "(\d+)/(\d+)", "$2-$1")`, `"04-16"`, compiling(table.String, 1, compileReplacer, replace))
	r.add("urldecode(text)", "Decodes `%XX` as UTF-8, and `+` as a blank. A broken escape gives null.", `urldecode("caf%C3%A9+noir")`, `"café noir"`,
		strict(table.String, func(r *row) table.Value {
			decoded, ok := uri.DecodeForm(r.text(0))
			r.require(ok)
			return table.OfString(decoded)
		}))
	r.add("md5(text)", "Gives the MD5 digest in hexadecimal.", `md5("abc")`, `"900150983cd24fb0d6963f7d28e17f72"`,
		hashing(func(out, data []byte) []byte { sum := md5.Sum(data); return hex.AppendEncode(out, sum[:]) }))
	r.add("sha1(text)", "Gives the SHA-1 digest in hexadecimal.", `substr(sha1("abc"), 1, 16)`, `"a9993e364706816a"`,
		hashing(func(out, data []byte) []byte { sum := sha1.Sum(data); return hex.AppendEncode(out, sum[:]) }))
	r.add("sha256(text)", "Gives the SHA-256 digest in hexadecimal.", `substr(sha256("abc"), 1, 16)`, `"ba7816bf8f01cfea"`,
		hashing(func(out, data []byte) []byte { sum := sha256.Sum256(data); return hex.AppendEncode(out, sum[:]) }))
	r.add("sha512(text)", "Gives the SHA-512 digest in hexadecimal.", `substr(sha512("abc"), 1, 16)`, `"ddaf35a193617aba"`,
		hashing(func(out, data []byte) []byte { sum := sha512.Sum512(data); return hex.AppendEncode(out, sum[:]) }))
}

func mapping(change func(string) string) Body {
	return strict(table.String, func(r *row) table.Value { return table.OfString(change(r.text(0))) })
}

func trimming(trim func(text, characters string) string) Body {
	return strict(table.String, func(r *row) table.Value { return table.OfString(trim(r.text(0), r.textOr(1, " \t"))) })
}

func hashing(appendDigest func(out, data []byte) []byte) Body {
	return strict(table.String, func(r *row) table.Value {
		r.scratch = append(r.scratch[:0], r.text(0)...)
		return r.keep(appendDigest(r.scratch[:0], r.scratch))
	})
}

func substring(r *row) table.Value {
	text, start, length := r.text(0), r.count(1, 1), r.count(2, math.MaxInt32)
	if start < 0 {
		start += utf8.RuneCountInString(text)
		length += min(start, 0)
	} else {
		start--
	}
	text = text[offsetOf(text, start):]
	return table.OfString(text[:offsetOf(text, length)])
}

// offsetOf gives the size of the first so many characters.
func offsetOf(text string, characters int) int {
	if characters >= len(text) {
		return len(text)
	}
	for offset := range text {
		if characters--; characters < 0 {
			return offset
		}
	}
	return len(text)
}

// replacer compiles the replacements for one pattern.
type replacer func(template string) (*regex.Replacement, error)

func compileReplacer(env Env, text string) (replacer, error) {
	compiled, err := pattern.Regex(text, env.Regex)
	return expr.Cached(func(template string) (*regex.Replacement, error) { return compiled.Replacement(template), nil }), err
}

func replace(r *row, compile replacer) table.Value {
	replacement, _ := compile(r.text(2)) // a mistake shows only once the pattern matches
	var out []byte
	out, r.err = replacement.AppendAll(r.scratch[:0], r.text(0), limits.GrownBytes)
	return r.keep(out)
}
