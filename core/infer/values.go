package infer

import (
	"slices"
	"strings"

	"forebay/core/diag"
)

// Trait is something that a value can be. Each value has one kind, and may have further traits.
type Trait uint8

// The kinds, then the further traits.
const (
	Null Trait = iota
	Bool
	Integer     // fits 64 bits
	HugeInteger // does not
	Fraction    // written with a point or an exponent
	Text
	List
	Object

	Inexact     // a Fraction with more digits, or a larger exponent, than a float64 holds
	Scientific  // a Fraction with an exponent
	NUL         // a Text that holds U+0000
	JSONText    // a Text that is blank or begins as JSON does
	Numeral     // a Text in a cell that is a formatted number, such as 1,250.50
	Placeholder // a Text that Debezium sends in place of a value that it could not read
	EmptyList   // a List without elements
	NullFirst   // a List whose first element is null
	traits
)

// Kinds lists the kinds but for Null.
var Kinds = []Trait{Bool, Integer, HugeInteger, Fraction, Text, List, Object}

// Plural names the values of a kind for a sentence.
func (t Trait) Plural() string {
	return [...]string{"nulls", "booleans", "integers", "integers beyond 64 bits", "fractions", "text", "arrays", "objects"}[t]
}

// Place is where a record starts.
type Place struct {
	File string
	Line int
	// ordinal orders the records of all files.
	ordinal int
}

// Sighting says how often something was seen, and where first.
type Sighting struct {
	Count int
	First Place
	// Example is the first value, if it was a scalar, clipped for a message.
	Example string
}

func (s *Sighting) add(at *Place, example string) {
	if s.Count++; s.Count == 1 {
		s.start(at, example)
	}
}

func (s *Sighting) start(at *Place, example string) {
	s.First, s.Example = *at, strings.Clone(diag.Clip(example))
}

func (s *Sighting) merge(other Sighting) {
	if other.Count > 0 && (s.Count == 0 || other.First.ordinal < s.First.ordinal) {
		s.First, s.Example = other.First, other.Example
	}
	s.Count += other.Count
}

// Mark puts a diagnostic at the first sighting, with their count.
func (s Sighting) Mark(d diag.Diagnostic) diag.Diagnostic {
	if d.Count = s.Count; s.Count > 1 {
		d.Message += " (first of " + diag.Plural(s.Count, "value") + ")"
	}
	return d.OnLine(s.First.File, s.First.Line)
}

// Values describes the values met at one place in the records.
type Values struct {
	// counts says how often each trait was seen, and firsts where for those that were, since a field has few.
	counts [traits]int
	firsts []first
	// Least and Greatest bound the Integers.
	Least, Greatest int64
	// Longest is the length of the longest scalar, in UTF-16 code units.
	Longest  int
	Distinct Distinct
	Times    Times
}

// first is a Sighting without its count.
type first struct {
	trait   Trait
	place   Place
	example string
}

func (v *Values) see(trait Trait, at *Place, example string) {
	if v.counts[trait]++; v.counts[trait] == 1 {
		v.start(trait, at, example)
	}
}

func (v *Values) start(trait Trait, at *Place, example string) {
	v.firsts = append(v.firsts, first{trait, *at, strings.Clone(diag.Clip(example))})
}

func (v *Values) firstOf(trait Trait) *first {
	for i := range v.firsts {
		if v.firsts[i].trait == trait {
			return &v.firsts[i]
		}
	}
	return nil
}

// Seen says how many values have a trait, and which was the first.
func (v *Values) Seen(trait Trait) Sighting {
	if first := v.firstOf(trait); first != nil {
		return Sighting{v.counts[trait], first.place, first.example}
	}
	return Sighting{}
}

// Forget takes back the sightings of some traits.
func (v *Values) Forget(traits ...Trait) {
	v.firsts = slices.DeleteFunc(v.firsts, func(f first) bool { return slices.Contains(traits, f.trait) })
	for _, trait := range traits {
		v.counts[trait] = 0
	}
}

// Count says how many values have a trait.
func (v *Values) Count(trait Trait) int { return v.counts[trait] }

// Has reports whether some value has one of the traits.
func (v *Values) Has(traits ...Trait) bool {
	return slices.ContainsFunc(traits, func(trait Trait) bool { return v.Count(trait) > 0 })
}

// Only reports whether every value is null or of one of the kinds.
func (v *Values) Only(kinds ...Trait) bool {
	return !slices.ContainsFunc(Kinds, func(kind Trait) bool { return v.Has(kind) && !slices.Contains(kinds, kind) })
}

// Present counts the values that are not null.
func (v *Values) Present() int {
	present := 0
	for _, kind := range Kinds {
		present += v.Count(kind)
	}
	return present
}

// FitsFloat64 reports whether a float64 holds every Integer exactly.
func (v *Values) FitsFloat64() bool { return v.Least >= -1<<53 && v.Greatest <= 1<<53 }

// Describe lists the kinds for a sentence: "integers, text and arrays".
func (v *Values) Describe() string {
	var names []string
	for _, kind := range Kinds {
		if v.Has(kind) {
			names = append(names, kind.Plural())
		}
	}
	return Enumerate(names)
}

// Enumerate joins words for a sentence: "a, b and c".
func Enumerate(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Merge adds the values of a later stretch of input, or of another place. Other may be nil.
func (v *Values) Merge(other *Values) {
	if other == nil {
		return
	}
	switch {
	case !v.Has(Integer):
		v.Least, v.Greatest = other.Least, other.Greatest
	case other.Has(Integer):
		v.Least, v.Greatest = min(v.Least, other.Least), max(v.Greatest, other.Greatest)
	}
	v.mergeSightings(other)
	v.Longest = max(v.Longest, other.Longest)
	v.Distinct.merge(&other.Distinct)
	v.Times.merge(&other.Times)
}

func (v *Values) mergeSightings(other *Values) {
	for _, later := range other.firsts {
		if known := v.firstOf(later.trait); known == nil {
			v.firsts = append(v.firsts, later)
		} else if later.place.ordinal < known.place.ordinal {
			*known = later
		}
		v.counts[later.trait] += other.counts[later.trait]
	}
}
