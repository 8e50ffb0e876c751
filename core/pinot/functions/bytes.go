package functions

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/pinot/datatype"
)

func addBytes(g group) {
	addCharsets(g)
	g.add("toBase64(bytes)", "Writes bytes as Base64 text.", "toBase64(toUtf8('hi'))", `"aGk="`, expr.Lift1(toBase64))
	g.add("fromBase64(text)", "Reads Base64 text.", "fromBase64('aGk=')", `"6869"`, expr.Try1(fromBase64))
	g.add("base64Encode(bytes)", "Writes bytes as Base64, and gives that as bytes.",
		"base64Encode(toUtf8('hi'))", `"61476b3d"`, expr.Lift1(func(b expr.Bytes) expr.Bytes { return expr.Bytes(toBase64(b)) }))
	g.add("base64Decode(bytes)", "Reads Base64 that is held as bytes.",
		"base64Decode(toUtf8('aGk='))", `"6869"`, expr.Try1(func(b expr.Bytes) (expr.Bytes, error) { return fromBase64(string(b)) }))
	g.add("bytesToHex(bytes)", "Writes bytes as hex digits.",
		"bytesToHex(toUtf8('hi'))", `"6869"`, growing(func(grown *growth) expr.Kernel { return expr.Try1(grown.toHex) }))
	g.add("hexToBytes(text)", "Reads pairs of hex digits.", "hexToBytes('6869')", `"6869"`, expr.Try1(fromHex))
	g.add("hexDecimalToLong(text)", "Reads a hex number, with or without 0x.", "hexDecimalToLong('0xff')", "255", expr.Try1(hexNumber))
	g.add("longToHexDecimal(number)", "Writes a number in hex, a negative one as two's complement.",
		"longToHexDecimal(255)", `"ff"`, expr.Lift1(func(n int64) string { return strconv.FormatUint(uint64(n), 16) }))
	g.add("toUUIDBytes(text)", "Packs a UUID into 16 bytes, or gives null.",
		"toUUIDBytes('123e4567-e89b-12d3-a456-426614174000')", `"123e4567e89b12d3a456426614174000"`, expr.Try1(packUUID))
	g.add("fromUUIDBytes(bytes)", "Writes 16 bytes as a UUID.",
		"fromUUIDBytes('123e4567e89b12d3a456426614174000')", `"123e4567-e89b-12d3-a456-426614174000"`, expr.Try1(unpackUUID))
	g.add("bigDecimalToBytes(number)", "Packs a decimal as Pinot stores it.", "bigDecimalToBytes('1.5')", `"00010f"`,
		expr.Lift1(func(d expr.Decimal) expr.Bytes { return expr.Bytes(datatype.DecimalToBytes(string(d))) }))
	g.add("bytesToBigDecimal(bytes)", "Unpacks a decimal.", "bytesToBigDecimal('00010f')", `"1.5"`, expr.Try1(func(b expr.Bytes) (expr.Decimal, error) {
		text, err := datatype.DecimalFromBytes(string(b))
		return expr.Decimal(text), err
	}))
}

func addCharsets(g group) {
	g.add("toUtf8(text)", "Encodes text as UTF-8.", "toUtf8('é')", `"c3a9"`, expr.Lift1(utf8Charset.encode))
	g.add("fromUtf8(bytes)", "Decodes UTF-8.", "fromUtf8('c3a9')", `"é"`, expr.Lift1(utf8Charset.decode))
	g.add("toAscii(text)", "Encodes text as ASCII, with ? for other characters.", "toAscii('aé')", `"613f"`, expr.Lift1(asciiCharset.encode))
	g.add("fromAscii(bytes)", "Decodes ASCII.", "fromAscii('6869')", `"hi"`, expr.Lift1(asciiCharset.decode))
	g.add("toBytes(text, charset)", "Encodes text. UTF-8, US-ASCII and ISO-8859-1 are simulated.",
		"toBytes('é', 'ISO-8859-1')", `"e9"`, expr.Try2(func(s, name string) (expr.Bytes, error) {
			c, err := charsetNamed(name)
			return c.encode(s), err
		}))
	g.add("fromBytes(bytes, charset)", "Decodes text. UTF-8, US-ASCII and ISO-8859-1 are simulated.",
		"fromBytes('e9', 'ISO-8859-1')", `"é"`, expr.Try2(func(b expr.Bytes, name string) (string, error) {
			c, err := charsetNamed(name)
			return c.decode(b), err
		}))
}

