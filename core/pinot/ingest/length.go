package ingest

import (
	"errors"
	"fmt"
	"strings"

	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/swar"
	"forebay/core/table"
)

// lengthLimit applies a column's maxLength, under which a NUL character in text counts as a violation too.
type lengthLimit struct {
	most       int
	strategy   config.LengthStrategy
	substitute table.Value
	tooLong    *cause
	hasNUL     *cause
	refused    failure
}

var errNUL = errors.New("the value holds a NUL character, and maxLengthExceedStrategy is ERROR")

func (p *plan) newLengthLimit(c *column) *lengthLimit {
	dataType, strategy := c.Type.Value, c.LengthStrategy.Value
	if dataType != datatype.String && (dataType != datatype.JSON && dataType != datatype.Bytes || strategy == config.NoAction) {
		return nil
	}
	l := &lengthLimit{most: max(0, c.MaxLength.Value), strategy: strategy, substitute: c.fallback}
	effect := "cuts it"
	if strategy == config.SubstituteDefault {
		effect = "stores its default instead"
	}
	l.tooLong = &cause{setting: c.MaxLength.Node, describe: func(m *mark) diag.Diagnostic {
		return diag.Warningf("pinot/value-too-long", "a value of %s is over the maxLength %d of column %s, which %s",
			sizeOf(m.from), l.most, c.quoted(), effect).WithFix("Raise the column's maxLength.")
	}}
	l.hasNUL = &cause{setting: c.LengthStrategy.Node, describe: func(*mark) diag.Diagnostic {
		return diag.Warningf("pinot/nul-in-text", "a value holds a NUL character, so column %s %s", c.quoted(), effect).
			WithFix("Remove the character in a transform, or send the value as BYTES.")
	}}
	l.refused = p.fatalFailure(c.LengthStrategy.Node, "column "+c.quoted(), "Raise the column's maxLength, or choose another strategy.")
	return l
}

func sizeOf(v table.Value) string {
	if v.Kind() == table.Bytes {
		return diag.Plural(len(v.Text()), "byte")
	}
	return diag.Plural(java.Length(v.Text()), "character")
}

// apply gives a cell as it is stored. Pinot checks a default like any other value, but cutting one loses nothing.
func (l *lengthLimit) apply(w *worker, f *frame, row int, v table.Value, isDefault bool) table.Value {
	if !l.mayChange(v) {
		return v
	}
	if v.Kind() == table.List {
		elements := w.converter.Arena.Elements(len(v.Elements()))
		for i, element := range v.Elements() {
			elements[i] = l.apply(w, f, row, element, isDefault)
		}
		return table.OfList(elements)
	}
	cut, violation := l.cut(v)
	switch {
	case violation == nil || l.strategy == config.NoAction && !strings.Contains(v.Text(), "\x00"):
		return v
	case l.strategy == config.FailOnLength:
		w.fail(f, row, l.refused, l.refusal(v, violation, isDefault))
	case !isDefault:
		w.note(f, row, mark{cause: violation, from: v})
	}
	if l.strategy == config.SubstituteDefault {
		return l.substitute
	}
	return table.OfTexts(v.Kind(), cut)
}

// ofDefault tries the limit on an event of its own.
func (l *lengthLimit) ofDefault(fallback table.Value) (cell table.Value, isRefused bool) {
	var w worker
	cell = l.apply(&w, &frame{events: []int32{0}}, 0, fallback, true)
	return cell, w.marks != nil
}

func (l *lengthLimit) mayChange(v table.Value) bool {
	for _, element := range v.Elements() {
		if l.mayViolate(element.Text()) {
			return true
		}
	}
	return l.mayViolate(v.Text())
}

func (l *lengthLimit) mayViolate(text string) bool {
	return len(text) > l.most || swar.IndexByte(text, 0) >= 0
}

// doubt adds the rows that apply may change.
func (l *lengthLimit) doubt(cells *table.Column, mayHoldNUL bool, rows *table.Bitmap) {
	for row, text := range cells.Texts {
		if len(text) > l.most || mayHoldNUL && l.mayViolate(text) {
			rows.Add(row)
		}
	}
	for row, list := range cells.Values {
		if !rows.Has(row) && l.mayChange(list) {
			rows.Add(row)
		}
	}
}

// cut gives what is left of a value, and the first violation in it, if any.
func (l *lengthLimit) cut(v table.Value) (string, *cause) {
	text := v.Text()
	if v.Kind() == table.Bytes {
		if len(text) <= l.most {
			return text, nil
		}
		return text[:l.most], l.tooLong
	}
	end, split := java.Offset(text, l.most)
	switch nul := strings.IndexByte(text[:end], 0); {
	case nul >= 0:
		return text[:nul], l.hasNUL
	case split:
		return text[:end] + "?", l.tooLong // Java encodes half a surrogate pair so
	case end < len(text):
		return text[:end], l.tooLong
	}
	return text, nil
}

func (l *lengthLimit) refusal(v table.Value, violation *cause, isDefault bool) error {
	if violation == l.hasNUL {
		return errNUL
	}
	subject := "a value"
	if isDefault {
		subject = "the value is null, and a default"
	}
	return fmt.Errorf("%s of %s is over the maxLength %d, and maxLengthExceedStrategy is ERROR", subject, sizeOf(v), l.most)
}
