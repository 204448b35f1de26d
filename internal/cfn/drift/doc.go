package drift

// AWS reports only the properties that the template sets, that detection covers and that are not write-only.
// So a property with no actual value is read in one of four ways:
//   - If it is expected and PropertyDifferences lists it, it was removed.
//   - If it is expected and not listed, the expected value stands in.
//   - If it is on neither side, and top-level or write-only, it is unknown.
//   - If it is on neither side, inside a reported property, it is absent.
