# Reads policy documents written in the IAM language.
package cfngate.lib.policy

import data.cfngate.lib.value

# The Allow statements of the document at path, each with its own path.
allows(document, path) := [{"path": entry.path, "value": statement} |
	some entry in value.entries(statements(document), array.concat(path, ["Statement"]))
	statement := as_allow(entry.value)
]

# A statement that a custom resource writes is an unknown text, which may allow anything.
as_allow(statement) := statement if {
	statement.Effect == "Allow"
} else := statement if {
	is_string(statement.Effect)
	lower(statement.Effect) == "allow"
} else := {"Effect": "Allow", "Principal": "*", "Action": "*", "Resource": "*"} if {
	is_string(statement)
	contains(statement, "Allow")
}

# JSON text reaches rules unparsed only when a template is read as written.
statements(document) := json.unmarshal(document).Statement if {
	is_string(document)
	document != ""
} else := document.Statement

# The paths of the principals by which a statement is about everyone.
everyone(statement) := [["NotPrincipal"]] if {
	value.has(statement, "NotPrincipal")
} else := [["Principal"]] if {
	is_string(statement.Principal)
	statement.Principal == "*"
} else := [entry.path |
	some entry in value.entries(statement.Principal.AWS, ["Principal", "AWS"])
	entry.value == "*"
]

# Callers must still ask whether a denial's actions, resources and tests leave a way round it.
denials_to_everyone(document) := [statement |
	some statement in value.items(document.Statement)
	statement.Effect == "Deny"
	not statement.NotPrincipal
	count(everyone(statement)) > 0
	not has_computed_condition(statement)
]

# Tests that a custom resource writes are an unknown text until deployment.
# Asking about that text makes the verdict unknown, where finding no test in it would make it a pass.
has_computed_condition(statement) if {
	is_string(statement.Condition)
	contains(statement.Condition, ":")
}

has_computed_condition(statement) if {
	some tests in statement.Condition
	is_string(tests)
	contains(tests, ":")
}
