package records

import "forebay/core/table"

// NoSlot is the slot of a path that its reader does not want.
const NoSlot = -1

// Path is a place in a record: a key of an object, a column of a CSV file, or the elements of an array.
type Path struct {
	// Parent is nil for the record itself.
	Parent *Path
	Key    string
	// InArray marks the one path that all elements of the parent share. It has no Key.
	InArray bool
	// Slot is what the scanner's Bind gave for this path.
	Slot int

	id       int32
	children *children
	element  *Path
	// Most records repeat the order of the last one, so each path remembers what came first in it and next after it.
	first, next *Path
	spelling    spelling
	// objects counts those that have opened here, and lastObject is the parent's count when this key last came.
	// So they tell when a key repeats within the open object.
	objects, lastObject int
	repeats             bool
}

// children holds the paths of an object's keys.
type children struct {
	keys  table.Dictionary
	paths []*Path
}

// Bind gives a path its slot: a number that the path's tokens will carry, or NoSlot.
// It sees a parent before its children, and may see an equal path again after many distinct ones.
type Bind func(*Path) int

// Keys lists the keys from the record down, leaving out arrays.
func (p *Path) Keys() []string {
	switch {
	case p.Parent == nil:
		return nil
	case p.InArray:
		return p.Parent.Keys()
	default:
		return append(p.Parent.Keys(), p.Key)
	}
}

// spelling is a key as JSON writes it, ready to be compared a word at a time.
type spelling struct {
	quoted       string
	words, masks [2]uint64
}

const (
	spellingBytes = 16
	recentBits    = 10
)

func spell(key string) spelling {
	s := spelling{quoted: string(table.AppendJSONString(nil, key))}
	for i := range min(len(s.quoted), spellingBytes) {
		s.words[i/8] |= uint64(s.quoted[i]) << (i % 8 * 8)
		s.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return s
}

// mostPaths bounds the tree where keys are data. The tree is only a cache, and is dropped between records.
const mostPaths = 1 << 16

func (s *Scanner) root() *Path {
	if len(s.paths) == 0 || len(s.paths) > mostPaths {
		s.paths = []*Path{{Slot: NoSlot}}
	}
	return s.paths[0]
}

func (s *Scanner) child(parent *Path, key string) *Path {
	if parent.children == nil {
		parent.children = new(children)
	}
	known := parent.children
	code := known.keys.Code(key)
	if int(code) == len(known.paths) {
		key = known.keys.Texts()[code]
		known.paths = append(known.paths, s.adopt(&Path{Parent: parent, Key: key, spelling: spell(key)}))
	}
	return known.paths[code]
}

func (s *Scanner) element(parent *Path) *Path {
	if parent.element == nil {
		parent.element = s.adopt(&Path{Parent: parent, InArray: true})
	}
	return parent.element
}

func (s *Scanner) adopt(path *Path) *Path {
	path.id, path.Slot = int32(len(s.paths)), NoSlot
	s.paths = append(s.paths, path)
	if s.Bind != nil {
		path.Slot = s.Bind(path)
	}
	return path
}
