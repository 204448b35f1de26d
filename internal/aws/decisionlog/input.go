package decisionlog

import (
	"encoding/json"
	"fmt"

	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/eval"
)

// MaxInputBytes is the most that a Record holds of templates, changes and properties together.
const MaxInputBytes = parse.MaxBytes

var errInputTooLarge = fmt.Errorf("the input is larger than the limit of %d MB", MaxInputBytes>>20)

// Input is what was judged, without its secrets. It is not eval.Request itself, which may change while records stay.
type Input struct {
	HookTypeName    string `json:"hookTypeName,omitempty"`
	HookTypeVersion string `json:"hookTypeVersion,omitempty"`
	StackID         string `json:"stackId,omitempty"`
	StackAlias      string `json:"stackAlias,omitempty"`
	ChangeSetID     string `json:"changeSetId,omitempty"`
	SeesResources   bool   `json:"seesResources,omitempty"`
	SkipsStacks     bool   `json:"skipsStacks,omitempty"`
	UnknownWarns    bool   `json:"unknownWarns,omitempty"`

	ChangeSetUnjudged bool `json:"changeSetUnjudged,omitempty"`
	ReadsTemplate     bool `json:"readsTemplate,omitempty"`

	Template         json.RawMessage   `json:"template,omitempty"`
	PreviousTemplate json.RawMessage   `json:"previousTemplate,omitempty"`
	Parameters       map[string]string `json:"parameters,omitempty"`
	ParameterStore   map[string]string `json:"parameterStore,omitempty"`
	Changes          json.RawMessage   `json:"changedResources,omitempty"`
	// Tags are the stack's, and absent if no rule asked for them. TagsUnknown says that one asked in vain.
	Tags        map[string]string `json:"tags,omitzero"`
	TagsUnknown bool              `json:"tagsUnknown,omitempty"`
	// Listings holds only logical IDs and types.
	Listings map[string]map[string]string `json:"listings,omitempty"`

	Properties         json.RawMessage `json:"properties,omitempty"`
	PreviousProperties json.RawMessage `json:"previousProperties,omitempty"`
}

// inputOf takes a Request whose secrets redact.Request has removed.
func inputOf(r eval.Request) (*Input, error) {
	in := &Input{
		HookTypeName:     r.Hook.TypeName,
		HookTypeVersion:  r.Hook.TypeVersion,
		StackID:          r.Hook.StackID,
		StackAlias:       r.StackAlias,
		ChangeSetID:      r.Hook.ChangeSetID,
		SeesResources:    r.Hook.SeesResources,
		SkipsStacks:      r.Hook.SkipsStacks,
		UnknownWarns:     r.UnknownWarns,
		Template:         r.Template.Body,
		PreviousTemplate: r.Previous.Body,
		Parameters:       r.Template.Parameters,
		ParameterStore:   map[string]string{},
		Changes:          r.Changes,
		Tags:             r.Template.Tags,
		Listings:         r.Hook.Listings,
	}
	in.ChangeSetUnjudged = r.Hook.ChangeSetUnjudged
	in.ReadsTemplate = r.Hook.ReadsTemplate
	for name, entry := range r.Values.ParameterStore {
		in.ParameterStore[name] = entry.Text
	}
	if r.Resource != nil {
		in.Properties = r.Resource.Properties
		in.PreviousProperties = r.Resource.PreviousProperties
	}
	size := len(in.Template) + len(in.PreviousTemplate) + len(in.Changes)
	size += len(in.Properties) + len(in.PreviousProperties)
	if size > MaxInputBytes {
		return nil, errInputTooLarge
	}
	return in, nil
}

// Request returns what was judged. The Record must have an Input.
func (r *Record) Request() eval.Request {
	in := r.Input
	request := eval.Request{
		Target:     r.Target,
		Operation:  r.Operation,
		Account:    r.Account,
		Region:     r.Region,
		StackName:  r.Stack,
		StackAlias: in.StackAlias,
		Now:        r.Time,
		Template:   eval.Template{Body: in.Template, Parameters: in.Parameters, Tags: in.Tags},
		Previous:   eval.Template{Body: in.PreviousTemplate},
		Changes:    in.Changes,
		Hook: &eval.Hook{
			TypeName:      in.HookTypeName,
			TypeVersion:   in.HookTypeVersion,
			StackID:       in.StackID,
			ChangeSetID:   in.ChangeSetID,
			SeesResources: in.SeesResources,
			Listings:      in.Listings,
			SkipsStacks:   in.SkipsStacks,
			ReadsTemplate: in.ReadsTemplate,
			TagsUnknown:   in.TagsUnknown,
		},
		UnknownWarns: in.UnknownWarns,
		Redacted:     true,
	}
	request.Hook.ChangeSetUnjudged = in.ChangeSetUnjudged
	if in.Template != nil {
		request.Template.Name = "template"
	}
	if in.PreviousTemplate != nil {
		request.Previous.Name = "previousTemplate"
	}
	if len(in.ParameterStore) > 0 {
		request.Values.ParameterStore = map[string]eval.Value{}
	}
	for name, text := range in.ParameterStore {
		request.Values.ParameterStore[name] = eval.Value{Text: text}
	}
	if r.Type != "" {
		request.Resource = &eval.Resource{
			LogicalID:          r.Resource,
			Type:               r.Type,
			Properties:         in.Properties,
			PreviousProperties: in.PreviousProperties,
		}
	}
	return request
}
