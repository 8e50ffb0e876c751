package protos

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bufbuild/protocompile"
	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/linker"
	"github.com/bufbuild/protocompile/options"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
	"github.com/bufbuild/protocompile/sourceinfo"

	"forebay/core/diag"
	"forebay/core/limits"
)

const mostErrors = 20

// compiler runs protocompile's stages one file after another. Its own driver is concurrent, so the order and
// the choice of its errors vary from run to run.
type compiler struct {
	set      *Set
	linked   map[string]linker.File // nil for a file that failed
	open     []string               // the chain of imports that is being followed
	symbols  linker.Symbols
	problems diag.List
}

// Compile compiles the roots and what they import: other roots, the imports, the option files or the well-known types.
func Compile(roots, imports []File) (*Set, diag.List) {
	c := &compiler{set: &Set{sources: map[string]*diag.Source{}, positions: map[string]func() []byte{}}, linked: map[string]linker.File{}}
	for _, file := range slices.Concat(roots, imports) {
		if other, taken := c.set.sources[file.Path]; !taken {
			c.set.sources[file.Path] = file.Source
		} else if other.Text != file.Source.Text {
			return nil, diag.List{diag.Errorf("proto/same-path", "two different files have the import path %s", diag.Quote(file.Path)).
				WithFix("Rename one, or name with -I a folder that holds both.")}
		}
	}
	for _, file := range OptionFiles() {
		if c.set.sources[file.Path] == nil {
			c.set.sources[file.Path] = file.Source
		}
	}
	for _, root := range roots {
		if file := c.file(root.Path); file != nil && !slices.Contains(c.set.Roots, root.Path) {
			c.set.Roots = append(c.set.Roots, root.Path)
		}
	}
	if c.problems != nil {
		return nil, c.problems
	}
	return c.set, nil
}

// wellKnown finds a file that comes with protoc. A copy of the user's never replaces it, since options are
// interpreted with the linked descriptor.proto.
func wellKnown(path string) linker.File {
	nothing := protocompile.ResolverFunc(func(string) (protocompile.SearchResult, error) {
		return protocompile.SearchResult{}, errors.ErrUnsupported
	})
	found, err := protocompile.WithStandardImports(nothing).FindFileByPath(path)
	if err != nil {
		return nil
	}
	file, _ := linker.NewFileRecursive(found.Desc) // fails only for a descriptor without its imports
	return file
}

func (c *compiler) file(path string) linker.File {
	file, done := c.linked[path]
	if done {
		return file
	}
	if file = wellKnown(path); file == nil {
		c.open = append(c.open, path)
		file = c.compile(path, c.set.sources[path])
		c.open = c.open[:len(c.open)-1]
	}
	if c.linked[path] = file; file != nil {
		c.set.add(file)
	}
	return file
}

func (c *compiler) compile(path string, source *diag.Source) linker.File {
	tree, err := parser.Parse(path, strings.NewReader(source.Text), c.handler("proto/syntax"))
	if err != nil || !c.checkNesting(tree, source) {
		return c.failed(source, err)
	}
	imported, complete := c.imports(tree, source)
	if !complete {
		return nil
	}
	handler := c.handler("proto/invalid")
	parsed, err := parser.ResultFromAST(tree, true, handler)
	if err != nil {
		return c.failed(source, err)
	}
	file, err := linker.Link(parsed, imported, &c.symbols, handler)
	if err != nil {
		return c.failed(source, err)
	}
	index, err := interpretOptions(file, tree, handler)
	if err != nil || file.ValidateOptions(handler, &c.symbols) != nil || handler.Error() != nil {
		return c.failed(source, err)
	}
	c.set.positions[path] = sync.OnceValue(func() []byte {
		return marshal(sourceinfo.GenerateSourceInfo(tree, index, sourceinfo.WithExtraOptionLocations()))
	})
	return file
}

