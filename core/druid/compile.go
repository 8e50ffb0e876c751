package druid

import (
	"slices"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/druid/generate/descriptor"
	"forebay/core/druid/protos"
)

type compilation struct {
	compiled  *protos.Set
	described *descriptor.Set
	problems  diag.List
}

// compileProtos compiles a request's files unless there are errors already. It does so once, though the page lists the
// messages and writes the spec at each keystroke.
func compileProtos(request *api.Request, earlier ...diag.Diagnostic) (*protos.Set, *descriptor.Set, diag.List) {
	roots, unreadable := protos.ReadFiles(request.Files["proto"])
	imports, alsoUnreadable := protos.ReadFiles(request.Files["imports"])
	if problems := slices.Concat(earlier, unreadable, alsoUnreadable); problems.HasErrors() {
		return nil, nil, problems
	}
	c := request.Derive([]string{"proto", "imports"}, nil, nil, func() any {
		compiled, problems := protos.Compile(roots, imports)
		if problems != nil {
			return compilation{problems: problems}
		}
		return compilation{compiled, describe(compiled), nil}
	}).(compilation)
	return c.compiled, c.described, slices.Clone(c.problems)
}

func describe(compiled *protos.Set) *descriptor.Set {
	var encoded []descriptor.Wire
	for _, file := range compiled.Descriptors() {
		encoded = append(encoded, file)
	}
	set := descriptor.Read(encoded)
	for path, file := range set.Files {
		file.Locations = func() descriptor.Wire { return compiled.Positions(path) }
	}
	return set
}
