package ingest

import (
	"cmp"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/records"
	"forebay/core/table"
)

// mostUnread bounds the names kept for events whose keys are data.
const mostUnread = 1000

// sighting is the first value of a source in a block. Nulls and empty containers have nothing to lose, and do not count.
type sighting struct {
	seen  bool
	token records.Token
}

func (s *sighting) add(token *records.Token) {
	if !s.seen && token.Type != records.Null && (token.Size > 1 || token.Type < records.Array) {
		*s = sighting{true, *token}
	}
}

// coverage compares the fields that the events have with those that the configs read.
type coverage struct {
	*plan
	// seen holds the slots that some event had a value for.
	seen   table.Bitmap
	unread []unreadField
	known  map[string]bool
	// first stands at the first unread field.
	first diag.Diagnostic
}

type unreadField struct {
	name  string
	token records.Token
}

func (c *coverage) add(w *worker) {
	var fresh []unreadField
	for i := range w.decoder.sources {
		switch source := &w.decoder.sources[i]; {
		case !source.first.seen:
		case source.role != unread:
			if slot, hasSlot := c.slots[source.name]; hasSlot {
				c.seen.Add(slot)
			}
		case !c.known[source.name] && len(c.unread) < mostUnread:
			fresh = append(fresh, unreadField{source.name, source.first.token})
		}
	}
	// A worker numbers its sources by the blocks that it happened to get.
	slices.SortFunc(fresh, func(a, b unreadField) int { return cmp.Compare(a.token.Start, b.token.Start) })
	for _, field := range fresh {
		if len(c.unread) == 0 {
			c.first = w.block.Place(field.token.Span(), diag.Warningf("pinot/field-not-stored", ""))
		}
		if !c.known[field.name] && len(c.unread) < mostUnread {
			c.known[field.name] = true
			c.unread = append(c.unread, field)
		}
	}
}

func (c *coverage) diagnostics() diag.List {
	var found diag.List
	for slot, field := range c.fields {
		if field.wantedBy != nil && !field.computed && !c.seen.Has(slot) {
			if reason, fix := c.whyNeverRead(field.name); reason != "" {
				found.Add(field.wantedBy.Warningf("pinot/always-null", "%s is null in every row: %s", diag.Quote(field.name), reason).
					WithFix("%s", fix))
			}
		}
	}
	if len(c.unread) > 0 {
		found.Add(c.unreadWarning())
	}
	return found
}

// whyNeverRead looks for the field that a name was meant to read. It gives nothing for one that the events lack.
func (c *coverage) whyNeverRead(name string) (reason, fix string) {
	for _, field := range c.unread {
		rest, isInside := strings.CutPrefix(name, field.name)
		switch {
		case field.name == name:
			return "with flattening on, Pinot reads only the top-level key " + diag.Quote(c.rootOf(name)) + " for it",
				"Choose a delimiter that no key contains."
		case strings.EqualFold(field.name, name):
			return "the events spell it " + diag.Quote(field.name) + ", and case matters", "Spell it as the events do."
		case c.flattener == nil && field.token.Type == records.Object && isInside && strings.HasPrefix(rest, "."):
			return "the object " + diag.Quote(field.name) + " is not flattened", `Add "complexTypeConfig": {} to ingestionConfig.`
		case c.flattener != nil && c.flattener.wouldRename(field.name, name):
			return "Pinot never reads " + diag.Quote(field.name) + ", so there is nothing to rename",
				"Add " + diag.Quote(field.name) + " to fieldsToUnnest."
		}
	}
	return "", ""
}

func (c *coverage) unreadWarning() diag.Diagnostic {
	const mostNamed = 8
	var names []string
	for _, field := range c.unread[:min(len(c.unread), mostNamed)] {
		names = append(names, diag.Quote(field.name))
	}
	list := strings.Join(names, ", ")
	if len(c.unread) == mostUnread {
		list += " and many more"
	} else if more := len(c.unread) - len(names); more > 0 {
		list += " and " + diag.Thousands(more) + " more"
	}
	d := c.first
	d.Message, d.Count = "no column stores the fields "+list, len(c.unread)
	if len(c.unread) == 1 {
		d.Message = "no column stores the field " + list
	}
	return d.WithFix("Add a column for each field that you want to keep.")
}
