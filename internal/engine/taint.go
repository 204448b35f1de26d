package engine

import "github.com/cfngate/cfngate/internal/cfn/secret"

// TaintFunc tells what a rule has made of secrets, which no mask could recognise. It returns nil if the rule has made
// nothing of any.
type TaintFunc func(*secret.Splitter) *Taint

// Taint says what may be shown of a Violation or an error.
type Taint struct {
	// Shown has that for each text of a Violation.
	Shown map[string]string
	// Steps are those of its path that come of a secret.
	Steps                 []string
	IsInMessage, IsInEdit bool
	// Masker masks the tainted values where an error or cfngate's own words quote them.
	Masker *secret.Masker
}

// TaintedError is a rule's error that may quote what the rule has made of a secret.
type TaintedError struct {
	Err   error
	Taint TaintFunc
}

func (e TaintedError) Error() string { return e.Err.Error() }
func (e TaintedError) Unwrap() error { return e.Err }
