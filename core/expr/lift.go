package expr

import "forebay/core/table"

// Lift raises a scalar function that cannot fail to a kernel, and Try one that can. Go has no variadic
// type parameters, hence one of each per argument count. Neither calls the function on a skipped row.

// Lift1 raises a function of one argument.
func Lift1[A, R Cell](scalar func(A) R) Kernel {
	return lifted(func(f *Frame) any {
		a := cellsOf[A](f, 0)
		return compute(f, func(row int) R { return scalar(a[row]) })
	}, []R(nil), []A(nil))
}

// Lift2 raises a function of two arguments.
func Lift2[A, B, R Cell](scalar func(A, B) R) Kernel {
	return lifted(func(f *Frame) any {
		a, b := cellsOf[A](f, 0), cellsOf[B](f, 1)
		return compute(f, func(row int) R { return scalar(a[row], b[row]) })
	}, []R(nil), []A(nil), []B(nil))
}

// Lift3 raises a function of three arguments.
func Lift3[A, B, C, R Cell](scalar func(A, B, C) R) Kernel {
	return lifted(func(f *Frame) any {
		a, b, c := cellsOf[A](f, 0), cellsOf[B](f, 1), cellsOf[C](f, 2)
		return compute(f, func(row int) R { return scalar(a[row], b[row], c[row]) })
	}, []R(nil), []A(nil), []B(nil), []C(nil))
}

// Try1 raises a function of one argument that can fail.
func Try1[A, R Cell](scalar func(A) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		a := cellsOf[A](f, 0)
		return attempt(f, func(row int) (R, error) { return scalar(a[row]) })
	}, []R(nil), []A(nil))
}

// Try2 raises a function of two arguments that can fail.
func Try2[A, B, R Cell](scalar func(A, B) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		a, b := cellsOf[A](f, 0), cellsOf[B](f, 1)
		return attempt(f, func(row int) (R, error) { return scalar(a[row], b[row]) })
	}, []R(nil), []A(nil), []B(nil))
}

// Try3 raises a function of three arguments that can fail.
func Try3[A, B, C, R Cell](scalar func(A, B, C) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		a, b, c := cellsOf[A](f, 0), cellsOf[B](f, 1), cellsOf[C](f, 2)
		return attempt(f, func(row int) (R, error) { return scalar(a[row], b[row], c[row]) })
	}, []R(nil), []A(nil), []B(nil), []C(nil))
}

// Try4 raises a function of four arguments that can fail.
func Try4[A, B, C, D, R Cell](scalar func(A, B, C, D) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		a, b, c, d := cellsOf[A](f, 0), cellsOf[B](f, 1), cellsOf[C](f, 2), cellsOf[D](f, 3)
		return attempt(f, func(row int) (R, error) { return scalar(a[row], b[row], c[row], d[row]) })
	}, []R(nil), []A(nil), []B(nil), []C(nil), []D(nil))
}

// Try5 raises a function of five arguments that can fail.
func Try5[A, B, C, D, E, R Cell](scalar func(A, B, C, D, E) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		a, b, c, d, e := cellsOf[A](f, 0), cellsOf[B](f, 1), cellsOf[C](f, 2), cellsOf[D](f, 3), cellsOf[E](f, 4)
		return attempt(f, func(row int) (R, error) { return scalar(a[row], b[row], c[row], d[row], e[row]) })
	}, []R(nil), []A(nil), []B(nil), []C(nil), []D(nil), []E(nil))
}

// TryAll raises a function of any number of arguments of any kinds. It must not keep the slice.
func TryAll[R Cell](scalar func([]table.Value) (R, error)) Kernel {
	return lifted(func(f *Frame) any {
		args := make([]table.Value, len(f.Args))
		return attempt(f, func(row int) (R, error) {
			for i := range args {
				args[i] = f.Args[i].Value(row)
			}
			return scalar(args)
		})
	}, []R(nil))
}

// lifted reads the signature off empty slices of the cell types.
func lifted(apply func(*Frame) any, result any, params ...any) Kernel {
	kernel := Kernel{Result: kindOfCells(result), Apply: func(f *Frame) table.Column { return writeCells(f.Scratch, apply(f)) }}
	for _, param := range params {
		kernel.Params = append(kernel.Params, kindOfCells(param))
	}
	return kernel
}

func compute[R Cell](f *Frame, cell func(row int) R) []R {
	cells := zeroCells[R](f)
	for row := range cells {
		if !f.Skipped.Has(row) {
			cells[row] = cell(row)
		}
	}
	return cells
}

func attempt[R Cell](f *Frame, cell func(row int) (R, error)) []R {
	cells := zeroCells[R](f)
	for row := range cells {
		if f.Skipped.Has(row) {
			continue
		}
		if value, err := cell(row); err != nil {
			f.Fail(row, err)
		} else {
			cells[row] = value
		}
	}
	return cells
}
