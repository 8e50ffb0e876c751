package expr

import (
	"math/rand/v2"
	"slices"
	"testing"

	"forebay/core/table"
)

// costly hides that an expression is cheap.
type costly struct{ Expr }

func TestBlendingAgreesWithPicking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const rows = 300
	batch := texts(slices.Repeat([]string{"1", "x", "-", "0", "0"}, rows/5)...)
	field := func(kind table.Kind, cell func() table.Value) Expr {
		column := table.Blank(kind, rows)
		for row := range rows {
			if column.Set(row, cell()); random.IntN(4) == 0 {
				column.Nulls.Add(row)
			}
		}
		batch = batch.Beside(column)
		return Field{len(batch.Columns) - 1, kind}
	}
	truth := func() table.Value { return table.OfBool(random.IntN(2) == 0) }
	number := func() table.Value { return table.OfDouble(random.Float64()) }
	failing := Apply(Lift1(func(n int64) bool { return n > 0 }), Apply(parse, Field{Type: table.String}))
	blended := Case{Else: field(table.Double, number), Branches: []Branch{
		{failing, field(table.Double, number)},
		{field(table.Bool, truth), Constant{Type: table.Double}},
		{field(table.Bool, truth), field(table.Double, number)},
	}}
	picked := Case{blended.Branches, costly{blended.Else}}
	if !blended.blends() || picked.blends() {
		t.Fatal("only the first should blend")
	}
	for _, selected := range []Selection{All(batch), {batch, []int32{}}, {batch, []int32{299, 1, 70, 3, 64}}} {
		if got, want := blended.Eval(selected), picked.Eval(selected); show(got) != show(want) || !slices.Equal(got.Floats, want.Floats) {
			t.Errorf("got %s, want %s", show(got), show(want))
		}
	}
}
