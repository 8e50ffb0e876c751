package expr

import (
	"slices"
	"sync"

	"forebay/core/table"
)

// dictionaryAnswers is what a call gives for each string of the dictionary that its last batches have shared.
type dictionaryAnswers struct {
	sync.Mutex
	dictionary []string
	rowsSeen   int
	answers    func() *Result
}

// answersFor computes once for each distinct string of the varying argument, or gives nil if that does not pay.
func (c Call) answersFor(args []Result, varying int) *Result {
	arg := &args[varying]
	if arg.Codes == nil || arg.Errors != nil || c.Kernel.Volatile || (c.Kernel.SeesNulls && arg.Nulls != nil) {
		return nil
	}
	compute := func() *Result {
		distinct := slices.Clone(args)
		distinct[varying] = Result{Column: table.Column{Kind: arg.Kind, Texts: arg.Texts}}
		answers := c.apply(nil, distinct, len(arg.Texts))
		if answers.Kind.Storage() == table.InTexts {
			answers.Column = answers.Coded()
		}
		return &answers
	}
	if c.known != nil {
		// Texts and lists are computed for no more than a batch at once, since the limit on what a function adds is for one.
		compute = c.known.after(&arg.Column, c.Kernel.Result.Storage().HoldsNumbers(), compute)
	} else if len(arg.Texts) >= len(arg.Codes) {
		return nil
	}
	if compute == nil {
		return nil
	}
	return compute()
}

// after gives what computes the answers, once that is less work than a batch. If they may be many, it also does once
// several batches have come to a quarter of the dictionary, which suggests a whole scan.
func (d *dictionaryAnswers) after(coded *table.Column, many bool, compute func() *Result) func() *Result {
	d.Lock()
	defer d.Unlock()
	if !table.SameDictionary(d.dictionary, coded.Texts) {
		d.dictionary, d.rowsSeen, d.answers = coded.Texts, 0, nil
	}
	isLater := d.rowsSeen > 0
	d.rowsSeen += len(coded.Codes)
	if d.answers == nil && (len(coded.Texts) < len(coded.Codes) || many && isLater && 4*d.rowsSeen > len(coded.Texts)) {
		d.answers = sync.OnceValue(compute)
	}
	return d.answers
}

// spread gives each row the answer for its code.
func (r *Result) spread(scratch *table.Scratch, coded *table.Column) Result {
	result := Result{Column: table.TakeIn(scratch, &r.Column, coded.Codes)}
	result.Nulls = result.Nulls.Union(coded.Nulls)
	if r.Errors != nil {
		for row, code := range coded.Codes {
			if err := r.Errors[code]; err != nil && !coded.Nulls.Has(row) {
				result.Errors.record(row, len(coded.Codes), err)
			}
		}
	}
	return result
}
