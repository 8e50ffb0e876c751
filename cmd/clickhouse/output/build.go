// Package output runs a build on real files: it keeps scratch files and checkpoints on a local disk, and makes the
// load appear in a folder or on HDFS, whole or not at all.
package output

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"forebay/cmd/clickhouse/store"
	"forebay/cmd/internal/remote"
	"forebay/core/clickhouse/build"
	"forebay/core/clickhouse/manifest"
	"forebay/core/diag"
)

const (
	// programBytes is the program's own file in memory, which the collector does not count.
	programBytes = 36 << 20
	// moreThanCore is by how much that exceeds what the builder allows for.
	moreThanCore = 16 << 20
)

// Build is one run of a plan.
type Build struct {
	Plan   *build.Plan
	Inputs []Input
	To     Destination
	Memory int64
	// Scratch is a local folder for what does not fit in memory. It may be empty.
	Scratch string
	// Rejects, if not nil, is a file for the records that would otherwise stop the build.
	Rejects *store.Place

	bytesRead, partsStarted atomic.Int64
}

// Status says how far the build is. It may be called while Run runs.
func (b *Build) Status() string {
	switch read, parts := b.bytesRead.Load(), b.partsStarted.Load(); {
	case parts > 0:
		return fmt.Sprintf("%.1f MB read, writing part %d", float64(read)/1e6, parts)
	case read > 0:
		return fmt.Sprintf("%.1f MB read", float64(read)/1e6)
	}
	return ""
}

// Run gives the manifest once the load is in place.
func (b *Build) Run(ctx context.Context) (load *manifest.Manifest, found diag.List) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(b.Memory - programBytes))
	if err := b.checkRejects(); err != nil {
		return nil, diag.List{remote.Problem(err)}
	}
	work, err := openWorkspace(b.To, b.Scratch)
	if err != nil {
		return nil, diag.List{remote.Problem(err)}
	}
	load, err = b.run(ctx, work, &found)
	switch {
	case ctx.Err() != nil && load == nil:
		found = diag.List{diag.Errorf("clickhouse/interrupted", "the build was interrupted")}
	case err != nil:
		found.Add(remote.Problem(err))
	}
	if kept := work.close(load != nil); kept > 0 {
		found.Add(diag.Notef("clickhouse/resumable", "the rows of %s are kept in %s", diag.Plural(kept, "finished file"), diag.Quote(work.String())).
			WithFix("Run the same command again to go on from there, or delete that folder."))
	}
	return load, found
}

func (b *Build) run(ctx context.Context, work *workspace, found *diag.List) (*manifest.Manifest, error) {
	inputs := b.watchInputs(ctx)
	state, err := b.resume(work, inputs, found)
	if err != nil {
		return nil, err
	}
	staged, err := b.To.stageIn(work.staging)
	if err != nil {
		return nil, err
	}
	job := build.Job{
		Files: inputs.files, Memory: b.Memory - moreThanCore, Scratch: work.space(ctx), Resume: state.Builder,
		CreateZip: staged.zips(ctx, func() { b.partsStarted.Add(1) }),
	}
	var rejected *rejects
	if b.Rejects != nil {
		if rejected, err = openRejects(work.Join("rejects"), state.Rejects); err != nil {
			return nil, err
		}
		defer rejected.close()
		job.Reject = rejected.add
	}
	job.Save = func(reached build.Checkpoint) (err error) {
		next := checkpoint{Version: checkpointVersion, Builder: &reached, Inputs: inputs.digest(reached.Files)}
		if next.Inputs == "" {
			return nil
		}
		if next.Rejects, err = rejected.sync(); err != nil {
			return err
		}
		return work.save(next)
	}
	load, problems := b.Plan.Run(job)
	if found.Add(problems...); load == nil {
		return nil, nil
	}
	if err := b.To.checkFreeFor(load); err != nil {
		return nil, err
	}
	if rejected != nil {
		if err := rejected.publish(ctx, *b.Rejects); err != nil {
			return nil, err
		}
	}
	if err := staged.publish(load); err != nil {
		return nil, err
	}
	return load, nil
}

// resume gives the checkpoint to go on from, which is the zero one if there is none or it no longer applies.
func (b *Build) resume(work *workspace, inputs *watchedInputs, found *diag.List) (checkpoint, error) {
	state, err := work.load()
	if err != nil {
		return checkpoint{}, err
	}
	changed := ""
	switch {
	case state.Builder == nil:
		return checkpoint{}, work.clear()
	case !b.Plan.Resumes(state.Builder) || (state.Rejects.Bytes > 0 && b.Rejects == nil):
		changed = "the table or the settings have changed"
	case state.Builder.Files >= len(b.Inputs):
		changed = "there are fewer input files"
	default:
		if err := inputs.reread(state.Builder.Files); err != nil {
			return checkpoint{}, err
		}
		if inputs.digest(state.Builder.Files) != state.Inputs {
			changed = "the input files that were finished have changed"
		}
	}
	if changed != "" {
		found.Add(diag.Notef("clickhouse/started-over", "an unfinished build is discarded, since %s", changed))
		b.bytesRead.Store(0)
		inputs.forget()
		return checkpoint{}, work.clear()
	}
	found.Add(diag.Notef("clickhouse/resumed", "the build resumed at %s, after %s",
		diag.Quote(b.Inputs[state.Builder.Files].Name), diag.Plural(state.Builder.Files, "finished file")))
	return state, nil
}