// charset is the highest code point that an encoding holds. All but UTF-8 give each one byte.
type charset rune

const (
	asciiCharset  charset = unicode.MaxASCII
	latin1Charset charset = unicode.MaxLatin1
	utf8Charset   charset = unicode.MaxRune
)

func charsetNamed(name string) (charset, error) {
	switch strings.ToUpper(name) {
	case "UTF-8", "UTF8":
		return utf8Charset, nil
	case "US-ASCII", "ASCII":
		return asciiCharset, nil
	case "ISO-8859-1", "ISO8859_1", "LATIN1":
		return latin1Charset, nil
	}
	return utf8Charset, datatype.NotSimulated("Forebay does not simulate the charset %s", diag.Quote(name))
}

func (c charset) encode(s string) expr.Bytes {
	if c == utf8Charset {
		return expr.Bytes(s)
	}
	encoded := make([]byte, 0, len(s))
	for _, r := range s {
		if r > rune(c) {
			r = '?'
		}
		encoded = append(encoded, byte(r))
	}
	return expr.Bytes(encoded)
}

func (c charset) decode(b expr.Bytes) string {
	if c == utf8Charset {
		return java.DecodeUTF8(string(b))
	}
	decoded := make([]byte, 0, len(b))
	for i := range len(b) {
		r := rune(b[i])
		if r > rune(c) {
			r = utf8.RuneError
		}
		decoded = utf8.AppendRune(decoded, r)
	}
	return string(decoded)
}

func toBase64(b expr.Bytes) string { return base64.StdEncoding.EncodeToString([]byte(b)) }

// fromBase64 follows Java, where padding is optional and line breaks are not allowed.
func fromBase64(s string) (expr.Bytes, error) {
	encoding := base64.RawStdEncoding
	if strings.HasSuffix(s, "=") {
		encoding = base64.StdEncoding
	}
	decoded, err := encoding.DecodeString(s)
	if err != nil || strings.ContainsAny(s, "\r\n") {
		return "", fmt.Errorf("%s is not Base64", diag.Quote(s))
	}
	return expr.Bytes(decoded), nil
}

func (g *growth) toHex(b expr.Bytes) (string, error) {
	if err := g.add(2, len(b)); err != nil {
		return "", err
	}
	return hex.EncodeToString([]byte(b)), nil
}

func fromHex(s string) (expr.Bytes, error) {
	decoded, err := hex.DecodeString(s)
	if err != nil {
		return "", fmt.Errorf("%s is not pairs of hex digits", diag.Quote(s))
	}
	return expr.Bytes(decoded), nil
}

func hexNumber(s string) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(s, "0x"), 16, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is not a hex number that fits a LONG", diag.Quote(s))
	}
	return n, nil
}

// uuidGroups holds the bytes in each group of a UUID.
var uuidGroups = [...]int{4, 2, 2, 2, 6}

// packUUID is as lenient as UUID.fromString: a group may be short, and a long one loses its high digits.
func packUUID(s string) (expr.Bytes, error) {
	const longest = 36
	if len(s) > longest || strings.Count(s, "-") != len(uuidGroups)-1 {
		return "", expr.ErrNull
	}
	packed := make([]byte, 0, 16)
	for _, size := range uuidGroups {
		var digits string
		digits, s, _ = strings.Cut(s, "-")
		n, err := strconv.ParseInt(digits, 16, 64)
		if err != nil {
			return "", expr.ErrNull
		}
		var whole [8]byte
		binary.BigEndian.PutUint64(whole[:], uint64(n))
		packed = append(packed, whole[8-size:]...)
	}
	return expr.Bytes(packed), nil
}

func unpackUUID(b expr.Bytes) (string, error) {
	if len(b) < 16 {
		return "", fmt.Errorf("a UUID takes 16 bytes, not %d", len(b))
	}
	text := make([]byte, 0, 37)
	for _, size := range uuidGroups {
		text, b = hex.AppendEncode(append(text, '-'), []byte(b[:size])), b[size:]
	}
	return string(text[1:]), nil
}
