package eval

import (
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/engine"
)

// Draft is a Finding whose texts may still hold secrets. Only package redact turns one into a Finding.
type Draft struct {
	// Finding lacks its Message, Fix, fingerprints and Excerpt, and its Path is not yet masked.
	Finding      Finding
	Message, Fix Text
	// Edit is one that may hold values of the input.
	Edit *edit.Proposal
	// Fingerprints holds, for each violation that the finding stands for, the texts that its digest is made of.
	// The rule's message is the last of them.
	Fingerprints [][]string
	// CertainFingerprints are those that an unknown would have as a failure.
	CertainFingerprints [][]string
	// Taint, if set, tells which of the rule's texts come of a secret.
	Taint engine.TaintFunc
}

// Text is a message whose parts know who wrote them, since that decides how each is masked.
type Text []Span

// Span is one part of a Text.
type Span struct {
	Text    string
	Content Content
}

// Content says how much of the input a Span may hold.
type Content uint8

// The kinds of Content, from the most to the least.
const (
	// AnyValue is text that may quote any value.
	AnyValue Content = iota
	// OnlyNames is cfngate's own text, which quotes values only where they serve as names.
	OnlyNames
	// NoValue is text that is the same whatever the input's values are.
	NoValue
)

// Plain returns a Text that holds none of the input's values.
func Plain(text string) Text { return Text{}.Add(NoValue, text) }

// Add returns the Text with more at its end. An empty Text stays empty if that is.
func (t Text) Add(content Content, text string) Text {
	if text == "" {
		return t
	}
	return append(t, Span{text, content})
}
