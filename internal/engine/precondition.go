package engine

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// preconditionKey is all that a rule's precondition can read of a subject.
type preconditionKey struct {
	check           *Check
	resourceType    string
	isClusterMember bool
}

// failsPrecondition reports whether a native rule stops before it reads anything of a subject but its type,
// as one does that is for custom resources only, or whose parameters are not set.
func (j *Job) failsPrecondition(ctx context.Context, subject int) bool {
	if j.Check.Reads.Precondition == 0 || j.Preconditions == nil || j.Observe != nil {
		return false
	}
	resource := written(j.Document.resources[subject].Value)
	kind := typeOf(resource)
	readsSchema := slices.Contains(j.Check.Reads.Facts, FactSchema)
	s := slicer{document: j.Document, pc: &symbolic.PathCondition{}}
	key := CacheKey{Rule: preconditionKey{j.Check, kind, readsSchema && s.isClusterMember(resource)}}
	if !s.pc.IsTrivial() {
		return false // whether it is a cluster's member is not known
	}
	if j.With != j.Check.With {
		key.Document = sha256.Sum256(j.With.AppendJSON(nil))
	}
	if fails, ok := j.Preconditions.Get(key); ok {
		return fails
	}
	document := cfn.NewMap(cfn.Pos{}).With("Resource", resourceOfType(kind)).With("With", j.With)
	if readsSchema {
		document = document.With(FactSchema, s.schemaFact(resource))
	}
	fails := !j.Check.MeetsPrecondition(ctx, document)
	j.Preconditions.Put(key, fails, len(kind))
	return fails
}

// resourceOfType returns a resource that has nothing but a Type.
func resourceOfType(kind string) *cfn.Node {
	return cfn.NewMap(cfn.Pos{}).With("Type", cfn.NewString(kind, cfn.Pos{}))
}
