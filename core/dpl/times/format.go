package times

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"forebay/core/java"
)

// Usage says where a format is written, since DPL prints %f and %z in two ways.
type Usage uint8

const (
	// ForEval is strftime and strptime: %f is one digit, and %z is +03:00 or Z.
	ForEval Usage = iota
	// ForConvert is the option timeformat: %f is three digits, and %z is +03.
	ForConvert
)

// Format is a compiled time format.
type Format struct {
	Parts []Part
	Usage Usage
	// BareLetters says that the format has letters outside quotes, which Teragrep reads as a Java pattern.
	BareLetters bool
}

// Part is a code such as %Y or, if Code is 0, literal text.
type Part struct {
	Code byte
	// Modifier stands between the percent sign and the code: a count of digits, '-' for no padding, or ':'.
	Modifier byte
	Text     string
}

const simpleCodes = "YymdeHkIlMSjwuaAbBpzZsfNQVUGC"

var (
	shorthands = map[byte]string{
		'F': "%Y-%m-%d", 'T': "%H:%M:%S", 'X': "%H:%M:%S", 'R': "%H:%M", 'D': "%m/%d/%y", 'x': "%m/%d/%y",
		'r': "%I:%M:%S %p", 'c': "%a %b %e %H:%M:%S %Y", '+': "%a %b %e %H:%M:%S %Z %Y", 'h': "%b", 'n': "\n", 't': "\t",
	}
	javaFields = [][2]string{
		{"yyyy", "%Y"}, {"yy", "%y"}, {"MMMM", "%B"}, {"MMM", "%b"}, {"MM", "%m"}, {"dd", "%d"}, {"HH", "%H"}, {"hh", "%I"},
		{"mm", "%M"}, {"ss", "%S"}, {"SSS", "%3N"}, {"EEEE", "%A"}, {"EEE", "%a"}, {"XXX", "%:z"},
	}
)

// NewFormat compiles a format. Text in single quotes, and whatever is no code, stands for itself.
func NewFormat(text string, usage Usage) *Format {
	f := &Format{Usage: usage}
	f.add(text)
	return f
}

func (f *Format) add(text string) {
	for text != "" {
		word := text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]
		switch {
		case text[0] == '%' && len(text) > 1:
			text = f.addCode(text)
		case text[0] == '\'' && strings.Contains(text[1:], "'"):
			var quoted string
			if quoted, text, _ = strings.Cut(text[1:], "'"); quoted == "" {
				quoted = "'"
			}
			f.addText(quoted)
		case word != "":
			f.addWord(word)
			text = text[len(word):]
		default:
			f.addText(text[:1])
			text = text[1:]
		}
	}
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

func (f *Format) addCode(text string) (rest string) {
	part, size := Part{Code: text[1]}, 2
	if len(text) > 2 && strings.IndexByte("-:123456789", text[1]) >= 0 {
		part, size = Part{Code: text[2], Modifier: text[1]}, 3
	}
	switch {
	case strings.IndexByte(simpleCodes, part.Code) >= 0:
		f.Parts = append(f.Parts, part)
	case shorthands[part.Code] != "":
		f.add(shorthands[part.Code])
	case part.Code == '%':
		f.addText("%")
	default:
		f.addText(text[:size])
	}
	return text[size:]
}

// addWord reads a word that consists of Java's usual fields, such as yyyyMMdd, as those.
func (f *Format) addWord(word string) {
	var codes strings.Builder
	for rest := word; rest != ""; {
		i := slices.IndexFunc(javaFields, func(field [2]string) bool { return strings.HasPrefix(rest, field[0]) })
		if i < 0 {
			f.BareLetters = true
			f.addText(word)
			return
		}
		codes.WriteString(javaFields[i][1])
		rest = rest[len(javaFields[i][0]):]
	}
	f.add(codes.String())
}

func (f *Format) addText(text string) {
	if last := len(f.Parts) - 1; last >= 0 && f.Parts[last].Code == 0 && len(f.Parts[last].Text) < 64 {
		f.Parts[last].Text += text
	} else {
		f.Parts = append(f.Parts, Part{Text: text})
	}
}