// interpretOptions mends a fault of protocompile 0.14, which panics at a scalar option's name in the wrong case.
func interpretOptions(file linker.Result, tree *ast.FileNode, handler *reporter.Handler) (index sourceinfo.OptionIndex, err error) {
	defer func() {
		fault := recover()
		if fault == nil {
			return
		}
		err = ast.Walk(tree, &ast.SimpleVisitor{DoVisitMessageFieldNode: func(field *ast.MessageFieldNode) error {
			if name := field.Name.Value(); !field.Name.IsExtension() && name != strings.ToLower(name) {
				return cmp.Or(handler.HandleErrorf(tree.NodeInfo(field.Name), "field %s not found; write it in lower case", name), handler.Error())
			}
			return nil
		}})
		if err == nil {
			panic(fault)
		}
	}()
	return options.InterpretOptions(file, handler)
}

// failed makes sure that a failure has a diagnostic: not every error passes through the handler.
func (c *compiler) failed(source *diag.Source, err error) linker.File {
	if c.problems == nil {
		c.problems.Add(source.Errorf(diag.Span{}, "proto/invalid", "%v", err))
	}
	return nil
}

func (c *compiler) handler(code string) *reporter.Handler {
	return reporter.NewHandler(reporter.NewReporter(func(err reporter.ErrorWithPos) error {
		start, end := err.Start(), err.End()
		d := diag.Errorf(code, "%s", diag.Clip(err.Unwrap().Error())).WithFix("%s", fixFor(err.Unwrap().Error()))
		d.File, d.Range = start.Filename, diag.Range{Line: start.Line, Column: start.Col, EndLine: end.Line, EndColumn: end.Col}
		if c.problems.Add(c.set.Place(d)); len(c.problems) >= mostErrors {
			return err
		}
		return nil
	}, nil))
}

func fixFor(message string) string {
	switch {
	case strings.Contains(message, "unknown extension") && strings.Contains(message, "druid_opts"):
		return `Write (gen_druid_spec.druid_opts), and add: import "druid_ingestion.proto";`
	case strings.Contains(message, "unknown extension") && strings.HasSuffix(message, "spec"):
		return `Write (gen_druid_spec.spec), and add: import "druid_spec.proto";`
	}
	return ""
}

// checkNesting comes after the parser, which keeps its own stack, and before the stages that recurse.
func (c *compiler) checkNesting(tree *ast.FileNode, source *diag.Source) bool {
	tokens, depth := tree.Tokens(), 0
	for token, more := tokens.First(); more; token, more = tokens.Next(token) {
		switch info := tree.TokenInfo(token); info.RawText() {
		case "}", "]", ">":
			depth--
		case "{", "[", "<":
			if depth++; depth > limits.Nesting {
				c.problems.Add(source.Errorf(spanOf(info), "proto/too-deep", "brackets nest more than %d deep", limits.Nesting))
				return false
			}
		}
	}
	return true
}

func spanOf(info ast.NodeInfo) diag.Span {
	start := info.Start().Offset
	return diag.Span{Start: start, End: start + len(info.RawText())}
}

func (c *compiler) imports(tree *ast.FileNode, source *diag.Source) (files linker.Files, complete bool) {
	for _, declaration := range tree.Decls {
		statement, isImport := declaration.(*ast.ImportNode)
		if !isImport {
			continue
		}
		var file linker.File
		if problem, refused := c.refuseImport(statement.Name.AsString()); refused {
			c.problems.Add(source.Place(spanOf(tree.NodeInfo(statement.Name)), problem))
		} else {
			file = c.file(statement.Name.AsString())
		}
		files = append(files, file)
	}
	return files, !slices.Contains(files, nil)
}

func (c *compiler) refuseImport(path string) (problem diag.Diagnostic, refused bool) {
	if start := slices.Index(c.open, path); start >= 0 {
		return diag.Errorf("proto/import-cycle", "the imports form a cycle: %s", diag.Clip(strings.Join(c.open[start:], ", ")+", "+path)).
			WithFix("Move what the files share into a new one."), true
	}
	if len(c.open) >= limits.Nesting {
		return diag.Errorf("proto/too-deep", "imports nest more than %d deep", limits.Nesting), true
	}
	if c.set.sources[path] != nil || wellKnown(path) != nil {
		return problem, false
	}
	problem = diag.Errorf("proto/missing-import", "the import %s is not found", diag.Quote(path))
	if nearest, found := diag.Nearest(path, slices.Sorted(maps.Keys(c.set.sources))); found {
		return problem.WithSuggestion(nearest), true
	}
	return problem.WithFix("Add the file, or name with -I the folder that this path starts from."), true
}
