package infer

import (
	"cmp"
	"slices"
	"strings"

	"forebay/core/diag"
)

// NewJob checks the options of the operation "infer" against a profile. The job is nil if the events have no fields.
func NewJob(profile *Profile, options map[string]string, target Target) (*Job, diag.List) {
	if len(profile.Root.Children) == 0 {
		return nil, diag.List{diag.Errorf("infer/no-fields", "the events have no fields").
			WithFix("Add at least one event that has a key.")}
	}
	job := &Job{Profile: profile, Topic: options["topic"], Brokers: options["brokers"]}
	job.Name = cmp.Or(options["name"], nameOfTopic(job.Topic), defaultName)
	changes := profile.changes()
	var problems diag.List
	if changes != nil && target.AppliesChanges {
		problems = job.follow(changes, options["key"])
	} else {
		problems = job.chooseKeys(options["key"])
	}
	problems.Add(job.chooseTime(strings.TrimSpace(options["time"]))...)
	if problems.HasErrors() {
		return job, problems
	}
	problems.Add(timeDoubts(job.Row(), job.Time)...)
	problems.Add(profile.numberDoubts(job.Row())...)
	if changes != nil {
		problems.Add(changes.valueDoubts(profile.connectSchema)...)
	}
	return job, problems
}

// Row gives the field whose children become the columns.
func (j *Job) Row() *Field {
	if j.Changes != nil {
		return j.Changes.Row
	}
	return j.Root
}

// follow makes the job one of applying changes, if their key is known.
func (j *Job) follow(changes *Changes, keys string) diag.List {
	j.Changes = changes
	problems := j.chooseKeys(keys)
	if j.Keys != nil || problems != nil {
		return append(problems, changes.gaps()...)
	}
	key := changes.evidentKey()
	if key == nil {
		j.Changes = nil
		return diag.List{diag.Warningf("infer/changes-need-key",
			"these are Debezium's change events, but no column is evidently their key, so every change is kept as a row").
			WithFix("To hold the source table's rows instead, name its primary key with the key option.")}
	}
	j.Keys = []*Field{key}
	return append(diag.List{diag.Notef("infer/key-by-name", "these are Debezium's change events, and %s is taken for their key",
		diag.Quote(key.Key)).WithFix("If the source table has another primary key, name it with the key option.")}, changes.gaps()...)
}

func (j *Job) chooseKeys(list string) (problems diag.List) {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		field, refusal := j.scalarField(name, "key")
		if problems.Add(refusal...); field == nil || slices.Contains(j.Keys, field) {
			continue
		}
		j.Keys = append(j.Keys, field)
		if absent := j.Row().Count(Object) - field.Present(); absent > 0 {
			problems.Add(diag.Warningf("infer/key-missing", "the key %s is missing or null in %s, which all count as one key",
				diag.Quote(name), diag.Plural(absent, "event")).WithFix("Choose a key that every event has."))
		}
	}
	return problems
}

func (j *Job) chooseTime(name string) (problems diag.List) {
	if name == "" && j.Changes != nil && j.Changes.Wrapped() {
		// A column of the row would not do, since a delete lacks it.
		j.Time = j.Changes.Captured
		return nil
	}
	if name == "" {
		if j.Time = j.EventTime(); j.Time == nil && len(j.Keys) > 0 {
			j.Time = j.counter()
		}
		return nil
	}
	if j.Time, problems = j.scalarField(name, "time"); j.Time == nil || j.Time.HoldsTimes() || j.Time.Has(Integer) && j.Time.Only(Integer) {
		return problems
	}
	problem := diag.Errorf("infer/no-times", "no value of %s is a time that Forebay recognises", diag.Quote(name))
	if strays := j.Time.Times.Strays; strays.Count > 0 {
		problem.Message += "; the first is " + diag.Quote(strays.Example)
		problem = onFirst(strays, problem)
	}
	return diag.List{problem.WithFix(
		"Name a field of ISO 8601 or RFC 1123 text, or of numbers that count from 1970.")}
}

// scalarField finds the field that the user named as the key or the time.
func (j *Job) scalarField(name, purpose string) (*Field, diag.List) {
	var names []string
	var respelt *Field
	for field := range j.Row().Leaves() {
		column := j.NameInRow(field, ".")
		names = append(names, column)
		if column == name || field.Name() == name {
			return scalarOnly(field, purpose)
		}
		if respelt == nil && strings.EqualFold(withoutSeparators(column), withoutSeparators(name)) {
			respelt = field
		}
	}
	if respelt == nil && j.Changes != nil && j.Changes.Captured != nil && purpose == "time" && strings.HasSuffix(name, "ts_ms") {
		respelt = j.Changes.Captured
	}
	if respelt != nil {
		return scalarOnly(respelt, purpose)
	}
	problem := diag.Errorf("infer/unknown-field", "the %s %s is not a field that holds values", purpose, diag.Quote(name))
	if nearest, found := diag.Nearest(name, names); found {
		return nil, diag.List{problem.WithSuggestion(nearest)}
	}
	return nil, diag.List{problem.WithFix("The fields are %s.", diag.Clip(strings.Join(names, ", ")))}
}

// NameInRow joins the keys that lead from the row down to one of its fields.
func (j *Job) NameInRow(f *Field, delimiter string) string {
	return strings.Join(f.Path()[len(j.Row().Path()):], delimiter)
}

// withoutSeparators lets a field be named as its column is: first_name for "first name", a__b for a.b.
func withoutSeparators(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" ._$", r) }), ".")
}

func scalarOnly(field *Field, purpose string) (*Field, diag.List) {
	if !field.Has(List, Object) {
		return field, nil
	}
	nested := field.Seen(List)
	nested.merge(field.Seen(Object))
	return nil, diag.List{onFirst(nested, diag.Errorf("infer/nested-field", "%s cannot be the %s, because it holds %s",
		diag.Quote(field.Name()), purpose, field.Describe()).WithFix("Name a field that holds one value per event."))}
}
