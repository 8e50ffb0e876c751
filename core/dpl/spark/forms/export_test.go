package forms

func Has(function string) bool { return forms()[function] != nil }

func HasAggregate(function string) bool { return aggregateForms()[function] != nil }
