package logline

import (
	"slices"
	"strconv"
	"strings"

	"forebay/core/timetext"
)

// The keywords of syslog.conf, by their codes.
var (
	Severities = [...]string{"emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"}
	Facilities = [...]string{
		"kern", "user", "mail", "daemon", "auth", "syslog", "lpr", "news", "uucp", "cron", "authpriv", "ftp",
		"ntp", "audit", "alert", "clock", "local0", "local1", "local2", "local3", "local4", "local5", "local6", "local7",
	}
)

// levels stand where a host would, in an application's own log.
var levels = [...]string{"trace", "debug", "info", "notice", "warn", "warning", "error", "fatal", "critical"}

// readSyslog may set the time even if the line is not syslog.
func (l *Line) readSyslog(text string) bool {
	l.addText("sourcetype", "syslog")
	rest, hasPriority := l.readPriority(text)
	if hasPriority && strings.HasPrefix(rest, "1 ") {
		l.readRFC5424(rest[len("1 "):])
		return true
	}
	yearless, afterYearless := cutYearless(rest)
	if yearless == "" || mayStartWithYear(afterYearless) {
		if reading, after, ok := timetext.ParsePrefix(rest); ok && reading.Spelling.Clock != "" {
			l.Time, l.Timed = reading, true
			return (hasPriority || reading.Spelling.Joint == "'T'") && l.readRFC3164(afterBlank(after), hasPriority)
		}
	}
	l.Yearless = yearless
	return yearless != "" && l.readRFC3164(afterBlank(afterYearless), true)
}

// mayStartWithYear looks at what follows a time of day, where PM and a zone may come first.
func mayStartWithYear(text string) bool {
	for range 3 {
		if text != "" && isDigit(text[0]) {
			return true
		}
		_, text = word(text)
	}
	return false
}

func (l *Line) readPriority(text string) (rest string, found bool) {
	if text == "" || text[0] != '<' {
		return text, false
	}
	digits, rest, _ := strings.Cut(text[1:], ">")
	code, err := strconv.Atoi(digits)
	if err != nil || code < 0 || code >= len(Facilities)*len(Severities) {
		return text, false
	}
	l.add("priority", digits)
	l.addText("facility", Facilities[code/len(Severities)])
	l.addText("severity", Severities[code%len(Severities)])
	return rest, true
}

// cutYearless cuts a time such as "Mar  5 10:00:00" off the start of a text.
func cutYearless(text string) (stamp, rest string) {
	if text == "" || !isUpper(text[0]) {
		return "", text
	}
	month, rest := word(text)
	day, rest := word(afterBlank(rest))
	clock, rest := word(rest)
	if len(month) != 3 || !isNumber(day) || len(clock) < len("10:00:00") || clock[2] != ':' {
		return "", text
	}
	return strings.TrimRight(text[:len(text)-len(rest)], " :"), rest
}

// readRFC3164 reads `host process[pid]: message`. Unless the line is sure to be syslog, it needs all of that.
func (l *Line) readRFC3164(text string, sure bool) bool {
	host, message := word(text)
	if strings.HasSuffix(host, ":") {
		host, message = "", text
	}
	isLevel := func(level string) bool { return len(level) == len(host) && strings.EqualFold(level, host) }
	tag, afterTag := word(message)
	tag, hasTag := strings.CutSuffix(tag, ":")
	if nextOf(host, 0, '=', '[') < len(host) || slices.ContainsFunc(levels[:], isLevel) || (!sure && (!hasTag || host == "")) {
		return false
	}
	if host != "" {
		l.addText("host", host)
	}
	if hasTag {
		process, pid, hasPID := strings.Cut(tag, "[")
		l.addText("process", process)
		if message = afterTag; hasPID {
			l.add("pid", strings.TrimSuffix(pid, "]"))
		}
	}
	l.addMessage(message)
	return true
}

func (l *Line) addMessage(message string) {
	if message = strings.TrimLeft(message, " "); message != "" {
		l.addText("message", message)
		l.Fields = AppendPairs(l.Fields, message)
	}
}

// readRFC5424 reads what follows the version. A hyphen stands for a missing part.
func (l *Line) readRFC5424(text string) {
	stamp, rest := word(text)
	l.Time, l.Timed = timetext.Parse(stamp)
	for _, name := range [...]string{"host", "process", "pid", "msgid"} {
		var part string
		if part, rest = word(rest); part != "-" && part != "" {
			l.Fields = append(l.Fields, Field{Name: name, Text: part, Verbatim: name != "pid"})
		}
	}
	if rest == "-" || strings.HasPrefix(rest, "- ") {
		rest = rest[1:]
	}
	for strings.HasPrefix(rest, "[") {
		after, ok := l.readElement(rest[1:])
		if !ok {
			break
		}
		rest = after
	}
	l.addMessage(strings.TrimPrefix(rest, " \ufeff"))
}

// readElement reads `id name="value"…]` of the structured data. Each parameter is a field under its own name.
func (l *Line) readElement(text string) (rest string, ok bool) {
	rest = text[max(strings.IndexAny(text, " ]"), 0):]
	for strings.HasPrefix(rest, " ") {
		name, after, _ := strings.Cut(rest[1:], "=")
		var value string
		if value, rest, ok = quoted(after, '"'); !ok {
			return "", false
		}
		l.add(name, value)
	}
	return strings.CutPrefix(rest, "]")
}