// Has reports whether the format holds one of the codes.
func (f *Format) Has(codes string) bool {
	return slices.ContainsFunc(f.Parts, func(p Part) bool { return strings.IndexByte(codes, p.Code) >= 0 })
}

// Append writes an instant.
func (f *Format) Append(out []byte, instant int64, zone *java.Zone) []byte {
	t := moment{Time: wall(instant, zone)}
	t.year, t.month, t.day = t.Date()
	for _, part := range f.Parts {
		switch part.Code {
		case 0:
			out = append(out, part.Text...)
		case 'a', 'A':
			out = append(out, calendarName(t.Weekday().String(), part.Code)...)
		case 'b', 'B':
			out = append(out, calendarName(t.month.String(), part.Code)...)
		case 'p':
			out = append(out, meridiems[t.Hour()/12]...)
		case 'Z':
			out = append(out, zone.Abbreviation(java.FloorDiv(instant, Millisecond))...)
		case 'z':
			out = f.appendOffset(out, offsetAt(instant, zone)/Millisecond, part)
		case 's':
			out = strconv.AppendInt(out, java.FloorDiv(instant, Second), 10)
		case 'f', 'N', 'Q':
			out = java.AppendPadded(out, t.Nanosecond(), 9)[:len(out)+f.FractionDigits(part)]
		default:
			out = appendNumber(out, numberOf(&t, part.Code), part)
		}
	}
	return out
}

var meridiems = [...]string{"AM", "PM"}

// calendarName abbreviates for a code in lower case.
func calendarName(name string, code byte) string {
	if code >= 'a' {
		return name[:3]
	}
	return name
}

// FractionDigits gives how many digits %f, %N or %Q prints.
func (f *Format) FractionDigits(part Part) int {
	switch {
	case part.Modifier >= '1' && part.Modifier <= '9':
		return int(part.Modifier - '0')
	case part.Code == 'N':
		return 9
	case part.Code == 'f' && f.Usage == ForEval:
		return 1
	}
	return 3
}

func (f *Format) appendOffset(out []byte, offset int64, part Part) []byte {
	switch {
	case part.Modifier == ':':
		return java.AppendOffset(out, offset, ":")
	case offset == 0:
		return append(out, 'Z')
	case f.Usage == ForEval:
		return java.AppendOffset(out, offset, ":")
	case offset%java.Hour == 0:
		return java.AppendOffset(out, offset, "")[:len(out)+len("+03")]
	}
	return java.AppendOffset(out, offset, "")
}

func appendNumber(out []byte, n int, part Part) []byte {
	switch {
	case part.Modifier == '-' || part.Code == 'k':
		return strconv.AppendInt(out, int64(n), 10)
	case (part.Code == 'e' || part.Code == 'l') && n < 10:
		return append(out, ' ', byte('0'+n))
	case WidthOf(part.Code) == 2 && n >= 0 && n < 100:
		return append(out, byte('0'+n/10), byte('0'+n%10))
	}
	return java.AppendPadded(out, n, WidthOf(part.Code))
}

// WidthOf gives how many digits a numeric code takes.
func WidthOf(code byte) int {
	switch code {
	case 'Y', 'G':
		return 4
	case 'j':
		return 3
	case 'w', 'u':
		return 1
	}
	return 2
}

// moment is a time whose date is worked out once for all codes.
type moment struct {
	time.Time
	year, day int
	month     time.Month
}

func numberOf(t *moment, code byte) int {
	switch code {
	case 'Y':
		return t.year
	case 'y':
		return t.year % 100
	case 'C':
		return t.year / 100
	case 'm':
		return int(t.month)
	case 'd', 'e':
		return t.day
	case 'H', 'k':
		return t.Hour()
	case 'I', 'l':
		return (t.Hour()+11)%12 + 1
	case 'M':
		return t.Minute()
	case 'S':
		return t.Second()
	case 'j':
		return t.YearDay()
	case 'w':
		return int(t.Weekday())
	case 'u':
		return (int(t.Weekday())+6)%7 + 1
	case 'U':
		return (t.YearDay() + 6 - int(t.Weekday())) / 7
	}
	year, week := t.ISOWeek()
	if code == 'G' {
		return year
	}
	return week
}
