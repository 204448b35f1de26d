package refactor

// Resources are paired by logical ID, then by content, then by what refers to them. A Ref that has become an
// Fn::ImportValue of the same value is no change, and outputs and DependsOn may change. A stack keeps the old
// folder's parameter values. A limit that the files cannot settle makes the verdict unknown, never possible.
