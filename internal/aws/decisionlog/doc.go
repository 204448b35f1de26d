package decisionlog

// A stored record's key is records/ACCOUNT/REGION/YYYY/MM/DD/HHMMSS-RANDOM.json. In its input a removed value is a
// marker such as {{removed:1}}. Equal values share one, so a rule can still tell whether a value changed.
//
// Nothing marks a NoEcho value in a resource event or a change set's contexts. So a string is kept there only for its
// form (an enum, number, CIDR, ARN or id), for its place (a name, a policy's action or condition, a tag's key or
// short value), or because the template shows it too.
//
// TestRedactionNeitherHidesNorInventsAFinding, run with -v, prints how often removal changes an outcome.
