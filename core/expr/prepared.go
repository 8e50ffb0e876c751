package expr

import (
	"slices"

	"forebay/core/table"
)

// Prepared raises a function of one argument, at a position among so many, whose others are texts that say how it
// works: a unit, a pattern, a zone. Prepare reads those when they change, and so once for a batch if they are constants.
// It must not keep the slice.
func Prepared[A, R Cell](position, count int, prepare func(settings []string) (func(A) (R, error), error)) Kernel {
	params := slices.Repeat([]any{[]string(nil)}, count)
	params[position] = []A(nil)
	return lifted(func(f *Frame) any {
		var scalar func(A) (R, error)
		var refusal error
		args, cells, s := cellsOf[A](f, position), zeroCells[R](f), settingsOf(f, position)
		for row := range cells {
			if f.Skipped.Has(row) {
				continue
			}
			if !s.settled && s.changeAt(row) {
				scalar, refusal = prepare(s.texts)
			}
			if refusal != nil {
				f.Fail(row, refusal)
			} else if cell, err := scalar(args[row]); err != nil {
				f.Fail(row, err)
			} else {
				cells[row] = cell
			}
		}
		return cells
	}, []R(nil), params...)
}

type settings struct {
	columns []table.Column
	// texts is nil before the first row. Settled says that no later row has others.
	texts   []string
	settled bool
}

func settingsOf(f *Frame, position int) settings {
	return settings{columns: slices.Delete(slices.Clone(f.Args), position, position+1)}
}

func (s *settings) changeAt(row int) (changed bool) {
	if changed = s.texts == nil; changed {
		s.texts = make([]string, len(s.columns))
		s.settled = !slices.ContainsFunc(s.columns, func(c table.Column) bool { return len(c.Texts) > 1 })
	}
	for i := range s.columns {
		if text := s.columns[i].Text(row); text != s.texts[i] {
			s.texts[i], changed = text, true
		}
	}
	return changed
}
