package source

// A folder walk reports a file that does not parse only if it has a mark of a template, such as "Resources:" or a
// resource type. It reads .gitignore files from the repository's root down, and not a user's global patterns.
// A child template is not checked again when a walk meets it, unless no parent reaches it.
//
// An S3 URL stands for the uploaded file whose path shares the longest tail with it, in whole names. The folder's own
// name counts as part of the path, and what comes before the tail may be unknown.
//
// Outside the CDK, old and new templates are paired by path, or else by an end of the path that is unique on each
// side. What SAM would drop in silence from parameter_overrides is an error here.
